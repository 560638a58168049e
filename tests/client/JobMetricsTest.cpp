#include "slurm/client/logs/JobMetrics.h"
#include "slurm/client/session/ClusterSession.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QDirIterator>
#include <QTemporaryDir>

/// The numbers of real jobs: while they run, when they have ended, and when their files are gone.
class JobMetricsTest : public QObject
{
    Q_OBJECT

    test::TestCluster m_cluster;
    std::optional<QTemporaryDir> m_data;
    std::optional<slurm::ClusterSession> m_session;

    slurm::JobMetrics &metrics() { return m_session->attached<slurm::JobMetrics>(); }

    void restartOffline()
    {
        m_session.emplace(slurm::ClusterProfile{m_cluster.destination(), std::chrono::seconds(1)},
                          m_data->path());
        metrics();
    }

    /// As the job list does.
    void watchAll()
    {
        const auto watch = [this] { metrics().watchCurves(&*m_session, m_session->jobs()); };
        connect(&*m_session, &slurm::ClusterSession::jobsChanged, &metrics(), watch);
        watch();
    }

    /// In a folder of this test's own.
    QString shell(const QString &code, const QByteArray &input = {})
    {
        const QLatin1StringView folder(QTest::currentTestFunction());
        return m_cluster.shell(u"mkdir -p %1; cd %1; "_s.arg(folder) + code, input);
    }

    QString submit(const QString &options, const QByteArray &body)
    {
        return shell(u"sbatch --parsable -p gpu-debug --gres=gpu:1 --mem=100 -t 5 "_s + options,
                     "#!/bin/bash\n" + body);
    }

    slurm::Job job(const QString &id) const
    {
        const auto found = std::ranges::find(m_session->jobs(), id, &slurm::Job::id);
        return found == m_session->jobs().end() ? slurm::Job() : *found;
    }

    /// The last, the lowest and the highest value.
    QString summary(const QString &id, const QString &name = u"loss"_s)
    {
        const QMap<QString, slurm::MetricSummary> all = metrics().summaryOf(job(id));
        if (!all.contains(name))
            return {};
        const slurm::MetricSummary one = all[name];
        return u"%1 %2 %3"_s.arg(one.last).arg(one.lowest.value_or(-1)).arg(one.highest.value_or(-1));
    }

    /// Empty until the job's numbers are kept.
    QString keptFile(const QString &id) const
    {
        QDirIterator files(m_data->path(), {id + u"-*.cbor"_s}, QDir::Files, QDirIterator::Subdirectories);
        return files.hasNext() ? files.next() : QString();
    }

private slots:
    void init()
    {
        m_data.emplace();
        restartOffline();
        QVERIFY(test::open(*m_session));
    }

    void cleanup()
    {
        m_session.reset();
        m_cluster.shell(u"scancel --me"_s);
    }

    void aRunningJobIsFollowedThroughBothLogs()
    {
        watchAll();
        const QString id = submit(u"-o \"it's \\$(out)\" -e err"_s, R"(
            awk 'BEGIN { for (i = 1; i <= 6000; i++) print "step " i " loss=" (i == 2345 ? 0.01 : 1 + i % 2) }'
            for i in 1 2 3; do echo "epoch $i acc=0.$i" >&2; done; sleep 300)");
        EXPECT_SOON(summary(id) == u"1 0.01 2");
        EXPECT_SOON(metrics().namesOf(job(id)) == QStringList{u"loss"_s, u"acc"_s});
        shell(u"echo step 6001 loss=nan >>it*"_s);
        EXPECT_SOON(summary(id) == u"nan 0.01 2");
        QVERIFY(metrics().summaryOf(job(id))[u"loss"_s].isBroken);

        // Rewritten in place, and longer than before.
        shell(u"seq -f 'epoch %g acc=0.5' 20 >new; cat new >err"_s);
        EXPECT_SOON(summary(id, u"acc"_s) == u"0.5 0.5 0.5");
    }

    void numbersAreKeptUnwatchedAndOutliveTheirLog()
    {
        const QString id = submit({}, R"(printf 'step 1 loss=3\nstep 2 loss=1\nstep 3 loss=2')");
        EXPECT_SOON(!keptFile(id).isEmpty());
        shell(u"rm *.out"_s);
        restartOffline();
        metrics().watch(this, {job(id)});
        EXPECT_SOON(summary(id) == u"2 1 3");
        QCOMPARE(metrics().remarkOn(job(id)), QString());
        metrics().watchCurves(this, {job(id)});
        EXPECT_SOON(metrics().metricsOf(job(id)).metrics.value(0).series.points.size() == 3);

        slurm::Job namesake = job(id);
        namesake.submitTime += 1000;
        namesake.endTime += 1000;
        metrics().watch(this, {namesake});
        EXPECT_SOON_CONTAINS(metrics().remarkOn(namesake), u"Connect");
        QVERIFY(metrics().summaryOf(namesake).isEmpty());

        const QString file = keptFile(id);
        test::writeFile(file, test::readFile(file).chopped(9));
        QVERIFY(test::open(*m_session));
        metrics().watch(this, {job(id)});
        EXPECT_SOON_CONTAINS(metrics().remarkOn(job(id)), u"The log is not on the cluster.");
        EXPECT_CONTAINS(metrics().remarkOn(job(id)), u"is damaged");
    }

    void aLongLogIsSampledUntilSomebodyLooks()
    {
        const QString id = submit({}, R"(awk 'BEGIN { for (i = 1; i <= 3000; i++)
            printf "step %d loss=%s\n%900s\n", i, i == 30 ? 0.01 : 1 + i % 2, "" }')");
        EXPECT_SOON(!keptFile(id).isEmpty());
        restartOffline();
        watchAll();
        EXPECT_SOON(summary(id) == u"1 -1 -1");
        EXPECT_CONTAINS(metrics().remarkOn(job(id)), u"Only parts");
        QVERIFY(test::open(*m_session));
        EXPECT_SOON(summary(id) == u"1 0.01 2");
    }

    void aRequeuedJobIsOneCurve()
    {
        watchAll();
        const QString id = submit(u"--requeue --open-mode=append"_s, R"(
            [[ $SLURM_RESTART_COUNT ]] && { seq -f 'step %g loss=1' 7 12; exit; }
            seq -f 'step %g loss=2' 8; sleep 300)");
        EXPECT_SOON(summary(id) == u"2 2 2");
        shell(u"scontrol requeue %1"_s.arg(id));
        EXPECT_SOON(job(id).restarts == 1 && job(id).state == u"PENDING");
        QCOMPARE(summary(id), u"2 2 2"_s);
        shell(u"scontrol update job=%1 StartTime=now"_s.arg(id));
        EXPECT_SOON(!keptFile(id).isEmpty());
        const slurm::Series loss = metrics().metricsOf(job(id)).metrics.value(0).series;
        QCOMPARE(loss.xName, u"step"_s);
        QCOMPARE(loss.points.mid(5, 2), (QList<QPointF>{{6, 2}, {7, 1}}));
        QCOMPARE(loss.points.size(), 12);
    }

    void tasksThatWaitToContinueEachKeepTheirOwnCurve()
    {
        const QString options = u"--array=1-2 --open-mode=append -o task-%a "_s;
        const QByteArray body = R"(n=$(wc -l <task-$SLURM_ARRAY_TASK_ID) loss=$((n + SLURM_ARRAY_TASK_ID))
            seq -f "step %g loss=$loss" $((n + 1)) $((n + 4)))";
        submit(options + u"--wait"_s, body);
        const QString next = submit(options + u"--hold"_s, body);
        EXPECT_SOON(job(next + u"_[1-2]"_s).isHeld());
        QList<slurm::Job> tasks(2, job(next + u"_[1-2]"_s));
        for (int i = 0; i < tasks.size(); ++i) {
            tasks[i].arrayTasks = QString::number(i + 1);
            tasks[i].restarts = 1;
        }
        metrics().watchCurves(this, tasks);
        EXPECT_SOON(metrics().summaryOf(tasks[0]).value(u"loss"_s).last == 1);
        EXPECT_SOON(metrics().summaryOf(tasks[1]).value(u"loss"_s).last == 2);

        shell(u"scontrol release "_s + next);
        EXPECT_SOON(job(next + u"_1"_s).succeeded());
        metrics().watchCurves(this, {job(next + u"_1"_s)});
        EXPECT_SOON(summary(next + u"_1"_s) == u"5 1 5");
        const slurm::Series loss = metrics().metricsOf(job(next + u"_1"_s)).metrics.value(0).series;
        QCOMPARE(loss.points.mid(3, 2), (QList<QPointF>{{4, 1}, {5, 5}}));
    }

    void eachTaskGetsItsOwnMetricsCsv()
    {
        watchAll();
        const QString id = submit(u"--array=1-3"_s, R"(
            task=$SLURM_ARRAY_TASK_ID folder=logs/version_$((4 - SLURM_ARRAY_TASK_ID))
            mkdir -p "$folder"
            ((task == 3)) || echo "Writing to $PWD/$folder"
            printf 'epoch,step,loss,acc\n0,1,9,\n0,1,,0.5\n1,2,8,\n2,3,%s,\n' "$task" >"$folder/metrics.csv")");
        for (const QString &task : {u"_1"_s, u"_2"_s, u"_3"_s})
            EXPECT_SOON(!keptFile(id + task).isEmpty());
        QCOMPARE(summary(id + u"_1"_s), u"1 1 9"_s);
        QCOMPARE(summary(id + u"_2"_s), u"2 2 9"_s);
        QCOMPARE(metrics().remarkOn(job(id + u"_3"_s)), u"No number recurs in the log."_s);
    }

    void aLogThatOthersWriteCountsForNobody()
    {
        const QString array = submit(u"--array=1-2 -o all"_s, "seq -f 'step %g loss=1' 5");
        EXPECT_SOON(job(array + u"_1"_s).succeeded() && job(array + u"_2"_s).succeeded());
        watchAll();
        EXPECT_SOON_CONTAINS(metrics().remarkOn(job(array + u"_1"_s)), u"write to one log");

        m_session.reset();
        const QString first = submit(u"--wait -o fixed"_s, "seq -f 'step %g loss=1' 5");
        const QString second = submit(u"--wait -o fixed"_s, "sleep 1; seq -f 'step %g loss=2' 5");
        restartOffline();
        QVERIFY(test::open(*m_session));
        watchAll();
        EXPECT_SOON(summary(second) == u"2 2 2");
        EXPECT_SOON_CONTAINS(metrics().remarkOn(job(first)), u"a later job");
        QCOMPARE(summary(first), QString());
    }
};

static const bool jobMetricsTest = test::registerSuite<JobMetricsTest>();
#include "JobMetricsTest.moc"
