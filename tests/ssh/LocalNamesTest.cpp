#include "ssh/transfer/LocalNames.h"
#include "slurm/text/Paths.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

/// Names and paths, where the systems differ.
class LocalNamesTest : public QObject
{
    Q_OBJECT

    using enum ssh::NameRules;

private slots:
    void whatWindowsForbidsGetsAnotherName_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("pattern");
        const auto add = [](const char *name, const char *pattern) {
            QTest::newRow(name) << QString::fromUtf8(name) << QString::fromUtf8(pattern);
        };
        add("12:30.log", "12_30~*.log");
        add("..\\..\\evil", "*_evil");
        add("what?.tar.gz", "what_~*.tar.gz");
        add("aux.txt", "aux~*.txt");
        add("NUL", "NUL~*");
        add("com1 .log", "com1 ~*.log");
        add("end.", "end_~*");
        add("blank ", "blank_~*");
        add("auxiliary é.txt", "auxiliary é.txt");
        add(".hidden", ".hidden");
    }
    void whatWindowsForbidsGetsAnotherName()
    {
        const QFETCH(QString, name);
        const QFETCH(QString, pattern);
        const QString allowed = ssh::allowedName(name, Windows);
        QVERIFY2(allowed.contains(QRegularExpression::fromWildcard(pattern)), qPrintable(allowed));
        QCOMPARE(ssh::allowedName(allowed, Windows), allowed);
        QCOMPARE(ssh::allowedName(name, Linux), name);
    }

    void noTwoFilesShareAPlace()
    {
        const QTemporaryDir folder;
        ssh::LocalNames names(folder.path(), Windows);
        const QStringList remote = u"Run Run/a run run/a run/A a:b a?b a_b a:b/c"_s.split(u' ');
        QSet<QString> places;
        for (const QString &path : remote)
            places << names.localPathOf(path).toLower();
        QCOMPARE(places.size(), remote.size());
        QCOMPARE(names.localPathOf(u"Run/a"_s), u"Run/a"_s);
        QCOMPARE(names.localPathOf(u"run/a"_s), names.localPathOf(u"run"_s) + u"/a"_s);
    }

    void anEarlierDownloadKeepsItsName()
    {
        const QTemporaryDir folder;
        test::writeFile(folder.filePath(u"Log.txt"_s), "first");
        const QString second = ssh::LocalNames(folder.path(), MacOS).localPathOf(u"log.txt"_s);
        QVERIFY(second.startsWith(u"log~"));
        test::writeFile(folder.filePath(second), "second");
        ssh::LocalNames again(folder.path(), MacOS);
        QCOMPARE(again.localPathOf(u"log.txt"_s), second);
        QCOMPARE(again.localPathOf(u"Log.txt"_s), u"Log.txt"_s);
    }

    void aClustersPathIsReadAsLinuxDoes()
    {
        QCOMPARE(slurm::cleanedPath(u"//home/./me/x/../a\\b/"_s), u"/home/me/a\\b"_s);
        QCOMPARE(slurm::cleanedPath(u"a/../../b"_s), u"../b"_s);
        QCOMPARE(slurm::cleanedPath(u"a/.."_s), u"."_s);
        QCOMPARE(slurm::cleanedPath(u"/.."_s), u"/"_s);
        QCOMPARE(slurm::cleanedPath({}), QString());
    }
};

static const bool localNamesTest = test::registerSuite<LocalNamesTest>();

#include "LocalNamesTest.moc"
