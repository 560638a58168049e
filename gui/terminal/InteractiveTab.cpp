#include "gui/terminal/InteractiveTab.h"

#include "gui/terminal/VsCodeDialog.h"
#include "gui/widgets/Confirm.h"
#include "gui/widgets/Parts.h"
#include "gui/workspace/Workspace.h"
#include "slurm/jobs/JobText.h"

namespace gui {

using namespace std::chrono_literals;

InteractiveTab::InteractiveTab(Workspace &workspace, const slurm::TerminalTask &task)
    : TerminalTab(*workspace.session())
    , m_workspace(workspace)
    , m_request(task.request)
    , m_idleLimit(workspace.settings().interactiveIdleLimit)
    , m_summary(label({}, Look::Muted))
    , m_bar(makeBar())
{
    layout()->addWidget(m_bar);
    connect(&m_heartbeat, &QTimer::timeout, this,
            [this] { write(QByteArray(1, slurm::InteractiveAllocation::heartbeat)); });
    // Sent sooner, a beat would be echoed by the login node.
    connect(this, &TerminalTab::printed, this, [this] {
        if (!m_heartbeat.isActive())
            m_heartbeat.start(std::clamp<std::chrono::seconds>(m_idleLimit / 6, 1s, 30s));
    });
    connect(session(), &slurm::ClusterSession::polled, this, [this] {
        if (m_detachment == Detachment::Away)
            attach();
    });
    connect(session(), &QObject::destroyed, this, &InteractiveTab::refresh, Qt::QueuedConnection);
    auto *clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, &InteractiveTab::titleChanged);
    clock->start(5s);

    if (m_request)
        startJob(task.jobName);
    else
        follow(task.jobName);
    attach();
}

InteractiveTab::~InteractiveTab()
{
    delete m_allocation;
}

QWidget *InteractiveTab::makeBar()
{
    QPushButton *another = button(tr("Another shell"), u"anotherShell"_s);
    another->setToolTip(tr("A second shell in this job. It ends with its tab or its connection."));
    QPushButton *editor = button(tr("Open in VS Code…"), u"openInVsCode"_s);
    QPushButton *end = button(tr("End the job"), u"endJob"_s);
    connect(another, &QPushButton::clicked, this,
            [this] { emit terminalRequested(newShellInJob(*session(), *m_allocation->job())); });
    connect(editor, &QPushButton::clicked, this,
            [this] { (new VsCodeDialog(*session(), *m_allocation->job(), this))->open(); });
    connect(end, &QPushButton::clicked, this, &InteractiveTab::confirmEnd);
    m_summary->setObjectName("interactiveSummary"_L1);
    m_summary->setMinimumWidth(1);
    return panel(u"tabRow"_s, row({stretched(m_summary), another, editor, end}, 8, {16, 5, 12, 5}));
}

void InteractiveTab::follow(const QString &jobName)
{
    delete m_allocation;
    m_allocation = new slurm::InteractiveAllocation(*session(), jobName);
    m_detachment = Detachment::Away;
    connect(m_allocation, &slurm::InteractiveAllocation::changed, this, &InteractiveTab::refresh);
}

void InteractiveTab::startJob(const QString &jobName)
{
    if (!session() || !m_request)
        return;
    follow(jobName);
    m_idleLimit = m_workspace.settings().interactiveIdleLimit;
    m_allocation->start(*m_request, m_idleLimit);
    refresh();
}

void InteractiveTab::attach()
{
    if (!isRunning() && m_allocation && m_allocation->state() == State::Running
        && session()->state() == slurm::ClusterSession::State::Ready) {
        // The node sends its latest output again.
        if (m_hasScreen)
            clearScreen();
        m_hasScreen = true;
        m_detachment = Detachment::Away;
        m_idleLimit = m_workspace.settings().interactiveIdleLimit;
        run(attachCommand(*session(), *m_allocation->job(), m_idleLimit));
    }
    refresh();
}

void InteractiveTab::noteEnd(const core::Result<ssh::Reply> &reply)
{
    m_heartbeat.stop();
    m_detachment = detachmentAfter(reply);
    if (m_detachment == Detachment::NeedsSecondLogin)
        offerSecondLogin(reply.error());
    else if (m_allocation && m_detachment == Detachment::ShellEnded)
        m_allocation->noteShellEnded();
    else if (m_allocation && m_detachment == Detachment::Failed)
        session()->expectChange();
    refresh();
}

bool InteractiveTab::shows(const slurm::ClusterSession &cluster, const QString &jobName) const
{
    return m_allocation && session() == &cluster && m_allocation->jobName() == jobName;
}

bool InteractiveTab::holdsAllocation() const
{
    return m_allocation && m_allocation->isHeld();
}

bool InteractiveTab::endsWithTheApp() const
{
    return session() && session()->profile().isPractice();
}

void InteractiveTab::confirmEnd()
{
    confirm(this, tr("End this interactive job, and free its resources? What runs in it stops."),
            tr("End the job"), tr("Keep it"), [this] {
                if (m_allocation)
                    m_allocation->end();
            });
    // A banner hides when its button is clicked.
    refresh();
}

void InteractiveTab::endJobForGood()
{
    if (!m_allocation)
        return;
    m_allocation->disconnect(this);
    m_allocation->endAndDelete();
    m_allocation = nullptr;
}

QString InteractiveTab::title() const
{
    return m_allocation ? titleOf(*m_allocation, isRunning()) : tr("Interactive job");
}

void InteractiveTab::refresh()
{
    const bool isAttached = isRunning() && m_allocation && m_allocation->state() == State::Running;
    m_bar->setVisible(isAttached);
    if (isAttached) {
        m_summary->setText(tr("Job %1 ends when you leave this shell, or after %2 with nobody attached.")
                               .arg(m_allocation->job()->id, slurm::describeDuration(m_idleLimit)));
        banner().clear();
    } else {
        showState();
    }
    emit titleChanged();
}

void InteractiveTab::showState()
{
    if (!m_allocation)
        return banner().post(Tone::Warning, tr("This cluster has been removed from Jobsmith."));
    // That offer stands.
    if (m_detachment == Detachment::NeedsSecondLogin && m_allocation->state() == State::Running)
        return;
    const InteractiveNotice notice = noticeFor(*m_allocation, m_detachment, m_idleLimit);
    banner().post(notice.tone, notice.message, notice.quotation, actionFor(notice.offer));
}

BannerAction InteractiveTab::actionFor(InteractiveNotice::Offer offer)
{
    using enum InteractiveNotice::Offer;
    const auto restart = [this] { startJob(slurm::newInteractiveName()); };
    if (offer == Attach)
        return {tr("Attach again"), [this] { attach(); }};
    if (offer == End)
        return {tr("End the job"), [this] { confirmEnd(); }};
    if (offer == TryAgain)
        return {tr("Try again"), restart};
    if (offer == StartAgain && m_request)
        return {tr("Start again"), restart};
    return {};
}

} // namespace gui
