#include "gui/editor/Document.h"
#include "gui/editor/EditorTabs.h"
#include "tests/gui/Driver.h"
#include "tests/ssh/Sshd.h"
#include "tests/support/Daemon.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QDirIterator>
#include <QLineEdit>
#include <QTreeView>

/// Logins, several clusters and a laptop's accidents, through the window.
class ClustersTest : public QObject
{
    Q_OBJECT

    using State = slurm::ClusterSession::State;

    test::TestCluster m_cluster;
    std::optional<QTemporaryDir> m_data;

    gui::Launch withScript(const QString &text) const
    {
        return {slurm::ClusterProfile{m_cluster.destination()},
                {test::writeFile(m_data->filePath(QString::fromLatin1(QTest::currentTestFunction())),
                                 text.toUtf8())}};
    }

    void addCluster(test::Driver &app, const QString &name, const QString &setUp = {})
    {
        app.click(u"addCluster"_s);
        for (const auto &[field, text] : {std::pair(u"clusterName"_s, name),
                                          {u"clusterConfig"_s, m_cluster.destination().configFile},
                                          {u"clusterSetUp"_s, setUp}})
            QTest::keyClicks(app.find(field), text);
        app.type(u"clusterHost"_s, u"practice"_s);
        app.click(u"connect"_s);
    }

private slots:
    void init() { m_data.emplace(); }

    void clustersAreAddedEditedAndRemovedWhileOthersStayConnected()
    {
        test::Driver app(m_data->path());
        addCluster(app, u"First"_s);
        EXPECT_SOON(app.workspace().isReady());
        const slurm::ClusterSession *first = app.workspace().session();
        app.choose(u"clusterMenu"_s, u"Connect to another"_s);
        addCluster(app, u"Second"_s, u"module load slrum"_s);
        EXPECT_SOON_CONTAINS(app.text(u"welcomeBanner"_s), u"The set-up line");
        EXPECT_CONTAINS(app.text(u"welcomeBanner"_s), u"are unknown");
        app.click(u"bannerAction"_s);
        app.type(u"clusterSetUp"_s, u"module load slurm"_s);
        EXPECT_SOON(app.text(u"clusterMenu"_s) == u"Second" && app.workspace().isReady());
        QCOMPARE(first->state(), State::Ready);
        QCOMPARE(gui::Workspace(m_data->path()).settings().clusters[0].destination.setUp,
                 u"module load slurm"_s);

        app.choose(u"clusterMenu"_s, u"Edit Second"_s);
        app.click(u"removeCluster"_s);
        app.click(u"confirm"_s);
        EXPECT_SOON(app.workspace().session() == first);
        QCOMPARE(app.workspace().settings().clusters.size(), 1);
    }

    void aLostLinkMendsItselfAndADoubleClickSubmitsOnce()
    {
        test::Driver app(m_data->path(), withScript(test::scriptWith(u"-H -J double"_s)));
        EXPECT_SOON(app.text(u"submit"_s) == u"Submit");
        std::ignore = test::run(app.workspace().session()->connection(), {.script = u"kill -KILL $PPID"_s});
        EXPECT_SOON_CONTAINS(app.text(u"status"_s), u"log in again by itself");
        EXPECT_CONTAINS(app.text(u"freshness"_s), u"data from");
        EXPECT_SOON(app.text(u"submit"_s) == u"Submit" && app.text(u"status"_s).isEmpty());

        QWidget *submit = app.find(u"submit"_s);
        QTest::mouseClick(submit, Qt::LeftButton);
        QTest::mouseDClick(submit, Qt::LeftButton);
        EXPECT_SOON(app.find(u"jobTable"_s));
        app.click(u"compose"_s);
        app.click(u"submit"_s);
        EXPECT_SOON(app.find(u"confirm"_s));
        QCOMPARE(m_cluster.shell(u"squeue -h -n double | wc -l"_s), u"1"_s);
    }

    void theActivityPageListsWhatWasSent()
    {
        test::Driver app(m_data->path(), withScript(test::scriptWith({})));
        EXPECT_SOON(app.workspace().isReady() && app.workspace().facts().modules);
        app.click(u"activity"_s);
        auto *table = qobject_cast<QTreeView *>(app.find(u"activityTable"_s));
        const QAbstractItemModelTester tester(table->model());
        std::ignore = test::run(app.workspace().session()->connection(), {{u"ls"_s, u"<b>no\nsuch</b>"_s}});
        app.click(u"copyActivity"_s);
        const QString report = QApplication::clipboard()->text();
        EXPECT_CONTAINS(report, QRegularExpression(uR"(\t\d+ ms\tscontrol show config\tDone\n)"_s));
        EXPECT_CONTAINS(report, u"ls '<b>no⏎such</b>'\tExit status 2.");
        EXPECT_CONTAINS(report, u"jobsmith_serve()");
    }

    void theSystemsSshIsOfferedAndRemembered()
    {
        const QString config = test::writeFile(m_data->filePath(u"config"_s),
                                               "ControlPath " + m_data->filePath(u"master"_s).toUtf8() + '\n'
                                                   + test::readFile(m_cluster.destination().configFile));
        const test::Daemon master(u"ssh"_s, {u"-MNF"_s, config, u"practice"_s},
                                  m_data->filePath(u"master"_s));
        test::writeFile(config, test::readFile(config).replace("user_key", "no_key"));
        test::Driver app(m_data->path(), {slurm::ClusterProfile{{u"practice"_s, config}}});
        EXPECT_SOON(app.text(u"bannerAction"_s) == u"Use the system's ssh");
        app.click(u"bannerAction"_s);
        EXPECT_SOON(app.find(u"templateList"_s));
        QVERIFY(gui::Workspace(m_data->path()).settings().clusters[0].destination.useSystemSsh);
    }

    void aPasswordGoesToTheKeychainAndNowhereElse()
    {
        NEEDS_ROOT();
        // GLib ends a program whose session bus goes away.
        static const test::Daemon bus(
            u"dbus-daemon"_s,
            {u"--session"_s, u"--address"_s, qEnvironmentVariable("DBUS_SESSION_BUS_ADDRESS")},
            QDir::home().filePath(u"bus"_s));
        const test::Daemon keyring(u"gnome-keyring-daemon"_s,
                                   {u"--foreground"_s, u"--unlock"_s, u"--components=secrets"_s},
                                   QDir::home().filePath(u".local/share/keyrings/login.keyring"_s), "lock");
        test::Sshd sshd("PasswordAuthentication yes\nUsePAM yes");
        sshd.trustHostKey();
        const gui::Launch launch{slurm::ClusterProfile{sshd.destination({})}};
        {
            test::Driver app(m_data->path(), launch);
            app.click(u"keepPassword"_s);
            app.type(u"reply"_s, u"open sesame"_s);
            EXPECT_SOON(!app.workspace().session()->profile().keptPasswords.isEmpty());
        }
        test::Driver app(m_data->path(), launch);
        EXPECT_SOON(test::readFile(sshd.path(u"log"_s)).count("Accepted password") == 2);
        for (const QString &folder : {m_data->path(), QDir::homePath()}) {
            for (QDirIterator files(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
                 files.hasNext();)
                QVERIFY2(!test::readFile(files.next()).contains("sesame"), qPrintable(files.filePath()));
        }
    }

    void draftsSurviveAKillAndBelongToOneCopy()
    {
        const QString data = m_data->filePath(u"jobsmith"_s);
        QProcess other;
        other.start(u"env"_s,
                    {u"XDG_DATA_HOME="_s + m_data->path(),
                     QCoreApplication::applicationDirPath() + u"/jobsmith"_s,
                     test::writeFile(m_data->filePath(u"theirs.sh"_s), "#!/bin/sh\r\nunsaved\r\n")});
        EXPECT_SOON(!QDir(data + u"/drafts"_s).entryList({u"*.json"_s}).isEmpty());
        QVERIFY(!gui::EditorTabs(data + u"/drafts"_s, test::practiceFacts).current());
        other.kill();
        other.waitForFinished();
        QCOMPARE(gui::EditorTabs(data + u"/drafts"_s, test::practiceFacts).current()->text(),
                 u"#!/bin/sh\nunsaved\n"_s);
    }

    void twoCopiesKeepEachOthersSettings()
    {
        gui::Workspace one(m_data->path());
        gui::Workspace other(m_data->path());
        one.saveCluster({{u"one.invalid"_s}});
        other.saveCluster({{u"other.invalid"_s}});
        one.changeSettings([](gui::Settings &settings) { settings.geometry = u"x"_s; });
        QCOMPARE(gui::Workspace(m_data->path()).settings().clusters.size(), 2);
    }
};

static const bool clustersTest = test::registerSuite<ClustersTest>();
#include "ClustersTest.moc"
