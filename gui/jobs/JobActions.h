#pragma once

#include "gui/editor/Draft.h"
#include "gui/theme/Theme.h"
#include "gui/widgets/ActionTable.h"
#include "slurm/client/jobs/Interactive.h"
#include "slurm/client/queue/JobControl.h"
#include "slurm/client/queue/JobStore.h"

#include <QWidget>

class QPushButton;

namespace gui {

class JobsView;
class Workspace;

/// What can be done to the selected jobs: as buttons here, and in the table's context menu.
class JobActions : public QWidget
{
    Q_OBJECT

public:
    JobActions(Workspace &workspace, JobsView &view);

signals:
    /// An empty message withdraws the last one.
    void errorOccurred(const QString &message);
    void messagePosted(gui::Tone tone, const QString &message);
    void copyRequested(const slurm::Submission &submission, const QString &caveat);
    void runAgainRequested(const slurm::Submission &submission, gui::CodeChoice code);
    void resumeRequested(slurm::JobNumber group);
    void terminalRequested(const slurm::TerminalTask &task);

private:
    QAction *add(ActionId id, const std::function<void()> &run);
    void openShell();
    void openInVsCode();
    void openInBrowser();
    void refresh();
    bool isMine(const slurm::Job &job) const;
    bool canDo(slurm::JobAction action, const slurm::Job &job) const;
    QList<slurm::Job> jobsFor(slurm::JobAction action) const;
    void confirmFirst(slurm::JobAction action);
    /// Fails where a job would not run the code that is on record for it.
    core::Result<QString> describeRequeuedCode(const QList<slurm::Job> &jobs) const;
    void change();
    void send(slurm::JobAction action, const QList<slurm::Job> &jobs, const slurm::JobChange &change = {});
    /// Of the current job, if it is a project's.
    std::optional<slurm::Submission> currentRun() const;
    QAction *addRunAgain(ActionId id, CodeChoice code);
    /// Those of the selected jobs, oldest first, if they are exactly two.
    QList<slurm::Submission> selectedPair() const;
    void compare();
    QString failedTasks() const;
    void rerun();
    void editNote();
    void exportJob();
    /// With `tasks`, of those tasks of its array only.
    void copy(const QString &tasks = {});

    Workspace &m_workspace;
    JobsView &m_view;
    QMap<slurm::JobAction, QAction *> m_controls;
    QAction *m_copy;
    QList<QAction *> m_runAgain;
    QAction *m_rerun;
    QAction *m_compare;
    QAction *m_note;
    QAction *m_export;
    QAction *m_shell;
    QAction *m_vsCode;
    QAction *m_browser;
    QPushButton *m_browserButton;
    QPushButton *m_againButton;
    QPushButton *m_compareButton;
    QPushButton *m_copyButton;
    QPushButton *m_cancelButton;
};

} // namespace gui
