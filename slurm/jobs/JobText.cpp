#include "slurm/jobs/JobText.h"

#include "slurm/cluster/Snapshot.h"

#include "slurm/jobs/PendingReason.h"

#include <QDateTime>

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
    {"STAGE_OUT"_L1, QT_TRANSLATE_NOOP("slurm", "Copying out")},
    {"SIGNALING"_L1, QT_TRANSLATE_NOOP("slurm", "Being signalled")},
    {"EXPEDITING"_L1, QT_TRANSLATE_NOOP("slurm", "Restarting")},
    {"REQUEUE_FED"_L1, QT_TRANSLATE_NOOP("slurm", "Requeued")},
    {"REQUEUED_CRON"_L1, QT_TRANSLATE_NOOP("slurm", "Requeued")},
    {Job::revokedState, QT_TRANSLATE_NOOP("slurm", "Elsewhere")},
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
// clang-format on

QString describeNodes(const Job &job)
{
    return job.sibling.isEmpty() ? job.nodeList
                                 : Tr::tr("%1 of the cluster %2").arg(job.nodeList, job.sibling);
}

QString describeEnd(const Job &job)
{
    if (job.state == Job::lostState)
        return Tr::tr("It ended unseen, and the cluster keeps no record of how");
    if (job.lostItsLog())
        return Tr::tr(
            "Its output or error file could not be opened: check that the folder exists and is writable");
    if (job.nodeList.isEmpty())
        return job.restarts > 0 ? Tr::tr("Stopped while it waited") : Tr::tr("Never started");
    if (job.state == u"CANCELLED" || job.state == u"TIMEOUT")
        return Tr::tr("Stopped on %1").arg(describeNodes(job));
    return Tr::tr("On %1, %2").arg(describeNodes(job), describeExit(job));
}

} // namespace

QString describeState(const Job &job, const Snapshot *snapshot)
{
    if (job.outlastedTry())
        return Tr::tr("Tried");
    if (job.isHeld())
        return Tr::tr("Held");
    if (job.phase() == Phase::Waiting) {
        const PendingReason::Outlook outlook = explainPending(job, snapshot).outlook;
        if (outlook == PendingReason::Outlook::Never)
            return Tr::tr("Stuck");
        if (outlook == PendingReason::Outlook::Blocked)
            return Tr::tr("Blocked");
    }
    const auto *phrase = std::ranges::find(statePhrases, job.state, &Phrase::code);
    return phrase == std::end(statePhrases)
        ? job.state.left(1) + job.state.mid(1).toLower().replace(u'_', u' ')
        : Tr::tr(phrase->words);
}

QString gpuModelOf(const Job &job, const Snapshot *snapshot)
{
    if (!snapshot || !job.sibling.isEmpty())
        return job.gpuType;
    const NodeGroup *node = snapshot->groupOf(job.batchHost.isEmpty() ? job.nodeList : job.batchHost);
    if (node && node->gpus.size() == 1)
        return node->gpus.first().model;
    const QStringList features = splitConjunction(job.constraint);
    for (const NodeGroup &group : snapshot->nodeGroups) {
        for (const GpuKind &kind : group.gpus) {
            if (job.gpuType.isEmpty() ? features.contains(kind.modelFeatures.value(0))
                                      : kind.gresType == job.gpuType)
                return kind.model;
        }
    }
    return job.gpuType;
}

QString describeMoment(qint64 time)
{
    return time ? QLocale().toString(QDateTime::fromSecsSinceEpoch(time), u"d MMM HH:mm"_s) : QString();
}

QString describeGpus(const Job &job, const Snapshot *snapshot)
{
    if (job.gpus == 0)
        return u"–"_s;
    const QString model = gpuModelOf(job, snapshot);
    return model.isEmpty() ? countedGpus(job.gpus) : u"%1 × %2"_s.arg(QString::number(job.gpus), model);
}

QString describeTime(const Job &job, qint64 now)
{
    // Seconds are noise once a few minutes have passed.
    const auto roughly = [](std::chrono::seconds time) {
        return describeDuration(time < Minutes(5) ? time : std::chrono::floor<Minutes>(time));
    };
    if (job.state == Job::revokedState)
        return u"–"_s;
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
    if (job.nodeList.isEmpty() || job.state == Job::lostState)
        return u"–"_s;
    return (job.hasContinued() ? Tr::tr("last turn ran %1") : Tr::tr("ran %1"))
        .arg(describeDuration(job.elapsed));
}

QString describeTurn(const Job &job)
{
    const int turns = job.role().continuations + 1;
    if (turns == 1)
        return {};
    // Accounting may not have counted the restarts of one that has ended.
    if (job.phase() == Phase::Ended && job.restarts > job.role().part)
        return Tr::tr("one of up to %1, not the first").arg(turns);
    return Tr::tr("%1 of up to %2").arg(std::min(job.restarts + 1, turns)).arg(turns);
}

QString describeSituation(const Job &job, const Snapshot *snapshot, qint64 now)
{
    if (job.state == Job::revokedState) {
        return job.sibling.isEmpty() ? Tr::tr("Another cluster of the federation has taken it")
                                     : Tr::tr("The cluster %1 has taken it").arg(job.sibling);
    }
    if (job.phase() == Phase::Ended)
        return describeEnd(job);
    const QString turn = job.role().continuations > 0 ? Tr::tr("Turn %1").arg(describeTurn(job)) : QString();
    if (job.phase() == Phase::Running)
        return turn.isEmpty() ? Tr::tr("On %1").arg(describeNodes(job))
                              : Tr::tr("%1, on %2").arg(turn, describeNodes(job));
    const PendingReason wait = explainPending(job, snapshot);
    QStringList parts{wait.sentence};
    if (job.restarts > 0)
        parts.prepend(turn.isEmpty() ? Tr::tr("Requeued") : turn);
    if (!job.sibling.isEmpty())
        parts.prepend(Tr::tr("On the cluster %1").arg(job.sibling));
    if (job.taskCount() > 1)
        parts.prepend(countedTasks(job.taskCount()));
    if (job.startTime > now && wait.outlook == PendingReason::Outlook::Normal)
        parts << Tr::tr("expected in about %1")
                     .arg(describeDuration(
                         std::chrono::ceil<Minutes>(std::chrono::seconds(job.startTime - now))));
    return parts.join(u" · ");
}

QString describeWaitingUse(const QStringList &paths, const QList<Job> &jobs, const QString &home)
{
    QHash<QString, const Job *> byFolder;
    for (const Job &job : jobs) {
        if (job.phase() == Phase::Waiting)
            byFolder.insert(job.workDir, &job);
    }
    for (const QString &path : paths) {
        for (QString folder = path.section(u'/', 0, -2); !folder.isEmpty();
             folder = folder.section(u'/', 0, -2)) {
            if (const Job *job = byFolder.value(folder);
                job && (folder != home || folder == path.section(u'/', 0, -2)))
                return Tr::tr("Job %1 is waiting to run in this folder, and would get the new %2.")
                    .arg(QString::number(job->parent), path.section(u'/', -1));
        }
    }
    return {};
}

QString describeExit(const Job &job)
{
    if (job.lostItsLog())
        return Tr::tr("no log");
    return job.exitSignal ? Tr::tr("signal %1").arg(job.exitSignal)
                          : Tr::tr("exit code %1").arg(job.exitCode);
}

} // namespace slurm
