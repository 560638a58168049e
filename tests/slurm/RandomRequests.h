#pragma once

#include "slurm/cluster/Snapshot.h"

#include <QRandomGenerator>

namespace test {

/// Scripts that ask a cluster for things near the edges of what it has. The same seed gives the
/// same scripts.
class RandomRequests
{
public:
    RandomRequests(const slurm::Snapshot &snapshot, quint32 seed);

    QString next();

private:
    bool chance(int percent);
    QString oneOf(const QStringList &choices);
    QString around(qint64 limit);
    QStringList gpuOptions(const slurm::NodeGroup &node);
    QStringList sizeOptions(const slurm::NodeGroup &node);
    QStringList placeOptions(const slurm::NodeGroup &node);

    const slurm::Snapshot &m_snapshot;
    QRandomGenerator m_random;
};

} // namespace test
