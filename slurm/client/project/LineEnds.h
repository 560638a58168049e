#pragma once

#include "slurm/client/project/Listing.h"

#include <QMutex>

namespace slurm {

class Repository;

/// Gives a project's files the line ends that the cluster needs. Safe from any thread.
class LineEnds
{
public:
    explicit LineEnds(const Listing &listing);

    /// A script loses its CRs, and so does a file that has them only because git's checkout put them there.
    QByteArray forCluster(const QString &path, QByteArray content) const;

private:
    const Listing &m_listing;
    mutable QMutex m_mutex;
    /// By their folders. Null for one that cannot be opened.
    mutable QHash<QString, std::shared_ptr<Repository>> m_repositories;
};

} // namespace slurm
