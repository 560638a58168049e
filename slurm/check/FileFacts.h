#pragma once

#include <QHash>
#include <QString>

namespace slurm {

enum class PathKind {
    Missing, ///< The user could make it.
    Unreachable, ///< Missing, below something that the user cannot write to.
    Folder,
    ReadOnlyFolder,
    File,
    Program,
};

/// What is known of the cluster's file system. A path that is not listed is unknown.
struct FileFacts {
    /// Where the script is submitted from, absolute. Submitting creates it.
    QString folder;
    QHash<QString, PathKind> paths;
};

} // namespace slurm
