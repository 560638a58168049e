#include "templates/Workshop.h"
#include "core/FileSystem.h"
#include "templates/Folders.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QTemporaryDir>

class WorkshopTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    QString complaintAbout(const QByteArray &members) const
    {
        return errorMessage(templates::readWorkshop(test::writeFile(
            m_folder.filePath(u"bad.jobsmith"_s), R"({"format": 1, "title": "T", )" + members + '}')));
    }

private slots:
    void aTemplateArrivesWholeAndOnce()
    {
        const QString source = m_folder.filePath(u"source"_s);
        test::writeFile(source + u"/job.sh"_s, "#!/bin/bash\n");
        test::writeFile(source + u"/données/in"_s, QByteArray("\0\xff", 2));
        if (core::hasUnixPermissions)
            QFile::link(test::writeFile(m_folder.filePath(u"private"_s), "1"), source + u"/link"_s);
        const QString path = m_folder.filePath(u"class.jobsmith"_s);
        const templates::Workshop made{u"Class"_s,
                                       u"login.example.org:22"_s,
                                       {u"gpu"_s},
                                       {pack(templates::load(source).value()).value()}};
        QCOMPARE(errorMessage(writeWorkshop(made, path)), QString());

        const templates::Workshop read = templates::readWorkshop(path).value();
        QCOMPARE(read.choices, made.choices);
        const QString library = m_folder.filePath(u"library"_s);
        const auto addAndList = [&] {
            if (const core::Result<void> added = unpack(read.templates.first(), library); !added)
                return added.error().message;
            return QDir(library).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot).join(u' ');
        };
        QCOMPARE(addAndList(), u"source"_s);
        QCOMPARE(addAndList(), u"source"_s);
        QCOMPARE(test::readFile(library + u"/source/données/in"_s), QByteArray("\0\xff", 2));
        QVERIFY(!QFile::exists(library + u"/source/link"_s));
        test::writeFile(library + u"/source/job.sh"_s, "the student's work");
        QCOMPARE(addAndList(), u"source source-2"_s);
    }

    void whatCouldReachOutIsRefused()
    {
        for (const QByteArray path :
             {"../x", "a/../../x", "/etc/x", "C:x", "a\\\\b", ".git/config", "aux.txt", ""}) {
            const QByteArray members =
                QByteArray(R"("templates": [{"files": [{"path": "@"}]}])").replace('@', path);
            EXPECT_CONTAINS(complaintAbout(members), u"is not a name");
        }
        for (const QByteArray host : {"-oProxyCommand=x", "me@host", "a b", "$(x)"})
            EXPECT_CONTAINS(complaintAbout("\"host\": \"" + host + '"'), u"not an address");
        EXPECT_CONTAINS(complaintAbout(R"("class": {"account": "a\nrm x"})"), u"not the name");
        EXPECT_CONTAINS(complaintAbout(R"("templates": 3)"), u"wrong kind of value");
    }

    void theClassFillsOnlyWhatIsOpen()
    {
        const slurm::ClassChoices choices{u"brighton"_s, u"abc123"_s, u"class"_s};
        const auto filled = [&](const QString &directives) {
            return slurm::ClassChoices::of(
                withClassChoices(slurm::Script(test::scriptWith(directives)), choices));
        };
        QCOMPARE(filled(u"-p <GPU_PARTITION>"_s), choices);
        QCOMPARE(filled(u"-A mine"_s), (slurm::ClassChoices{u"brighton"_s, u"mine"_s, u"class"_s}));
        QCOMPARE(filled(u"-p gpu"_s), slurm::ClassChoices{u"gpu"_s});
    }
};

static const bool workshopTest = test::registerSuite<WorkshopTest>();

#include "WorkshopTest.moc"
