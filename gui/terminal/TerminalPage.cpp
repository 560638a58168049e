#include "gui/terminal/TerminalPage.h"

#include "gui/terminal/DetachedJobs.h"
#include "gui/terminal/InteractiveTab.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Confirm.h"
#include "gui/widgets/Parts.h"
#include "gui/widgets/Views.h"
#include "gui/workspace/PlainCommands.h"
#include "gui/workspace/Workspace.h"
#include "slurm/jobs/JobText.h"

#include <QMenu>
#include <QStackedWidget>
#include <QTabBar>

namespace gui {

TerminalPage::TerminalPage(Workspace &workspace)
    : m_workspace(workspace)
    , m_tabs(tabBar(u"terminalTabs"_s))
    , m_detached(new DetachedJobs)
    , m_views(new QStackedWidget)
{
    QPushButton *shell = button(tr("Login node"), u"loginShell"_s);
    QPushButton *job = button(tr("Interactive job"), u"interactiveJob"_s);
    job->setToolTip(tr("A shell on a compute node, with what the form on the Compose page asks for"));
    QLabel *advice = label({}, Look::Muted);
    QPushButton *first = primaryButton(tr("Open a terminal"), u"firstTerminal"_s);
    connect(first, &QPushButton::clicked, shell, &QPushButton::click);
    m_views->addWidget(panel({}, centred({label(tr("No terminal is open"), Look::Heading), advice, first})));
    setLayout(
        column({panel(u"tabRow"_s,
                      row({m_tabs, stretch(),
                           column({row({label(tr("New:"), Look::Muted), shell, job}, 8)}, 0, {0, 5, 0, 5})},
                          8, {6, 0, 12, 0})),
                m_detached, stretched(m_views)}));

    const auto followStatus = [=, this] {
        shell->setEnabled(m_workspace.isReady());
        job->setEnabled(m_workspace.isReady());
        first->setVisible(m_workspace.isReady());
        advice->setText(
            m_workspace.isReady()
                ? tr("Open one on the login node, or in an interactive job with the form's resources.")
                : tr("Connect to a cluster first."));
    };
    connect(&workspace, &Workspace::statusChanged, this, followStatus);
    registerButton(ActionId::NewTerminal, shell);
    registerButton(ActionId::StartInteractive, job);
    const auto closeCurrent = [this] {
        if (auto *tab = qobject_cast<TerminalTab *>(m_views->currentWidget()))
            closeTab(tab);
    };
    registerAction(ActionId::CloseTerminal, this, this, closeCurrent);
    registerAction(ActionId::NextTerminal, this, this, [this] {
        m_tabs->setCurrentIndex((m_tabs->currentIndex() + 1) % std::max(m_tabs->count(), 1));
    });
    m_tabs->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_tabs, &QWidget::customContextMenuRequested, this, [=, this](const QPoint &place) {
        if (m_tabs->tabAt(place) < 0)
            return;
        m_tabs->setCurrentIndex(m_tabs->tabAt(place));
        auto *menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addAction(actionInfo(ActionId::CloseTerminal).title, this, closeCurrent);
        menu->popup(m_tabs->mapToGlobal(place));
    });
    connect(shell, &QPushButton::clicked, this, [this] { open(loginShell(*m_workspace.session())); });
    connect(job, &QPushButton::clicked, this, &TerminalPage::interactiveJobRequested);
    connect(m_tabs, &QTabBar::currentChanged, this, &TerminalPage::showCurrent);
    connect(&workspace, &Workspace::jobsChanged, this, &TerminalPage::listDetachedJobs);
    connect(&workspace, &Workspace::statusChanged, this, &TerminalPage::listDetachedJobs);
    connect(m_detached, &DetachedJobs::attachRequested, this,
            [this](const QString &jobName) { openInteractive({.jobName = jobName}); });
    followStatus();
    listDetachedJobs();
    m_tabs->hide();
}

void TerminalPage::open(const slurm::TerminalTask &task)
{
    slurm::ClusterSession &session = *m_workspace.session();
    if (!task.plainCommand.isEmpty())
        PlainCommands::of(session).onCluster(task.plainCommand);
    else if (task.jobName.isEmpty())
        PlainCommands::of(session).ssh();
    if (!task.jobName.isEmpty())
        return openInteractive(task);
    addTab(new TerminalTab(session, task.command), task.title + suffixFor(session));
}

QString TerminalPage::suffixFor(const slurm::ClusterSession &session) const
{
    return m_workspace.settings().clusters.size() > 1 ? u" · "_s + session.profile().title() : QString();
}

void TerminalPage::addTab(TerminalTab *tab, const QString &title)
{
    m_views->addWidget(tab);
    m_tabs->setCurrentIndex(addClosableTab(*m_tabs, title, [this, tab] { closeTab(tab); }));
}

void TerminalPage::openInteractive(const slurm::TerminalTask &task)
{
    if (InteractiveTab *known = tabOf(task.jobName)) {
        m_tabs->setCurrentIndex(m_views->indexOf(known) - 1);
        return known->attach();
    }
    // The tab stays with this cluster when another is shown, and asks for nothing once it has gone.
    slurm::ClusterSession *session = m_workspace.session();
    const QString suffix = suffixFor(*session);
    auto *tab = new InteractiveTab(m_workspace, task);
    addTab(tab, tab->title() + suffix);
    connect(tab, &InteractiveTab::titleChanged, this, [this, tab, suffix] {
        m_tabs->setTabText(m_views->indexOf(tab) - 1, withoutMnemonics(tab->title() + suffix));
    });
    connect(tab, &InteractiveTab::terminalRequested, this,
            [this, session, suffix](const slurm::TerminalTask &shell) {
                addTab(new TerminalTab(*session, shell.command), shell.title + suffix);
            });
    listDetachedJobs();
}

InteractiveTab *TerminalPage::tabOf(const QString &jobName) const
{
    for (InteractiveTab *tab : m_views->findChildren<InteractiveTab *>(Qt::FindDirectChildrenOnly)) {
        if (m_views->indexOf(tab) >= 0 && tab->shows(*m_workspace.session(), jobName))
            return tab;
    }
    return nullptr;
}

void TerminalPage::listDetachedJobs()
{
    // A job that was stored may have ended since.
    if (!m_workspace.session() || !m_workspace.session()->isCurrent())
        return m_detached->setJobs({});
    const slurm::ClusterSession &session = *m_workspace.session();
    QMap<QString, QString> descriptions;
    for (const slurm::Job &job : session.jobs()) {
        if (job.phase() == slurm::Phase::Ended || !isInteractive(job) || tabOf(job.name)
            || slurm::InteractiveAllocation::isBeingEnded(session, job))
            continue;
        if (job.phase() == slurm::Phase::Waiting)
            descriptions[job.name] =
                tr("Your interactive job %1 is waiting, and has no tab here.").arg(job.id);
        else if (job.gpus > 0)
            descriptions[job.name] = tr("Your interactive job %1 holds %2 on %3, and has no tab here.")
                                         .arg(job.id, describeGpus(job, session.snapshot()), job.nodeList);
        else
            descriptions[job.name] =
                tr("Your interactive job %1 runs on %2, and has no tab here.").arg(job.id, job.nodeList);
    }
    m_detached->setJobs(descriptions);
}

QStringList TerminalPage::describeQuitting() const
{
    QStringList effects;
    for (const TerminalTab *tab : findChildren<TerminalTab *>()) {
        const auto *interactive = qobject_cast<const InteractiveTab *>(tab);
        if (!interactive && tab->isRunning()) {
            effects << tr("Your terminals will close, and what runs in them will end.");
        } else if (interactive && interactive->holdsAllocation() && !interactive->endsWithTheApp()) {
            effects << tr("Your interactive job will go on, and hold its resources until nobody has been "
                          "attached for %1. To free them now, close its tab first.")
                           .arg(slurm::describeDuration(interactive->idleLimit()));
        }
    }
    effects.removeDuplicates();
    return effects;
}

void TerminalPage::showCurrent()
{
    m_views->setCurrentIndex(m_tabs->currentIndex() + 1);
    m_tabs->setVisible(m_tabs->count() > 0);
    setFocusProxy(m_views->currentWidget());
    setFocus();
}

void TerminalPage::closeTab(TerminalTab *tab)
{
    auto *interactive = qobject_cast<InteractiveTab *>(tab);
    if (!interactive)
        return discard(tab);
    const auto endJob = [this, interactive] {
        interactive->endJobForGood();
        discard(interactive);
    };
    if (!interactive->holdsAllocation())
        return endJob();
    confirm(this,
            tr("End this interactive job, and free its resources? What runs in it stops.\n\nIf you leave it "
               "running, it ends by itself when nobody has been attached for %1.")
                .arg(slurm::describeDuration(interactive->idleLimit())),
            tr("End the job"), tr("Keep the tab"), endJob,
            {tr("Leave it running"), [this, tab] { discard(tab); }});
}

void TerminalPage::discard(TerminalTab *tab)
{
    const int index = m_views->indexOf(tab) - 1;
    m_views->removeWidget(tab);
    tab->disconnect(this);
    tab->deleteLater();
    m_tabs->removeTab(index);
    showCurrent();
    listDetachedJobs();
}

} // namespace gui
