#pragma once

#include "slurm/client/queue/JobOrigin.h"
#include "slurm/script/ScriptFile.h"
#include "templates/Template.h"

namespace gui {

/// Which code a copy of a project's job runs. These numbers are stored.
enum class CodeChoice { Today = 0, OfThatRun = 1, CarryOn = 2 };

/// The job of a project that a tab is a copy of.
struct CopiedRun {
    QString cluster; ///< Its key.
    slurm::JobOrigin origin;
    CodeChoice code = CodeChoice::Today;
};

void visitFields(auto &&field, CopiedRun &copied)
{
    field("cluster", copied.cluster);
    field("origin", copied.origin);
    field("code", copied.code);
}

/// An open tab, as it is kept between runs.
struct Draft {
    static constexpr int format = 1;

    QString title; ///< Above the form.
    QString fileName; ///< Here and on the cluster.
    QString localPath; ///< Empty unless it was last opened or saved on this computer.
    QString localSum; ///< Of that file's bytes, when it was last read or written.
    QString folder; ///< On the cluster, as typed.
    bool hasDefaultFolder = false; ///< The user has not chosen it.
    QString text;
    /// Whether the text differs from what was last opened or saved.
    bool edited = false;
    /// A template whose placeholders are filled in as the cluster becomes known.
    bool fitsItself = false;
    templates::Needs needs;
    QList<templates::Parameter> parameters;
    /// Files and folders of this computer, which go to the job's folder before it is submitted.
    QStringList attachments;
    QString arguments; ///< As typed.
    /// As localPath and localSum, for a file on the cluster with this key.
    QString remotePath;
    QString remoteSum;
    QString remoteCluster;
    /// What its file may be, by the user's word.
    slurm::Encodings encodings = slurm::Encodings::Utf8;
    /// It is no job script, so it has no form and is saved as it came.
    bool isPlain = false;
    slurm::TextEncoding plainEncoding = slurm::TextEncoding::Utf8;
    /// A job or a saved script names its template's files, so they outlast the tab.
    bool keepsFiles = false;
    bool hasEditedFiles = false; ///< Of its template.
    QString note; ///< For its next job.
    /// For a copy of a lone job, that job's script on this computer. Its stages lie beside that.
    QString copiedPath;

    /// The root of the project whose code goes with it; empty for a lone script.
    QString project;
    QString scriptPath; ///< From that root.
    bool startsBesideScript = false;
    std::optional<CopiedRun> copied;

    CodeChoice codeChoice() const { return copied ? copied->code : CodeChoice::Today; }
    bool hasFile() const { return !localPath.isEmpty() || !remotePath.isEmpty(); }
    /// Of its file, on whichever computer that is.
    const QString &knownSum() const { return remotePath.isEmpty() ? localSum : remoteSum; }
    /// Each takes the place of another of its name.
    void attach(const QStringList &paths);
    /// As its kind of file is read.
    core::Result<slurm::OpenedScript> decode(const QByteArray &bytes) const;
    /// What saving `content` writes.
    core::Result<QByteArray> encode(const QString &content) const;
};

void visitFields(auto &&field, Draft &draft)
{
    field("title", draft.title);
    field("fileName", draft.fileName);
    field("localPath", draft.localPath);
    field("localSum", draft.localSum);
    field("folder", draft.folder);
    field("text", draft.text);
    field("edited", draft.edited);
    field("fitsItself", draft.fitsItself);
    field("needs", draft.needs);
    field("parameters", draft.parameters);
    field("attachments", draft.attachments);
    field("arguments", draft.arguments);
    field("remotePath", draft.remotePath);
    field("remoteSum", draft.remoteSum);
    field("remoteCluster", draft.remoteCluster);
    field("encodings", draft.encodings);
    field("hasDefaultFolder", draft.hasDefaultFolder);
    field("isPlain", draft.isPlain);
    field("plainEncoding", draft.plainEncoding);
    field("keepsFiles", draft.keepsFiles);
    field("hasEditedFiles", draft.hasEditedFiles);
    field("note", draft.note);
    field("project", draft.project);
    field("scriptPath", draft.scriptPath);
    field("startsBesideScript", draft.startsBesideScript);
    field("copied", draft.copied);
    field("copiedPath", draft.copiedPath);
}

/// How a file is to be opened.
struct OpenMode {
    enum class Kind { ByContent, JobScript, Text };

    Kind kind = Kind::ByContent;
    slurm::Encodings encodings = slurm::Encodings::Utf8;
    /// To select, from 1.
    std::optional<int> line;
};

struct OpenedDraft {
    /// It has no place yet.
    Draft draft;
    slurm::OpenedScript file;
};

core::Result<OpenedDraft> openDraft(const QString &path, const QByteArray &bytes, OpenMode mode);

/// Changes anything but the text.
using DraftEdit = std::function<void(Draft &)>;

} // namespace gui
