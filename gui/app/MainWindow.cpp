#include "gui/app/MainWindow.h"

#include "gui/activity/ActivityPage.h"
#include "gui/app/CommandBar.h"
#include "gui/app/CommandList.h"
#include "gui/app/Launch.h"
#include "gui/app/LazyPage.h"
#include "gui/app/MenuBar.h"
#include "gui/app/NavigationRail.h"
#include "gui/app/SettingsDialog.h"
#include "gui/app/TopBar.h"
#include "gui/app/Workshops.h"
#include "gui/cluster/ClusterPage.h"
#include "gui/compose/ComposePage.h"
#include "gui/compose/JobCopies.h"
#include "gui/compose/JobResumer.h"
#include "gui/files/FilesPage.h"
#include "gui/files/TransferBar.h"
#include "gui/jobs/JobsPage.h"
#include "gui/platform/MenuEntry.h"
#include "gui/platform/Notifications.h"
#include "gui/project/ProjectMenu.h"
#include "gui/project/Projects.h"
#include "gui/terminal/TerminalPage.h"
#include "gui/viewer/FileViewer.h"
#include "gui/welcome/KeyDialog.h"
#include "gui/welcome/PromptDialog.h"
#include "gui/welcome/Remedy.h"
#include "gui/welcome/WelcomePage.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Banner.h"
#include "gui/widgets/Confirm.h"
#include "gui/widgets/Parts.h"
#include "gui/workspace/Workspace.h"
#include "slurm/client/jobs/JobHosts.h"
#include "slurm/client/session/PracticeCluster.h"
#include "slurm/client/submit/Submitter.h"
#include "templates/Workshop.h"

#include <QCloseEvent>
#include <QFileInfo>
#include <QPointer>
#include <QScopedValueRollback>
#include <QScreen>
#include <QStackedWidget>
#include <QStyle>

namespace gui {

using slurm::ClusterSession;

MainWindow::MainWindow(Workspace &workspace)
    : m_workspace(workspace)
    , m_projects(new Projects(workspace, this))
    , m_projectMenu(new ProjectMenu(*m_projects))
    , m_screens(new QStackedWidget)
    , m_pages(new QStackedWidget)
    , m_welcome(new WelcomePage(workspace))
    , m_rail(new NavigationRail)
    , m_status(new Banner(u"status"_s))
    , m_notice(new Banner(u"notice"_s))
    , m_transfers(new TransferBar)
    , m_compose(new ComposePage(*m_projects, *m_transfers))
    , m_jobsPlace(new LazyPage([this] { return makeJobsPage(); }))
    , m_terminalPlace(new LazyPage([this] { return makeTerminalPage(); }))
{
    setWindowTitle(tr("Jobsmith"));
    setWindowIcon(QIcon(u":/icons/jobsmith.svg"_s));
    addPage(m_compose, ActionId::ComposePage, u"compose"_s);
    addPage(m_jobsPlace, ActionId::JobsPage, u"jobs"_s);
    addPage(new LazyPage([this] { return makeClusterPage(); }), ActionId::ClusterPage, u"cluster"_s);
    addPage(new LazyPage([this] { return makeFilesPage(); }), ActionId::FilesPage, u"files"_s);
    addPage(m_terminalPlace, ActionId::TerminalPage, u"terminal"_s);
    addPage(new LazyPage([&workspace] { return new ActivityPage(workspace); }), ActionId::ActivityPage,
            u"activity"_s);
    auto *menuBar = new MenuBar(*this, m_compose->pasting());
    connect(menuBar, &MenuBar::commandListRequested, this, &MainWindow::showCommandList);
    auto *topBar = new TopBar(workspace, menuBar, m_projectMenu);
    connect(topBar, &TopBar::anotherClusterRequested, this, &MainWindow::showWelcome);

    auto *work = new QWidget;
    work->setLayout(column({topBar,
                            stretched(row({m_rail,
                                           stretched(column({stretched(m_pages), m_status, m_transfers,
                                                             new CommandBar(workspace, work)}))}))}));
    m_screens->addWidget(m_welcome);
    m_screens->addWidget(work);
    // What comes and goes lies below the pages, so that it does not move what is being read.
    setLayout(column({stretched(m_screens), m_notice}));
    Theme::installStyleSheet();
    connectPages();
    registerAction(ActionId::NewScript, work, this, [this] {
        showPage(m_compose);
        m_compose->showGallery();
    });
    connectProjects();
    connectWorkshops();

    if (!restoreGeometry(QByteArray::fromBase64(workspace.settings().geometry.toLatin1())))
        resize(QSize(1366, 768).boundedTo(screen()->availableSize()
                                          - QSize(0, style()->pixelMetric(QStyle::PM_TitleBarHeight) + 12)));
    m_notice->post(Tone::Warning,
                   (workspace.startupProblem() + u' ' + m_compose->startupProblem()).trimmed());
    showStatus();
}

void MainWindow::addPage(QWidget *page, ActionId action, const QString &iconName)
{
    // The settings remember the last page by this name.
    page->setObjectName(iconName + u"Page"_s);
    page->setAccessibleName(actionInfo(action).title);
    m_pages->addWidget(page);
    m_rail->addPage(action, iconName);
}

void MainWindow::connectPages()
{
    connect(m_rail, &NavigationRail::pageChosen, this,
            [this](int index) { showPage(m_pages->widget(index)); });
    QAction *settings = registerAction(ActionId::Settings, this, this,
                                       [this] { (new SettingsDialog(m_workspace, this))->open(); });
    connect(m_rail, &NavigationRail::settingsRequested, settings, &QAction::trigger);
    connect(m_welcome, &WelcomePage::done, this, [this] { showPage(m_compose); });
    connect(m_welcome, &WelcomePage::backRequested, this, [this] { showPage(m_pages->currentWidget()); });
    connect(m_welcome, &WelcomePage::menuEntryRequested, this, &MainWindow::addToMenu);
    if (isPortable())
        registerAction(ActionId::AddToMenu, this, this, &MainWindow::addToMenu);
    connect(m_compose, &ComposePage::attentionRequested, this, [this] { showPage(m_compose); });
    connect(m_compose, &ComposePage::clusterRequested, this, &MainWindow::showWelcome);
    connect(m_compose, &ComposePage::submitted, this, [this](const slurm::SubmitOutcome &outcome) {
        showPage(m_jobsPlace);
        m_jobs->showSubmitted(outcome);
    });
    connect(m_compose, &ComposePage::submissionFailed, this,
            [this](const QString &message, const QString &slurmSaid) {
                m_jobsPlace->build();
                m_jobs->showFailure(message, slurmSaid);
            });
    connect(m_compose, &ComposePage::viewRequested, this, &MainWindow::view);
    connect(m_compose, &ComposePage::terminalRequested, this, &MainWindow::openTerminal);
    connect(&m_compose->copies(), &JobCopies::opened, this, [this] { showPage(m_compose); });

    connect(&m_workspace, &Workspace::sessionChanged, this, &MainWindow::showStatus);
    connect(&m_workspace, &Workspace::statusChanged, this, &MainWindow::showStatus);
    connect(&m_workspace, &Workspace::errorOccurred, this,
            [this](const QString &message) { m_notice->post(Tone::Danger, message); });
    connect(&m_workspace, &Workspace::messagePosted, this, [this](const QString &text) {
        if (!m_welcome->isVisible() && m_workspace.session()->problem().isEmpty())
            m_status->post(Tone::Accent, tr("Logging in:"), text);
    });
    connect(&m_workspace, &Workspace::sessionAdded, this, &MainWindow::listenTo);
    if (m_workspace.session())
        listenTo(m_workspace.session());
}

QWidget *MainWindow::makeJobsPage()
{
    m_jobs = new JobsPage(m_workspace, *m_transfers);
    connect(m_jobs, &JobsPage::composeRequested, this, [this] { showPage(m_compose); });
    connect(m_jobs, &JobsPage::scopeChanged, this, &MainWindow::updateWatch);
    connect(m_jobs, &JobsPage::remoteFileRequested, this, &MainWindow::openRemoteFile);
    connect(m_jobs, &JobsPage::sourceRequested, this, [this](const QString &path, int line) {
        showPage(m_compose);
        m_compose->openRemoteFile(path, {.line = line});
    });
    connect(m_jobs, &JobsPage::terminalRequested, this, &MainWindow::openTerminal);
    connect(m_jobs, &JobsPage::copyRequested, &m_compose->copies(), &JobCopies::open);
    connect(m_jobs, &JobsPage::runAgainRequested, &m_compose->copies(), &JobCopies::runAgain);
    connect(m_jobs, &JobsPage::resumeRequested, &m_compose->resumer(), &JobResumer::resume);
    return m_jobs;
}

QWidget *MainWindow::makeClusterPage()
{
    m_cluster = new ClusterPage(m_workspace);
    connect(m_cluster, &ClusterPage::tabChanged, this, &MainWindow::updateWatch);
    connect(m_cluster, &ClusterPage::flavourChosen, this, [this](const QString &flavour) {
        m_compose->composeFor(flavour);
        showPage(m_compose);
    });
    return m_cluster;
}

QWidget *MainWindow::makeFilesPage()
{
    auto *files = new FilesPage(m_workspace, *m_transfers);
    connect(files, &FolderView::fileActivated, this, &MainWindow::openRemoteFile);
    return files;
}

QWidget *MainWindow::makeTerminalPage()
{
    m_terminal = new TerminalPage(m_workspace);
    connect(m_terminal, &TerminalPage::interactiveJobRequested, this, [this] {
        showPage(m_compose);
        m_compose->startInteractive();
    });
    return m_terminal;
}

void MainWindow::openRemoteFile(const QString &path)
{
    // A viewer has a window of its own, so the user stays with the files.
    if (!slurm::kindOfViewer(path, 0))
        showPage(m_compose);
    m_compose->openRemoteFile(path);
}

void MainWindow::openTerminal(const slurm::TerminalTask &task)
{
    showPage(m_terminalPlace);
    m_terminal->open(task);
}

void MainWindow::showCommandList()
{
    QList<OtherPage> others;
    for (int index = 0; index < m_pages->count() && m_pages->isVisible(); ++index) {
        QWidget *page = m_pages->widget(index);
        if (auto *place = dynamic_cast<LazyPage *>(page))
            place->build();
        if (page != m_pages->currentWidget())
            others << OtherPage{page, page->accessibleName(), [this, page] { showPage(page); }};
    }
    offerCommands(*this, others);
}

void MainWindow::connectProjects()
{
    const auto showError = [this](const QString &message) { m_notice->post(Tone::Danger, message); };
    connect(m_projects, &Projects::errorOccurred, this, showError);
    connect(m_projectMenu, &ProjectMenu::errorOccurred, this, showError);
    connect(m_projectMenu, &ProjectMenu::fileRequested, this, [this](const QString &path) {
        showPage(m_compose);
        m_compose->openFile(path);
    });
    connect(m_projectMenu, &ProjectMenu::scriptWanted, this, [this](const QString &projectName) {
        showPage(m_compose);
        m_compose->suggestTemplate(projectName);
    });
    connect(m_projectMenu, &ProjectMenu::reviewRequested, this, [this] {
        showPage(m_compose);
        m_compose->reviewProject();
    });
    connect(m_compose, &ComposePage::projectRequested, m_projectMenu, &ProjectMenu::chooseFolder);
}

void MainWindow::connectWorkshops()
{
    auto *workshops = new Workshops(m_workspace, *m_notice);
    registerAction(ActionId::OpenWorkshop, this, workshops, &Workshops::chooseAndOpen);
    registerAction(ActionId::MakeWorkshop, this, workshops,
                   [this, workshops] { workshops->make(m_compose->currentChoices()); });
    connect(m_welcome, &WelcomePage::workshopRequested, workshops, &Workshops::chooseAndOpen);
    connect(m_compose, &ComposePage::workshopRequested, workshops, &Workshops::open);
    connect(workshops, &Workshops::added, this, [this](const slurm::ClusterProfile &profile) {
        const bool isThere = m_workspace.isReady() && m_workspace.session()->profile().key() == profile.key();
        // Leaving the gallery makes it read the templates again.
        showWelcome();
        m_compose->showGallery();
        if (isThere)
            showPage(m_compose);
        else
            m_welcome->suggest(profile);
    });
}

void MainWindow::view(const QString &path, slurm::FileKind kind, bool isRemote)
{
    ClusterSession *session = isRemote ? m_workspace.session() : nullptr;
    auto *viewer = new FileViewer(session, path, kind, this);
    connect(viewer, &FileViewer::editRequested, this, [this, path, session] {
        showPage(m_compose);
        if (!session)
            m_compose->openFile(path, {OpenMode::Kind::Text});
        else if (session == m_workspace.session())
            m_compose->openRemoteFile(path, {OpenMode::Kind::Text});
    });
    viewer->show();
}

void MainWindow::listenTo(ClusterSession *session)
{
    removeHostsOfEndedJobs(*session);
    connect(session, &ClusterSession::happened, this, [this, session](const QList<slurm::JobEvent> &events) {
        if (m_workspace.settings().notifies)
            notify(session->profile().title(), describeEvents(events));
    });
    connect(&session->connection(), &ssh::Connection::prompted, this,
            [this, session](const ssh::Prompt &prompt) {
                auto *dialog = new PromptDialog(prompt, *session, this);
                connect(dialog, &PromptDialog::systemSshRequested, session,
                        [this, session] { m_workspace.switchToSystemSsh(session->profile()); });
                dialog->open();
            });
    if (!session->snapshot())
        connect(
            &session->connection(), &ssh::Connection::opened, this, [this, session] { offerKey(*session); },
            Qt::SingleShotConnection);
    connect(&slurm::Submitter::of(*session), &slurm::Submitter::recovered, this,
            [this, session](const slurm::SubmitOutcome &outcome) { showRecovery(*session, outcome); });
}

void MainWindow::offerKey(ClusterSession &session)
{
    if (!session.connection().needsPerson() || !ssh::listKeys(ssh::userKeyFolder()).isEmpty())
        return;
    m_notice->post(Tone::Accent, tr("With an SSH key, you may not need your password here next time."), {},
                   {tr("Set up a key…"), [this, profile = session.profile()] {
                        (new KeyDialog(m_workspace, profile, this))->open();
                    }});
}

void MainWindow::showRecovery(ClusterSession &session, const slurm::SubmitOutcome &outcome)
{
    BannerAction action;
    if (outcome.kind == slurm::SubmitOutcome::Kind::Unknown) {
        action = {tr("Stop looking"),
                  [submitter = QPointer(&slurm::Submitter::of(session)), token = outcome.token] {
                      if (submitter)
                          submitter->stopLookingFor(token);
                  }};
    }
    m_compose->clearNotice();
    m_notice->post(outcome.kind == slurm::SubmitOutcome::Kind::Accepted ? Tone::Success : Tone::Warning,
                   tr("An interrupted submission to %1: %2").arg(session.profile().title(), outcome.message),
                   outcome.slurmSaid, action);
}

void MainWindow::start(const Launch &launch)
{
    for (const QString &path : launch.scripts) {
        // The command line takes batch scripts, and one need not have a directive.
        if (QFileInfo(path).isDir())
            m_projectMenu->openProject(path);
        else if (slurm::isNamedLikeShellScript(path))
            m_compose->openFile(path, {OpenMode::Kind::JobScript});
        else
            m_compose->openFile(path);
    }
    if (launch.cluster) {
        m_welcome->connectTo(m_workspace.profileFor(launch.cluster->destination));
    } else if (!launch.scripts.isEmpty()) {
        showPage(m_compose);
    } else if (m_workspace.facts().snapshot) {
        auto *last = m_pages->findChild<QWidget *>(m_workspace.settings().page, Qt::FindDirectChildrenOnly);
        showPage(last ? last : m_compose);
    }
}

void MainWindow::addToMenu()
{
    if (const core::Result<void> added = writeMenuEntry(); !added)
        m_notice->post(Tone::Danger, added.error().message);
    else
        m_notice->post(Tone::Success,
                       tr("Jobsmith is in the applications menu. If you move its folder, add it again."));
}

void MainWindow::showWelcome()
{
    m_screens->setCurrentWidget(m_welcome);
}

void MainWindow::showPage(QWidget *page)
{
    if (auto *place = dynamic_cast<LazyPage *>(page))
        place->build();
    m_screens->setCurrentIndex(1);
    m_welcome->setCanGoBack(true);
    m_pages->setCurrentWidget(page);
    m_rail->setCurrent(m_pages->currentIndex());
    page->setFocus();
    updateWatch();
}

void MainWindow::updateWatch()
{
    using enum ClusterSession::Watch;
    const QWidget *page = m_pages->currentWidget();
    if ((page->isAncestorOf(m_cluster) && m_cluster->showsLoad())
        || (page == m_jobsPlace && m_jobs->showsEveryone()))
        m_workspace.setWatch(Everyone);
    else if (page == m_compose)
        m_workspace.setWatch(Nodes);
    else
        m_workspace.setWatch(Jobs);
}

void MainWindow::showStatus()
{
    ClusterSession *session = m_workspace.session();
    const QString problem = session ? session->problem() : QString();
    if (session && session->profile().isSample()) {
        m_status->post(Tone::Accent,
                       tr("This cluster is made up. You can compose and check scripts for it, but it runs no "
                          "jobs and has no files or terminal."),
                       {}, {tr("Connect to my cluster"), [this] { showWelcome(); }});
        if (m_welcome->isVisible())
            showPage(m_compose);
    } else if (problem.isEmpty()) {
        m_status->clear();
    } else if (session->state() == ClusterSession::State::Offline) {
        postFailure(*m_status, m_workspace);
    } else if (session->state() == ClusterSession::State::Connecting) {
        m_status->post(Tone::Warning, tr("%1 Logging in again…").arg(problem));
    } else {
        m_status->post(Tone::Warning,
                       session->isCurrent() ? problem
                                            : tr("%1 What you see may be out of date.").arg(problem));
    }
}

bool MainWindow::eventFilter(QObject *, QEvent *event)
{
    if (event->type() == QEvent::FileOpen)
        start({.scripts = {static_cast<QFileOpenEvent *>(event)->file()}});
    return false;
}

QStringList MainWindow::describeWorkUnderWay() const
{
    QStringList work;
    if (m_transfers->isBusy())
        work << tr("Files are being copied, and that will stop.");
    if (m_compose->isSubmitting())
        work << tr(
            "A job is being submitted. Jobsmith will find out what became of it when it next connects.");
    if (m_terminal)
        work << m_terminal->describeQuitting();

    const ClusterSession *practice = m_workspace.sessionOf(slurm::ClusterProfile().key());
    const auto wouldBeLost = [](const slurm::Job &job) {
        return job.phase() != slurm::Phase::Ended && !slurm::PracticeCluster::isSample(job);
    };
    if (practice && practice->state() == ClusterSession::State::Ready
        && std::ranges::any_of(practice->jobs(), wouldBeLost))
        work << tr("The practice cluster will stop, and your jobs on it.");
    return work;
}

QStringList MainWindow::keepState()
{
    QStringList losses = m_compose->keepDrafts();
    const core::Result<void> saved = m_workspace.tryChangeSettings([this](Settings &settings) {
        settings.geometry = QString::fromLatin1(saveGeometry().toBase64());
        settings.page = m_pages->currentWidget()->objectName();
        settings.tab = m_compose->currentFileName();
    });
    // The other kinds were told at the start, and trying again would not help.
    if (!saved && saved.error().kind == core::Error::Kind::File)
        losses << tr("Your latest settings will be lost. %1").arg(saved.error().message);
    return losses;
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    const QStringList losses = describeWorkUnderWay() + keepState();
    if (losses.isEmpty() || m_quitIsConfirmed)
        return;
    event->ignore();
    confirm(this, tr("%1\n\nQuit all the same?").arg(losses.join(u"\n\n")), tr("Quit"), tr("Stay"), [this] {
        const QScopedValueRollback confirmed(m_quitIsConfirmed, true);
        close();
    });
}

} // namespace gui
