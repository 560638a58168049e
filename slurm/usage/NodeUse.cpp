#include "slurm/usage/NodeUse.h"

#include "slurm/text/Wording.h"

#include <numeric>

namespace slurm {
namespace {

using JobsByNode = QHash<QString, QList<const Job *>>;

JobsByNode jobsByNode(const QList<Job> &jobs)
{
    JobsByNode byNode;
    for (const Job &job : jobs) {
        if (!job.runsHere())
            continue;
        for (const QString &node : expandHostlist(job.nodeList).value_or(QStringList()))
            byNode[node] << &job;
    }
    return byNode;
}

std::optional<qint64> leftOf(const Supply &supply, std::optional<qint64> used, const NodeLoad &load)
{
    if (!used)
        return std::nullopt;
    return load.inService() ? std::max<qint64>(supply.total - *used, 0) : 0;
}

void addLoad(NodeUse &node, const NodeGroup &group, const NodeLoad &load, bool countsMemory)
{
    const QList<int> usedGpus = load.usedOf(group);
    node.load = load;
    node.gpus.free = leftOf(node.gpus, std::accumulate(usedGpus.begin(), usedGpus.end(), 0), load);
    node.cpus.free = leftOf(node.cpus, load.cpusInUse, load);
    if (countsMemory)
        node.memoryMiB.free = leftOf(node.memoryMiB, load.memoryInUseMiB, load);
}

void addJobs(NodeUse &node, const QList<const Job *> &jobs, const Snapshot &snapshot)
{
    // The queue does not say how a job's CPUs are spread, so this is the most that they can be.
    int explainedCpus = 0;
    for (const Job *job : jobs) {
        explainedCpus += job->cpus - std::max(job->nodes - 1, 0);
        if (job->user == snapshot.user)
            node.myJobs << job->id + u' ' + job->name;
        else
            node.othersJobs << job->id + u' ' + job->user;
    }
    node.hasHiddenJobs = node.load && node.load->cpusInUse > explainedCpus && snapshot.hidesJobs();
}

} // namespace

QList<NodeUse> listNodes(const Snapshot &snapshot, const Load &load, const QList<Job> &jobs)
{
    const JobsByNode running = jobsByNode(jobs);
    // Elsewhere Slurm does not hand memory out, and says that none is taken.
    const bool countsMemory =
        snapshot.setting("SelectTypeParameters"_L1).contains(u"MEMORY", Qt::CaseInsensitive);
    QList<NodeUse> nodes;
    for (const NodeGroup &group : snapshot.nodeGroups) {
        NodeUse alike{.partitions = group.partitions,
                      .cpus = {group.cpusForJobs()},
                      .memoryMiB = {group.memoryForJobsMiB()}};
        for (const GpuKind &kind : group.gpus) {
            alike.gpuKinds << kind.label();
            alike.gpus.total += kind.count;
        }
        for (const QString &name : group.names) {
            NodeUse &node = nodes.emplace_back(alike);
            node.name = name;
            if (load.contains(name))
                addLoad(node, group, load.value(name), countsMemory);
            addJobs(node, running.value(name), snapshot);
        }
    }
    return nodes;
}

QString describeNodeState(const NodeLoad &load)
{
    struct Wording {
        QStringView part;
        const char *word;
    };
    // The first that matches counts: sinfo adds marks and words to a state, as in "idle*" or "mixed+drain".
    static constexpr Wording wordings[] = {
        {u"down", QT_TRANSLATE_NOOP("slurm", "Down")},
        {u"*", QT_TRANSLATE_NOOP("slurm", "Not answering")},
        {u"not_responding", QT_TRANSLATE_NOOP("slurm", "Not answering")},
        {u"draining", QT_TRANSLATE_NOOP("slurm", "Draining")},
        {u"drain", QT_TRANSLATE_NOOP("slurm", "Drained")},
        {u"maint", QT_TRANSLATE_NOOP("slurm", "Maintenance")},
        {u"$", QT_TRANSLATE_NOOP("slurm", "Maintenance")},
        {u"reserved", QT_TRANSLATE_NOOP("slurm", "Reserved")},
        {u"reboot", QT_TRANSLATE_NOOP("slurm", "To be restarted")},
        {u"@", QT_TRANSLATE_NOOP("slurm", "To be restarted")},
        {u"^", QT_TRANSLATE_NOOP("slurm", "Restarting")},
        {u"~", QT_TRANSLATE_NOOP("slurm", "Asleep")},
        {u"#", QT_TRANSLATE_NOOP("slurm", "Waking up")},
        {u"planned", QT_TRANSLATE_NOOP("slurm", "Kept for a job")},
        {u"idle", QT_TRANSLATE_NOOP("slurm", "Free")},
        {u"mix", QT_TRANSLATE_NOOP("slurm", "Partly used")},
        {u"alloc", QT_TRANSLATE_NOOP("slurm", "Full")},
        {u"comp", QT_TRANSLATE_NOOP("slurm", "Finishing a job")},
    };
    for (const Wording &wording : wordings) {
        if (load.state.contains(wording.part, Qt::CaseInsensitive))
            return Tr::tr(wording.word);
    }
    return Tr::tr("Out of service");
}

} // namespace slurm
