#pragma once

#include "gui/editor/Draft.h"
#include "gui/theme/Theme.h"
#include "gui/widgets/Banner.h"
#include "slurm/client/jobs/Interactive.h"
#include "slurm/client/submit/SubmitRequest.h"
#include "slurm/form/ClassChoices.h"
#include "slurm/script/FileKind.h"

#include <QTimer>
#include <QWidget>

class QStackedWidget;

namespace templates {
struct Template;
}

namespace gui {

class EditorTabs;
class ExperimentPanel;
class FormPanel;
class Gallery;
class JobCopies;
class JobResumer;
class LiveCheck;
class LocalScripts;
class Pasting;
class ProblemsPanel;
class ProjectTabs;
class Projects;
class RemoteScripts;
class RunPanel;
class SubmitBar;
class SubmitController;
class TransferBar;
class Workspace;

/// Wires the gallery, the form, the editor and the checker together.
class ComposePage : public QWidget
{
    Q_OBJECT

public:
    ComposePage(Projects &projects, TransferBar &transfers);

    QString startupProblem() const;
    /// Of the script that is shown; empty if there is none.
    QString currentFileName() const;
    slurm::ClassChoices currentChoices() const;
    void openFile(const QString &path, OpenMode mode = {});
    void openRemoteFile(const QString &path, OpenMode mode = {});
    /// For a project that has no script.
    void suggestTemplate(const QString &projectName);
    void showGallery();
    void reviewProject();
    /// With the resources of the script that is shown.
    void startInteractive();
    JobCopies &copies() const { return *m_copies; }
    JobResumer &resumer() const { return *m_resumer; }
    Pasting &pasting() const { return *m_pasting; }
    /// Opens a new script that asks for the cards with this label.
    void composeFor(const QString &flavour);
    /// Writes the drafts now. Returns a sentence for each whose text would be lost by quitting.
    QStringList keepDrafts();
    bool isSubmitting() const;
    void clearNotice();

signals:
    void submitted(const slurm::SubmitOutcome &outcome);
    /// Of a job that was run again, and so has no tab.
    void submissionFailed(const QString &message, const QString &slurmSaid);
    void viewRequested(const QString &path, slurm::FileKind kind, bool isRemote);
    void workshopRequested(const QString &path);
    void projectRequested();
    void clusterRequested();
    /// It has something to show.
    void attentionRequested();
    void terminalRequested(const slurm::TerminalTask &task);

protected:
    void showEvent(QShowEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void connectOpening();
    void connectSubmitting();
    void connectRehearsing();
    void connectEditing();
    void connectWorkspace();
    void connectProjects();
    void showCurrent();
    void check();
    void display();
    void showReadiness();
    bool reportIsCurrent() const;
    slurm::Script currentScript() const;
    void save();
    void changeScript(const QString &text);
    void applyFix(qsizetype finding, qsizetype fix);
    void openTemplate(const templates::Template &choice);
    void post(Tone tone, const QString &message, const BannerAction &action = {});

    Workspace &m_workspace;
    Projects &m_projects;
    QStackedWidget *m_views;
    Gallery *m_gallery;
    Banner *m_banner;
    EditorTabs *m_tabs;
    RunPanel *m_runPanel;
    ExperimentPanel *m_experiment;
    FormPanel *m_form;
    ProblemsPanel *m_problems;
    SubmitBar *m_submitBar;
    LiveCheck *m_check;
    LocalScripts *m_local;
    RemoteScripts *m_remote;
    ProjectTabs *m_projectTabs;
    JobCopies *m_copies;
    JobResumer *m_resumer;
    Pasting *m_pasting;
    SubmitController *m_submitter;
    /// QScintilla reports each piece of an edit, from inside it.
    QTimer m_afterEdit;
};

} // namespace gui
