#include "slurm/commands/SacctRuns.h"

#include "slurm/cluster/Gres.h"
#include "slurm/commands/FieldTable.h"
#include "slurm/commands/JobFields.h"
#include "slurm/text/Wording.h"

#include <QStringTokenizer>

namespace slurm {
namespace {

/// A job's row, or a step's.
struct RunRow {
    QStringView id;
    QStringView name;
    QStringView state;
    QStringView allocation;
    QStringView timeLimit;
    QStringView cpuTime;
    QStringView allTasks;
    QStringView busiestTask;
    qint64 eligible = 0;
    qint64 start = 0;
    qint64 end = 0;
    qint64 elapsed = 0;
    int tasks = 0;
};

// clang-format off
constexpr ReplyField<RunRow> runFields[] = {
    // It follows the line feed that ends the row before.
    {"JobIDRaw", [](QStringView text, RunRow &row) { row.id = text.sliced(text.lastIndexOf(u'\n') + 1); }},
    {"JobName", [](QStringView text, RunRow &row) { row.name = text; }},
    {"State", [](QStringView text, RunRow &row) { row.state = text.left(text.indexOf(u' ')); }},
    {"Eligible", [](QStringView text, RunRow &row) { row.eligible = text.toLongLong(); }},
    {"Start", [](QStringView text, RunRow &row) { row.start = text.toLongLong(); }},
    {"End", [](QStringView text, RunRow &row) { row.end = text.toLongLong(); }},
    {"ElapsedRaw", [](QStringView text, RunRow &row) { row.elapsed = text.toLongLong(); }},
    {"Timelimit", [](QStringView text, RunRow &row) { row.timeLimit = text; }},
    {"AllocTRES", [](QStringView text, RunRow &row) { row.allocation = text; }},
    {"NTasks", [](QStringView text, RunRow &row) { row.tasks = text.toInt(); }},
    {"TotalCPU", [](QStringView text, RunRow &row) { row.cpuTime = text.left(text.indexOf(u'.')); }},
    {"TRESUsageInTot", [](QStringView text, RunRow &row) { row.allTasks = text; }},
    {"TRESUsageInMax", [](QStringView text, RunRow &row) { row.busiestTask = text; }},
};
// clang-format on

/// One entry of a step's usage, with its K, M or G multiplied out. Sizes are in bytes.
double usedAmount(QStringView usage, QStringView key)
{
    for (const QStringView entry : qTokenize(usage, u',')) {
        if (entry.startsWith(key))
            return static_cast<double>(
                parseTres(u"used="_s + entry.sliced(key.size()).toString()).value(u"used"_s));
    }
    return 0;
}

/// Adds up the peaks of steps that ran at the same time.
class PeakOfSteps
{
public:
    void add(const RunRow &step, double amount)
    {
        m_changes << std::pair(step.start, amount) << std::pair(std::max(step.end, step.start + 1), -amount);
    }

    std::optional<double> peak()
    {
        if (m_changes.isEmpty())
            return std::nullopt;
        std::ranges::sort(m_changes);
        double level = 0;
        double highest = 0;
        for (const auto &[time, change] : std::as_const(m_changes)) {
            level += change;
            highest = std::max(highest, level);
        }
        return highest;
    }

private:
    QList<std::pair<qint64, double>> m_changes;
};

RunOutcome outcomeOf(const Job &job)
{
    if (job.succeeded())
        return RunOutcome::Completed;
    if (job.phase() == Phase::Waiting || job.state == u"RESIZING")
        return RunOutcome::Requeued;
    if (job.phase() == Phase::Running)
        return RunOutcome::Running;
    if (!job.failed())
        return RunOutcome::Stopped;
    if (job.state == u"TIMEOUT")
        return RunOutcome::TimedOut;
    return job.state == u"OUT_OF_MEMORY" ? RunOutcome::OutOfMemory : RunOutcome::Failed;
}

void addMeasurements(AccountedRun &run, const RunRow &row, const QList<RunRow> &steps, Version version)
{
    PeakOfSteps memory;
    PeakOfSteps gpuLoad;
    bool isGpuLoadWhole = true;
    for (const RunRow &step : steps) {
        // Of a step that has ended, this is the sum of its tasks' peaks, and not the last sample.
        if (const double bytes = usedAmount(step.allTasks, u"mem="); bytes > 0)
            memory.add(step, bytes);
        // Zeros are also what is recorded of cards that cannot be measured.
        const double percent = usedAmount(step.busiestTask, u"gres/gpuutil=");
        if (percent == 0 && usedAmount(step.busiestTask, u"gres/gpumem=") == 0)
            continue;
        gpuLoad.add(step, percent * step.tasks);
        // Until a patch of 24.05, only one of a task's cards was measured.
        if (version < Version{24, 11} && run.gpus > step.tasks)
            isGpuLoadWhole = false;
    }
    if (const auto bytes = memory.peak())
        run.peakMemoryMiB = divideRoundingUp(static_cast<qint64>(*bytes), qint64(1) << 20);
    if (const auto percent = gpuLoad.peak(); percent && isGpuLoadWhole && run.gpus > 0)
        run.peakGpuLoad = std::min(*percent / 100 / run.gpus, 1.0);
    // A site that gathers nothing reports zeros.
    if (const auto cpuTime = elapsedIn(row.cpuTime); cpuTime.count() > 0 || run.peakMemoryMiB)
        run.cpuSeconds = static_cast<double>(cpuTime.count());
}

AccountedRun runFrom(const RunRow &row, const QList<RunRow> &steps, Version version)
{
    const Job job{
        .name = row.name.toString(), .state = row.state.toString(), .timeLimit = finiteLimit(row.timeLimit)};
    const Tres allocation = parseTres(row.allocation);
    AccountedRun run{.number = row.id.toLongLong(),
                     .name = job.name,
                     .outcome = outcomeOf(job),
                     .eligible = row.eligible,
                     .start = row.start,
                     .end = row.end,
                     .elapsed = std::chrono::seconds(row.elapsed),
                     .timeLimit = job.timeLimit,
                     .nodes = static_cast<int>(allocation.value(u"node"_s)),
                     .cpus = static_cast<int>(allocation.value(u"cpu"_s)),
                     .gpus = static_cast<int>(gpusIn(allocation)),
                     .memoryMiB = allocation.value(u"mem"_s)};
    addMeasurements(run, row, steps, version);
    return run;
}

} // namespace

QStringList accountedRunsQuery(const RecordFormat &format, const QString &user, Minutes span)
{
    // --parsable puts the separator after the last field too, so fields can be counted whatever a name holds.
    return {u"sacct"_s,
            u"--user="_s + user,
            u"--duplicates"_s,
            u"--noheader"_s,
            u"--parsable"_s,
            u"--noconvert"_s,
            u"--delimiter="_s + format.separator,
            u"--format="_s + namesOf(runFields).join(u','),
            u"--starttime=now-%1minutes"_s.arg(span.count()),
            u"--endtime=now+1minutes"_s};
}

Parsed<QList<AccountedRun>> parseAccountedRuns(QStringView reply, const RecordFormat &format, Version version)
{
    Parsed<QList<AccountedRun>> parsed;
    RunRow job;
    QList<RunRow> steps;
    const auto finishJob = [&] {
        if (job.start > 0 && !job.allocation.isEmpty())
            parsed.value << runFrom(job, steps, version);
        steps.clear();
    };
    QList<QStringView> texts;
    for (const QStringView text : qTokenize(reply, format.separator)) {
        texts << text;
        RunRow row;
        if (!readFields(runFields, texts, row))
            continue;
        if (row.id.left(row.id.indexOf(u'.')).toLongLong() <= 0) {
            parsed.unreadable << excerptOf(texts);
        } else if (row.id.contains(u'.')) {
            steps << row;
        } else {
            finishJob();
            job = row;
        }
        texts.clear();
    }
    finishJob();
    if (!excerptOf(texts).isEmpty())
        parsed.unreadable << excerptOf(texts);
    return parsed;
}

} // namespace slurm
