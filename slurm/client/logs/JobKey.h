#pragma once

#include "slurm/jobs/Job.h"

namespace slurm {

/// Tells one job's numbers from another's. A job's own number would not do: it comes round again, and the
/// tasks of an array share one until they start.
struct JobKey {
    /// For a task, that of its array.
    JobNumber number = 0;
    std::optional<int> task;
    qint64 submitTime = 0;

    auto operator<=>(const JobKey &) const = default;
};

inline JobKey keyOf(const Job &job)
{
    const std::optional<int> task = parseNumber(job.arrayTasks);
    return {task ? job.parent : job.number, task, job.submitTime};
}

} // namespace slurm
