#include "slurm/cluster/Load.h"

#include <algorithm>

namespace slurm {

bool NodeLoad::inService() const
{
    // Nodes that are powered down (~) wake up for a job.
    static const QStringList working{u"idle"_s, u"mix"_s, u"alloc"_s, u"comp"_s, u"planned"_s, u"plnd"_s};
    static const QStringList flags{u"*"_s,     u"$"_s,     u"@"_s,        u"^"_s,
                                   u"drain"_s, u"maint"_s, u"reserved"_s, u"not_responding"_s};
    return std::ranges::any_of(
               working, [&](const QString &word) { return state.startsWith(word, Qt::CaseInsensitive); })
        && std::ranges::none_of(
               flags, [&](const QString &flag) { return state.contains(flag, Qt::CaseInsensitive); });
}

QList<int> NodeLoad::usedOf(const NodeGroup &group) const
{
    QMap<QString, int> unassigned = gpusInUse;
    QList<int> used;
    for (const GpuKind &kind : group.gpus)
        used << std::min(unassigned.take(kind.gresType), kind.count);
    // Slurm may report use without the type that the node declares, or the other way round.
    int rest = std::accumulate(unassigned.cbegin(), unassigned.cend(), 0);
    for (qsizetype i = 0; i < used.size(); ++i) {
        const int more = std::min(rest, group.gpus[i].count - used[i]);
        used[i] += more;
        rest -= more;
    }
    return used;
}

void GpuTally::add(const NodeGroup &group, const GpuKind &kind, const Load &load)
{
    total += kind.count * static_cast<int>(group.names.size());
    if (load.isEmpty())
        return;
    int idle = free.value_or(0);
    const qsizetype index = &kind - group.gpus.constData();
    for (const QString &name : group.names) {
        if (const auto node = load.constFind(name); node != load.cend() && node->inService())
            idle += kind.count - node->usedOf(group)[index];
    }
    free = idle;
}

QString GpuTally::describe() const
{
    return free ? Tr::tr("%1 of %2 free").arg(*free).arg(total) : countedGpus(total);
}

} // namespace slurm
