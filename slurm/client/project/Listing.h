#pragma once

#include "slurm/check/FileFacts.h"
#include "slurm/client/project/Manifest.h"

namespace slurm {

inline constexpr qsizetype mostProjectFiles = 100'000;

/// What a project's folder holds now. No file has been read, so the manifest has no sums.
struct Listing {
    enum class Reason { Ignored, Environment, Chosen, NotUtf8, EmptySubmodule };

    QString root;
    Manifest files;
    /// A folder is one entry.
    QMap<QString, Reason> leftOut;
    QString commit;
    QString branch;
    /// Where git suspects a difference from that commit. Empty without one.
    QSet<QString> changed;
    /// Submodules and other clones inside it, with the commit that each is at.
    QMap<QString, QString> repositories;

    /// Links that lead out of the project. They are sent as links, and what they lead to is not.
    QStringList outwardLinks() const;
    /// The innermost of `repositories` that holds it; empty for the project's own.
    QString repositoryOf(const QString &path) const;
};

/// It waits for the disk. `chosen` is what the user leaves out, beside what git ignores; `added` is as
/// Project has it.
Result<Listing> listProject(const QString &root, const QStringList &chosen = {},
                            const QStringList &added = {});

/// Changes with the name, size or time of any file at or below `localPath`. Empty if nothing is there.
QString stampOf(const QString &localPath);

/// The files that ask for resources. It reads the start of those that could.
QStringList jobScriptsIn(const Listing &listing);

/// The path of a file from a project's root; unset if it lies outside. A link is not followed.
std::optional<QString> pathInProject(const QString &root, const QString &localPath);

/// For the checker. Its `projectFolder` is the caller's to set.
RunFacts runFactsOf(const Listing &listing, const QStringList &outputs);

QString describe(Listing::Reason reason);
/// "main · 4f2a9c1"; empty without a commit.
QString describeCommit(const QString &commit, const QString &branch);

} // namespace slurm
