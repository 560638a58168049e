#include "slurm/usage/Efficiency.h"

#include "slurm/text/Wording.h"
#include "slurm/usage/Median.h"

#include <QLocale>

#include <cmath>

namespace slurm {
namespace {

using Runs = QList<AccountedRun>;

constexpr int fewestRunsForAdvice = 3;
/// A request is worth changing only if the advice at least halves it.
constexpr int smallestSaving = 2;
constexpr double headroom = 1.5;

bool hasCompleted(const AccountedRun &run)
{
    return run.outcome == RunOutcome::Completed;
}

/// Slurm usually samples every 30 seconds, so of a shorter run it has seen little but the start.
bool wasSampled(const AccountedRun &run)
{
    return run.elapsed >= Minutes(1);
}

std::optional<double> timeShare(const AccountedRun &run)
{
    if (!run.timeLimit)
        return std::nullopt;
    return std::chrono::duration<double>(run.elapsed) / *run.timeLimit;
}

std::optional<double> memoryPeak(const AccountedRun &run)
{
    if (!run.peakMemoryMiB || !wasSampled(run))
        return std::nullopt;
    return static_cast<double>(*run.peakMemoryMiB);
}

std::optional<double> memoryShare(const AccountedRun &run)
{
    const std::optional<double> peak = memoryPeak(run);
    if (!peak || run.memoryMiB == 0)
        return std::nullopt;
    return *peak / static_cast<double>(run.memoryMiB);
}

std::optional<double> busyCpus(const AccountedRun &run)
{
    if (!run.cpuSeconds || !wasSampled(run))
        return std::nullopt;
    return *run.cpuSeconds / static_cast<double>(run.elapsed.count());
}

std::optional<double> cpuShare(const AccountedRun &run)
{
    const std::optional<double> busy = busyCpus(run);
    if (!busy || run.cpus == 0)
        return std::nullopt;
    return *busy / run.cpus;
}

std::optional<double> gpuLoadPeak(const AccountedRun &run)
{
    return wasSampled(run) ? run.peakGpuLoad : std::nullopt;
}

using RunMeasure = std::optional<double> (*)(const AccountedRun &);

QList<double> ofCompleted(const Runs &runs, RunMeasure measure)
{
    QList<double> values;
    for (const AccountedRun &run : runs) {
        if (const std::optional<double> value = measure(run); value && hasCompleted(run))
            values << *value;
    }
    return values;
}

/// Of all runs, however they ended. Unset unless enough of those that completed were measured.
std::optional<double> highestOf(const Runs &runs, RunMeasure measure)
{
    if (ofCompleted(runs, measure).size() < fewestRunsForAdvice)
        return std::nullopt;
    double highest = 0;
    for (const AccountedRun &run : runs)
        highest = std::max(highest, measure(run).value_or(0));
    return highest;
}

qint64 roundedUp(double amount, qint64 step)
{
    return std::max<qint64>(std::llround(std::ceil(amount / static_cast<double>(step))), 1) * step;
}

int countOf(const Runs &runs, RunOutcome outcome)
{
    return static_cast<int>(std::ranges::count(runs, outcome, &AccountedRun::outcome));
}

QString timeAdvice(const Runs &runs)
{
    if (const int count = countOf(runs, RunOutcome::TimedOut))
        return Tr::tr("%n run(s) hit the time limit.", nullptr, count);
    const auto longest = highestOf(runs, [](const AccountedRun &run) {
        return std::optional(static_cast<double>(run.elapsed.count()));
    });
    const std::optional<Minutes> asked = runs.last().timeLimit;
    // The parts of a requeued job do not tell how long the whole takes.
    if (!longest || !asked || countOf(runs, RunOutcome::Requeued) > 0)
        return {};
    const double needed = *longest * headroom / 60;
    const Minutes enough(roundedUp(needed, needed > 120 ? 60 : 15));
    if (enough * smallestSaving > *asked)
        return {};
    return Tr::tr("Never ran longer than %1 of %2: ask for %3.")
        .arg(describeDuration(Minutes(roundedUp(*longest / 60, 1))), describeDuration(*asked),
             describeDuration(enough));
}

QString memoryAdvice(const Runs &runs)
{
    if (const int count = countOf(runs, RunOutcome::OutOfMemory))
        return Tr::tr("%n run(s) ran out of memory.", nullptr, count);
    const auto peak = highestOf(runs, memoryPeak);
    // Memory is asked for by node, and accounting does not say which node needed most.
    if (!peak || runs.last().nodes != 1)
        return {};
    const qint64 enough = roundedUp(*peak * headroom, 1024);
    if (enough * smallestSaving > runs.last().memoryMiB)
        return {};
    return Tr::tr("Never seen above %1 of %2 of memory: ask for %3.")
        .arg(describeMemory(std::llround(*peak)), describeMemory(runs.last().memoryMiB),
             describeMemory(enough));
}

QString cpuAdvice(const Runs &runs)
{
    const auto busiest = highestOf(runs, busyCpus);
    if (!busiest || runs.last().nodes != 1)
        return {};
    // Many sites give out cores of two CPUs each.
    const qint64 enough = roundedUp(*busiest * headroom, 2);
    if (enough * smallestSaving > runs.last().cpus)
        return {};
    return Tr::tr("No run averaged more than %1 of %2 CPUs: try %3.")
        .arg(QLocale().toString(static_cast<double>(roundedUp(*busiest * 10, 1)) / 10),
             QString::number(runs.last().cpus), QString::number(enough));
}

QString gpuAdvice(const Runs &runs)
{
    constexpr double lowLoad = 0.3;
    const auto peak = highestOf(runs, gpuLoadPeak);
    if (!peak || *peak >= lowLoad)
        return {};
    return Tr::tr("GPU load was never seen above %1: the cards mostly wait.").arg(describeShare(*peak));
}

Gauge medianGauge(const QString &title, double share, const QString &hint)
{
    return {title, Tr::tr("median %1").arg(describeShare(share)), share, hint};
}

} // namespace

Efficiency efficiencyOf(const Runs &runs)
{
    const auto isLong = [](const AccountedRun &run) { return hasCompleted(run) && wasSampled(run); };
    const auto isLongOnGpus = [&](const AccountedRun &run) { return isLong(run) && run.gpus > 0; };
    return {.runs = countOf(runs, RunOutcome::Completed),
            .hasLongRuns = std::ranges::any_of(runs, isLong),
            .hasLongGpuRuns = std::ranges::any_of(runs, isLongOnGpus),
            .time = medianOf(ofCompleted(runs, timeShare)),
            .memory = medianOf(ofCompleted(runs, memoryShare)),
            .cpus = medianOf(ofCompleted(runs, cpuShare)),
            .gpuLoad = medianOf(ofCompleted(runs, gpuLoadPeak))};
}

Summary describeEfficiency(const Efficiency &efficiency)
{
    if (efficiency.runs == 0)
        return {Summary::Status::Known, Tr::tr("No run has completed in this period.")};
    Summary summary{Summary::Status::Known};
    QStringList missing;
    const auto add = [&](std::optional<double> share, const QString &title, const QString &inSentence,
                         const QString &hint) {
        if (share)
            summary.gauges << medianGauge(title, *share, hint);
        else
            missing << inSentence;
    };
    QStringList sentences{Tr::tr("Of %Ln completed run(s).", nullptr, efficiency.runs)};
    if (efficiency.time)
        summary.gauges << medianGauge(Tr::tr("Time"), *efficiency.time,
                                      Tr::tr("Elapsed, of the time limit."));
    else
        sentences << Tr::tr("There was no time limit.");
    add(efficiency.memory, Tr::tr("Memory"), Tr::tr("memory use"),
        Tr::tr("The most that Slurm saw in use (MaxRSS of all tasks), of what the job was given."));
    add(efficiency.cpus, Tr::tr("CPUs"), Tr::tr("CPU use"),
        Tr::tr("TotalCPU, of what the job's CPUs could have done in its time."));
    if (efficiency.hasLongGpuRuns) {
        add(efficiency.gpuLoad, Tr::tr("GPU load at its peak"), Tr::tr("GPU load"),
            Tr::tr("The highest gres/gpuutil that Slurm saw. The average is lower."));
    }
    if (!efficiency.hasLongRuns)
        sentences << Tr::tr("Memory, CPUs and GPUs count only in runs of a minute or more.");
    else if (!missing.isEmpty())
        sentences << Tr::tr("Slurm did not measure %1.").arg(listed(missing));
    summary.notes << sentences.join(u' ');
    return summary;
}

QString adviceFor(const Runs &runs)
{
    QStringList advice{memoryAdvice(runs), timeAdvice(runs), gpuAdvice(runs), cpuAdvice(runs)};
    advice.removeAll(QString());
    return advice.join(u' ');
}

} // namespace slurm
