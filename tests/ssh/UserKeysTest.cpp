#include "ssh/UserKeys.h"
#include "tests/ssh/Sshd.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

/// The user's keys, held against OpenSSH's own programs.
class UserKeysTest : public QObject
{
    Q_OBJECT

    static QString keygen(const QStringList &arguments)
    {
        QProcess program;
        program.start(u"ssh-keygen"_s, arguments);
        program.waitForFinished();
        return QString::fromUtf8(program.readAllStandardOutput()).trimmed();
    }

private slots:
    void openSshTakesANewKeyAndNoneIsReplaced()
    {
        const QTemporaryDir home;
        const QString folder = home.filePath(u".ssh"_s);
        const ssh::UserKey first = ssh::makeKey(folder, {}).value();
        const QByteArray bytes = test::readFile(first.path);
        const ssh::UserKey second = ssh::makeKey(folder, u"clé secrète"_s).value();
        QCOMPARE(test::readFile(first.path), bytes);
        QCOMPARE(keygen({u"-yf"_s, first.path}), first.publicLine);
        QCOMPARE(keygen({u"-yf"_s, second.path, u"-P"_s, u"clé secrète"_s}), second.publicLine);
        QCOMPARE(keygen({u"-yf"_s, second.path, u"-P"_s, u"wrong"_s}), QString());
        QCOMPARE(ssh::listKeys(folder).size(), 2);
        QCOMPARE(ssh::readKey(second.path + u".pub"_s).value().path, second.path);
    }

    void otherFilesAreReadOrNamed()
    {
        const QTemporaryDir folder;
        const QString pem = folder.filePath(u"portal.pem"_s);
        keygen({u"-qt"_s, u"ecdsa"_s, u"-m"_s, u"PEM"_s, u"-N"_s, {}, u"-f"_s, pem});
        QFile::remove(pem + u".pub"_s);
        QCOMPARE(ssh::readKey(pem).value().publicLine, keygen({u"-yf"_s, pem}));

        const auto complaintAbout = [&](const QByteArray &bytes) {
            return errorMessage(ssh::readKey(test::writeFile(folder.filePath(u"file"_s), bytes)));
        };
        EXPECT_CONTAINS(complaintAbout("PuTTY-User-Key-File-2: ssh-rsa\r\n"), u"Export OpenSSH key");
        EXPECT_CONTAINS(complaintAbout("ssh-ed25519 AAAA\n"), u"not a private SSH key");
    }

    void aKeyIsInstalledOnceBesideTheOthers()
    {
        test::Sshd sshd;
        const QString file = sshd.path(u"home/.ssh/authorized_keys"_s);
        test::Attempt attempt(sshd.easyDestination());
        const ssh::UserKey key = ssh::makeKey(sshd.path(u"keys"_s), {}).value();
        const auto install = [&] {
            return errorMessage(test::await<core::Result<void>>(
                std::bind_front(ssh::installKey, std::ref(attempt.connection), key)));
        };
        QCOMPARE(install(), QString());
        QVERIFY(!QFileInfo(file).permission(QFile::ReadOther));
        test::writeFile(file, "ssh-rsa theirs");
        QCOMPARE(install() + install(), QString());
        QCOMPARE(test::readFile(file), "ssh-rsa theirs\n" + key.publicLine.toUtf8() + " jobsmith\n");
    }
};

static const bool userKeysTest = test::registerSuite<UserKeysTest>();

#include "UserKeysTest.moc"
