#include "slurm/launch/Cost.h"

#include "slurm/admission/Policy.h"
#include "slurm/launch/Continuation.h"
#include "slurm/script/options/Grammars.h"

#include <QRegularExpression>

namespace slurm {
namespace {

qint64 runsOf(const Script &script, const Experiment &experiment)
{
    const Setting *array = script.effective(Opt::Array);
    if (array && experiment.sweep.isEmpty())
        return std::max<qint64>(parseArray(array->text()).value_or(ArrayIndexes()).count, 1);
    return experiment.sweep.runs();
}

const Partition *partitionFor(const Request &request, const Snapshot &snapshot)
{
    const QList<const Partition *> partitions = snapshot.partitionsFor(request.partitions);
    return partitions.isEmpty() ? nullptr : judge(request, partitions, snapshot).partition;
}

/// Where a partition gives whole nodes, that is more than the script asks for.
qint64 gpusOf(const Request &request, const Snapshot *snapshot)
{
    const Partition *partition = snapshot ? partitionFor(request, *snapshot) : nullptr;
    if (const auto allocation = partition ? place(request, *partition, *snapshot) : std::nullopt)
        return gpusIn(allocation->total);
    return Shape::of(request).totalGpus();
}

/// Of an array that starts at 0.
std::optional<int> mostArrayTasks(const Snapshot &snapshot)
{
    const std::optional<int> size = parseNumber(snapshot.setting("MaxArraySize"_L1));
    const std::optional<int> tasks = arrayTaskLimitOf(snapshot);
    return size && tasks ? std::min(*size, *tasks) : size;
}

} // namespace

std::optional<Minutes> timeLimitOf(const Script &script, const Snapshot *snapshot)
{
    const Request request = Request::of(script);
    std::optional<Minutes> limit = request.time;
    if (const Partition *partition = snapshot && !limit ? partitionFor(request, *snapshot) : nullptr)
        limit = Policy(Demand(request, *partition, *snapshot)).defaultTime().value_or(partition->maxTime);
    return limit == unlimitedTime ? std::nullopt : limit;
}

std::optional<double> mostGpuHours(const Script &script, const Experiment &experiment,
                                   const Snapshot *snapshot)
{
    const std::optional<Minutes> limit = timeLimitOf(script, snapshot);
    const qint64 gpus = gpusOf(Request::of(script), snapshot);
    if (!limit || gpus == 0)
        return std::nullopt;
    const double hours = std::chrono::duration<double, std::chrono::hours::period>(*limit).count();
    return hours * static_cast<double>(cappedProduct(gpus, runsOf(script, experiment)))
        * (experiment.continuations + 1);
}

QString describeCost(const Script &script, const Experiment &experiment, const Snapshot *snapshot)
{
    QStringList parts;
    if (const qint64 runs = experiment.sweep.runs(); runs > experiment.atOnce)
        parts << Tr::tr("%L1 runs, %L2 at a time").arg(runs).arg(experiment.atOnce);
    else if (!experiment.sweep.isEmpty())
        parts << Tr::tr("%n run(s)", nullptr, pluralCount(runs));
    if (experiment.continuations > 0)
        parts << Tr::tr("up to %1 turns").arg(experiment.continuations + 1);
    if (const auto hours = parts.isEmpty() ? std::nullopt : mostGpuHours(script, experiment, snapshot)) {
        // Rounded up, since it is a bound.
        const double shown = *hours < 10 ? std::ceil(*hours * 10 - 1e-9) / 10 : std::ceil(*hours - 1e-9);
        parts << Tr::tr("at most %L1 GPU-hours").arg(shown, 0, 'g', 12);
    }
    return parts.join(u" · ");
}

qint64 queuedJobsOf(const Script &script, const Experiment &experiment, const Snapshot *snapshot)
{
    const int parts = forbidsRequeueing(script, snapshot) ? experiment.continuations + 1 : 1;
    return cappedProduct(runsOf(script, experiment), parts);
}

std::optional<int> arrayTaskLimitOf(const Snapshot &snapshot)
{
    static const QRegularExpression limit(uR"(max_array_tasks=(\d+))"_s);
    return parseCount(limit.match(snapshot.setting("SchedulerParameters"_L1)).capturedView(1));
}

QString arrayObjection(qint64 runs, const Snapshot &snapshot)
{
    const std::optional<int> most = mostArrayTasks(snapshot);
    if (!most || runs <= *most)
        return {};
    return Tr::tr("This sweep has %L1 runs, and an array on this cluster may have %L2 at most.")
        .arg(runs)
        .arg(*most);
}

QString SubmitLimit::objectionTo(qint64 more, qint64 queued) const
{
    if (more + queued <= jobs)
        return {};
    const QString limit = Tr::tr("%1 allows you %n job(s) in the queue.", nullptr, jobs).arg(source);
    if (more > jobs)
        return Tr::tr("%1 This makes %L2.").arg(limit).arg(more);
    return Tr::tr("%1 This makes %L2, beside %L3 others.").arg(limit).arg(more).arg(queued);
}

std::optional<SubmitLimit> submitLimitOf(const Script &script, const Snapshot &snapshot)
{
    const Request request = Request::of(script);
    const Partition *partition = partitionFor(request, snapshot);
    if (!partition)
        return std::nullopt;
    const Demand demand(request, *partition, snapshot);
    const Policy policy(demand);
    for (const LimitSource &source : policy.sources()) {
        if (source.limits.maxSubmitted)
            return SubmitLimit{source.name, *source.limits.maxSubmitted, partition->name, policy.account(),
                               policy.qosName()};
    }
    return std::nullopt;
}

} // namespace slurm
