#include "slurm/client/queue/JobControl.h"

using namespace Qt::StringLiterals;

namespace slurm {
namespace {

/// Slurm's default MinJobAge.
constexpr qint64 secondsRemembered = 300;

} // namespace

bool applies(JobAction action, const Job &job, qint64 now)
{
    switch (action) {
    case JobAction::Cancel:
        return job.phase() != Phase::Ended;
    case JobAction::Hold:
        return job.phase() == Phase::Waiting && !job.isHeld();
    case JobAction::Release:
        return job.isHeld();
    case JobAction::Requeue:
        return job.phase() == Phase::Running || (job.hasRun() && now - job.endTime < secondsRemembered);
    case JobAction::Change:
        break;
    }
    return job.phase() == Phase::Waiting;
}

QStringList commandFor(JobAction action, const QList<Job> &jobs, const JobChange &change)
{
    // The components of a heterogeneous job start and stop together.
    QStringList ids;
    // First, or they would start as the present turn ends.
    for (const Job &job : jobs) {
        if (action == JobAction::Cancel || action == JobAction::Change)
            ids << job.laterParts;
    }
    for (const Job &job : jobs)
        ids << (job.id.contains(u'+') && action != JobAction::Change ? QString::number(job.parent)
                                                                     : job.controlId());
    ids.removeDuplicates();

    switch (action) {
    case JobAction::Cancel:
        return QStringList(u"scancel"_s) + ids;
    case JobAction::Hold:
        // A coordinator's plain "hold" would be an administrator's.
        return QStringList{u"scontrol"_s, u"uhold"_s} + ids;
    case JobAction::Release:
        return QStringList{u"scontrol"_s, u"release"_s} + ids;
    case JobAction::Requeue:
        return QStringList{u"scontrol"_s, u"requeue"_s} + ids;
    case JobAction::Change:
        break;
    }
    QStringList command{u"scontrol"_s, u"update"_s, u"JobId="_s + ids.join(u',')};
    if (change.timeLimit)
        command << u"TimeLimit="_s + formatTimeLimit(*change.timeLimit);
    if (change.partition)
        command << u"Partition="_s + *change.partition;
    return command;
}

} // namespace slurm
