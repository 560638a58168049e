#pragma once

#include <QWidget>

class QStackedWidget;

namespace slurm {
class ClusterSession;
struct SubmitOutcome;
struct TerminalTask;
enum class FileKind;
} // namespace slurm

namespace gui {

class Banner;
class ClusterPage;
class ComposePage;
class JobsPage;
class LazyPage;
class NavigationRail;
class ProjectMenu;
class Projects;
class TerminalPage;
class TransferBar;
class WelcomePage;
class Workspace;
struct Launch;
enum class ActionId;

/// Wires the pages together.
class MainWindow : public QWidget
{
    Q_OBJECT

public:
    explicit MainWindow(Workspace &workspace);

    void start(const Launch &launch);

protected:
    void closeEvent(QCloseEvent *event) override;
    /// For the application's events: macOS sends the files to open that way.
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void addPage(QWidget *page, ActionId action, const QString &iconName);
    void connectPages();
    QWidget *makeJobsPage();
    QWidget *makeClusterPage();
    QWidget *makeFilesPage();
    QWidget *makeTerminalPage();
    void openRemoteFile(const QString &path);
    void openTerminal(const slurm::TerminalTask &task);
    void showCommandList();
    void connectProjects();
    void connectWorkshops();
    void view(const QString &path, slurm::FileKind kind, bool isRemote);
    void listenTo(slurm::ClusterSession *session);
    /// After a first login, to someone who has no key.
    void offerKey(slurm::ClusterSession &session);
    void addToMenu();
    void showWelcome();
    void showPage(QWidget *page);
    void updateWatch();
    void showStatus();
    void showRecovery(slurm::ClusterSession &session, const slurm::SubmitOutcome &outcome);
    /// A sentence for each thing that quitting would cut short.
    QStringList describeWorkUnderWay() const;
    /// Writes the drafts and the settings. Returns a sentence for each thing that could not be kept.
    QStringList keepState();

    Workspace &m_workspace;
    Projects *m_projects;
    ProjectMenu *m_projectMenu;
    QStackedWidget *m_screens;
    QStackedWidget *m_pages;
    WelcomePage *m_welcome;
    NavigationRail *m_rail;
    Banner *m_status;
    Banner *m_notice;
    TransferBar *m_transfers;
    ComposePage *m_compose;
    LazyPage *m_jobsPlace;
    LazyPage *m_terminalPlace;
    /// These three are null until they are first needed.
    JobsPage *m_jobs = nullptr;
    ClusterPage *m_cluster = nullptr;
    TerminalPage *m_terminal = nullptr;
    bool m_quitIsConfirmed = false;
};

} // namespace gui
