#pragma once

#include "slurm/cluster/ClusterFacts.h"
#include "slurm/script/Script.h"

#include <QObject>

namespace ssh {
class Connection;
}

namespace slurm {

/// One partition and flavour in which a job could run.
struct StartOption {
    QString partition;
    QString flavour; ///< In words; empty for a job without GPUs.
    QString script; ///< Changed to ask for these.
    GpuTally cards;
    std::optional<qint64> waitingJobs;
    std::optional<qint64> start; ///< Slurm's estimate, in seconds since the epoch.
    QString objection; ///< What Slurm said instead.
};

/// Each estimate costs the controller as much as a submission, so only the likeliest few get one.
inline constexpr qsizetype mostEstimates = 6;

/// Those with the most free cards come first. Nothing is asked of the cluster.
QList<StartOption> startOptions(const Script &script, const ClusterFacts &facts);

/// Adds the waiting jobs and Slurm's estimates, and sorts by these. `options` must not be empty.
/// `folder` is the job's, at which a site's rules may look.
void estimateStarts(ssh::Connection &connection, const Snapshot &snapshot, const QList<StartOption> &options,
                    const QString &folder, QObject *context,
                    const std::function<void(const QList<StartOption> &)> &done);

} // namespace slurm
