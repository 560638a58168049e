#pragma once

#include "slurm/jobs/Job.h"

namespace slurm {

enum class RunOutcome { Running, Completed, Failed, TimedOut, OutOfMemory, Requeued, Stopped };

inline bool isFailure(RunOutcome outcome)
{
    return outcome == RunOutcome::Failed || outcome == RunOutcome::TimedOut
        || outcome == RunOutcome::OutOfMemory;
}

/// One stretch for which a job had its nodes. A job that was requeued has several.
/// Times are seconds since the epoch.
struct AccountedRun {
    JobNumber number = 0;
    QString name;
    RunOutcome outcome = RunOutcome::Running;
    qint64 eligible = 0; ///< When it could first have started.
    qint64 start = 0;
    qint64 end = 0; ///< 0 while it runs.
    std::chrono::seconds elapsed{0};

    std::optional<Minutes> timeLimit;
    int nodes = 0;
    int cpus = 0;
    int gpus = 0;
    qint64 memoryMiB = 0; ///< Of all its nodes.

    /// Each is unset where it was not measured.
    std::optional<double> cpuSeconds;
    std::optional<qint64> peakMemoryMiB;
    std::optional<double> peakGpuLoad; ///< 1 if all its cards were fully busy.
};

} // namespace slurm
