#include "gui/cluster/TimelineView.h"
#include "gui/editor/Document.h"
#include "gui/jobs/JobsView.h"
#include "tests/gui/Driver.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QComboBox>
#include <QHeaderView>
#include <QScrollBar>
#include <QTemporaryDir>

/// The Jobs and Cluster pages, with jobs that were submitted from a terminal.
class MonitoringTest : public QObject
{
    Q_OBJECT

    using Column = slurm::JobColumn;

    test::TestCluster m_cluster;
    std::optional<QTemporaryDir> m_data;
    std::optional<test::Driver> m_app;
    QString m_news;

    void launch(std::chrono::seconds interval = std::chrono::seconds(1))
    {
        m_app.reset();
        m_data.emplace();
        m_app.emplace(m_data->path());
        m_app->workspace().saveCluster({m_cluster.destination(), interval});
        m_app->window().start({slurm::ClusterProfile{m_cluster.destination()}});
        m_app->click(u"jobs"_s);
        connect(m_app->workspace().session(), &slurm::ClusterSession::happened, this,
                [this](const QList<slurm::JobEvent> &events) { m_news += describeEvents(events) + u'\n'; });
    }

    QString sbatch(const QString &directives, const QString &body = u"sleep 600"_s)
    {
        return m_cluster.shell(u"sbatch --parsable"_s, test::scriptWith(directives, body).toUtf8());
    }

    gui::JobsView &table() { return *m_app->window().findChild<gui::JobsView *>(); }

private slots:
    void init() { launch(); }

    void cleanup()
    {
        m_app.reset();
        m_cluster.shell(u"scancel -u $USER; while squeue -h | grep -q .; do sleep 0.1; done"_s);
    }

    void anArrayFoldsAndItsFailedTasksRunAgain()
    {
        sbatch(u"-J sweep -a 1-5%4 -o %A-%3a.txt"_s,
               u"echo task $SLURM_ARRAY_TASK_ID; ((SLURM_ARRAY_TASK_ID % 2))"_s);
        EXPECT_SOON(m_app->cell(u"sweep"_s, Column::Time) == u"3 done · 2 failed");
        QCOMPARE(m_app->cell(u"sweep"_s, Column::Name), u"sweep (5 tasks)"_s);
        table().setCurrentIndex(table().model()->index(2, 0, m_app->jobRow(u"sweep"_s)));
        EXPECT_SOON(m_app->text(u"output"_s) == u"task 3\n");

        m_app->choose(u"moreActions"_s, u"Rerun"_s);
        m_app->click(u"submit"_s);
        EXPECT_CONTAINS(m_app->editor().text(), u"-a 2,4%4");
        EXPECT_SOON(m_app->cell(u"sweep"_s, Column::Time) == u"2 failed");
        EXPECT_CONTAINS(m_news, u"has a task that ended badly");
    }

    void waitingJobsAreExplainedAndControlled()
    {
        const QString first = sbatch(u"-J first -t 20 --begin=now+1hour"_s);
        sbatch(u"-J second -t 20 -a 1-39:2 -d afterok:"_s + first);
        EXPECT_SOON(m_app->cell(u"second"_s, Column::Situation)
                    == u"Starts when job %1 succeeds"_s.arg(first));
        m_app->selectJob(u"first"_s);
        m_app->selectJob(u"second"_s, Qt::ControlModifier);
        m_app->choose(u"moreActions"_s, u"Hold"_s);
        EXPECT_SOON(m_app->cell(u"first"_s, Column::State) == u"Held"
                    && m_app->cell(u"second"_s, Column::State) == u"Held");
        m_app->choose(u"moreActions"_s, u"Release"_s);
        EXPECT_SOON(m_app->cell(u"first"_s, Column::State) == u"Waiting"
                    && m_app->cell(u"second"_s, Column::State) == u"Waiting");

        m_app->choose(u"moreActions"_s, u"Change"_s);
        m_app->window().findChild<QComboBox *>(u"newPartition"_s)->setCurrentText(u"brighton"_s);
        m_app->type(u"newTime"_s, u"5 min"_s);
        EXPECT_SOON(m_cluster.shell(u"squeue -ho '%P %l' | sort -u"_s) == u"brighton 5:00");

        m_app->selectJob(u"first"_s);
        m_app->click(u"cancelJob"_s);
        m_app->click(u"confirm"_s);
        EXPECT_SOON(m_app->cell(u"second"_s, Column::State) == u"Stuck");
        EXPECT_CONTAINS(m_app->cell(u"second"_s, Column::Situation), u"Will never start");
        m_app->selectJob(u"second"_s);
        m_app->click(u"cancelJob"_s);
        m_app->click(u"confirm"_s);
        EXPECT_SOON(m_app->cell(u"second"_s, Column::Time) == u"20 stopped");
    }

    void aPreemptedJobIsAnnouncedAndExplained()
    {
        const QString guest = sbatch(u"-J guest -p guest_gpu --gres=gpu:a100:2"_s);
        m_app->selectJob(u"guest"_s);
        EXPECT_SOON(m_app->text(u"outcome"_s) == u"Running");
        sbatch(u"-J owner -p gpu --gres=gpu:a100:2"_s);
        EXPECT_SOON_CONTAINS(m_news, u"guest (%1) was preempted"_s.arg(guest));
        EXPECT_SOON(m_app->cell(u"guest"_s, Column::Situation).startsWith(u"Requeued"));
        EXPECT_SOON_CONTAINS(m_app->text(u"output"_s), u"DUE TO PREEMPTION");
        EXPECT_SOON_CONTAINS(m_app->text(u"diagnosis"_s), u"higher priority took its place");

        m_app->selectJob(u"owner"_s);
        EXPECT_SOON(m_app->text(u"outcome"_s) == u"Running");
        m_app->choose(u"moreActions"_s, u"Requeue"_s);
        EXPECT_CONTAINS(m_app->question(), u"erases its log");
        m_app->click(u"confirm"_s);
        EXPECT_SOON(m_app->cell(u"owner"_s, Column::Situation).startsWith(u"Requeued"));
    }

    void aRequeuedTaskIsCountedOnce()
    {
        sbatch(u"-J again -a 0-9%1"_s);
        EXPECT_SOON(m_app->cell(u"again"_s, Column::Time) == u"1 running · 9 waiting");
        m_cluster.shell(
            u"scontrol update JobId=$(squeue -ho %F | sort -u) StartTime=now+120; scontrol requeue $(squeue -htR -o %i)"_s);
        EXPECT_SOON(m_app->cell(u"again"_s, Column::Time) == u"10 waiting");
    }

    void aFailedJobsMendedCopyRuns()
    {
        sbatch(u"-J blind -p brighton -t 5"_s, u"nvidia-smi"_s);
        m_app->selectJob(u"blind"_s);
        EXPECT_SOON(m_app->text(u"diagnosis"_s).endsWith(u"it asked for none.\nNo devices were found"));
        m_app->click(u"bannerAction"_s);
        m_app->click(u"submit"_s);
        EXPECT_SOON(m_app->text(u"outcome"_s).startsWith(u"Completed"));
        m_app->showTab(u"jobTabs"_s, u"Summary"_s);
        EXPECT_SOON(m_app->text(u"Compute capability"_s) == u"8.9");
        QCOMPARE(m_app->text(u"Node"_s), u"rtx01"_s);
    }

    void aJobThatOnlyAccountingKnowsHasItsLogs()
    {
        m_app.reset();
        // It stands in for a controller that has forgotten the job.
        m_cluster.shell(
            u"mkdir -p bin old/logs; echo true >bin/squeue; chmod +x bin/squeue; cp .bash_profile kept; echo 'PATH=~/bin:$PATH' >>.bash_profile"_s);
        const QString id =
            sbatch(u"-J past -D old -o logs/run-%j.log -e logs/run-%j.err"_s, u"echo out; echo err >&2"_s);
        EXPECT_SOON(m_cluster.shell(u"sacct -nXP -o JobName,State -j "_s + id) == u"past|COMPLETED");
        launch();
        m_app->selectJob(u"past"_s);
        m_cluster.shell(u"mv kept .bash_profile"_s);
        EXPECT_SOON(m_app->text(u"output"_s) == u"out\n");
        m_app->showTab(u"jobTabs"_s, u"Errors"_s);
        EXPECT_SOON(m_app->text(u"output"_s) == u"err\n");
    }

    void everyPartOfAHeterogeneousJobShowsItsOneLog()
    {
        m_cluster.shell(u"sbatch -J mixed -o %x-%j.txt : -J second -p gpu --gres=gpu:1 --wrap 'echo both'"_s);
        EXPECT_SOON(m_app->cell(u"mixed"_s, Column::Time) == u"2 done");
        table().setCurrentIndex(table().model()->index(1, 0, m_app->jobRow(u"mixed"_s)));
        EXPECT_SOON(m_app->text(u"outcome"_s).contains(u"+1") && m_app->text(u"output"_s) == u"both\n");
    }

    void aRefreshKeepsSelectionAndScrollPosition()
    {
        m_cluster.shell(u"for i in {10..49}; do sbatch -H -J row$i --wrap true; done"_s);
        m_app->click(u"everyone"_s);
        EXPECT_SOON(table().model()->rowCount() == 40);
        m_app->selectJob(u"row20"_s);
        const auto topName = [this] { return table().indexAt({200, 1}).data().toString(); };
        const QString top = topName();
        QVERIFY(table().verticalScrollBar()->value() > 0);
        sbatch(u"-H -J newest"_s);
        EXPECT_SOON(m_app->jobRow(u"newest"_s).row() == 0);
        QCOMPARE(topName(), top);
        QCOMPARE(table().selectedJobs().at(0)->name, u"row20"_s);

        m_app->type(u"jobFilter"_s, u"row2 held"_s);
        table().sortByColumn(static_cast<int>(Column::Name), Qt::AscendingOrder);
        EXPECT_SOON(table().model()->rowCount() == 10 && table().currentIndex().row() == 0);
        QCOMPARE(table().currentJob()->name, u"row20"_s);
    }

    void theClusterPageShowsWhatIsExpectedAndComposes()
    {
        m_cluster.shell(
            u"scontrol create reservation=upgrade start=now+2hours duration=30 user=root flags=maint,ignore_jobs nodes=pas01"_s);
        sbatch(u"-J now -p gpucompute --gres=gpu:2 -t 30"_s);
        sbatch(u"-J next -p gpucompute --gres=gpu:2 -t 30"_s);
        launch();
        m_app->selectJob(u"next"_s);
        m_app->click(u"cluster"_s);
        const auto *view = m_app->window().findChild<gui::TimelineView *>();
        EXPECT_SOON(view->timeline().bars.size() == 2);
        m_cluster.shell(u"scontrol delete reservation=upgrade"_s);
        const auto at = [&](double hours) {
            return view->describeAt(QPoint(qRound((hours + 1) / 4 * view->width()), view->height() / 2));
        };
        EXPECT_CONTAINS(at(0.2), QRegularExpression(u"now · (30|2[0-9]) min left at most"_s));
        EXPECT_CONTAINS(at(0.75), u"next · expected");
        EXPECT_CONTAINS(at(2.25), u"Reservation upgrade");
        m_app->click(u"minus"_s);
        EXPECT_CONTAINS(at(0.375), u"next · expected");

        m_app->click(u"V100 · 32 GB"_s);
        EXPECT_SOON(m_app->text(u"verdict"_s) == u"Slurm would run this");
        QCOMPARE(m_app->text(u"gpuMemory"_s), u"32 GB"_s);
    }

    void anIdleAppAsksOncePerIntervalWhateverTheJobs()
    {
        QCOMPARE(slurm::ClusterSession({{u"real"_s}}, m_data->path()).pollInterval(),
                 std::chrono::minutes(1));
        m_cluster.shell(u"for i in {1..300}; do sbatch -H -J many --wrap true; done"_s);
        slurm::ClusterSession &session = *m_app->workspace().session();
        EXPECT_SOON(std::ranges::count(session.jobs(), u"many"_s, &slurm::Job::name) == 300);

        // Polls are counted in place of minutes.
        const auto slurmCommandsIn = [&](int polls) {
            QStringList asked;
            const QObject counting;
            int begun = 0;
            connect(&session.poller(), &slurm::Poller::due, &counting, [&] { ++begun; });
            connect(&session.connection().activity(), &ssh::ActivityLog::began, &counting, [&] {
                const QString title = session.connection().activity().entries().last().command.title();
                if (begun > 0 && begun <= polls && title != u"The file system")
                    asked << title;
            });
            EXPECT_SOON(begun > polls);
            asked.sort();
            return asked.join(u' ');
        };
        slurmCommandsIn(1);
        QCOMPARE(slurmCommandsIn(3), u"squeue squeue squeue"_s);
        m_app->click(u"cluster"_s);
        slurmCommandsIn(1);
        QCOMPARE(slurmCommandsIn(2), u"sinfo sinfo squeue squeue squeue squeue"_s);
    }
};

static const bool monitoringTest = test::registerSuite<MonitoringTest>();
#include "MonitoringTest.moc"
