#include "ssh/transport/libssh/LibsshConfig.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

/// What a computer without OpenSSH makes of ssh_config.
class LibsshConfigTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    ssh::HostConfig read(const QString &host, const QByteArray &text) const
    {
        const auto config =
            ssh::readConfigWithLibssh({host, test::writeFile(m_folder.filePath(u"config"_s), text)});
        if (!config)
            test::fail(config.error().message);
        return *config;
    }

private slots:
    void aFileAsNotepadSavesIt()
    {
        const QByteArray text =
            "\xEF\xBB\xBFHost other\r\n  Port 1\r\n"
            "Host my_centre\r\n  HostName login.example.org\r\n  User me\r\n  Port 2222\r\n"
            "  IdentityFile \"C:\\Users\\a b\\cl\xC3\xA9\"\r\n"
            "Host *\r\n  User anybody\r\n  IdentityFile ~/.ssh/general";
        const ssh::HostConfig config = read(u"my_centre"_s, text);
        QCOMPARE(config.user + u'@' + config.title(), u"me@login.example.org:2222"_s);
        QCOMPARE(config.identityFiles,
                 QStringList({u"C:\\Users\\a b\\clé"_s, QDir::home().filePath(u".ssh/general"_s)}));
        QCOMPARE(config.knownHostsFiles, {QDir::home().filePath(u".ssh/known_hosts"_s)});
        QCOMPARE(config.unknownKeys, ssh::HostConfig::UnknownKeys::Ask);
        QCOMPARE(config.methods.size(), 3);
    }

    void whatIsTypedComesFirst()
    {
        const ssh::HostConfig config =
            read(u"me@uni.example@the_host:2200"_s, "Host *\nUser other\nPort 1\n");
        QCOMPARE(config.user, u"me@uni.example"_s);
        QCOMPARE(config.title(), u"the_host:2200"_s);
        QVERIFY(config.identityFiles.contains(QDir::home().filePath(u".ssh/id_ed25519"_s)));
    }

    void jumpsStayJumps()
    {
        const ssh::HostConfig config = read(u"inner"_s, "Host inner\nProxyJump me@gate:2200,second\n");
        QCOMPARE(config.proxyJump, u"me@gate:2200,second"_s);
        QCOMPARE(config.proxyCommand, QString());
        QCOMPARE(read(u"inner"_s, "ProxyCommand connect %h %p\n").proxyCommand, u"connect inner 22"_s);
    }

    void aMissingFileIsNamed()
    {
        EXPECT_CONTAINS(
            core::errorMessage(ssh::readConfigWithLibssh({u"host"_s, m_folder.filePath(u"absent"_s)})),
            u"absent");
    }

    void noneIsNoFileOfHostKeys()
    {
        QCOMPARE(ssh::parseHostConfig(u"userknownhostsfile none\n"_s).knownHostsFiles,
                 QStringList(u"/dev/null"_s));
    }

    void windowsOpenSshNamesItsOwnFolder()
    {
        qputenv("ProgramData", "C:\\ProgramData");
        const QString printed =
            u"userknownhostsfile C:\\Users\\a b/.ssh/known_hosts\r\n"
            "globalknownhostsfile __PROGRAMDATA__\\ssh/one __PROGRAMDATA__\\ssh/two\r\n"_s;
        QCOMPARE(ssh::parseHostConfig(printed).knownHostsFiles.join(u'|'),
                 u"C:\\Users\\a b/.ssh/known_hosts|C:\\ProgramData\\ssh/one|C:\\ProgramData\\ssh/two"_s);
    }
};

static const bool libsshConfigTest = test::registerSuite<LibsshConfigTest>();

#include "LibsshConfigTest.moc"
