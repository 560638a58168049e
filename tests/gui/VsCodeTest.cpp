#include "tests/gui/Driver.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QDesktopServices>
#include <QProcess>

/// Real ssh stands in for VS Code, which does no more with a host entry than to run it.
class VsCodeTest : public QObject
{
    Q_OBJECT

    test::TestCluster m_cluster;
    QTemporaryDir m_data{QDir::temp().filePath(u"with a blank XXXXXX"_s)};
    test::Driver m_app{m_data.path(), {slurm::ClusterProfile{m_cluster.destination()}}};
    const QString m_ownFile = m_data.filePath(u"ssh_config"_s);
    const QByteArray m_usersConfig = "Host mine\n    HostName 127.0.0.1\nHost *\n    User somebody-else";
    QString m_job;
    QUrl m_opened;

    QString host() const { return u"jobsmith-practice-"_s + m_job; }

    QString logInThrough(const QString &configFile) const
    {
        QProcess ssh;
        ssh.setProcessChannelMode(QProcess::MergedChannels);
        ssh.start(u"ssh"_s, {u"-F"_s, configFile, u"-oBatchMode=yes"_s, host(), u"squeue -ho %j"_s});
        EXPECT_SOON(ssh.state() == QProcess::NotRunning);
        return QString::fromUtf8(ssh.readAll()).trimmed();
    }

    void openDialog()
    {
        m_opened.clear();
        m_app.selectJob(u"work"_s);
        m_app.choose(u"moreActions"_s, u"Open in VS Code"_s);
    }

public slots:
    void browse(const QUrl &address) { m_opened = address; }

private slots:
    void initTestCase()
    {
        QDesktopServices::setUrlHandler(u"vscode"_s, this, "browse");
        QVERIFY(QDir::home().mkpath(u".ssh"_s));
        test::writeFile(ssh::userConfigFile(), m_usersConfig);
        m_job = m_cluster.shell(u"mkdir 'a #1%41'; cd a*; sbatch --parsable -J work --wrap 'sleep 600'"_s);
        m_app.click(u"jobs"_s);
        EXPECT_SOON_CONTAINS(m_app.cell(u"work"_s, slurm::JobColumn::State), u"Running");
    }

    void cleanupTestCase()
    {
        QDesktopServices::unsetUrlHandler(u"vscode"_s);
        QFile::remove(ssh::userConfigFile());
    }

    void decliningLeavesAWayForward()
    {
        openDialog();
        m_app.click(u"decline"_s);
        QCOMPARE(m_app.text(u"vsCodeQuotation"_s), m_ownFile);
        QCOMPARE(logInThrough(m_ownFile), u"work"_s);
        m_app.click(u"accept"_s);
        QVERIFY(!m_opened.isEmpty());
        m_app.click(u"cancel"_s);
        QCOMPARE(test::readFile(ssh::userConfigFile()), m_usersConfig);
    }

    void theUsersConfigGainsOneLineAfterAsking()
    {
        openDialog();
        const QString line = u"Include \"%1\""_s.arg(m_ownFile);
        EXPECT_SOON(m_app.text(u"vsCodeQuotation"_s) == line);
        QCOMPARE(test::readFile(ssh::userConfigFile()), m_usersConfig);
        QVERIFY(m_opened.isEmpty());

        m_app.click(u"accept"_s);
        QCOMPARE(test::readFile(ssh::userConfigFile()), line.toUtf8() + '\n' + m_usersConfig);
        QCOMPARE(m_opened.toString(QUrl::FullyEncoded),
                 u"vscode://vscode-remote/ssh-remote+"_s + host() + m_cluster.shell(u"pwd"_s)
                     + u"/a%20%231%2541"_s);
        QCOMPARE(logInThrough(ssh::userConfigFile()), u"work"_s);
        QCOMPARE(ssh::listAliases(ssh::userConfigFile()), QStringList{u"mine"_s});
        m_app.click(u"cancel"_s);
    }

    void itAsksOnlyOnce()
    {
        openDialog();
        EXPECT_SOON(!m_opened.isEmpty());
        m_app.click(u"cancel"_s);
        QCOMPARE(test::readFile(m_ownFile).count("\nHost "), 1);
    }

    void theEntryGoesWithItsJob()
    {
        m_cluster.shell(u"scancel "_s + m_job);
        EXPECT_SOON(test::readFile(m_ownFile).count("\nHost ") == 0);
    }
};

static const bool vsCodeTest = test::registerSuite<VsCodeTest>();
#include "VsCodeTest.moc"
