#pragma once

#include "slurm/jobs/Job.h"

namespace slurm {

/// Where a group that has not succeeded can be taken up again.
struct ResumePoint {
    Resumption resumption;
    QString name; ///< Of that stage's jobs.
    /// How many tasks are repeated; 0 for a stage that is no array.
    qsizetype runs = 0;
    bool hasLaterStages = false;
    bool hasUnfinishedJobs = false;

    /// A later stage must wait for all runs, and a rerun can make it wait only for its own.
    bool isPossible() const { return !hasLaterStages || !hasUnfinishedJobs; }
};

/// Those of `listed` that are in this group, by stage and task. See listJobs().
QList<Job> jobsOfGroup(JobNumber group, const QList<Job> &listed);

/// At the first stage with a failure or a cancel; unset if there is none. Cancelled runs are repeated only
/// where none has failed, or where a later stage needs them.
std::optional<ResumePoint> resumePointOf(const QList<Job> &group);

/// "1-3,7": the indices of the array's tasks that failed. Empty if none did.
QString failedTasksOf(JobNumber array, const QList<Job> &jobs);

} // namespace slurm
