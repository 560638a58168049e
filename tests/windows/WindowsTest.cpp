#include "gui/workspace/SystemKeychain.h"
#include "slurm/client/project/Listing.h"
#include "ssh/transfer/Download.h"
#include "ssh/transfer/Upload.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QDirIterator>
#include <QLocalServer>
#include <QLocalSocket>
#include <QTcpSocket>
#include <QTemporaryDir>

/// What only Windows does. tests/windows/run starts the cluster and the agents, and fills ~/.ssh.
class WindowsTest : public QObject
{
    Q_OBJECT

    ssh::Connection m_connection;
    QTemporaryDir m_folder{QDir::home().filePath(u"test"_s)};

    /// Empty if it gets in.
    static QString logIn(ssh::Connection &connection, const QString &host)
    {
        QString problem;
        const QObject context;
        connect(&connection, &ssh::Connection::closed, &context,
                [&](const core::Error &error) { problem = error.message; });
        connect(&connection, &ssh::Connection::prompted, &context,
                [&] { connection.answer(QStringList{u"clé secrète"_s}); });
        connection.open({host});
        EXPECT_SOON(connection.state() != ssh::Connection::State::Opening);
        return problem;
    }
    static QString logIn(const QString &host)
    {
        ssh::Connection connection;
        return logIn(connection, host);
    }
    QString shell(const QString &code)
    {
        return test::run(m_connection, {.script = code}).value().text().trimmed();
    }

    template <typename Transfer>
    ssh::TransferPlan
    copy(const std::function<void(QObject *, const ssh::Callback<ssh::TransferPlan> &)> &makePlan)
    {
        const auto plan = test::await<core::Result<ssh::TransferPlan>>(makePlan);
        if (!plan)
            test::fail(plan.error().message);
        const auto error = test::await<std::optional<core::Error>>([&](QObject *context, const auto &done) {
            connect(new Transfer(m_connection, *plan, context), &ssh::Transfer::finished, context, done);
        });
        if (error)
            test::fail(error->message);
        return *plan;
    }
    ssh::TransferPlan upload(const QString &path)
    {
        return copy<ssh::Upload>(
            std::bind_front(ssh::planUpload, std::ref(m_connection), QStringList{path}, u"."_s));
    }
    ssh::TransferPlan download(const QString &name)
    {
        return copy<ssh::Download>(std::bind_front(ssh::planDownload, std::ref(m_connection), u"."_s,
                                                   QStringList{name}, m_folder.path()));
    }

private slots:
    void initTestCase()
    {
        QVERIFY(!ssh::hasSystemSsh());
        EXPECT_CONTAINS(QDir::homePath(), u"Étudiant no 1");
        QCOMPARE(logIn(m_connection, u"cluster"_s), QString());
    }

    void everyKindOfKeyLogsIn_data()
    {
        QTest::addColumn<QString>("host");
        for (const char *host : {"rsa", "rsa-pem", "ecdsa", "ecdsa-521", "locked", "jump"})
            QTest::newRow(host) << QString::fromUtf8(host);
    }
    void everyKindOfKeyLogsIn()
    {
        const QFETCH(QString, host);
        QCOMPARE(logIn(host), QString());
    }

    void openSshsAgentIsReachedThroughItsPipe()
    {
        EXPECT_CONTAINS(logIn(u"keyless"_s), u"refused the login");
        // Behind the pipe is Linux's ssh-agent.
        QLocalServer pipe;
        QVERIFY(pipe.listen(u"openssh-ssh-agent"_s));
        connect(&pipe, &QLocalServer::newConnection, &pipe, [&pipe] {
            QLocalSocket *client = pipe.nextPendingConnection();
            auto *agent = new QTcpSocket(client);
            agent->connectToHost(QHostAddress::LocalHost,
                                 qEnvironmentVariableIntValue("JOBSMITH_AGENT_PORT"));
            connect(client, &QIODevice::readyRead, agent, [=] { agent->write(client->readAll()); });
            connect(agent, &QIODevice::readyRead, client, [=] { client->write(agent->readAll()); });
        });
        QCOMPARE(logIn(u"keyless"_s), QString());
    }

    void pageantIsReachedThroughItsPipe()
    {
        QProcess pageant;
        pageant.start(u"pageant.exe"_s, {QDir::home().filePath(u".ssh/putty.ppk"_s)});
        QVERIFY(pageant.waitForStarted());
        const auto stop = qScopeGuard([&pageant] {
            pageant.kill();
            pageant.waitForFinished();
        });
        EXPECT_SOON(logIn(u"keyless"_s) == QString());
    }

    void aPasswordGoesToTheCredentialManager()
    {
        const QString account = u"me@host"_s;
        gui::SystemKeychain keychain(u"cluster"_s, {}, nullptr);
        const auto read = [&] {
            return test::await<std::optional<QString>>(
                [&](QObject *context, const auto &done) { keychain.read(account, context, done); });
        };
        keychain.keep(account, u"clé secrète"_s);
        EXPECT_SOON(keychain.has(account));
        QCOMPARE(read(), u"clé secrète"_s);
        keychain.forget(account);
        QVERIFY(!read());
    }

    void everyNameIsDownloaded()
    {
        shell(
            uR"(mkdir -p odd/{Dir,dir} && cd odd && for name in a:b 'a?b' aux.txt NUL end. Log log Dir/x dir/x '..\..\up'; do echo "$name" >"$name"; done)"_s);
        QCOMPARE(download(u"odd"_s).files, 10);
        QSet<QByteArray> contents;
        for (QDirIterator walk(m_folder.filePath(u"odd"_s), QDir::Files | QDir::Hidden,
                               QDirIterator::Subdirectories);
             walk.hasNext();)
            contents << test::readFile(walk.next());
        QCOMPARE(contents.size(), 10);
        QCOMPARE(download(u"odd"_s).unchanged, 10);
    }

    void longPathsGoBothWays()
    {
        const QString path = u"long/"_s + (QString(100, u'é') + u'/').repeated(4) + u"data"_s;
        shell(u"mkdir -p $(dirname %1); head -c 20000000 /dev/urandom >%1"_s.arg(path));
        download(u"long"_s);
        QCOMPARE(QFileInfo(m_folder.filePath(path)).size(), 20'000'000);
        shell(u"mv long first"_s);
        upload(m_folder.filePath(u"long"_s));
        QCOMPARE(shell(u"diff -r first long && echo same"_s), u"same"_s);
        QCOMPARE(slurm::listProject(m_folder.filePath(u"long"_s)).value().files.size(), 1);
    }

    void anUploadedScriptRuns()
    {
        test::writeFile(m_folder.filePath(u"tools/greet"_s), "#!/bin/bash\r\necho hello\r\n");
        test::writeFile(m_folder.filePath(u"tools/data.csv"_s), "1\r\n");
        upload(m_folder.filePath(u"tools"_s));
        QCOMPARE(shell(u"tools/greet; wc -c <tools/data.csv; test -x tools/data.csv"_s), u"hello\n3"_s);
        QCOMPARE(upload(m_folder.filePath(u"tools"_s)).unchanged, 2);
        QVERIFY(slurm::listProject(m_folder.filePath(u"tools"_s)).value().files[u"greet"_s].isProgram);
    }
};

static const bool windowsTest = test::registerSuite<WindowsTest>();

#include "WindowsTest.moc"
