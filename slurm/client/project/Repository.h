#pragma once

#include "slurm/text/Wording.h"

#include <memory>

namespace slurm {

/// The git work tree that holds `path`; empty if none does. One at the home folder does not count, since
/// it keeps the user's settings.
QString workTreeAround(const QString &path);

/// Git's view of one folder. It writes nothing there. Paths are relative to that folder, and any one thread
/// may use it. A folder outside any repository still has its .gitignore files, and a built-in list.
class Repository
{
public:
    struct Entry {
        enum class Kind { File, NewFile, Program, Link, Repository, Ignored, Deleted };

        QString path;
        Kind kind = Kind::File;
        bool isChanged = false; ///< From the index.
        bool hasUtf8Name = true;
    };

    /// Returns false to stop.
    using Visitor = std::function<bool(const Entry &)>;

    static Result<std::shared_ptr<Repository>> open(const QString &folder);
    ~Repository();
    Q_DISABLE_COPY_MOVE(Repository)

    /// Both are empty before the first commit.
    QString commit() const;
    QString branch() const;

    /// An ignored folder is one entry, and so is another repository.
    Result<void> visitFiles(const Visitor &visit) const;
    /// Where the index differs from the commit.
    Result<QStringList> stagedPaths() const;
    /// Also for a path that does not exist, whether it would be a file or a folder.
    bool ignores(const QString &path) const;
    /// As `git add` would store it, which is without the CRs of a Windows checkout.
    QByteArray asStored(const QString &path, const QByteArray &content) const;
    /// As a checkout would write it. For a submodule, its commit.
    std::optional<QByteArray> committed(const QString &path) const;

private:
    struct Private;

    Repository();

    std::unique_ptr<Private> m_git;
};

} // namespace slurm
