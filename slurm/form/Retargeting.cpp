#include "slurm/form/Retargeting.h"

#include "slurm/cluster/Admission.h"
#include "slurm/script/ScriptEdits.h"

#include <algorithm>

namespace slurm {
namespace {

Script askingForKind(const Script &script, const GpuKind &kind, const Snapshot &snapshot)
{
    const auto gpus = [&](const Script &of) { return GpuSelection(of, &snapshot); };
    const Script counted =
        Request::of(script).wantsGpus() ? gpus(script).withMemory(std::nullopt) : gpus(script).withCount(1);
    const Script flavoured = gpus(counted).withFlavour(kind.flavour());
    return gpus(flavoured).memoryGb() == kind.memoryGb ? flavoured
                                                       : gpus(flavoured).withMemory(kind.memoryGb);
}

} // namespace

std::optional<Script> withUsableAccount(const Script &script, const Snapshot &snapshot)
{
    if (canRun(Request::of(script), snapshot))
        return script;
    for (const QString &account : script.written(Opt::Account) ? QStringList() : snapshot.accounts()) {
        if (Script charged = withOption(script, Opt::Account, account);
            canRun(Request::of(charged), snapshot))
            return charged;
    }
    return std::nullopt;
}

std::optional<Script> onFlavour(const Script &script, const QString &label, const Snapshot &snapshot)
{
    QList<Partition> partitions = snapshot.partitions;
    const QStringList own = Request::of(script).partitions;
    std::ranges::stable_sort(partitions, {}, [&](const Partition &partition) {
        return std::tuple(!own.contains(partition.name), partition.hidden, partition.isLastResort());
    });
    const auto isIt = [&](const GpuOffer &offer) { return offer.kind->label() == label; };
    for (const Partition &partition : std::as_const(partitions)) {
        const QList<GpuOffer> offers = gpusOn(snapshot.nodesOf(partition));
        const auto offer = std::ranges::find_if(offers, isIt);
        if (offer == offers.end())
            continue;
        const Script moved =
            askingForKind(withOption(script, Opt::Partition, partition.name), *offer->kind, snapshot);
        const Constraint constraint = Request::of(moved).constraint;
        const bool getsNoOther =
            std::ranges::all_of(GpuSelection(moved, &snapshot).chosenOffers(), [&](const GpuOffer &chosen) {
                return isIt(chosen) || !constraint.admits(chosen.group->features);
            });
        if (auto usable = getsNoOther ? withUsableAccount(moved, snapshot) : std::nullopt)
            return usable;
    }
    return std::nullopt;
}

Script withOnlyTasks(const Script &script, const QString &tasks)
{
    const QString throttle = script.writtenValue(Opt::Array).section(u'%', 1);
    return withOption(script, Opt::Array, throttle.isEmpty() ? tasks : tasks + u'%' + throttle);
}

Script withOptionsOf(const Job &job, Script script)
{
    const Request request = Request::of(script);
    const int nodes = std::max(job.nodes, 1);
    const QString gres = (job.gpuType.isEmpty() ? u"gpu:"_s : u"gpu:"_s + job.gpuType + u':')
        + QString::number(divideRoundingUp(job.gpus, nodes));
    const std::tuple<bool, Opt, QString> given[] = {
        {script.writtenValue(Opt::JobName) != job.name, Opt::JobName, job.name.simplified()},
        {!request.partitions.contains(job.partition), Opt::Partition, job.partition},
        {!request.nodes && !request.tasks && nodes > 1, Opt::Nodes, QString::number(nodes)},
        {!request.wantsGpus() && job.gpus > 0, Opt::Gres, gres},
        {!script.written(Opt::Constraint), Opt::Constraint, job.constraint},
        {!script.written(Opt::Array), Opt::Array, job.arrayTasks},
        {!request.tasks && !request.tasksPerNode && !request.cpusPerTask && !request.cpusPerGpu
             && !request.exclusive && job.cpus > 2 * nodes,
         Opt::CpusPerTask, QString::number(job.cpus / nodes)},
        {!request.memory && !request.exclusive && job.memoryMiB > 0, Opt::Mem,
         formatMemory(job.memoryMiB / nodes)},
        {job.timeLimit && request.time != job.timeLimit, Opt::Time,
         formatTimeLimit(job.timeLimit.value_or(Minutes()))},
    };
    for (const auto &[differs, option, value] : given) {
        if (differs && !value.isEmpty() && script.componentCount() == 1)
            script = withOption(script, option, value);
    }
    return script;
}

} // namespace slurm
