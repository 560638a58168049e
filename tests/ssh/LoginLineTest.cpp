#include "ssh/transport/LoginLine.h"
#include "tests/support/Suite.h"

#include <QDir>

class LoginLineTest : public QObject
{
    Q_OBJECT

private slots:
    void whatAGuidePrintsIsUnderstood_data()
    {
        QTest::addColumn<QString>("address");
        QTest::newRow("login.example.org") << u"login.example.org"_s;
        QTest::newRow("my_alias") << u"my_alias"_s;
        QTest::newRow(" me@host:2222 ") << u"me@host:2222"_s;
        QTest::newRow("ssh -p 2222 me@host") << u"me@host:2222"_s;
        QTest::newRow("ssh me@host -p2222") << u"me@host:2222"_s;
        QTest::newRow("ssh –p 2222 me@host") << u"me@host:2222"_s;
        QTest::newRow("[me@laptop ~]$ ssh -YCl me host") << u"me@host"_s;
        QTest::newRow("PS C:\\> ssh.exe -o Port=23 -o 'User me' host") << u"me@host:23"_s;
        QTest::newRow("ssh -L 8888:localhost:8888 -t me@host bash -l") << u"me@host"_s;
        QTest::newRow("ssh <your user name>@host") << u"host"_s;
        QTest::newRow("ssh [username]@host") << u"host"_s;
        QTest::newRow("ssh username@host") << u"host"_s;
        QTest::newRow("ssh://me@uni.example@host:22/") << u"me@uni.example@host:22"_s;
        QTest::newRow("ssh -p 22 me@::1") << u"ssh://me@[::1]:22"_s;
    }
    void whatAGuidePrintsIsUnderstood()
    {
        const QFETCH(QString, address);
        const core::Result<ssh::LoginLine> login =
            ssh::parseLoginLine(QString::fromUtf8(QTest::currentDataTag()));
        QCOMPARE(errorMessage(login), QString());
        QCOMPARE(login->address(), address);
        QCOMPARE(ssh::parseLoginLine(address).value().address(), address);
    }

    void aKeyAndAGatewayAreKept()
    {
        const ssh::LoginLine login =
            ssh::parseLoginLine(uR"(ssh -i "~/my keys/k" -J me@gate host)"_s).value();
        QCOMPARE(login.keyFile, QDir::home().filePath(u"my keys/k"_s));
        QCOMPARE(login.jumpHosts, u"me@gate"_s);
    }

    void aSlipIsNamed()
    {
        const auto complaint = [](const QString &typed) { return errorMessage(ssh::parseLoginLine(typed)); };
        EXPECT_CONTAINS(complaint({}), u"Type the address");
        EXPECT_CONTAINS(complaint(u"-oProxyCommand=x"_s), u"Type the address");
        EXPECT_CONTAINS(complaint(u"my cluster"_s), u"no blank");
        EXPECT_CONTAINS(complaint(u"https://portal.example.org/x"_s), u"not the name of a computer");
        EXPECT_CONTAINS(complaint(u"ssh -p PORT host"_s), u"“PORT”");
        EXPECT_CONTAINS(complaint(u"ssh -J <user>@gate host"_s), u"<user>@gate");
    }
};

static const bool loginLineTest = test::registerSuite<LoginLineTest>();

#include "LoginLineTest.moc"
