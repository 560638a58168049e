#pragma once

#include "slurm/launch/Stages.h"

#include <QHash>
#include <QSet>
#include <QString>

#include <optional>

namespace slurm {

enum class PathKind {
    Missing, ///< The user could make it.
    Unreachable, ///< Missing, below something that the user cannot write to.
    Folder,
    ReadOnlyFolder,
    File,
    Program,
};

/// What a project's next run will hold. Its paths are relative to the project's root.
struct RunFacts {
    QString localRoot;
    /// On the cluster, absolute. It holds shared/ and runs/.
    QString projectFolder;
    /// The code's files and folders. A link has no kind, since it may lead anywhere.
    QHash<QString, std::optional<PathKind>> code;
    /// What the project has on this computer and does not send, less what each run makes for itself.
    QSet<QString> leftOut;
    /// Those that the script is given.
    QStringList arguments;
    /// Without this, nothing in the run is looked up.
    bool isKnown = true;

    /// It stands for the run's own, which has no number yet.
    QString folder() const { return projectFolder + QStringLiteral("/runs/next"); }
    /// Where the runs' shared `path` is kept.
    QString sharedPath(const QString &path) const;
};

/// The entry of a project's shared/ that each run gets at `path`, which may lie in a subfolder.
QString sharedNameOf(QString path);
QString pathOfSharedName(QString name);

/// What is known of the cluster's file system. A path that is not listed is unknown.
struct FileFacts {
    /// Where the script is submitted from, absolute. Submitting creates it.
    QString folder;
    QHash<QString, PathKind> paths;
    /// Set for a script of a project. `folder` is then in its folder().
    std::optional<RunFacts> run;
    /// The user has chosen `folder`, so the files that the commands name can be sought there.
    bool isFolderChosen = false;
    /// The names of the files and folders that go into `folder` with the script.
    QStringList attached;
    /// The script's own, without its folder.
    QString fileName;
    /// The scripts that follow it, as far as they have been read.
    StageTexts stages;
    /// It is one of those itself, and the script that it follows answers for the rest.
    bool isLaterStage = false;
};

} // namespace slurm
