#pragma once

#include "slurm/cluster/Snapshot.h"

#include <QHash>

namespace slurm {

struct NodeLoad {
    QString state; ///< As sinfo prints it.
    QString reason;
    QMap<QString, int> gpusInUse; ///< By GRES type.
    std::optional<int> cpusInUse; ///< Given to jobs, like the next. They need not be busy.
    std::optional<int> memoryInUseMiB;

    /// Whether new jobs can start on it.
    bool inService() const;
    /// The cards in use of each of the group's GPU kinds, in their order.
    QList<int> usedOf(const NodeGroup &group) const;
};

/// What is taken right now, by node name. Empty while unknown.
using Load = QHash<QString, NodeLoad>;

struct GpuTally {
    int total = 0;
    std::optional<int> free; ///< Unset while the load is unknown.

    /// Counts one kind of card on every node of its group.
    void add(const NodeGroup &group, const GpuKind &kind, const Load &load);
    /// "14 of 29 free", or "29 GPUs".
    QString describe() const;
};

} // namespace slurm
