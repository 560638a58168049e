#include "gui/terminal/TerminalView.h"
#include "tests/gui/Driver.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Proxy.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QPushButton>
#include <QSpinBox>
#include <QTabBar>
#include <QTimer>

using namespace std::chrono_literals;

/// An interactive job through bad links and restarts, on the practice cluster.
class InteractiveTest : public QObject
{
    Q_OBJECT

    test::TestCluster m_cluster;
    test::Proxy m_proxy{m_cluster.destination()};
    std::optional<QTemporaryDir> m_data;
    std::optional<test::Driver> m_app;
    /// The cluster's set-up line.
    QString m_setUp;

    QString shown() const { return m_app->text(u"terminalView"_s); }
    QString banner() const { return m_app->text(u"terminalBanner"_s); }
    QString tabTitle() const { return static_cast<QTabBar &>(m_app->widget(u"terminalTabs"_s)).tabText(0); }
    QString queue() { return m_cluster.shell(u"squeue -ho %T"_s); }
    QString lastState() { return m_cluster.shell(u"squeue -t all -S -i -ho %T | head -1"_s); }

    void launch()
    {
        slurm::ClusterProfile profile{m_proxy.destination()};
        profile.destination.setUp = m_setUp;
        m_app.reset();
        m_app.emplace(m_data->path());
        m_app->workspace().saveCluster(profile);
        m_app->window().start({profile});
        EXPECT_SOON(m_app->workspace().isReady());
    }

    void openScript(const QString &directives)
    {
        launch();
        m_app->window().start({.scripts = {test::writeFile(m_data->filePath(u"a.sh"_s),
                                                           test::scriptWith(directives).toUtf8())}});
    }

    void startJob(const QString &directives = u"-p gpu-shared --gres=gpu:2 -t 20"_s)
    {
        openScript(directives);
        m_app->click(u"interactive"_s);
    }

    void setIdleLimit(std::chrono::seconds limit)
    {
        QVERIFY(
            gui::SettingsFile(m_data->filePath(u"settings.json"_s)).change([limit](gui::Settings &settings) {
                settings.interactiveIdleLimit = limit;
            }));
    }

    /// Leaves a program running that only this shell has.
    void startWork()
    {
        m_app->run(u"mark=$((6 * 7)); echo before-$mark; read -r line; echo \"$line-$mark\""_s);
        EXPECT_SOON_CONTAINS(shown(), u"before-42");
    }

    void expectWorkToGoOn()
    {
        EXPECT_SOON(m_app->find(u"endJob"_s) && shown().contains(u"before-42"));
        m_app->run(u"after"_s);
        EXPECT_SOON_CONTAINS(shown(), u"after-42");
        QCOMPARE(shown().count(u"before-42"_s), 1);
    }

    static void acceptOffer(test::Driver &app, const QString &bannerName)
    {
        app.widget(bannerName).findChild<QPushButton *>(u"bannerAction"_s)->click();
    }

    static void addSites()
    {
        QTest::addColumn<QString>("setUp");
        QTest::newRow("usual") << QString();
        QTest::newRow("no batch jobs")
            << u"sbatch() { echo 'sbatch: error: interactive jobs only' >&2; false; }"_s;
    }

private slots:
    void init()
    {
        m_app.reset();
        m_data.emplace();
        m_setUp.clear();
    }

    void cleanup()
    {
        m_cluster.shell(u"scancel -u $USER; while squeue -h | grep -q .; do sleep 0.1; done"_s);
    }

    void itShowsWhatItHoldsAndEndsWithItsShell_data() { addSites(); }
    void itShowsWhatItHoldsAndEndsWithItsShell()
    {
        QFETCH(QString, setUp);
        m_setUp = setUp;
        startJob(u"-p gpu-shared --gres=gpu:2 -t 20 -N 1 -n 2"_s);
        m_app->run(
            u"echo cards $(nvidia-smi -L | wc -l) steps $(srun --overlap --gres=none --mem=0 echo x | wc -l)"_s);
        EXPECT_SOON_CONTAINS(shown(), u"cards 2 steps 2");
        EXPECT_SOON_CONTAINS(tabTitle(), QRegularExpression(u"^exp01 · 2 (× V100|GPUs) · 1[89] min left$"_s));
        EXPECT_CONTAINS(m_app->text(u"interactiveSummary"_s), u"30 min with nobody attached");
        QCOMPARE(m_cluster.shell(u"squeue -hO BatchFlag"_s), setUp.isEmpty() ? u"1"_s : u"0"_s);

        m_app->run(u"echo last-$((1 + 1)); exit 3"_s);
        EXPECT_SOON(banner() == u"The job has ended, and holds nothing now.");
        EXPECT_CONTAINS(shown(), u"last-2");
        QCOMPARE(lastState(), setUp.isEmpty() ? u"COMPLETED"_s : u"CANCELLED"_s);
        QCOMPARE(m_cluster.shell(u"ls -d /tmp/jobsmith-$(squeue -t all -S -i -ho %j | head -1)"_s),
                 QString());
    }

    void itIsARealTerminal_data()
    {
        QTest::addColumn<QString>("setUp");
        QTest::newRow("script") << QString();
        QTest::newRow("python3") << uR"(sbatch() { sed 's/-P script/-P missing/' | command sbatch "$@"; })"_s;
    }

    void itIsARealTerminal()
    {
        QFETCH(QString, setUp);
        m_setUp = setUp;
        startJob();
        m_app->run(u"echo held by $(</proc/$PPID/comm)"_s);
        EXPECT_SOON_CONTAINS(shown(), u"held by "_s + QLatin1StringView(QTest::currentDataTag()));
        m_app->run(u"bash -c 'echo step-$(srun echo ran); exec sleep 600'"_s);
        EXPECT_SOON_CONTAINS(shown(), u"step-ran");
        QTest::keyClick(m_app->find(u"terminalView"_s), Qt::Key_C, Qt::ControlModifier);
        EXPECT_SOON(shown().endsWith(u'$'));

        const gui::TerminalScreen &screen =
            static_cast<gui::TerminalView *>(m_app->find(u"terminalView"_s))->terminal();
        m_app->run(u"clear; while sleep 0.2; do stty size; done"_s);
        const QSize before = screen.size();
        m_app->window().resize(1100, 700);
        EXPECT_SOON(screen.size() != before);
        EXPECT_SOON_CONTAINS(shown(), u"%1 %2"_s.arg(screen.size().height()).arg(screen.size().width()));
    }

    void itIsAttachedAgainAfterACutLink_data() { addSites(); }
    void itIsAttachedAgainAfterACutLink()
    {
        QFETCH(QString, setUp);
        m_setUp = setUp;
        startJob();
        // The terminal answers this once, and must not when it is shown again.
        m_app->run(uR"(printf '\e[6n'; read -rsd R; echo asked-$?)"_s);
        EXPECT_SOON_CONTAINS(shown(), u"asked-0");
        startWork();
        m_proxy.cut();
        EXPECT_SOON_CONTAINS(banner(), u"keeps its shell and its resources for 30 min");
        EXPECT_CONTAINS(tabTitle(), u"not attached");
        expectWorkToGoOn();
        EXPECT_CONTAINS(shown(), u"\nafter-42");
    }

    void itIsAttachedAgainAfterASilentLink()
    {
        startJob();
        startWork();
        m_proxy.silence();
        m_app->workspace().session()->connection().findChild<QTimer *>(u"keepAlive"_s)->setInterval(50);
        EXPECT_SOON_CONTAINS(banner(), u"connection is lost");
        expectWorkToGoOn();
    }

    void itIsAttachedAgainAfterARestart()
    {
        startJob();
        startWork();
        QVERIFY(!m_app->window().close());
        EXPECT_CONTAINS(m_app->question(), u"until nobody has been attached for 30 min");
        m_app->answer(true);

        launch();
        m_app->click(u"terminal"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"detachedJob"_s), u"holds 2 × V100 on exp01");
        acceptOffer(*m_app, u"detachedJob"_s);
        EXPECT_SOON_CONTAINS(shown(), u"before-42");
        QVERIFY(!m_app->find(u"detachedJob"_s));

        m_app->click(u"closeTab"_s);
        m_app->click(u"alternative"_s);
        EXPECT_SOON(m_app->find(u"detachedJob"_s));
        m_app->click(u"jobs"_s);
        m_app->selectJob(m_cluster.shell(u"squeue -ho %j"_s));
        m_app->choose(u"moreActions"_s, u"Open a shell"_s);
        expectWorkToGoOn();
    }

    void aSecondWindowTakesOver()
    {
        startJob();
        startWork();
        const QTemporaryDir data;
        test::Driver other(data.path(), {slurm::ClusterProfile{m_cluster.destination()}});
        other.click(u"terminal"_s);
        acceptOffer(other, u"detachedJob"_s);
        EXPECT_SOON_CONTAINS(banner(), u"Another window");
        acceptOffer(*m_app, u"terminalBanner"_s);
        expectWorkToGoOn();
    }

    void itFreesItsCardsWhenNobodyIsAttached_data() { addSites(); }
    void itFreesItsCardsWhenNobodyIsAttached()
    {
        QFETCH(QString, setUp);
        m_setUp = setUp;
        setIdleLimit(8s);
        startJob();
        // Nothing is typed or printed for longer than the limit, and the proofs do not reach the shell.
        m_app->run(u"read -rt 11 -n 1 typed; echo \"alive<$typed>\""_s);
        EXPECT_SOON_CONTAINS(shown(), u"alive<>");

        m_proxy.silence();
        m_app.reset();
        EXPECT_CONTAINS(m_cluster.shell(u"squeue -hs -o %j"_s), u"jobsmith-attach");
        EXPECT_SOON(queue() == QString());
    }

    void aTabSaysWhyItsJobHasGone()
    {
        setIdleLimit(6s);
        startJob();
        startWork();
        m_app->workspace().session()->close();
        EXPECT_SOON(lastState() == u"COMPLETED");
        m_app->click(u"refresh"_s);
        EXPECT_SOON_CONTAINS(banner(),
                             u"holds nothing now. It does so by itself when nobody has been attached");
    }

    void aTabClosedOfflineEndsItsJobAtTheNextLogin()
    {
        startJob();
        startWork();
        m_app->workspace().session()->close();
        m_app->click(u"closeTab"_s);
        m_app->answer(true);
        QCOMPARE(queue(), u"RUNNING"_s);
        m_app->click(u"refresh"_s);
        EXPECT_SOON(lastState() == u"CANCELLED");
    }

    void itWaitsForItsTurn()
    {
        const QString first =
            m_cluster.shell(u"sbatch --parsable -p gpucompute --gres=gpu:2 --wrap 'sleep 600'"_s);
        EXPECT_SOON(queue() == u"RUNNING");
        startJob(u"-p gpucompute --gres=gpu:1 -t 20"_s);
        EXPECT_SOON_CONTAINS(banner(), u"The shell opens here once");
        m_proxy.cut();
        m_cluster.shell(u"scancel "_s + first);
        startWork();
    }

    void aRefusalIsQuoted()
    {
        m_setUp = u"export SBATCH_ACCOUNT=nobody SLURM_ACCOUNT=nobody"_s;
        openScript(u"-t 20"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"verdict"_s), u"would refuse");
        m_app->click(u"interactive"_s);
        EXPECT_CONTAINS(m_app->text(u"composeBanner"_s), u"Mend its problems");
        m_app->click(u"bannerAction"_s);
        EXPECT_SOON_CONTAINS(banner(), u"The job was not started.\nsbatch: error:");
        EXPECT_CONTAINS(banner(), u"srun: error:");
        QCOMPARE(queue(), QString());
    }

    void theLimitIsASetting()
    {
        launch();
        m_app->click(u"settings"_s);
        auto &minutes = static_cast<QSpinBox &>(m_app->widget(u"idleMinutes"_s));
        QCOMPARE(minutes.value(), 30);
        minutes.setValue(90);
        m_app->click(u"accept"_s);
        startJob();
        EXPECT_SOON_CONTAINS(m_app->text(u"interactiveSummary"_s), u"1 h 30 min");
    }
};

static const bool interactiveTest = test::registerSuite<InteractiveTest>();
#include "InteractiveTest.moc"
