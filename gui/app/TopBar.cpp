#include "gui/app/TopBar.h"

#include "gui/theme/Icons.h"
#include "gui/welcome/ClusterDialog.h"
#include "gui/welcome/KeyDialog.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/FoldingRow.h"
#include "gui/widgets/Parts.h"
#include "gui/workspace/Workspace.h"

#include <QDateTime>
#include <QMenu>
#include <QTimer>

namespace gui {

using slurm::ClusterSession;

namespace {

Tone toneOfLink(const ClusterSession *session)
{
    if (session && session->isCurrent())
        return Tone::Success;
    return session && (session->state() != ClusterSession::State::Offline || session->nextAttemptIn())
        ? Tone::Warning
        : Tone::Neutral;
}

} // namespace

TopBar::TopBar(Workspace &workspace, QWidget *menuBar, QWidget *projectMenu)
    : m_workspace(workspace)
    , m_cluster(menuButton({}, u"clusterMenu"_s))
    , m_detail(label({}, Look::Muted))
    , m_freshness(label({}, Look::Muted))
    , m_refresh(button(tr("Refresh"), u"refresh"_s))
    , m_refreshAction(registerButton(ActionId::Refresh, m_refresh))
{
    setObjectName("topBar"_L1);
    m_detail->setMinimumWidth(1);
    m_freshness->setObjectName("freshness"_L1);

    setLayout(column({new FoldingRow(
        row({label(tr("Jobsmith"), Look::Strong), menuBar, m_cluster, projectMenu, m_detail, stretch()}, 12),
        row({m_freshness, m_refresh}, 12), {16, 8, 16, 8})}));

    m_cluster->setAccessibleDescription(tr("The cluster that is shown"));
    registerButton(ActionId::Clusters, m_cluster);
    connect(m_cluster->menu(), &QMenu::aboutToShow, this, &TopBar::fillMenu);
    connect(m_refresh, &QPushButton::clicked, this, [this] {
        if (!m_workspace.session() || m_workspace.session()->profile().isSample())
            emit anotherClusterRequested();
        else
            m_workspace.refresh();
    });
    connect(&workspace, &Workspace::statusChanged, this, &TopBar::refresh);
    connect(&workspace, &Workspace::jobsChanged, this, &TopBar::refresh);
    auto *clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, &TopBar::refresh);
    clock->start(std::chrono::seconds(1));
    refresh();
}

void TopBar::resizeEvent(QResizeEvent *)
{
    constexpr int narrowestForDetail = 1100;
    m_detail->setVisible(width() >= narrowestForDetail);
}

void TopBar::fillMenu()
{
    QMenu *menu = m_cluster->menu();
    menu->clear();
    ClusterSession *session = m_workspace.session();
    for (const slurm::ClusterProfile &profile : m_workspace.settings().clusters) {
        const ClusterSession *own = m_workspace.sessionOf(profile.key());
        QString state = tr("offline");
        if (own && own->state() == ClusterSession::State::Ready)
            state = tr("connected");
        else if (own && !own->problem().isEmpty())
            state = own->snapshot() ? tr("connection lost") : tr("not reached");
        QAction *action = menu->addAction(icon(u"dot"_s, toneOfLink(own)),
                                          withoutMnemonics(profile.title()) + u'\t' + state, this,
                                          [this, profile] { m_workspace.connectTo(profile); });
        QFont font = action->font();
        font.setBold(own && own == session);
        action->setFont(font);
    }
    menu->addSeparator();
    menu->addAction(tr("Connect to another cluster…"), this, &TopBar::anotherClusterRequested);
    if (session && !session->profile().isSample())
        menu->addAction(
            tr("Edit %1…").arg(withoutMnemonics(session->profile().title())), this,
            [this, session] { (new ClusterDialog(m_workspace, session->profile(), window()))->open(); });
    if (session && !session->profile().destination.host.isEmpty())
        menu->addAction(tr("Set up a key…"), this, [this, session] {
            (new KeyDialog(m_workspace, session->profile(), window()))->open();
        });
    if (toneOfLink(session) != Tone::Neutral)
        menu->addAction(session->profile().isPractice() ? tr("Stop the practice cluster and its jobs")
                                                        : tr("Disconnect"),
                        session, &ClusterSession::close);
}

QString TopBar::describeFreshness() const
{
    const ClusterSession *session = m_workspace.session();
    if (!session || session->profile().isSample())
        return tr("Offline");

    const auto age = [](qint64 time) {
        const std::chrono::seconds passed(QDateTime::currentSecsSinceEpoch() - time);
        return slurm::describeDuration(
            passed < slurm::Minutes(1) ? passed : std::chrono::floor<slurm::Minutes>(passed));
    };
    if (!session->isCurrent()) {
        qint64 time = session->updatedAt();
        if (time == 0 && session->snapshot())
            time = session->snapshot()->takenAt;
        QString state = tr("Offline");
        if (m_workspace.isReady())
            state = tr("Not up to date");
        else if (session->state() == ClusterSession::State::Connecting)
            state = tr("Connecting…");
        else if (const auto wait = session->nextAttemptIn())
            state = tr("Offline · next try in %1 s").arg(wait->count());
        return time ? tr("%1 · data from %2 ago").arg(state, age(time)) : state;
    }
    qint64 running = 0;
    qint64 waiting = 0;
    for (const slurm::Job &job : session->listedJobs()) {
        running += job.phase() == slurm::Phase::Running ? 1 : 0;
        waiting += job.phase() == slurm::Phase::Waiting ? job.taskCount() : 0;
    }
    return tr("%1 running · %2 waiting · updated %3 ago")
        .arg(QString::number(running), QString::number(waiting), age(session->updatedAt()));
}

void TopBar::refresh()
{
    const ClusterSession *session = m_workspace.session();
    const slurm::Snapshot *snapshot = session ? session->snapshot() : nullptr;
    const bool connecting = session && session->state() == ClusterSession::State::Connecting;
    const Tone tone = toneOfLink(session);
    if (m_cluster->property("tone") != static_cast<int>(tone)) {
        m_cluster->setProperty("tone", static_cast<int>(tone));
        m_cluster->setIcon(icon(u"dot"_s, tone));
    }
    m_cluster->setText(
        session ? withoutMnemonics(fontMetrics().elidedText(session->profile().title(), Qt::ElideMiddle, 200))
                : tr("No cluster"));
    if (!snapshot || session->profile().isSample())
        m_detail->clear();
    else if (snapshot->simulated)
        m_detail->setText(tr("Real Slurm, simulated GPUs"));
    else
        m_detail->setText(snapshot->user + u'@' + snapshot->loginNode);
    m_freshness->setText(describeFreshness());
    m_refresh->setEnabled(!connecting);
    const QString text = m_workspace.isReady() ? tr("Refresh") : tr("Connect");
    if (text != m_refresh->text()) {
        m_refresh->setText(text);
        m_refreshAction->setText(text);
        setStyleProperty(m_refresh, "primary", !m_workspace.isReady());
    }
}

} // namespace gui
