#pragma once

#include "slurm/client/Submitter.h"

#include <QPointer>
#include <QTimer>
#include <QWidget>

class QStackedWidget;

namespace gui {

class Banner;
class EditorTabs;
class FormPanel;
class Gallery;
class LiveCheck;
class ProblemsPanel;
class SubmitBar;
class Workspace;

/// Wires the gallery, the form, the editor and the checker together, and submits.
class ComposePage : public QWidget
{
    Q_OBJECT

public:
    explicit ComposePage(Workspace &workspace);

    QString startupProblem() const;
    void openFile(const QString &path);
    void openCopy(const slurm::Submission &submission, const QString &caveat);
    /// Opens a new script that asks for the cards with this label.
    void composeFor(const QString &flavour);
    /// Returns whether `window` may close. If a draft cannot be kept it asks, and closes it later.
    bool keepDrafts(QWidget *window);
    void clearNotice();

signals:
    void submitted(const slurm::SubmitOutcome &outcome);
    void clusterWanted();

private:
    void connectEditing();
    void connectWorkspace();
    void showGallery();
    void showCurrent();
    void check();
    void display();
    void changeScript(const QString &text);
    void applyFix(qsizetype finding, qsizetype fix);
    void submit();
    /// `replaceable` is the path on the cluster that the user has agreed to lose.
    void send(const QString &replaceable = {});
    void showOutcome(const slurm::SubmitOutcome &outcome, const QString &path);

    Workspace &m_workspace;
    QStackedWidget *m_views;
    Gallery *m_gallery;
    Banner *m_banner;
    EditorTabs *m_tabs;
    FormPanel *m_form;
    ProblemsPanel *m_problems;
    SubmitBar *m_submitBar;
    LiveCheck *m_check;
    /// QScintilla reports each piece of an edit, from inside it.
    QTimer m_afterEdit;
    /// Set while a submission is under way.
    QPointer<QObject> m_submittingTo;
    bool m_mayLoseDrafts = false;
};

} // namespace gui
