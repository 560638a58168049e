#include "slurm/client/project/LineEnds.h"

#include "core/FileSystem.h"
#include "slurm/client/project/Repository.h"
#include "slurm/text/Paths.h"

namespace slurm {

LineEnds::LineEnds(const Listing &listing)
    : m_listing(listing)
{
}

QByteArray LineEnds::forCluster(const QString &path, QByteArray content) const
{
    if (!content.contains("\r\n"))
        return content;
    if (core::needsUnixLineEnds(path, content))
        return content.replace("\r\n", "\n");
    if (m_listing.commit.isEmpty())
        return content;

    const QString folder = m_listing.repositoryOf(path);
    const QMutexLocker lock(&m_mutex);
    if (!m_repositories.contains(folder))
        m_repositories.insert(folder, Repository::open(joinedPath(m_listing.root, folder)).value_or(nullptr));
    const std::shared_ptr<Repository> repository = m_repositories.value(folder);
    if (!repository)
        return content;
    return repository->asStored(folder.isEmpty() ? path : path.sliced(folder.size() + 1), content);
}

} // namespace slurm
