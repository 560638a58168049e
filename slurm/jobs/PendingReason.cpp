#include "slurm/jobs/PendingReason.h"

#include "slurm/cluster/ClusterTime.h"
#include "slurm/cluster/Snapshot.h"
#include "slurm/jobs/JobText.h"

#include <QDateTime>
#include <QRegularExpression>

#include <algorithm>

namespace slurm {
namespace {

using Outlook = PendingReason::Outlook;

struct ReasonPhrase {
    /// The beginning of Slurm's reason. The first that fits counts.
    QLatin1StringView code;
    Outlook outlook;
    const char *words;
};

// clang-format off
constexpr ReasonPhrase reasonPhrases[] = {
    {"Priority"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "Other jobs are ahead in the queue")},
    {"BeginTime"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "Its start time has not come yet")},
    {"JobArrayTaskLimit"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "The array is at its limit")},
    {"ReqNodeNotAvail"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "The nodes it needs are down or reserved")},
    {"Nodes required"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "The nodes it needs are down, or busy with higher-priority partitions")},
    {"NodeDown"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "A node that it needs is down")},
    {"FrontEndDown"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "No front-end node is up to start it")},
    {"Licenses"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "A software licence that it needs is in use")},
    {"Prolog"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "Its nodes are being prepared")},
    {"Cleaning"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "Its last run is being cleaned up")},
    {"SchedDefer"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "The scheduler will look at it in its next round")},
    {"Constraints"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "No node with its features is free")},
    {"BurstBufferOperation"_L1, Outlook::Blocked, QT_TRANSLATE_NOOP("slurm", "Preparing its burst buffer failed")},
    {"BurstBuffer"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "Its burst buffer is not ready")},
    {"Block"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "The block of nodes that it needs is not ready")},
    {"FedJobLock"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "The federation's clusters are agreeing where to start it")},
    {"Power"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "The cluster has no electric power to spare")},
    {"MaxPoweredUpNodes"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "No more nodes may be switched on now")},
    {"MpiPortsBusy"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "The network ports that MPI needs are in use")},
    {"NvidiaImexChannels"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "The NVIDIA IMEX channels are all in use")},
    {"ReservationDeleted"_L1, Outlook::Blocked, QT_TRANSLATE_NOOP("slurm", "Its reservation was deleted")},
    {"ReservationInvalid"_L1, Outlook::Never, QT_TRANSLATE_NOOP("slurm", "it cannot use its reservation")},
    {"Reservation"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "Its reservation has not begun")},
    {"AccountingPolicy"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "A limit of your account or QOS holds it back")},
    {"Association"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "A limit of your account holds it back")},
    {"QOSNotAllowed"_L1, Outlook::Never, QT_TRANSLATE_NOOP("slurm", "its QOS is not allowed there")},
    {"QOSUsageThreshold"_L1, Outlook::Blocked, QT_TRANSLATE_NOOP("slurm", "Your recent use is over the threshold of its QOS")},
    {"QOS"_L1, Outlook::Normal, QT_TRANSLATE_NOOP("slurm", "A limit of its QOS holds it back")},
    {"JobHeldUser"_L1, Outlook::Blocked, QT_TRANSLATE_NOOP("slurm", "Held until you release it")},
    {"JobHeldAdmin"_L1, Outlook::Blocked, QT_TRANSLATE_NOOP("slurm", "Held by an administrator")},
    {"JobHoldMaxRequeue"_L1, Outlook::Blocked, QT_TRANSLATE_NOOP("slurm", "Held, because it was requeued too often")},
    {"launch failed"_L1, Outlook::Blocked, QT_TRANSLATE_NOOP("slurm", "Held, because a node failed to start it")},
    {"launch failure limit"_L1, Outlook::Blocked, QT_TRANSLATE_NOOP("slurm", "Held, because nodes failed to start it too often")},
    {"user env retrieval"_L1, Outlook::Blocked, QT_TRANSLATE_NOOP("slurm", "Held, because the node could not read your login environment")},
    {"JobLaunchFailure"_L1, Outlook::Blocked, QT_TRANSLATE_NOOP("slurm", "A node failed to start it")},
    {"job requeued in held"_L1, Outlook::Blocked, QT_TRANSLATE_NOOP("slurm", "Requeued, and held until you release it")},
    {"job requeued in special"_L1, Outlook::Blocked, QT_TRANSLATE_NOOP("slurm", "Requeued for its exit code, and held until you release it")},
    {"uid "_L1, Outlook::Never, QT_TRANSLATE_NOOP("slurm", "you are in no group that may use the partition")},
    {"SystemFailure"_L1, Outlook::Blocked, QT_TRANSLATE_NOOP("slurm", "Slurm, the network or a file system has failed")},
    {"PartitionDown"_L1, Outlook::Blocked, QT_TRANSLATE_NOOP("slurm", "The partition is down")},
    {"PartitionInactive"_L1, Outlook::Blocked, QT_TRANSLATE_NOOP("slurm", "The partition is closed")},
    // Slurm also says this for a few seconds before it has a better word.
    {"PartitionConfig"_L1, Outlook::Blocked, QT_TRANSLATE_NOOP("slurm", "It asks for more than the partition has or allows")},
    {"PartitionTimeLimit"_L1, Outlook::Never, QT_TRANSLATE_NOOP("slurm", "its time is over the partition's limit")},
    {"PartitionNodeLimit"_L1, Outlook::Never, QT_TRANSLATE_NOOP("slurm", "its node count is outside the partition's limits")},
    {"MaxMemPerLimit"_L1, Outlook::Never, QT_TRANSLATE_NOOP("slurm", "its memory is over the partition's limit")},
    {"BadConstraints"_L1, Outlook::Never, QT_TRANSLATE_NOOP("slurm", "no node fits the request")},
    {"AccountNotAllowed"_L1, Outlook::Never, QT_TRANSLATE_NOOP("slurm", "its account may not use the partition")},
    {"Job's account not permitted"_L1, Outlook::Never, QT_TRANSLATE_NOOP("slurm", "its account may not use the partition")},
    {"Job's QOS not permitted"_L1, Outlook::Never, QT_TRANSLATE_NOOP("slurm", "its QOS is not allowed in the partition")},
    {"InvalidAccount"_L1, Outlook::Never, QT_TRANSLATE_NOOP("slurm", "its account is not valid")},
    {"InvalidQOS"_L1, Outlook::Never, QT_TRANSLATE_NOOP("slurm", "its QOS is not valid")},
    {"DeadLine"_L1, Outlook::Never, QT_TRANSLATE_NOOP("slurm", "it cannot end before its deadline")},
};
// clang-format on

QString describeDependency(const QString &dependency)
{
    static const QRegularExpression single(uR"(^after(ok|any|notok|):([\d_]+?)(?:_\*)?(?:\(\w+\))?$)"_s);
    if (dependency.startsWith(u"singleton"))
        return Tr::tr("Starts when your other jobs of this name have ended");
    const auto match = single.match(dependency);
    if (!match.hasMatch())
        return Tr::tr("Waits for other jobs: %1").arg(QString(dependency).remove(u"(unfulfilled)"_s));
    const QStringView kind = match.capturedView(1);
    const QString job = match.captured(2);
    if (kind == u"ok")
        return Tr::tr("Starts when job %1 succeeds").arg(job);
    if (kind == u"notok")
        return Tr::tr("Starts if job %1 fails").arg(job);
    if (kind == u"any")
        return Tr::tr("Starts when job %1 ends").arg(job);
    return Tr::tr("Starts after job %1 has started").arg(job);
}

QString describeBrokenDependency(const QString &dependency)
{
    static const QRegularExpression broken(uR"(after(\w*):(\d+)[^,?]*\(failed\))"_s);
    const auto match = broken.match(dependency);
    if (!match.hasMatch())
        return Tr::tr("what it waits for can no longer happen");
    return (match.capturedView(1) == u"notok" ? Tr::tr("job %1 did not fail")
                                              : Tr::tr("job %1 did not succeed"))
        .arg(match.captured(2));
}

QString describeMaintenance(const Snapshot *snapshot)
{
    std::optional<qint64> start;
    for (const Reservation &reservation :
         snapshot ? snapshot->reservations.value_or(QList<Reservation>()) : QList<Reservation>()) {
        if (reservation.flags.contains(u"MAINT") && reservation.end > clusterTime(snapshot))
            start = std::min(start.value_or(reservation.start), reservation.start);
    }
    if (!start || *start < clusterTime(snapshot))
        return Tr::tr("Its nodes are reserved for maintenance");
    return Tr::tr("It would not end before the maintenance of %1; a shorter time limit may start sooner")
        .arg(describeMoment(*start));
}

/// The value of the limit that the reason names; empty if it names none or that is not known.
QString partitionLimit(const Job &job, const Snapshot *snapshot)
{
    if (job.reason == u"JobArrayTaskLimit" && job.arrayTasks.contains(u'%'))
        return Tr::tr("%1 at once").arg(countedTasks(job.arrayTasks.section(u'%', 1).toInt()));
    const Partition *partition = snapshot ? snapshot->partition(job.partition) : nullptr;
    if (!partition)
        return {};
    if (job.reason == u"PartitionTimeLimit" && partition->maxTime != unlimitedTime)
        return describeDuration(partition->maxTime);
    if (job.reason == u"PartitionNodeLimit")
        return Tr::tr("%1 to %2")
            .arg(std::max(partition->minNodes, 1))
            .arg(partition->maxNodes.value_or(partition->totalNodes));
    if (job.reason == u"MaxMemPerLimit" && partition->maxMemory)
        return (partition->maxMemory->perCpu ? Tr::tr("%1 per CPU") : Tr::tr("%1 per node"))
            .arg(describeMemory(partition->maxMemory->mebibytes));
    return {};
}

/// Some reasons come as a sentence that names the reservation. Gives the code that it stands for.
QString codeOf(const QString &reason)
{
    if (!reason.startsWith(u"Reservation "))
        return reason;
    return reason.endsWith(u"was deleted") ? u"ReservationDeleted"_s : u"ReservationInvalid"_s;
}

PendingReason explainReason(const Job &job, const Snapshot *snapshot)
{
    if (job.reason.isEmpty())
        return {Tr::tr("Slurm has not considered it yet")};
    if (job.reason == u"Dependency" && job.role().stage > 0 && job.role().part == 0)
        return {Tr::tr("Starts when the stage before it has succeeded")};
    if (job.reason == u"Dependency" && job.role().part > 0)
        return {Tr::tr("Starts when the turn before it has ended")};
    if (job.reason == u"BeginTime" && job.role().continuations > 0 && job.restarts > 0)
        return {Tr::tr("Slurm pauses a moment between turns")};
    if (job.reason == u"Dependency")
        return {describeDependency(job.dependency)};
    if (job.reason == u"DependencyNeverSatisfied")
        return {describeBrokenDependency(job.dependency), Outlook::Never};
    if (job.reason.contains(u"not permitted") && job.reason.contains(u'('))
        return {Tr::tr("the partition does not admit it: %1").arg(job.reason.section(u'(', 1).remove(u')')),
                Outlook::Never};
    if (job.reason == u"Resources") {
        const QString model = job.gpus > 0 ? gpuModelOf(job, snapshot) : QString();
        return {model.isEmpty() ? Tr::tr("The resources it needs are busy")
                                : Tr::tr("The %1 cards it needs are busy").arg(model)};
    }
    if (job.reason.contains(u"Reserved for maintenance"))
        return {describeMaintenance(snapshot)};
    if (const auto limit = explainLimit(job, snapshot))
        return *limit;
    const QString code = codeOf(job.reason);
    const auto *phrase = std::ranges::find_if(
        reasonPhrases, [&](const ReasonPhrase &one) { return code.startsWith(one.code); });
    if (phrase == std::end(reasonPhrases))
        return {Tr::tr("Slurm says: %1").arg(job.reason), job.isHeld() ? Outlook::Blocked : Outlook::Normal};
    const QString value = partitionLimit(job, snapshot);
    return {value.isEmpty() ? Tr::tr(phrase->words) : Tr::tr("%1 of %2").arg(Tr::tr(phrase->words), value),
            phrase->outlook};
}

/// Slurm shows one reason, which may be that of a partition that the job does not need.
bool mayRunInAnotherPartition(const Job &job, const Snapshot *snapshot)
{
    static const QRegularExpression ofTheWholeJob(u"^(?:Dependency|DeadLine|Invalid|Reservation)"_s);
    const QStringList names = job.partition.split(u',');
    if (names.size() < 2 || job.isHeld() || job.reason.contains(ofTheWholeJob))
        return false;
    if (job.reason != u"PartitionTimeLimit" || !snapshot || !job.timeLimit)
        return true;
    return std::ranges::any_of(names, [&](const QString &name) {
        const Partition *partition = snapshot->partition(name);
        return !partition || partition->maxTime >= *job.timeLimit;
    });
}

} // namespace

bool competesForNodes(const Job &job)
{
    return job.phase() == Phase::Waiting && job.sibling.isEmpty() && !job.isHeld()
        && !job.reason.startsWith(u"Dependency") && job.reason != u"BeginTime";
}

PendingReason explainPending(const Job &job, const Snapshot *snapshot)
{
    // A sibling has partitions and limits of its own.
    if (!job.sibling.isEmpty())
        snapshot = nullptr;
    PendingReason wait = explainReason(job, snapshot);
    if (wait.outlook == Outlook::Never && mayRunInAnotherPartition(job, snapshot))
        return {Tr::tr("It waits for another of its partitions, since in one of them %1").arg(wait.sentence)};
    if (wait.outlook == Outlook::Never)
        wait.sentence = Tr::tr("Will never start: %1").arg(wait.sentence);
    return wait;
}

} // namespace slurm
