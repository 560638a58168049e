#include "tests/ssh/Sshd.h"
#include "tests/support/Daemon.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QTcpServer>
#include <QTcpSocket>

class LoginTest : public QObject
{
    Q_OBJECT

    using Kind = core::Error::Kind;

private slots:
    void plainKeyAsksNothing()
    {
        test::Sshd sshd;
        sshd.trustHostKey();
        const QString stranger = sshd.makeKey(u"stranger"_s, u"never asked"_s, false);
        const test::Attempt attempt(
            sshd.destination(u"IdentityFile %1\nIdentityFile %2"_s.arg(stranger, sshd.makeKey(u"key"_s))));
        QVERIFY2(attempt.isOpen(), qPrintable(attempt.error.message));
        QCOMPARE(attempt.prompts.size(), 0);
    }

    void noSshProgramIsNeeded()
    {
        test::Sshd sshd;
        sshd.trustHostKey();
        const QString key = u"IdentityFile "_s + sshd.makeKey(u"key"_s);
        const QString text =
            sshd.hostBlock(u"inner"_s, key + u"\nProxyJump gate"_s) + sshd.hostBlock(u"gate"_s, key);
        const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
        qputenv("PATH", "/nowhere");
        const test::Attempt attempt({u"inner"_s, test::writeFile(sshd.path(u"jumps"_s), text.toUtf8())});
        QVERIFY2(attempt.isOpen(), qPrintable(attempt.error.message));
    }

    void wrongPassphraseIsAskedAgain()
    {
        test::Sshd sshd;
        sshd.trustHostKey();
        const QString key = sshd.makeKey(u"key"_s, u"clé secrète"_s);
        const test::Attempt attempt(sshd.destination(u"IdentityFile "_s + key),
                                    {{u"wrong"_s}, {u"clé secrète"_s}});
        QVERIFY2(attempt.isOpen(), qPrintable(attempt.error.message));
        QCOMPARE(attempt.prompts.size(), 2);
        EXPECT_CONTAINS(attempt.prompts[0].questions[0].text, key);
        QVERIFY(!attempt.prompts[0].questions[0].echo);
    }

    void theAgentOffersWhatOpenSshWould()
    {
        test::Sshd sshd("MaxAuthTries 2");
        sshd.trustHostKey();
        const QString socket = sshd.path(u"agent"_s);
        const test::Daemon agent(u"ssh-agent"_s, {u"-D"_s, u"-a"_s, socket}, socket);
        const auto addToAgent = [&](const QString &key) {
            QProcess::execute(u"env"_s, {u"SSH_AUTH_SOCK="_s + socket, u"ssh-add"_s, u"-q"_s, key});
            QFile::remove(key);
            return key;
        };
        const QString options = u"IdentityAgent "_s + socket;
        addToAgent(sshd.makeKey(u"unnamed"_s));
        QVERIFY(test::Attempt(sshd.destination(options)).isOpen());
        QVERIFY(!test::Attempt(sshd.destination(options + u"\nIdentitiesOnly yes"_s)).isOpen());

        // The agent's first keys would use up the server's patience.
        test::writeFile(sshd.path(u"authorized_keys"_s), {});
        for (const QString &name : {u"a"_s, u"b"_s, u"c"_s})
            addToAgent(sshd.makeKey(name, {}, false));
        const QString named =
            options + u"\nIdentitiesOnly yes\nIdentityFile "_s + addToAgent(sshd.makeKey(u"named"_s));
        QVERIFY(test::Attempt(sshd.destination(named)).isOpen());

        const QString authority = sshd.makeKey(u"authority"_s, {}, false);
        test::writeFile(sshd.path(u"authorized_keys"_s),
                        "cert-authority " + test::readFile(authority + u".pub"_s));
        QProcess::execute(
            u"ssh-keygen"_s,
            {u"-qs"_s, authority, u"-Itest"_s, u"-n"_s, sshd.account(), sshd.path(u"named.pub"_s)});
        QVERIFY(test::Attempt(sshd.destination(named)).isOpen());
    }

    void includeAndMatchMeanWhatTheyDoToOpenSsh()
    {
        test::Sshd sshd;
        sshd.trustHostKey();
        test::writeFile(sshd.path(u"more/1.conf"_s),
                        "Match originalhost server exec true\nIdentityFile " + sshd.makeKey(u"key"_s).toUtf8()
                            + "\nMatch exec false\nPort 1\n");
        QVERIFY(test::Attempt(sshd.destination(u"Include /nonesuch %1/*.conf"_s.arg(sshd.path(u"more"_s))))
                    .isOpen());
    }

    void secretsAreAskedFor_data()
    {
        QTest::addColumn<QByteArray>("server");
        QTest::newRow("password") << "PasswordAuthentication yes\nUsePAM yes"_ba;
        QTest::newRow("keyboard-interactive") << "KbdInteractiveAuthentication yes\nUsePAM yes"_ba;
        QTest::newRow("key, then password")
            << "KbdInteractiveAuthentication yes\nUsePAM yes\nAuthenticationMethods publickey,keyboard-interactive"_ba;
    }

    void secretsAreAskedFor()
    {
        NEEDS_ROOT();
        QFETCH(const QByteArray, server);
        test::Sshd sshd(server);
        sshd.trustHostKey();
        const ssh::Destination destination =
            sshd.destination(u"IdentityFile "_s + sshd.makeKey(u"key"_s, {}, server.contains("publickey")));
        const test::Attempt second(destination, {{u"wrong"_s}, {u"open sesame"_s}});
        QVERIFY2(second.isOpen(), qPrintable(second.error.message));
        QCOMPARE(second.prompts.size(), 2);
        EXPECT_CONTAINS(second.prompts[1].instruction, u"not accepted");

        const test::Attempt never(destination, QList<QStringList>(9, QStringList{u"wrong"_s}));
        QCOMPARE(never.prompts.size(), 3);
        QCOMPARE(never.error.kind, Kind::Login);
        QCOMPARE(test::Attempt(destination).error.kind, Kind::Cancelled);
    }

    void refusedKeySaysWhatToCheck()
    {
        test::Sshd sshd;
        sshd.trustHostKey();
        const test::Attempt attempt(sshd.destination(u"IdentityFile "_s + sshd.makeKey(u"key"_s, {}, false)));
        QCOMPARE(attempt.error.kind, Kind::NeedsKey);
        EXPECT_CONTAINS(attempt.error.message, u"has your public key");

        const QString putty =
            test::writeFile(sshd.path(u"key.ppk"_s), "PuTTY-User-Key-File-3: ssh-ed25519\r\n");
        EXPECT_CONTAINS(test::Attempt(sshd.destination(u"IdentityFile "_s + putty)).error.message,
                        u"PuTTYgen");
    }

    void aKeyGivenAsTheConfigurationIsNotPrinted()
    {
        test::Sshd sshd;
        const QString key = sshd.makeKey(u"key"_s);
        const QByteArray secret = test::readFile(key).split('\n').at(2);
        const QString message = test::Attempt({u"server"_s, key}).error.message;
        EXPECT_CONTAINS(message, u"That is a key");
        QVERIFY(!message.contains(QLatin1StringView(secret.first(20)), Qt::CaseInsensitive));

        const QString notes = test::writeFile(sshd.path(u"notes"_s), "# mine\nhunter2 is the password\n");
        const QString ofNotes = test::Attempt({u"server"_s, notes}).error.message;
        EXPECT_CONTAINS(ofNotes, u"line 2");
        QVERIFY(!ofNotes.contains(u"hunter2"));
    }

    void aKeysPathMayHaveTokensAndVariables()
    {
        test::Sshd sshd;
        sshd.trustHostKey();
        const QString path = u"${KEY_FOLDER}/%i-%u-%L-%k-%n-%%h-%C"_s;
        const ssh::Destination destination = sshd.destination(u"IdentityFile "_s + path);
        EXPECT_CONTAINS(test::Attempt(destination).error.message, u"that variable is not set");

        // OpenSSH prints this one with everything filled in.
        qputenv("KEY_FOLDER", sshd.path({}).toUtf8());
        QProcess openSsh;
        openSsh.start(u"ssh"_s,
                      QStringList{u"-G"_s, u"-oControlPath="_s + path} + destination.sshArguments());
        openSsh.waitForFinished();
        QFile::rename(sshd.makeKey(u"key"_s),
                      ssh::parseHostConfig(QString::fromUtf8(openSsh.readAll())).controlPath);
        const test::Attempt attempt(destination);
        QVERIFY2(attempt.isOpen(), qPrintable(attempt.error.message));
    }

    void certificatesAreReadAtEachLogin()
    {
        test::Sshd sshd;
        sshd.trustHostKey();
        const QString authority = sshd.makeKey(u"authority"_s, {}, false);
        test::writeFile(sshd.path(u"authorized_keys"_s),
                        "cert-authority,principals=\"anyone\" " + test::readFile(authority + u".pub"_s));
        const QString key = sshd.makeKey(u"key"_s, u"phrase"_s, false);
        const auto sign = [&](const QString &validity) {
            QProcess::execute(u"ssh-keygen"_s,
                              {u"-q"_s, u"-s"_s, authority, u"-I"_s, u"test"_s, u"-n"_s, u"anyone"_s, u"-V"_s,
                               validity, key + u".pub"_s});
        };
        const ssh::Destination destination = sshd.destination(u"IdentityFile "_s + key);
        sign(u"-2d:-1d"_s);
        const test::Attempt expired(destination);
        EXPECT_CONTAINS(expired.error.message, u"key-cert.pub expired on");
        QCOMPARE(expired.prompts.size(), 0);
        sign(u"-1h:+1h"_s);
        QVERIFY(test::Attempt(destination, {{u"phrase"_s}}).isOpen());
        QFile::rename(key + u"-cert.pub"_s, sshd.path(u"elsewhere"_s));
        QVERIFY(test::Attempt(sshd.destination(u"IdentityFile %1\nCertificateFile %2"_s.arg(
                                  key, sshd.path(u"elsewhere"_s))),
                              {{u"phrase"_s}})
                    .isOpen());
    }

    void eachJumpHasItsOwnKeyCheckAndPrompts_data()
    {
        QTest::addColumn<QString>("toServer");
        QTest::addColumn<QString>("toInner");
        QTest::newRow("a list") << u"ProxyJump outer,inner"_s << QString();
        QTest::newRow("a chain") << u"ProxyJump inner"_s << u"ProxyJump outer"_s;
    }

    void eachJumpHasItsOwnKeyCheckAndPrompts()
    {
        QFETCH(const QString, toServer);
        QFETCH(const QString, toInner);
        test::Sshd outer;
        test::Sshd inner;
        test::Sshd server({}, "export PLACE=server\n");
        inner.trustHostKey();
        server.trustHostKey();
        const QString config = outer.hostBlock(u"outer"_s, u"IdentityFile "_s + outer.makeKey(u"key"_s))
            + inner.hostBlock(u"inner"_s,
                              toInner + u"\nIdentityFile "_s + inner.makeKey(u"key"_s, u"middle"_s))
            + server.hostBlock(u"server"_s,
                               toServer + u"\nIdentityFile "_s + server.makeKey(u"key"_s, u"last"_s));
        test::Attempt attempt({u"server"_s, test::writeFile(server.path(u"route"_s), config.toUtf8())},
                              {QStringList(), {u"middle"_s}, {u"last"_s}});
        QVERIFY2(attempt.isOpen(), qPrintable(attempt.error.message));
        QCOMPARE(attempt.prompts[0].kind, ssh::Prompt::Kind::UnknownHostKey);
        EXPECT_CONTAINS(attempt.prompts[1].questions[0].text, inner.path(u"key"_s));
        const QByteArray bytes(2 << 20, 'x');
        QVERIFY(test::run(attempt.connection, {.script = u"echo $PLACE; cat"_s, .input = bytes})->output
                == "server\n" + bytes);
    }

    void aJumpThatLeadsNowhereIsNamed()
    {
        test::Sshd jump("AllowTcpForwarding no");
        jump.trustHostKey();
        const QString config = jump.hostBlock(u"jump"_s, u"IdentityFile "_s + jump.makeKey(u"key"_s))
            + jump.hostBlock(u"server"_s, u"ProxyJump jump"_s)
            + jump.hostBlock(u"ping"_s, u"ProxyJump pong"_s) + jump.hostBlock(u"pong"_s, u"ProxyJump ping"_s);
        const QString file = test::writeFile(jump.path(u"route"_s), config.toUtf8());
        EXPECT_CONTAINS(test::Attempt({u"server"_s, file}).error.message, u"cannot reach");
        EXPECT_CONTAINS(test::Attempt({u"ping"_s, file}).error.message, u"in a circle");
    }

    void aProxyCommandCarriesTheLoginOrSaysWhyNot()
    {
        test::Sshd sshd;
        sshd.trustHostKey();
        const test::Attempt attempt(sshd.destination(
            u"ProxyCommand bash -c 'HOME=%p; exec 3<>/dev/tcp/%h/${HOME}; cat <&3 & cat >&3; kill $!'\nIdentityFile "_s
            + sshd.makeKey(u"key"_s)));
        QVERIFY2(attempt.isOpen(), qPrintable(attempt.error.message));
        EXPECT_CONTAINS(
            test::Attempt(sshd.destination(u"ProxyCommand echo no tunnel to %n >&2"_s)).error.message,
            u"no tunnel to server");
    }

    void wrongPlacesAreNamed()
    {
        const test::Sshd sshd;
        EXPECT_CONTAINS(test::Attempt(sshd.destination(u"Port %1"_s.arg(test::freePort()))).error.message,
                        u"refused the connection");
        EXPECT_CONTAINS(test::Attempt(sshd.destination(u"Nonsense yes"_s)).error.message, u"line 2 of");

        QTcpServer web;
        web.listen(QHostAddress::LocalHost);
        connect(&web, &QTcpServer::newConnection, [&] { web.nextPendingConnection()->disconnectFromHost(); });
        EXPECT_CONTAINS(test::Attempt(sshd.destination(u"Port %1"_s.arg(web.serverPort()))).error.message,
                        u"as an SSH server");
    }

    void closingDoesNotWaitForAPrompt()
    {
        test::Sshd sshd;
        ssh::Connection connection;
        bool asked = false;
        connect(&connection, &ssh::Connection::prompted, [&] { asked = true; });
        connection.open(sshd.destination({}));
        EXPECT_SOON(asked);
        connection.close();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QVERIFY(connection.children().isEmpty());
    }

    void aliasesFollowIncludesAndSkipPatterns()
    {
        const QTemporaryDir folder;
        test::writeFile(folder.filePath(u"more/a.conf"_s), "host=gamma\r\nInclude config\n");
        const QString config =
            test::writeFile(folder.filePath(u"config"_s),
                            "Host alpha beta *.org !no # note\n  HostName x\nInclude more/*.conf\n");
        QCOMPARE(ssh::listAliases(config), (QStringList{u"alpha"_s, u"beta"_s, u"gamma"_s}));
    }
};

static const bool loginTest = test::registerSuite<LoginTest>();
#include "LoginTest.moc"
