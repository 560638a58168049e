#pragma once

#include "slurm/client/Submitter.h"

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
    void openCopy(const slurm::Submission &submission);
    /// Returns whether `window` may close. If a draft cannot be kept it asks, and closes it later.
    bool keepDrafts(QWidget *window);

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
    /// `replaceable` is the path on the cluster that the user has agreed to lose.
    void submit(const QString &replaceable = {});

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
    bool m_submitting = false;
    bool m_mayLoseDrafts = false;
};

} // namespace gui
