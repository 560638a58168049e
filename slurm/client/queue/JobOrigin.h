#pragma once

#include <QStringList>

namespace slurm {

/// A project's code at one moment. The ContentStore has what its sums name.
struct FrozenCode {
    /// The sum of its manifest; empty if there is no code.
    QString id;
    QString commit; ///< Empty without a repository, or before its first commit.
    QString branch;
    /// The sum of a diff against that commit; empty if nothing differs.
    QString changes;
    qint64 changedFiles = 0;
    qint64 files = 0;
    qint64 bytes = 0;

    bool operator==(const FrozenCode &) const = default;
};

void visitFields(auto &&field, FrozenCode &code)
{
    field("id", code.id);
    field("commit", code.commit);
    field("branch", code.branch);
    field("changes", code.changes);
    field("changedFiles", code.changedFiles);
    field("files", code.files);
    field("bytes", code.bytes);
}

/// Where a submission came from on this computer, and what went with its script.
struct JobOrigin {
    QString note; ///< The user's.
    /// Files and folders of this computer, which go to a lone script's folder first.
    QStringList attachments;
    /// A lone script's file on this computer, beside which its stages are sought; empty if it has none.
    QString localScript;

    /// The rest is for a project: its root on this computer.
    QString project;
    QString scriptPath; ///< From that root.
    bool startsBesideScript = false;
    FrozenCode code;
    /// On the cluster, absolute. It holds shared/ and runs/.
    QString projectFolder;
    /// Absolute. A request leaves it empty to get a new one.
    QString runFolder;
    /// The folder is an earlier run's, and holds its results.
    bool carriesOn = false;
    /// The files of the code whose place something shared took.
    QStringList hidden;

    bool isRun() const { return !code.id.isEmpty(); }
    bool operator==(const JobOrigin &) const = default;
};

void visitFields(auto &&field, JobOrigin &origin)
{
    field("note", origin.note);
    field("attachments", origin.attachments);
    field("localScript", origin.localScript);
    field("project", origin.project);
    field("scriptPath", origin.scriptPath);
    field("startsBesideScript", origin.startsBesideScript);
    field("code", origin.code);
    field("projectFolder", origin.projectFolder);
    field("runFolder", origin.runFolder);
    field("carriesOn", origin.carriesOn);
    field("hidden", origin.hidden);
}

} // namespace slurm
