#pragma once

#include "slurm/cluster/Load.h"
#include "slurm/jobs/Job.h"

namespace slurm {

/// How much of something a node has for jobs.
struct Supply {
    qint64 total = 0;
    std::optional<qint64> free; ///< Unset if unknown. Nothing is free on a node that takes no jobs.
};

/// One node, and what runs on it.
struct NodeUse {
    QString name;
    QStringList partitions;
    QStringList gpuKinds; ///< Their labels.
    std::optional<NodeLoad> load;
    Supply gpus;
    Supply cpus;
    Supply memoryMiB;
    QStringList myJobs; ///< "12 train".
    QStringList othersJobs; ///< "13 alex".
    bool hasHiddenJobs = false;
};

/// `jobs` may be anyone's.
QList<NodeUse> listNodes(const Snapshot &snapshot, const Load &load, const QList<Job> &jobs);

/// "Free", "Partly used", "Draining".
QString describeNodeState(const NodeLoad &load);

} // namespace slurm
