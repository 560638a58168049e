#pragma once

#include "gui/compose/DraftRequest.h"
#include "gui/widgets/Banner.h"
#include "slurm/client/jobs/Interactive.h"
#include "slurm/client/rehearsal/Rehearsal.h"

#include <QPointer>

namespace gui {

class Document;
class EditorTabs;
class Projects;
class TransferBar;
class Workspace;

/// The window's side of slurm::SubmitFlow: it makes the request from a tab, and puts the flow's
/// questions and its outcome to the user.
class SubmitController : public QObject
{
    Q_OBJECT

public:
    /// Questions and failures appear in `banner`.
    SubmitController(Projects &projects, EditorTabs &tabs, TransferBar &transfers, Banner &banner);

    bool isBusy() const { return !m_busyWith.isNull(); }
    bool isRehearsing() const { return isBusy() && m_isRehearsing; }
    void submit(Document &document);
    /// It ends in rehearsed(), or in a message.
    void rehearse(Document &document);
    /// Submits a short copy where it starts soonest. The tab stays as it is.
    void tryBriefly(Document &document, const QString &folder);
    /// For a job that is run again. It has no tab, so a failure is told by failed().
    void submit(const Draft &draft);
    /// It has no tab either.
    void resume(const gui::ResumeOrder &order);
    void startInteractive(Document &document);
    /// Shows what the open project would send with this script, and submits nothing.
    void review(const Draft &draft);

signals:
    void busyChanged();
    void submitted(const slurm::SubmitOutcome &outcome);
    /// Of this text.
    void rehearsed(const QString &script, const slurm::RehearsalReport &report);
    void failed(const QString &message, const QString &slurmSaid);
    /// The tab's script has no commands, so nothing was submitted.
    void heldBackAsEmpty();
    void terminalRequested(const slurm::TerminalTask &task);
    void clusterRequested();

private:
    enum class Goal { Job, InteractiveJob, Rehearsal };

    /// One press of Submit, with the user's answers so far. It stays with its tab, whichever is shown.
    struct Attempt {
        QPointer<Document> document;
        /// As it last was, for a tab that has been closed.
        Draft draft;
        bool neverHadTab = false;
        Goal goal = Goal::Job;
        bool rehearsesFirst = false;
        bool ignoresFile = false;
        bool ignoresOtherFiles = false;
        bool allowsDuplicate = false;
        /// The path on the cluster that the user has agreed to lose.
        QString replaceablePath;
        std::optional<ResumeOrder> resumeOrder;
    };

    /// If it is not connected, it takes the next step towards it.
    bool ensureConnected();
    /// Looks at the tab's file first.
    void send(const Attempt &attempt);
    void sendChecked(Attempt attempt);
    /// Whether it has asked about a file that goes with the job, and differs from its tab.
    bool asksAboutOtherTabs(Attempt attempt);
    void prepareRun(const Attempt &attempt, slurm::SubmitRequest request);
    void launch(const Attempt &attempt, slurm::SubmitRequest request);
    void startRehearsal(Attempt attempt, const slurm::SubmitRequest &request);
    void openShell(const Attempt &attempt, const slurm::SubmitRequest &request);
    void noteSubmission(const Attempt &attempt, const QString &path, const slurm::SubmitOutcome &outcome);
    void showOutcome(Attempt attempt, const QString &path, slurm::SubmitOutcome outcome);
    void tell(const Attempt &attempt, Tone tone, const QString &message, const QString &slurmSaid = {});
    slurm::RunMaker::UploadViewer uploadViewer(slurm::ClusterSession &session) const;
    void setBusy(slurm::ClusterSession *session);

    Workspace &m_workspace;
    Projects &m_projects;
    EditorTabs &m_tabs;
    TransferBar &m_transfers;
    Banner &m_banner;
    QPointer<slurm::ClusterSession> m_busyWith;
    bool m_isRehearsing = false;
};

} // namespace gui
