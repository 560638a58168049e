#include "tests/client/JobReplies.h"

#include "slurm/cluster/Snapshot.h"
#include "slurm/commands/JobAllocation.h"
#include "slurm/commands/Squeue.h"
#include "slurm/jobs/JobText.h"
#include "slurm/jobs/LogPaths.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QFileInfo>

namespace test {
namespace {

using slurm::Job;

const slurm::RecordFormat &format()
{
    static const slurm::RecordFormat fixed{u"S¦"_s, u"E¦"_s};
    return fixed;
}

Job jobWithId(const QList<Job> &jobs, const QString &id)
{
    const auto found = std::ranges::find(jobs, id, &Job::id);
    if (found == jobs.end())
        fail(u"No job has the id "_s + id);
    return *found;
}

void submitJobs(const AskProgram &ask)
{
    using enum slurm::SbatchReply::Kind;
    const auto sbatch = [&](const QString &options, const QString &code) {
        const ProgramReply reply =
            ask(QStringList(u"sbatch"_s) << options.split(u' ') << u"--wrap"_s << code);
        return slurm::parseSbatchReply(reply.status, reply.output);
    };
    QCOMPARE(sbatch(u"-J a|b\nc -o out.%3j.%N.%r.%2r.%S.%3z -e %j.err"_s, u"echo failed; exit 3"_s).number,
             2);
    QCOMPARE(sbatch(u"-J runs -p gpu-shared -n 2 --gpus-per-task=v100:1 -t 30 --mem=3G --parsable"_s,
                    u"sleep 600"_s)
                 .number,
             3);
    QCOMPARE(sbatch(u"-J held -H -a 1-9%2 -p gpu --gres=gpu:2"_s, u"true"_s).number, 4);
    const slurm::SbatchReply warned = sbatch(u"-J after -d afterok:3 -N 2 -n 1"_s, u"true"_s);
    QCOMPARE(warned.number, 5);
    EXPECT_CONTAINS(warned.remarks, u"can't run 1 processes on 2 nodes");
    QCOMPARE(sbatch(u"-J parts -o %x-%j.log : -J second -p gpu --gres=gpu:1"_s, u"echo parts"_s).number, 6);
    QCOMPARE(sbatch(u"-J tasks -a 1-2"_s, u"echo task $SLURM_ARRAY_TASK_ID"_s).number, 8);

    const slurm::SbatchReply refused = sbatch(u"-p nonesuch"_s, u"true"_s);
    QCOMPARE(refused.kind, Refused);
    EXPECT_CONTAINS(refused.remarks, u"invalid partition specified: nonesuch");
}

void checkTrials(const AskProgram &ask)
{
    using enum slurm::TestOnlyReply::Kind;
    const auto trial = [&](const QString &option) {
        return slurm::parseTestOnlyReply(
            ask({u"sbatch"_s, u"--test-only"_s, option, u"--wrap=true"_s}).output);
    };
    const slurm::TestOnlyReply accepted = trial(u"--time=5"_s);
    QCOMPARE(accepted.kind, Accepted);
    QCOMPARE(accepted.partition, u"workshops"_s);
    QCOMPARE(accepted.words, QString());
    QCOMPARE(trial(u"--account=other"_s).kind, Refused);
}

/// What the queue and accounting both know.
void checkCommonFields(const slurm::Parsed<QList<Job>> &jobs)
{
    QCOMPARE(jobs.unreadable, QStringList());
    const Job failed = jobWithId(jobs.value, u"2"_s);
    QCOMPARE(failed.name, u"a|b\nc"_s);
    QCOMPARE(describeState(failed) + u", "_s + describeExit(failed), u"Failed, exit code 3"_s);
    QVERIFY(failed.submitTime > 0 && failed.startTime >= failed.submitTime
            && failed.endTime >= failed.startTime);
    QCOMPARE(failed.sibling, QString());

    const Job runs = jobWithId(jobs.value, u"3"_s);
    QVERIFY(runs.runsHere());
    QCOMPARE(runs.nodeList.left(4), u"exp0"_s);
    QCOMPARE(runs.gpus, 2);
    QCOMPARE(runs.cpus, 2);
    QCOMPARE(runs.memoryMiB, 3072);
    QVERIFY(runs.timeLimit == slurm::Minutes(30));
    QCOMPARE(runs.account, u"abc123"_s);

    QCOMPARE(jobWithId(jobs.value, u"6+1"_s).number, 7);
    QCOMPARE(jobWithId(jobs.value, u"6+1"_s).gpus, 1);
    QCOMPARE(jobWithId(jobs.value, u"8_1"_s).parent, 8);
    QVERIFY(jobWithId(jobs.value, u"8_2"_s).succeeded());
}

void checkWaitingJobs(const QList<Job> &queue)
{
    const Job held = jobWithId(queue, u"4_[1-9%2]"_s);
    QCOMPARE(describeSituation(held, nullptr, held.submitTime), u"9 tasks · Held until you release it"_s);
    QCOMPARE(held.gpus, 2);
    const Job after = jobWithId(queue, u"5"_s);
    QCOMPARE(describeSituation(after, nullptr, after.submitTime), u"Starts when job 3 succeeds"_s);
}

/// `written` is grep's list of the lines in the folder.
void checkLogs(const QList<Job> &jobs, const slurm::Snapshot &snapshot, const QString &written)
{
    for (const auto &[id, line] : {std::pair(u"2"_s, u"failed"_s),
                                   {u"6+0"_s, u"parts"_s},
                                   {u"6+1"_s, u"parts"_s},
                                   {u"8_1"_s, u"task 1"_s},
                                   {u"8_2"_s, u"task 2"_s}}) {
        const Job job = withLeadersLogs(jobWithId(jobs, id), jobs, &snapshot);
        const QFileInfo log(logPath(job, slurm::Stream::Output, &snapshot).value_or(QString()));
        QCOMPARE(log.path(), job.workDir);
        QVERIFY2(written.split(u'\n').contains(log.fileName() + u':' + line),
                 qPrintable(log.fileName() + u" is not among\n"_s + written));
    }
}

} // namespace

void checkJobReplies(slurm::Version version, const AskProgram &ask, const std::function<void()> &settle)
{
    const slurm::JobSource source{u"practice"_s, version};
    // Slurm 20.11 starts counting at 2. Later ones get there by a trial, which uses up a number.
    if (version >= slurm::Version{21, 8})
        ask({u"sbatch"_s, u"--test-only"_s, u"--wrap=true"_s});
    submitJobs(ask);
    if (QTest::currentTestFailed())
        return;
    checkTrials(ask);
    settle();
    const auto queue =
        parseQueue(ask(queueQuery(format(), slurm::QueueScope::Mine, source)).output, format(), source);
    const auto history =
        parseHistory(ask(historyQuery(format(), slurm::Minutes(60), source)).output, format(), source);
    const QString written = ask({u"grep"_s, u"-r"_s, u"."_s}).output;
    checkCommonFields(queue);
    checkCommonFields(history);
    checkWaitingJobs(queue.value);
    slurm::Snapshot snapshot = *practiceFacts().snapshot;
    snapshot.settings[u"SLURM_VERSION"_s] = version.toString();
    snapshot.hostNames[u"cpu01"_s] =
        ask({u"sinfo"_s, u"-hn"_s, u"cpu01"_s, u"-o"_s, u"%n"_s}).output.trimmed();
    checkLogs(queue.value, snapshot, written);
    const bool accountingKnowsLogs = version >= slurm::Version{24, 5};
    QCOMPARE(jobWithId(history.value, u"2"_s).logsUnknown, !accountingKnowsLogs);
    if (accountingKnowsLogs)
        checkLogs(history.value, snapshot, written);

    const Job runs = jobWithId(queue.value, u"3"_s);
    QCOMPARE(runs.gpuType, u"v100"_s);
    const QList<slurm::GpuShare> shares{{2, {runs.nodeList}}};
    QCOMPARE(parseGpuShares(ask(allocationQuery(runs)).output, runs), shares);
}

QString jobRepliesPath(slurm::Version version)
{
    return sourcePath(u"tests/data/versions/%1/jobs.json"_s.arg(version.toString()));
}

} // namespace test
