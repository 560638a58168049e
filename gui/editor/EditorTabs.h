#pragma once

#include "gui/editor/Document.h"
#include "gui/theme/Theme.h"

class QMenu;
class QStackedWidget;
class QTabBar;

namespace gui {

class Banner;
class EditingTools;
class FindBar;

/// The open scripts and other texts, which come back at the next start. LocalScripts and RemoteScripts open
/// and save them.
class EditorTabs : public QWidget
{
    Q_OBJECT

public:
    EditorTabs(QString draftFolder, ScriptEditor::FactsSource facts, Document::RemoteReader readRemote = {});

    /// About drafts that could not be read; empty if all could.
    const QString &startupProblem() const { return m_startupProblem; }
    /// Null if there is none.
    Document *current() const;
    QList<Document *> documents() const;

    /// The other ways to open and save.
    QMenu *menu() const { return m_menu; }
    EditingTools &tools() const { return *m_tools; }

    /// `complete` is given every new draft, to fill in its folder and what else is known of its file.
    void setCompleter(const DraftEdit &complete) { m_complete = complete; }
    Document &add(Draft draft);
    /// Shows the tab whose draft is the one sought, and returns whether there is one.
    bool raise(const std::function<bool(const Draft &)> &isSought);

signals:
    /// The current document is about to be left, saved or closed.
    void aboutToLeave();
    void currentChanged();
    /// Its text or its draft.
    void currentEdited();
    /// A tab was added or closed, or its draft has changed.
    void draftsChanged();
    /// It has become a job script, or plain text.
    void kindChanged(gui::Document *document);
    void saved(gui::Document *document);
    void newRequested();
    void openRequested();
    void saveRequested();
    void saveAsRequested();
    void messagePosted(gui::Tone tone, const QString &message);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void restoreDrafts();
    void addTab(const Draft &draft, const QString &draftPath, std::unique_ptr<QLockFile> lock);
    void nameTab(Document *document);
    QString unusedName(const QString &fileName) const;
    void showFileState();
    void showTabMenu(const QPoint &place);
    /// Those that hold the only copy of their text stay.
    void closeOthers(const Document *kept);
    void closeTab(Document *document);
    void closeOrAsk(Document *document);
    void saveAndClose(Document *document);
    void discard(Document *document);

    QString m_draftFolder;
    ScriptEditor::FactsSource m_facts;
    Document::RemoteReader m_readRemote;
    DraftEdit m_complete;
    QString m_startupProblem;
    QTabBar *m_tabs;
    Banner *m_fileBanner;
    QStackedWidget *m_editors;
    FindBar *m_find;
    EditingTools *m_tools;
    QMenu *m_menu;
};

} // namespace gui
