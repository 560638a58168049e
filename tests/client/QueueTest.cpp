#include "slurm/client/jobs/GpuWatch.h"
#include "slurm/jobs/GpuMap.h"
#include "slurm/jobs/JobEvents.h"
#include "slurm/jobs/JobTable.h"
#include "slurm/jobs/JobText.h"
#include "slurm/jobs/PendingReason.h"
#include "slurm/jobs/ResumePoint.h"
#include "slurm/jobs/Timeline.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

/// What is made of jobs, in states that the practice cluster cannot produce or is slow to.
class QueueTest : public QObject
{
    Q_OBJECT

    using Outlook = slurm::PendingReason::Outlook;

    static slurm::Job job(slurm::JobNumber number, const QString &state, const QString &tasks = {})
    {
        const slurm::JobNumber parent = tasks.isEmpty() ? number : 8801;
        return {.number = number,
                .parent = parent,
                .id = QString::number(number),
                .arrayTasks = tasks,
                .name = u"fit"_s,
                .state = state,
                .nodeList = state == u"PENDING" ? QString() : u"pas01"_s,
                .gpus = 1,
                .timeLimit = slurm::Minutes(60)};
    }

private slots:
    void everyReasonIsASentence()
    {
        // These tell why a job ended, or are no reason at all.
        const QByteArrayList notWaits =
            QByteArray("InactiveLimit NonZeroExitCode None OutOfMemory RaisedSignal TimeLimit").split(' ');
        const QByteArrayList reasons =
            test::readFile(test::sourcePath(u"tests/data/reasons.txt"_s)).simplified().split(' ');
        QVERIFY(reasons.size() > 200);
        for (const QByteArray &reason : reasons) {
            slurm::Job waiting = job(1, u"PENDING"_s);
            waiting.reason = QString::fromLatin1(reason);
            const QString sentence = explainPending(waiting, nullptr).sentence;
            QVERIFY2(notWaits.contains(reason)
                         || (!sentence.startsWith(u"Slurm says") && !sentence.contains(u'%')),
                     reason);
        }
    }

    void reasonsThatComeAsSentencesHaveTheirOutlook()
    {
        const std::pair<QString, Outlook> reasons[] = {
            {u"Reservation"_s, Outlook::Normal},
            {u"Reservation course was deleted"_s, Outlook::Blocked},
            {u"Reservation course is invalid"_s, Outlook::Never},
            {u"launch failure limit exceeded requeued held"_s, Outlook::Blocked},
            {u"user env retrieval failed requeued held"_s, Outlook::Blocked},
            {u"job requeued in special exit state"_s, Outlook::Blocked},
            {u"uid 7 not in group permitted to use this partition (a). groups allowed: b"_s, Outlook::Never},
        };
        for (const auto &[reason, outlook] : reasons) {
            slurm::Job waiting = job(1, u"PENDING"_s);
            waiting.reason = reason;
            const slurm::PendingReason wait = explainPending(waiting, nullptr);
            QVERIFY2(wait.outlook == outlook && !wait.sentence.contains(u"Slurm says"), qPrintable(reason));
        }
    }

    void aLimitIsNamedWithItsValue()
    {
        const slurm::Snapshot &snapshot = *test::practiceFacts().snapshot;
        slurm::Job waiting = job(1, u"PENDING"_s);
        waiting.partition = u"m2_gpu-compile"_s;
        const auto explained = [&](const QString &reason) {
            waiting.reason = reason;
            return explainPending(waiting, &snapshot);
        };
        EXPECT_CONTAINS(explained(u"QOSMaxCpuPerJobLimit"_s).sentence, u"8 CPUs");
        QCOMPARE(explained(u"QOSMaxCpuPerJobLimit"_s).outlook, Outlook::Never);
        EXPECT_CONTAINS(explained(u"QOSMaxJobsPerUserLimit"_s).sentence, u"1 ");
        QCOMPARE(explained(u"QOSMaxJobsPerUserLimit"_s).outlook, Outlook::Normal);
        EXPECT_CONTAINS(explained(u"PartitionTimeLimit"_s).sentence, u"limit of 1 h");
        QCOMPARE(describeState(waiting, &snapshot), u"Stuck"_s);

        waiting.reason = u"Priority"_s;
        waiting.startTime = 2200;
        QCOMPARE(describeSituation(waiting, &snapshot, 1000),
                 u"Other jobs are ahead in the queue · expected in about 20 min"_s);
    }

    void aJobIsNotStuckWhileOneOfItsPartitionsCanTakeIt()
    {
        const slurm::Snapshot &snapshot = *test::practiceFacts().snapshot;
        slurm::Job waiting = job(1, u"PENDING"_s);
        const auto outlookIn = [&](const QString &partitions, const QString &reason) {
            waiting.partition = partitions;
            waiting.reason = reason;
            return explainPending(waiting, &snapshot).outlook;
        };
        QCOMPARE(outlookIn(u"gpu,gpu-debug"_s, u"PartitionTimeLimit"_s), Outlook::Normal);
        QCOMPARE(outlookIn(u"gpu,brighton"_s, u"BadConstraints"_s), Outlook::Normal);
        QCOMPARE(outlookIn(u"gpu,brighton"_s, u"DependencyNeverSatisfied"_s), Outlook::Never);
        waiting.timeLimit = slurm::Minutes(600);
        QCOMPARE(outlookIn(u"brighton,gpu-debug"_s, u"PartitionTimeLimit"_s), Outlook::Never);
    }

    void onlyJobsThatCouldStartWaitForACard()
    {
        QList<slurm::Job> jobs;
        for (const QString &reason : {u"Resources"_s, u"JobHeldUser"_s, u"Dependency"_s, u"BeginTime"_s}) {
            jobs << job(jobs.size() + 1, u"PENDING"_s);
            jobs.last().partition = u"gpucompute"_s;
            jobs.last().reason = reason;
        }
        qint64 waiting = 0;
        for (const slurm::FlavourMap &flavour : mapGpus(*test::practiceFacts().snapshot, {}, jobs))
            waiting += flavour.waitingJobs;
        QCOMPARE(waiting, 1);
    }

    void arraysAndHeterogeneousJobsFold()
    {
        QList<slurm::Job> jobs{job(8801, u"PENDING"_s, u"4-11%3"_s),
                               job(8804, u"RUNNING"_s, u"3"_s),
                               job(8803, u"FAILED"_s, u"2"_s),
                               job(8802, u"TIMEOUT"_s, u"1"_s),
                               job(9000, u"RUNNING"_s),
                               job(9001, u"RUNNING"_s)};
        jobs[4].id = u"9000+0"_s;
        jobs[5].id = u"9000+1"_s;
        jobs[5].parent = 9000;
        const slurm::JobTable table(jobs, {}, nullptr);
        QCOMPARE(table.rows().size(), 2);
        QCOMPARE(table.rows()[0].parts.size(), 2);
        QCOMPARE(table.rows()[1].tally.describe(), u"2 failed · 1 running · 8 waiting"_s);
        QCOMPARE(table.jobAt({1}).number, 8804);
        QCOMPARE(failedTasksOf(8801, jobs), u"1-2"_s);
        QCOMPARE(slurm::JobTable(jobs, {{{u"FIT"_s, u"time"_s}}}, nullptr).rows().at(0).parts, QList{3});
    }

    void eachEventIsAnnouncedOnce()
    {
        slurm::JobWatcher watcher;
        slurm::Job one = job(1, u"PENDING"_s);
        const auto news = [&] { return describeEvents(watcher.update({one, job(2, u"FAILED"_s)})); };
        QCOMPARE(news(), QString());
        one = job(1, u"RUNNING"_s);
        QCOMPARE(news(), u"fit (1) has started"_s);
        one.elapsed = slurm::Minutes(55);
        QCOMPARE(news(), u"fit (1) reaches its time limit in 5 min"_s);
        QCOMPARE(news(), QString());
        one.state = u"PREEMPTED"_s;
        QCOMPARE(news(), u"fit (1) ended badly: preempted"_s);
        QCOMPARE(news(), QString());
    }

    void aTryThatRunsOutOfTimeWasNotCancelled()
    {
        slurm::JobWatcher watcher;
        slurm::Job one = job(1, u"RUNNING"_s);
        one.name.prepend(slurm::Job::tryPrefix);
        one.timeLimit = slurm::Job::tryLength;
        watcher.update({one});
        one.state = u"TIMEOUT"_s;
        QCOMPARE(describeEvents(watcher.update({one})), u"try-fit (1) has ended"_s);
    }

    void anExpectedJobFollowsTheOneThatEndsFirst()
    {
        slurm::Snapshot snapshot = *test::practiceFacts().snapshot;
        snapshot.reservations = {
            {.name = u"upgrade"_s, .nodes = {u"pas01"_s}, .flags = {u"MAINT"_s}, .start = 9000, .end = 9900}};
        QList<slurm::Job> jobs{job(1, u"RUNNING"_s), job(2, u"RUNNING"_s), job(3, u"PENDING"_s),
                               job(4, u"PENDING"_s)};
        jobs[0].startTime = 100;
        jobs[1].startTime = 900;
        jobs[2].startTime = 3700;
        jobs[2].plannedNodes = u"pas01"_s;
        const slurm::Timeline timeline = planTimeline(snapshot, u"P100 · 16 GB"_s, jobs, 1000);
        QCOMPARE(timeline.lanes, 2);
        QCOMPARE(timeline.bars.size(), 3);
        QVERIFY(timeline.bars[2].expected);
        QCOMPARE(timeline.bars[2].firstLane,
                 std::ranges::find(timeline.bars, 0, &slurm::Timeline::Bar::job)->firstLane);
        QVERIFY(timeline.reservations.at(0).isMaintenance);
    }

    void anOldSlurmCannotShareGpus()
    {
        slurm::Snapshot snapshot = *test::practiceFacts().snapshot;
        QCOMPARE(slurm::GpuWatch::obstacle(snapshot, job(1, u"RUNNING"_s)), QString());
        snapshot.settings[u"SLURM_VERSION"_s] = u"20.02.7"_s;
        EXPECT_CONTAINS(slurm::GpuWatch::obstacle(snapshot, job(1, u"RUNNING"_s)), u"older than 22.05");
    }
};

static const bool queueTest = test::registerSuite<QueueTest>();
#include "QueueTest.moc"
