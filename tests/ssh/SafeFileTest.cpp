#include "core/SafeFile.h"

#include "core/FileSystem.h"
#include "tests/ssh/SmallDisk.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QDir>

class SafeFileTest : public QObject
{
    Q_OBJECT

    static QStringList namesIn(const QString &folder)
    {
        return QDir(folder).entryList(QDir::Files | QDir::Hidden);
    }

private slots:
    void aFullDiskKeepsTheOldBytes()
    {
        const test::SmallDisk disk;
        const QString path = test::writeFile(disk.path(u"script"_s), "old");
        QVERIFY(!core::saveFile(path, QByteArray(1'000'000, 'x')));
        disk.fill();
        const core::Result<void> saved = core::saveFile(path, "new");
        QVERIFY(!saved);
        QCOMPARE(saved.error().kind, core::Error::Kind::File);
        EXPECT_CONTAINS(saved.error().message, u"No space left");
        QCOMPARE(test::readFile(path), "old"_ba);
        QCOMPARE(namesIn(disk.path()), QStringList({u"filler"_s, u"script"_s}));
    }

    void aLinkAndThePermissionsStay()
    {
        if (!core::hasUnixPermissions)
            QSKIP("It needs Unix's links and permissions");
        const QTemporaryDir folder;
        const QString path = test::writeFile(folder.filePath(u"script"_s), "old");
        QFile::setPermissions(path,
                              QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner | QFile::ReadGroup);
        const QFile::Permissions before = QFile::permissions(path);
        QFile::link(path, folder.filePath(u"link"_s));
        QVERIFY(core::saveFile(folder.filePath(u"link"_s), "new"));
        QCOMPARE(test::readFile(path), "new"_ba);
        QCOMPARE(QFile::permissions(path), before);
        QVERIFY(QFileInfo(folder.filePath(u"link"_s)).isSymLink());
    }

    void aPrivateCopyIsNeverReadableAndGoesUnlessCommitted()
    {
        const QTemporaryDir folder;
        {
            core::SafeFile copy(folder.filePath(u"key"_s), {QFile::ReadOwner, {}});
            QVERIFY(copy.open());
            QVERIFY(copy.write("secret"));
            const QFileInfo part(folder.filePath(namesIn(folder.path()).value(0)));
            QCOMPARE(part.size(), 6);
            QVERIFY(!part.permissions().testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
        }
        QCOMPARE(namesIn(folder.path()), QStringList());
    }
};

static const bool safeFileTest = test::registerSuite<SafeFileTest>();
#include "SafeFileTest.moc"
