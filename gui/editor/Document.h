#pragma once

#include "gui/editor/ScriptEditor.h"

#include <QLockFile>
#include <QTimer>

namespace gui {

/// An open tab, as it is kept between runs.
struct Draft {
    static constexpr int format = 1;

    QString title; ///< Above the form.
    QString fileName; ///< Here and on the cluster.
    QString localPath; ///< Empty until it is saved.
    QString localSum; ///< Of that file's text, when it was last read or written.
    QString folder; ///< On the cluster, as typed.
    QString text;
    /// Whether closing it would lose anything.
    bool edited = false;
    /// A template whose placeholders are filled in as the cluster becomes known.
    bool fitsItself = false;
};

void describe(auto &&field, Draft &draft)
{
    field("title", draft.title);
    field("fileName", draft.fileName);
    field("localPath", draft.localPath);
    field("localSum", draft.localSum);
    field("folder", draft.folder);
    field("text", draft.text);
    field("edited", draft.edited);
    field("fitsItself", draft.fitsItself);
}

/// Null if another running copy of the app has that draft open.
std::unique_ptr<QLockFile> claimDraft(const QString &draftPath);

/// An editor that keeps its draft in a file of its own, a moment after each change.
class Document : public ScriptEditor
{
    Q_OBJECT

public:
    /// `lock` is from claimDraft().
    Document(const Draft &draft, QString draftPath, std::unique_ptr<QLockFile> lock, FactsSource facts);

    /// Its text may lag behind the editor's.
    const Draft &draft() const { return m_draft; }
    void setFolder(const QString &folder);
    /// Fills in what `facts` can answer, if it is a template.
    void fit(const slurm::ClusterFacts &facts);
    /// Whether saving would overwrite what something else has written.
    bool fileHasChanged() const;
    slurm::Result<void> saveAs(const QString &path);

    slurm::Result<void> keepDraft();
    void discardDraft();

signals:
    void draftChanged();
    void draftNotKept(const QString &message);

private:
    void touch();

    Draft m_draft;
    QString m_draftPath;
    std::unique_ptr<QLockFile> m_lock;
    QTimer m_keepTimer;
    bool m_unkept = false;
};

} // namespace gui
