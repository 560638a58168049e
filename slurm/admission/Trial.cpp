#include "slurm/admission/Trial.h"

#include <algorithm>

namespace slurm {
namespace {

QList<Request> withEachAccountAndQos(const Request &request, const Partition &partition,
                                     const Snapshot &snapshot)
{
    QStringList accounts{request.account};
    if (request.account.isEmpty())
        accounts << snapshot.accounts();
    QList<Request> found;
    for (const QString &account : std::as_const(accounts)) {
        QStringList qosNames{request.qos};
        const Association *association = snapshot.association(account, partition.name);
        if (association && request.qos.isEmpty())
            qosNames << association->qosNames;
        for (const QString &qos : std::as_const(qosNames)) {
            found << request;
            found.last().account = account;
            found.last().qos = qos;
        }
    }
    return found;
}

QList<Request> withAndWithoutAdditions(Request request)
{
    request.time = request.time.value_or(Minutes(1));
    QList<Request> found{request};
    if (!request.wantsGpus()) {
        found << request;
        found.last().gres << GresRequest{Opt::Gres, u"gpu"_s, {}, 1, true};
    }
    if (!request.memory) {
        for (Request one : QList(found)) {
            one.memory = MemoryRequest{Opt::Mem, 1};
            found << one;
        }
    }
    return found;
}

/// A trial leaves out the steps in which a job gets whole nodes, more CPUs for its memory, or what it
/// prefers.
bool fitsInTrial(const Request &request, Partition partition, const Snapshot &snapshot)
{
    partition.exclusive = false;
    partition.maxMemory.reset();
    return place(request.without(Opt::Prefer), partition, snapshot).has_value();
}

} // namespace

bool provesRefusal(const Request &request, const Snapshot &snapshot, const Load &load)
{
    if (snapshot.nodeGroups.isEmpty())
        return false;
    const QList<const Partition *> named = request.partitions.isEmpty()
        ? QList<const Partition *>()
        : snapshot.partitionsFor(request.partitions);
    const auto mayTakeItLater = [&](const Partition &partition) {
        if (!named.isEmpty() && !named.contains(&partition))
            return false;
        if (!partition.unseenNodes.isEmpty())
            return true;
        if (!place(request, partition, snapshot))
            return false;
        if (named.isEmpty() && bestOutcome(request, partition, snapshot) == Verdict::Refused)
            return false;
        // Given --nodelist, a trial looks at no other node.
        if (!named.isEmpty() || load.isEmpty() || !request.nodeList.isEmpty())
            return true;
        // In 20.11 a trial trips over --ntasks-per-core together with DefCpuPerGPU. Such a job may still run.
        const bool limitsOnlyTasks = request.tasksPerCore && !request.threadsPerCore;
        if (request.isBefore({21, 8}) && limitsOnlyTasks && request.wantsGpus()
            && partition.defaultCpusPerGpu)
            return true;
        // If the trial would have found nodes here, the site has chosen another partition.
        return !fitsInTrial(withoutNodesAway(request, load), partition, snapshot);
    };
    return std::ranges::none_of(snapshot.partitions, mayTakeItLater);
}

bool overlooksNoNodeFits(const Request &request, const Partition &chosen, const Snapshot &snapshot)
{
    return !place(request, chosen, snapshot) && fitsInTrial(request, chosen, snapshot);
}

Verdict bestOutcome(const Request &request, const Partition &chosen, const Snapshot &snapshot)
{
    const bool wasNamed = request.partitions.contains(chosen.name);
    const QList<const Partition *> partitions =
        wasNamed ? snapshot.partitionsFor(request.partitions) : QList{&chosen};
    Verdict best = Verdict::Refused;
    for (const Request &named : withEachAccountAndQos(request, chosen, snapshot)) {
        for (const Request &completed : withAndWithoutAdditions(named)) {
            const Verdict verdict = verdictOf(judge(completed, partitions, snapshot).obstacles);
            if (verdict == Verdict::Ok)
                return verdict;
            if (isWorse(best, verdict))
                best = verdict;
        }
    }
    return best;
}

} // namespace slurm
