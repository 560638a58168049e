#include "tests/ssh/Sshd.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QTcpServer>
#include <QTcpSocket>

#include <unistd.h>

class LoginTest : public QObject
{
    Q_OBJECT

    using Kind = ssh::Error::Kind;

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

    void agentSigns()
    {
        test::Sshd sshd;
        sshd.trustHostKey();
        QProcess agent;
        agent.start(u"ssh-agent"_s, {u"-D"_s, u"-a"_s, sshd.path(u"agent"_s)});
        EXPECT_SOON(QFile::exists(sshd.path(u"agent"_s)));
        QProcess::execute(
            u"env"_s,
            {u"SSH_AUTH_SOCK="_s + sshd.path(u"agent"_s), u"ssh-add"_s, u"-q"_s, sshd.makeKey(u"key"_s)});
        const test::Attempt attempt(sshd.destination(u"IdentityAgent "_s + sshd.path(u"agent"_s)));
        agent.terminate();
        agent.waitForFinished();
        QVERIFY2(attempt.isOpen(), qPrintable(attempt.error.message));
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
        if (geteuid() != 0)
            QSKIP("Only root's sshd can check a password");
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
        QCOMPARE(attempt.error.kind, Kind::Login);
        EXPECT_CONTAINS(attempt.error.message, u"has your public key");
    }

    void unknownHostKeyIsShownAndRemembered()
    {
        test::Sshd sshd;
        const ssh::Destination destination = sshd.destination(u"IdentityFile "_s + sshd.makeKey(u"key"_s));
        QProcess keygen;
        keygen.start(u"ssh-keygen"_s, {u"-lf"_s, sshd.path(u"host_key.pub"_s)});
        keygen.waitForFinished();

        const test::Attempt declined(destination);
        QCOMPARE(declined.error.kind, Kind::Cancelled);
        QVERIFY(!QFile::exists(sshd.path(u"known_hosts"_s)));
        EXPECT_CONTAINS(declined.prompts[0].instruction, QString::fromUtf8(keygen.readAll().split(' ')[1]));
        QVERIFY(test::Attempt(destination, {QStringList()}).isOpen());
        QVERIFY(test::Attempt(destination).isOpen());
    }

    void changedHostKeyIsRefusedUnasked()
    {
        test::Sshd sshd;
        const QString key = sshd.makeKey(u"key"_s);
        sshd.trustHostKey(key + u".pub"_s);
        const test::Attempt attempt(sshd.destination(u"StrictHostKeyChecking no\nIdentityFile "_s + key),
                                    {QStringList()});
        QCOMPARE(attempt.error.kind, Kind::HostKey);
        QCOMPARE(attempt.prompts.size(), 0);
        EXPECT_CONTAINS(attempt.error.message, u"has changed");
    }

    void wrongPlacesAreNamed()
    {
        const test::Sshd sshd;
        EXPECT_CONTAINS(test::Attempt(sshd.destination(u"Port %1"_s.arg(test::freePort()))).error.message,
                        u"refused the connection");
        EXPECT_CONTAINS(test::Attempt(sshd.destination(u"Nonsense yes"_s)).error.message, u"nonsense");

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
