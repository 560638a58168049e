#include "templates/Fitting.h"

#include "slurm/form/Form.h"
#include "slurm/form/Retargeting.h"
#include "slurm/script/ModuleLines.h"
#include "slurm/script/ScriptEdits.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace templates {
namespace {

using namespace slurm;

constexpr auto partitionSlot = "<GPU_PARTITION>"_L1;
constexpr auto flavourSlot = "<GPU_FLAVOR>"_L1;
constexpr auto wholeNodeSlot = "<GPUS_PER_NODE>"_L1;
constexpr auto memorySlot = "<GPU_MEMORY>"_L1;
constexpr auto cudaSlot = "<CUDA_MODULE>"_L1;

Script askingFor(QString text, const Partition &partition, const GpuKind &kind, const Snapshot &snapshot)
{
    Script script(
        text.replace(partitionSlot, partition.name).replace(wholeNodeSlot, QString::number(kind.count)),
        snapshot.dialect());
    const bool bySize = script.writtenValue(Opt::Constraint) == memorySlot;
    if (bySize) {
        const QString feature = kind.memoryFeatures.value(0);
        script = withOption(script, Opt::Constraint, feature);
    }
    if (text.contains(flavourSlot))
        script = GpuSelection(script, &snapshot).withFlavour(kind.flavour());
    return script;
}

QString fitGpus(const QString &text, const ClusterFacts &facts)
{
    const Snapshot &snapshot = *facts.snapshot;
    const QStringList named = Request::of(Script(text, snapshot.dialect())).partitions;
    std::optional<std::array<qint64, 7>> bestMerit;
    QString best = text;
    for (const Partition &partition : snapshot.partitions) {
        if (text.contains(partitionSlot) ? partition.hidden
                                         : !snapshot.partitionsFor(named).contains(&partition))
            continue;
        const QList<GpuOffer> offers = gpusOn(snapshot.nodesOf(partition));
        for (const GpuOffer &offer : offers) {
            const std::optional<Script> script =
                withUsableAccount(askingFor(text, partition, *offer.kind, snapshot), snapshot);
            if (!script)
                continue;
            GpuTally tally;
            tally.add(*offer.group, *offer.kind, facts.load);
            const bool showsSizes = text.contains(memorySlot) && offer.kind->memoryGb;
            // Weightiest first. Short partitions come last and win ties, since their jobs start soonest.
            const std::array<qint64, 7> merit{
                !partition.isLastResort(),
                !script->written(Opt::Account),
                offer.group->gpus.size() == 1,
                showsSizes ? 1 + offers.size() : 0,
                tally.free.value_or(tally.total) >= (text.contains(wholeNodeSlot) ? offer.kind->count : 1),
                showsSizes ? offer.kind->memoryGb.value_or(0) : 0,
                -partition.maxTime.count(),
            };
            if (merit > bestMerit)
                std::tie(bestMerit, best) = std::pair(merit, script->text());
        }
    }
    return best;
}

QString fitModules(const QString &text, const Modules &modules)
{
    const Script script(text);
    QStringList names = modulesOf(script);
    const qsizetype at = names.indexOf(cudaSlot);
    const QString toolkit = modules.cudaToolkits().value(0);
    if (at < 0)
        return text;
    // A cluster without a CUDA module has the driver on its nodes all the same.
    const QStringList cuda = toolkit.isEmpty() ? QStringList() : modules.withPrerequisites(toolkit);
    return withModules(script, names.first(at) + cuda + names.sliced(at + 1)).text();
}

} // namespace

QString fit(const QString &script, const ClusterFacts &facts)
{
    const bool asksForGpus =
        std::ranges::any_of(std::array{partitionSlot, flavourSlot, wholeNodeSlot, memorySlot},
                            [&](auto slot) { return script.contains(slot); });
    const QString text = facts.snapshot && asksForGpus ? fitGpus(script, facts) : script;
    return facts.modules ? fitModules(text, *facts.modules) : text;
}

} // namespace templates
