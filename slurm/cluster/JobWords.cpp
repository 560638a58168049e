#include "slurm/cluster/JobWords.h"

#include "slurm/cluster/Snapshot.h"

#include <QRegularExpression>

#include <algorithm>

namespace slurm {
namespace {

struct Phrase {
    QLatin1StringView code;
    const char *words;
};

// clang-format off
constexpr Phrase statePhrases[] = {
    {"PENDING"_L1, QT_TRANSLATE_NOOP("slurm", "Waiting")},
    {"CONFIGURING"_L1, QT_TRANSLATE_NOOP("slurm", "Starting")},
    {"RUNNING"_L1, QT_TRANSLATE_NOOP("slurm", "Running")},
    {"COMPLETING"_L1, QT_TRANSLATE_NOOP("slurm", "Finishing")},
    {"SUSPENDED"_L1, QT_TRANSLATE_NOOP("slurm", "Suspended")},
    {"COMPLETED"_L1, QT_TRANSLATE_NOOP("slurm", "Completed")},
    {"CANCELLED"_L1, QT_TRANSLATE_NOOP("slurm", "Cancelled")},
    {"FAILED"_L1, QT_TRANSLATE_NOOP("slurm", "Failed")},
    {"TIMEOUT"_L1, QT_TRANSLATE_NOOP("slurm", "Out of time")},
    {"OUT_OF_MEMORY"_L1, QT_TRANSLATE_NOOP("slurm", "Out of memory")},
    {"NODE_FAIL"_L1, QT_TRANSLATE_NOOP("slurm", "Node failed")},
    {"BOOT_FAIL"_L1, QT_TRANSLATE_NOOP("slurm", "Node failed")},
    {"PREEMPTED"_L1, QT_TRANSLATE_NOOP("slurm", "Preempted")},
    {"DEADLINE"_L1, QT_TRANSLATE_NOOP("slurm", "Missed deadline")},
    {Job::lostState, QT_TRANSLATE_NOOP("slurm", "Ended")},
};

constexpr Phrase reasonPhrases[] = {
    {"Priority"_L1, QT_TRANSLATE_NOOP("slurm", "Other jobs are ahead in the queue")},
    {"BeginTime"_L1, QT_TRANSLATE_NOOP("slurm", "Its start time has not come yet")},
    {"JobHeldUser"_L1, QT_TRANSLATE_NOOP("slurm", "Held until you release it")},
    {"JobHeldAdmin"_L1, QT_TRANSLATE_NOOP("slurm", "Held by an administrator")},
    {"JobArrayTaskLimit"_L1, QT_TRANSLATE_NOOP("slurm", "The array already runs as many tasks as it may")},
    {"DependencyNeverSatisfied"_L1, QT_TRANSLATE_NOOP("slurm", "Will never start: the job it depends on ended otherwise")},
    {"PartitionTimeLimit"_L1, QT_TRANSLATE_NOOP("slurm", "Will never start: its time is over the partition's limit")},
    {"PartitionNodeLimit"_L1, QT_TRANSLATE_NOOP("slurm", "Will never start: its node count is outside the partition's limits")},
    {"PartitionConfig"_L1, QT_TRANSLATE_NOOP("slurm", "It asks for more than the partition has or allows")},
    {"PartitionDown"_L1, QT_TRANSLATE_NOOP("slurm", "The partition is down")},
    {"PartitionInactive"_L1, QT_TRANSLATE_NOOP("slurm", "The partition is closed")},
    {"BadConstraints"_L1, QT_TRANSLATE_NOOP("slurm", "Will never start: no node fits the request")},
    {"MaxMemPerLimit"_L1, QT_TRANSLATE_NOOP("slurm", "Will never start: its memory is over the partition's limit")},
    {"ReqNodeNotAvail"_L1, QT_TRANSLATE_NOOP("slurm", "The nodes it needs are down or reserved")},
    {"Nodes required"_L1, QT_TRANSLATE_NOOP("slurm", "The nodes it needs are down, or busy with higher-priority partitions")},
    {"Reservation"_L1, QT_TRANSLATE_NOOP("slurm", "Waiting for its reservation")},
    {"Licenses"_L1, QT_TRANSLATE_NOOP("slurm", "Waiting for a software licence")},
    {"Prolog"_L1, QT_TRANSLATE_NOOP("slurm", "Its nodes are being prepared")},
    {"Cleaning"_L1, QT_TRANSLATE_NOOP("slurm", "Its last run is being cleaned up")},
    {"QOS"_L1, QT_TRANSLATE_NOOP("slurm", "A limit of its QOS holds it back")},
    {"Assoc"_L1, QT_TRANSLATE_NOOP("slurm", "A limit of your account holds it back")},
};
// clang-format on

QString phraseFor(std::span<const Phrase> phrases, const QString &code)
{
    const auto found =
        std::ranges::find_if(phrases, [&](const Phrase &phrase) { return code.startsWith(phrase.code); });
    return found == phrases.end() ? QString() : Tr::tr(found->words);
}

/// The model that the job asked for by type or feature, or that its node has.
QString modelOf(const Job &job, const Snapshot *snapshot)
{
    if (!snapshot)
        return job.gpuType;
    const NodeGroup *node = snapshot->groupOf(job.batchHost);
    if (node && node->gpus.size() == 1)
        return node->gpus.first().model;
    for (const NodeGroup &group : snapshot->nodeGroups) {
        for (const GpuKind &kind : group.gpus) {
            if (job.gpuType.isEmpty() ? splitConjunction(job.constraint).contains(kind.modelFeatures.value(0))
                                      : kind.gresType == job.gpuType)
                return kind.model;
        }
    }
    return job.gpuType;
}

QString describeDependency(const QString &dependency)
{
    static const QRegularExpression single(uR"(^after(ok|any):([\d_]+?)(?:_\*)?(?:\(\w+\))?$)"_s);
    const auto match = single.match(dependency);
    if (!match.hasMatch())
        return Tr::tr("Waits for other jobs: %1").arg(dependency);
    return (match.capturedView(1) == u"ok" ? Tr::tr("Starts when job %1 succeeds")
                                           : Tr::tr("Starts when job %1 ends"))
        .arg(match.captured(2));
}

QString describeReason(const Job &job, const Snapshot *snapshot)
{
    if (job.reason.isEmpty())
        return Tr::tr("Slurm has not considered it yet");
    if (job.reason == u"Dependency")
        return describeDependency(job.dependency);
    if (job.reason == u"Resources") {
        const QString model = modelOf(job, snapshot);
        return model.isEmpty() ? Tr::tr("The resources it needs are busy")
                               : Tr::tr("The %1 cards it needs are busy").arg(model);
    }
    const QString phrase = phraseFor(reasonPhrases, job.reason);
    if (job.reason.startsWith(u"QOS") || job.reason.startsWith(u"Assoc"))
        return u"%1 (%2)"_s.arg(phrase, job.reason);
    return phrase.isEmpty() ? job.reason : phrase;
}

QString describeEnd(const Job &job)
{
    if (job.state == Job::lostState)
        return Tr::tr("It ended unseen, and the cluster keeps no record of how");
    if (job.exitSignal == 53 && job.state == u"FAILED")
        return Tr::tr(
            "Its output or error file could not be opened: check that the folder exists and is writable");
    if (job.nodeList.isEmpty())
        return Tr::tr("Never started");
    if (job.state == u"CANCELLED" || job.state == u"TIMEOUT")
        return Tr::tr("Stopped on %1").arg(job.nodeList);
    return Tr::tr("On %1, %2").arg(job.nodeList, describeExit(job));
}

} // namespace

QString describeState(const Job &job)
{
    const QString phrase = phraseFor(statePhrases, job.state);
    return phrase.isEmpty() ? job.state.left(1) + job.state.mid(1).toLower().replace(u'_', u' ') : phrase;
}

QString describeGpus(const Job &job, const Snapshot *snapshot)
{
    if (job.gpus == 0)
        return u"–"_s;
    const QString model = modelOf(job, snapshot);
    return model.isEmpty() ? countedGpus(job.gpus) : u"%1 × %2"_s.arg(QString::number(job.gpus), model);
}

QString describeTime(const Job &job, qint64 now)
{
    // Seconds are noise once a few minutes have passed.
    const auto roughly = [](std::chrono::seconds time) {
        return describeDuration(time < Minutes(5) ? time : std::chrono::floor<Minutes>(time));
    };
    switch (job.phase()) {
    case Phase::Waiting:
        return Tr::tr("waiting %1").arg(roughly(std::chrono::seconds(now - job.submitTime)));
    case Phase::Running:
        return job.timeLimit
            ? Tr::tr("%1 of %2").arg(roughly(job.elapsedAt(now)), describeDuration(*job.timeLimit))
            : roughly(job.elapsedAt(now));
    case Phase::Ended:
        break;
    }
    return job.nodeList.isEmpty() || job.state == Job::lostState
        ? u"–"_s
        : Tr::tr("ran %1").arg(describeDuration(job.elapsed));
}

QString describeSituation(const Job &job, const Snapshot *snapshot, qint64 now)
{
    if (job.phase() != Phase::Waiting)
        return job.phase() == Phase::Running ? Tr::tr("On %1").arg(job.nodeList) : describeEnd(job);
    QStringList parts{describeReason(job, snapshot)};
    if (job.taskCount() > 1)
        parts.prepend(countedTasks(job.taskCount()));
    if (job.startTime > now)
        parts << Tr::tr("expected in about %1")
                     .arg(describeDuration(
                         std::chrono::ceil<Minutes>(std::chrono::seconds(job.startTime - now))));
    return parts.join(u" · ");
}

QString describeExit(const Job &job)
{
    return job.exitSignal ? Tr::tr("signal %1").arg(job.exitSignal)
                          : Tr::tr("exit code %1").arg(job.exitCode);
}

} // namespace slurm
