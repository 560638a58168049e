#include "gui/cluster/HoursChart.h"
#include "tests/gui/Driver.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QTemporaryDir>
#include <QTreeView>

#include <QClipboard>
#include <unistd.h>

/// The Nodes and My usage tabs, on the practice cluster and at a centre with PrivateData.
class UsagePageTest : public QObject
{
    Q_OBJECT

    std::optional<test::TestCluster> m_cluster;
    std::optional<QTemporaryDir> m_data;
    std::optional<test::Driver> m_app;

    void launch(const QString &tab)
    {
        m_app.reset();
        m_data.emplace();
        m_app.emplace(m_data->path());
        m_app->workspace().saveCluster({m_cluster->destination(), std::chrono::seconds(1)});
        m_app->window().start({slurm::ClusterProfile{m_cluster->destination()}});
        m_app->click(u"cluster"_s);
        m_app->showTab(u"clusterTabs"_s, tab);
    }

    void awaitOnCluster(const QString &condition)
    {
        m_cluster->shell(u"until %1; do sleep 0.2; done"_s.arg(condition));
    }

    /// The first job is not number 1 in every version.
    QString idOf(const QString &name) { return m_cluster->shell(u"squeue -h -o %F -n "_s + name); }

    /// From the next login on, this is run in place of the program.
    void standIn(const QString &program, const QString &code)
    {
        m_cluster->shell(u"cat >bin/%1; chmod +x bin/%1"_s.arg(program),
                         (u"#!/bin/bash\n"_s + code).toUtf8());
    }

    /// The cells of the row that has this name.
    QString rowOf(const QString &table, const QString &name) const
    {
        const QAbstractItemModel *model = static_cast<QTreeView &>(m_app->widget(table)).model();
        const int row = static_cast<int>(m_app->rows(table).indexOf(name));
        QStringList cells;
        for (int column = 0; row >= 0 && column < model->columnCount(); ++column)
            cells << model->index(row, column).data().toString();
        return cells.join(u'|');
    }

    qsizetype commandsWith(const QString &word)
    {
        return std::ranges::count_if(
            m_app->workspace().session()->connection().activity().entries(),
            [&](const ssh::Activity &one) { return one.command.summary().contains(word); });
    }

    void awaitPolls()
    {
        const qsizetype before = commandsWith(u"--me"_s);
        EXPECT_SOON(commandsWith(u"--me"_s) >= before + 3);
    }

private slots:
    void initTestCase()
    {
        m_cluster.emplace();
        m_cluster->shell(uR"(mkdir bin scratch; echo 'PATH=~/bin:$PATH' >>.bash_profile
            sacctmgr -i modify qos normal set MaxTRESPerUser=gres/gpu=20 MaxSubmitJobsPerUser=200
            sbatch -J long -p gpucompute -t 30 -c 4 --mem=25G --gres=gpu:2 --wrap 'sleep 900'
            sbatch -J later -p gpucompute -t 30 --gres=gpu:1 --nice=100 --wrap true
            sbatch -J sooner -p gpucompute -t 30 --gres=gpu:1 -a 1-3 --wrap true
            sbatch -J '<b>sweep' -p gpu-shared -t 240 --gres=gpu:1 -a 1-4 --wrap 'sleep 1; [ $SLURM_ARRAY_TASK_ID != 4 ]')"_s);
        awaitOnCluster(u"[ $(sacct -nX -o State | grep -cE 'COMPLETED|FAILED') = 4 ]"_s);
    }

    void cleanup()
    {
        m_app.reset();
        m_cluster->shell(u"rm -f bin/*"_s);
    }

    void everyPartIsShown()
    {
        const QString place =
            u"Job %1 (sooner) is number 1 of 4 in line for gpucompute."_s.arg(idOf(u"sooner"_s));
        launch(u"My usage"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"priority"_s), place);
        EXPECT_SOON_CONTAINS(m_app->text(u"priority"_s),
                             u"Past use counts half after 7 d.\nFair share in abc123: ");
        EXPECT_SOON_CONTAINS(m_app->text(u"limits"_s), u"GPUs at once, yours in QOS normal: 2 of 20");
        EXPECT_CONTAINS(m_app->text(u"limits"_s), u"Jobs in the queue, yours in QOS normal: 5 of 200");
        EXPECT_CONTAINS(m_app->text(u"limits"_s), u"GPU-hours of abc123: ");
        EXPECT_SOON_CONTAINS(m_app->text(u"disks"_s), u"Home, whole file system: ");
        EXPECT_CONTAINS(m_app->text(u"disks"_s), u"not a quota");

        EXPECT_SOON(m_app->rows(u"jobKinds"_s).size() == 2);
        const QStringList sweep = rowOf(u"jobKinds"_s, u"<b>sweep"_s).split(u'|');
        QCOMPARE(sweep[1] + u" runs, failed: "_s + sweep[3], u"4 runs, failed: 1"_s);
        EXPECT_CONTAINS(sweep[5], u"of 4 h: ask for 15 min.");
        const auto &chart = static_cast<gui::HoursChart &>(m_app->widget(u"hoursChart"_s));
        EXPECT_CONTAINS(chart.describeAt({chart.width() - 2, 20}), u"running, cancelled or requeued");
        EXPECT_CONTAINS(m_app->text(u"efficiency"_s), u"Time: median <1%\nOf 3 completed runs.");

        m_app->selectRow(u"jobKinds"_s, u"long"_s);
        EXPECT_SOON(m_app->text(u"efficiency"_s) == u"What long uses\nNo run has completed in this period.");
        m_app->click(u"allKinds"_s);
        EXPECT_CONTAINS(m_app->text(u"efficiency"_s), u"Of 3 completed runs.");
    }

    void itIsReadOnlyOnRequest()
    {
        const auto readings = [&] { return commandsWith(u"--duplicates"_s); };
        launch(u"GPUs"_s);
        EXPECT_SOON(m_app->workspace().isReady());
        m_app->workspace().refresh();
        awaitPolls();
        QCOMPARE(readings(), 0);

        m_app->showTab(u"clusterTabs"_s, u"My usage"_s);
        EXPECT_SOON(m_app->text(u"limits"_s).contains(u"GPU-hours")
                    && m_app->text(u"priority"_s).contains(u"Fair")
                    && m_app->text(u"disks"_s).contains(u"Home") && commandsWith(u"disk-room"_s) == 2);
        QCOMPARE(m_app->text(u"usageAge"_s), u"Read just now"_s);
        const auto allButMyJobs = [&] {
            return commandsWith({}) - commandsWith(u"--me"_s) - commandsWith(u"--allocations"_s);
        };
        const qsizetype before = allButMyJobs();
        awaitPolls();
        QCOMPARE(allButMyJobs(), before);

        m_app->click(u"jobs"_s);
        m_app->click(u"cluster"_s);
        QCOMPARE(readings(), 1);
        m_app->click(u"refresh"_s);
        QCOMPARE(readings(), 2);
        QTest::keyClick(&m_app->widget(u"usagePeriod"_s), Qt::Key_Up);
        QCOMPARE(readings(), 3);

        EXPECT_SOON_CONTAINS(m_app->text(u"limits"_s), u"GPU-hours");
        m_app->workspace().session()->close();
        EXPECT_SOON(!m_app->widget(u"usagePeriod"_s).isEnabled());
        EXPECT_CONTAINS(m_app->text(u"limits"_s), u"GPU-hours");
    }

    void aPartThatFailsOrHangsLeavesTheOthers()
    {
        standIn(u"sacct"_s, u"echo 'sacct: error: Too wide of a date range in query' >&2; exit 1"_s);
        standIn(u"df"_s, u"[[ $PWD != */scratch ]] || sleep 600; exec /bin/df \"$@\""_s);
        standIn(u"quota"_s, u"echo '/dev/sda1 49283072 52428800 62914560 0 12 0 0 0'"_s);
        launch(u"My usage"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"gpuHours"_s),
                             u"Could not be read\nsacct failed: sacct: error: Too wide");
        EXPECT_SOON_CONTAINS(m_app->text(u"disks"_s), u"Home: 47.0 GB of 50.0 GB\n~/scratch: No answer yet.");
        EXPECT_SOON_CONTAINS(m_app->text(u"limits"_s), u"GPU-hours of abc123");
        EXPECT_SOON_CONTAINS(m_app->text(u"priority"_s), u"Fair share in abc123");
    }

    void lustreIsAskedForEachKindOfQuota()
    {
        standIn(u"stat"_s, u"[[ $1 != -f ]] || exec echo lustre; exec /usr/bin/stat \"$@\""_s);
        standIn(u"lfs"_s, uR"(case $* in
            'project -d '*) echo " 4242 P $3" ;;
            'quota -q -p 4242 '*) printf '%s\n\t1048576 0 2097152 - 7 0 0 -\n' "$5" ;;
            *) echo "$5 4 0 0 - 1 0 0 -" ;;
        esac)"_s);
        launch(u"My usage"_s);
        EXPECT_SOON(m_app->text(u"disks"_s) == u"Disk\nHome, project quota: 1.0 GB of 2.0 GB");
    }

    void aClusterWithoutAccountingOrFairShareSaysSo()
    {
        standIn(u"scontrol"_s,
                u"/usr/bin/scontrol \"$@\" | sed 's|/slurmdbd$|/none|; s|/multifactor$|/basic|'"_s);
        launch(u"My usage"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"priority"_s), u"in the order in which they were submitted");
        EXPECT_CONTAINS(m_app->text(u"limits"_s), u"enforces no limits");
        EXPECT_CONTAINS(m_app->text(u"gpuHours"_s), u"Not recorded\nThis cluster keeps no accounting");
    }

    void nodesAreListedSortedFilteredAndKeptCurrent()
    {
        const QString nodes = u"nodes"_s;
        const QString mine = idOf(u"long"_s) + u" long (mine)"_s;
        launch(u"Nodes"_s);
        EXPECT_SOON(rowOf(nodes, u"pas01"_s)
                    == u"pas01|Partly used|P100 · 16 GB|0 of 2|24 of 28|100 of 125 GB|gpu, gpucompute||"_s
                        + mine);
        QCOMPARE(m_app->text(u"nodeCount"_s), u"10 nodes"_s);

        auto &table = static_cast<QTreeView &>(m_app->widget(nodes));
        m_app->selectRow(nodes, u"tee01"_s);
        table.sortByColumn(3, Qt::DescendingOrder);
        EXPECT_SOON(m_app->rows(nodes).mid(0, 2) == QStringList({u"mix01"_s, u"dgx01"_s}));
        QCOMPARE(table.currentIndex().data().toString(), u"tee01"_s);

        m_cluster->shell(u"scontrol update NodeName=exp02 State=DRAIN Reason='loose fan'"_s);
        m_app->type(u"nodeFilter"_s, u"v100 FAN"_s);
        EXPECT_SOON(m_app->text(u"nodeCount"_s) == u"1 of 10 nodes");
        EXPECT_CONTAINS(rowOf(nodes, u"exp02"_s), u"exp02|Drained|V100 · 16 GB|0 of 4|0 of 40|");
        table.actions().constLast()->trigger();
        const QStringList copied = QGuiApplication::clipboard()->text().split(u'\n', Qt::SkipEmptyParts);
        QCOMPARE(copied.size(), 2);
        EXPECT_CONTAINS(copied[0], u"Node\tState\t");
        EXPECT_CONTAINS(copied[1], u"exp02\tDrained\t");
    }

    void aRequeuedJobIsStillOneAndKeepsItsHours()
    {
        m_cluster->shell(u"scontrol requeuehold "_s + idOf(u"long"_s));
        awaitOnCluster(u"sacct -nXD -o State | grep -q REQUEUE"_s);
        launch(u"My usage"_s);
        EXPECT_SOON(rowOf(u"jobKinds"_s, u"long"_s).startsWith(u"long|1|"));
        QVERIFY(rowOf(u"jobKinds"_s, u"long"_s).section(u'|', 2, 2) != u"0");
    }

    void aPrivateCentreSaysWhatItHides()
    {
        if (geteuid() != 0)
            QSKIP("Only root can start a cluster whose restrictions apply to its user.");
        m_cluster.emplace(test::sourcePath(u"tests/data/centre-layout"_s));
        m_cluster->shell(u"sbatch -J own -p accel -w amp1 -t 10 --gres=gpu:a100:2 --wrap 'sleep 600'"_s);
        awaitOnCluster(u"sacct -nX -o State | grep -q RUNNING"_s);
        launch(u"My usage"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"priority"_s), u"Fair share in vision: ");
        EXPECT_CONTAINS(m_app->text(u"priority"_s), u"hides other users' jobs, and so your place in line");
        EXPECT_SOON_CONTAINS(m_app->text(u"limits"_s), u"a100 GPUs at once, yours in QOS accel: 2 of 6");
        EXPECT_CONTAINS(m_app->text(u"limits"_s), u"This site hides what your accounts may use");
        EXPECT_SOON(m_app->rows(u"jobKinds"_s) == QStringList{u"own"_s});

        m_app->showTab(u"clusterTabs"_s, u"Nodes"_s);
        EXPECT_SOON(rowOf(u"nodes"_s, u"amp1"_s).endsWith(u" own (mine)"));
        EXPECT_CONTAINS(m_app->text(u"nodesRemark"_s), u"hides other users' jobs");

        // The cluster has one user, so an empty squeue makes that job someone else's.
        m_cluster->shell(u"mkdir bin; echo 'PATH=~/bin:$PATH' >>.bash_profile"_s);
        standIn(u"squeue"_s, {});
        launch(u"Nodes"_s);
        EXPECT_SOON(rowOf(u"nodes"_s, u"amp1"_s).endsWith(u"|hidden jobs"));
    }
};

static const bool usagePageTest = test::registerSuite<UsagePageTest>();
#include "UsagePageTest.moc"
