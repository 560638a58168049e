#pragma once

#include "slurm/cluster/Snapshot.h"
#include "slurm/shell/Experiment.h"

// What an experiment takes of a cluster at most. The snapshot may be null.
namespace slurm {

/// The script's own, or else its partition's default. Unset if it has none, or that is not known.
std::optional<Minutes> timeLimitOf(const Script &script, const Snapshot *snapshot);

/// If every run takes all its time, and goes on as often as it may. Unset without GPUs or a time limit.
std::optional<double> mostGpuHours(const Script &script, const Experiment &experiment,
                                   const Snapshot *snapshot);

/// "12 runs, 4 at a time · at most 192 GPU-hours"; empty for a script that runs once.
QString describeCost(const Script &script, const Experiment &experiment, const Snapshot *snapshot);

/// How many jobs it puts in the queue, apart from its stages.
qint64 queuedJobsOf(const Script &script, const Experiment &experiment, const Snapshot *snapshot);

/// The scheduler's own, which may be below MaxArraySize.
std::optional<int> arrayTaskLimitOf(const Snapshot &snapshot);

/// Why the cluster would refuse an array of so many runs; empty if it would not.
QString arrayObjection(qint64 runs, const Snapshot &snapshot);

struct SubmitLimit {
    QString source; ///< "The QOS normal".
    int jobs = 0;
    /// Jobs with these three surely count against it.
    QString partition;
    QString account;
    QString qos;

    /// Empty if there is room for `more`.
    QString objectionTo(qint64 more, qint64 queued) const;
};

/// How many jobs the user may have in the queue, for this script. Unset if no limit is known.
std::optional<SubmitLimit> submitLimitOf(const Script &script, const Snapshot &snapshot);

} // namespace slurm
