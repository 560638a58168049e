#include "ssh/HostFile.h"
#include "ssh/Route.h"
#include "tests/ssh/Sshd.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

/// Jobsmith's own host entries, as real ssh reads them.
class HostFileTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

    ssh::HostFile file() const { return ssh::HostFile(m_folder->filePath(u"own"_s)); }

    static ssh::HostConfig resolve(const ssh::Destination &destination)
    {
        const auto route = test::await<core::Result<ssh::Route>>(
            [&](QObject *context, const auto &done) { resolveRoute(destination, context, done); });
        if (!route)
            test::fail(route.error().message);
        return route->last();
    }

    static ssh::HostEntry entryNamed(const QString &name)
    {
        return {.name = name,
                .hostName = u"127.0.0.1"_s,
                .user = u"me"_s,
                .login = {u"login"_s},
                .labels = {name}};
    }

private slots:
    void init() { m_folder.emplace(); }

    void anEntryLeadsThroughTheLoginAndItsJumpHost()
    {
        test::Sshd gate;
        test::Sshd login;
        test::Sshd node;
        gate.trustHostKey();
        login.trustHostKey();
        node.trustHostKey();
        const QString key = login.makeKey(u"key"_s);
        const QByteArray config = (gate.hostBlock(u"gate"_s, u"IdentityFile "_s + gate.makeKey(u"key"_s))
                                   + login.hostBlock(u"login"_s, u"ProxyJump gate\nIdentityFile "_s + key))
                                      .toUtf8();
        const ssh::Destination destination{
            u"login"_s, test::writeFile(m_folder->filePath(u"it's 100%; a #file"_s), config)};

        const ssh::HostConfig target = resolve(node.easyDestination());
        ssh::HostEntry entry{.name = u"node"_s,
                             .hostName = target.hostName,
                             .port = target.port,
                             .user = target.user,
                             .login = destination,
                             .loginConfig = target};
        // ssh itself does not quote the name of the file for a jump.
        entry.login.configFile = test::writeFile(m_folder->filePath(u"config"_s), config);
        QVERIFY(file().add(entry));
        const QStringList logIn{u"-F"_s, file().path(), u"-oBatchMode=yes"_s, u"node"_s, u"exit 7"_s};
        QCOMPARE(QProcess::execute(u"ssh"_s, logIn), 7);

        entry.login = {u"gate"_s, destination.configFile};
        QVERIFY(file().add(entry));
        QCOMPARE(QProcess::execute(u"ssh"_s, logIn), 7);
    }

    void namesStayText_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("a line") << u"node\n    LocalCommand true"_s;
        QTest::newRow("a line end") << u"node\n"_s;
        QTest::newRow("a command") << u"$(true)"_s;
        QTest::newRow("a quote") << u"a\"b"_s;
        QTest::newRow("an option") << u"-oFoo"_s;
        QTest::newRow("a token") << u"%d"_s;
        QTest::newRow("a pattern") << u"*"_s;
        QTest::newRow("nothing") << QString();
    }

    void namesStayText()
    {
        QFETCH(QString, text);
        for (QString ssh::HostEntry::*field :
             {&ssh::HostEntry::name, &ssh::HostEntry::hostName, &ssh::HostEntry::user}) {
            ssh::HostEntry entry = entryNamed(u"a"_s);
            entry.*field = text;
            EXPECT_CONTAINS(errorMessage(file().add(entry)), u"cannot be written");
        }
        QVERIFY(!QFile::exists(file().path()));

        ssh::HostEntry entry = entryNamed(u"a"_s);
        entry.labels = {text, text};
        QVERIFY(file().add(entry));
        QCOMPARE(resolve({u"a"_s, file().path()}).user, u"me"_s);
        QVERIFY(file().removeIf([&](const QStringList &labels) { return labels == entry.labels; }));
        QVERIFY(ssh::listAliases(file().path()).isEmpty() && !test::readFile(file().path()).contains("Host"));
    }

    void onlyStaleEntriesGo()
    {
        for (const QString &name : {u"a"_s, u"ab"_s, u"b"_s, u"a"_s})
            QVERIFY(file().add(entryNamed(name)));
        QVERIFY(file().removeIf([](const QStringList &labels) { return labels == QStringList{u"b"_s}; }));
        QCOMPARE(QString::fromUtf8(test::readFile(file().path())).split(u'\n').filter(u"Host "_s),
                 (QStringList{u"Host ab"_s, u"Host a"_s}));
    }

    void theUsersFileKeepsItsBytesPermissionsAndLink()
    {
        const QByteArray old = "# caf\xe9\r\nUser everywhere\r\nHost x\r\n  Port 2";
        const QString target = test::writeFile(m_folder->filePath(u"dotfile"_s), old);
        const QString link = m_folder->filePath(u"config"_s);
        QVERIFY(QFile::link(target, link));
        QVERIFY(QFile::setPermissions(target, QFile::ReadOwner | QFile::WriteOwner | QFile::ReadGroup));
        const QFile::Permissions permissions = QFile::permissions(target);
        QVERIFY(file().add(entryNamed(u"a"_s)));

        QVERIFY(file().includeIn(link));
        QVERIFY(file().includeIn(link));
        QCOMPARE(test::readFile(target), "Include " + file().path().toUtf8() + "\r\n" + old);
        QVERIFY(QFileInfo(link).isSymbolicLink());
        QCOMPARE(QFile::permissions(target), permissions);
        QCOMPARE(resolve({u"a"_s, link}).user, u"me"_s);
        QCOMPARE(resolve({u"x"_s, link}).user, u"everywhere"_s);
    }

    void aByteOrderMarkStaysFirst()
    {
        const QString config = test::writeFile(m_folder->filePath(u"config"_s), "\xEF\xBB\xBFHost x\r\n");
        QVERIFY(file().includeIn(config));
        QVERIFY(file().includeIn(config));
        QCOMPARE(test::readFile(config), "\xEF\xBB\xBFInclude " + file().path().toUtf8() + "\r\nHost x\r\n");
    }

    void aFirstConfigIsPrivate()
    {
        const QString config = m_folder->filePath(u".ssh/config"_s);
        QVERIFY(file().includeIn(config));
        for (const QString &path : {config, QFileInfo(config).path()})
            QVERIFY(!QFile::permissions(path).testAnyFlags(QFile::ReadOther | QFile::ReadGroup
                                                           | QFile::WriteGroup));
        // Jobsmith's own file is not there, as after it has been uninstalled.
        QCOMPARE(resolve({u"x"_s, config}).hostName, u"x"_s);
    }
};

static const bool hostFileTest = test::registerSuite<HostFileTest>();
#include "HostFileTest.moc"
