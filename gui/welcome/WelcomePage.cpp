#include "gui/welcome/WelcomePage.h"

#include "gui/app/Workspace.h"
#include "gui/widgets/Banner.h"
#include "gui/widgets/Parts.h"

#include <QLineEdit>
#include <QListWidget>
#include <QProgressBar>
#include <QStackedWidget>

#include <algorithm>

namespace gui {
namespace {

using slurm::ClusterProfile;

QWidget *welcomeCard(const QString &title, const QString &explanation, const QList<Cell> &controls)
{
    QFrame *card =
        panel({},
              column(QList<Cell>{label(title, Look::Heading), paragraph(explanation, Look::Muted)} + controls,
                     10, {20, 18, 20, 18}));
    card->setProperty("card", true);
    return card;
}

} // namespace

WelcomePage::WelcomePage(Workspace &workspace)
    : m_workspace(workspace)
    , m_views(new QStackedWidget)
    , m_banner(new Banner(u"welcomeBanner"_s))
    , m_host(new QLineEdit)
    , m_known(new QListWidget)
    , m_goal(label({}, Look::Heading))
    , m_activity(label({}, Look::Muted))
    , m_progress(new QProgressBar)
{
    m_views->addWidget(makeChoices());
    m_views->addWidget(makeProgress());
    QLabel *logo = label({});
    logo->setPixmap(QIcon(u":/icons/jobsmith.svg"_s).pixmap(60));
    QBoxLayout *heading =
        row({logo,
             stretched(column({label(tr("Jobsmith"), Look::Title),
                               label(tr("GPU jobs on Slurm, checked before they queue."), Look::Muted)}))},
            16);
    QWidget *content = panel({}, column({heading, m_banner, m_views}, 22));
    content->setFixedWidth(820);
    setLayout(column({stretch(), row({stretch(), content, stretch()}), stretch()}, 0, {0, 0, 0, 40}));

    connect(&workspace, &Workspace::statusChanged, this, &WelcomePage::followStatus);
    connect(&workspace, &Workspace::progressed, this, [this](int step, int steps, const QString &activity) {
        m_activity->setText(activity + u'…');
        if (steps > 0)
            m_progress->setMaximum(steps);
        m_progress->setValue(steps > 0 ? step : m_progress->value() + 1);
    });
}

QWidget *WelcomePage::makeChoices()
{
    m_host->setObjectName("host"_L1);
    m_host->setPlaceholderText(tr("user@login.example.org"));
    m_host->setAccessibleName(tr("Login node"));
    m_known->setObjectName("choices"_L1);
    m_known->setAccessibleName(tr("Known clusters"));
    m_known->setSpacing(2);
    m_known->setMaximumHeight(170);
    QPushButton *connectButton = button(tr("Connect"), u"connect"_s);
    QPushButton *practice = primaryButton(tr("Start the practice cluster"), u"practice"_s);
    QPushButton *offline = button(tr("Compose a script"), u"offline"_s);
    connect(m_known, &QListWidget::currentTextChanged, m_host, &QLineEdit::setText);
    connect(m_known, &QListWidget::itemClicked, this,
            [this](const QListWidgetItem *item) { m_host->setText(item->text()); });
    connect(m_known, &QListWidget::itemActivated, this, &WelcomePage::connectToTypedHost);
    connect(m_host, &QLineEdit::returnPressed, this, &WelcomePage::connectToTypedHost);
    connect(connectButton, &QPushButton::clicked, this, &WelcomePage::connectToTypedHost);
    connect(practice, &QPushButton::clicked, this, [this] { connectTo({}); });
    connect(offline, &QPushButton::clicked, this, [this] {
        m_workspace.dropUnreachedCluster();
        emit done();
    });
    return panel(
        {},
        row(
            {
                stretched(welcomeCard(tr("Connect to my cluster"),
                                      tr("Give what you would give to ssh: a login node, or an alias from "
                                         "~/.ssh/config. Nothing is installed on the cluster."),
                                      {row({stretched(m_host), connectButton}, 8), m_known, stretch()})),
                stretched(column(
                    {
                        welcomeCard(tr("Try the practice cluster"),
                                    tr("Real Slurm on this computer, with simulated GPUs. It starts in a few "
                                       "seconds and needs no account."),
                                    {row({practice, stretch()})}),
                        welcomeCard(tr("Compose offline"),
                                    tr("Write and check a script now, and connect when you are ready."),
                                    {row({offline, stretch()})}),
                    },
                    16)),
            },
            16));
}

QWidget *WelcomePage::makeProgress()
{
    QPushButton *cancel = button(tr("Cancel"), u"cancelConnecting"_s);
    connect(cancel, &QPushButton::clicked, this, [this] { m_workspace.session()->close(); });
    m_progress->setTextVisible(false);
    QFrame *card =
        panel({}, column({m_goal, m_progress, row({stretched(m_activity), cancel})}, 16, {24, 24, 24, 24}));
    card->setProperty("card", true);
    return panel({}, column({card, stretch()}));
}

void WelcomePage::showEvent(QShowEvent *)
{
    listClusters();
    m_host->setFocus();
}

void WelcomePage::listClusters()
{
    m_profiles = m_workspace.settings().clusters;
    m_profiles.removeIf(std::mem_fn(&ClusterProfile::isPractice));
    for (const QString &alias : ssh::listAliases(ssh::userConfigFile())) {
        if (std::ranges::count(m_profiles, alias, &ClusterProfile::title) == 0)
            m_profiles << ClusterProfile{{alias}};
    }
    m_known->clear();
    for (const ClusterProfile &profile : std::as_const(m_profiles))
        m_known->addItem(profile.title());
    m_known->setVisible(!m_profiles.isEmpty());
}

void WelcomePage::connectToTypedHost()
{
    // People paste the whole command from their centre's page.
    QString host = m_host->text().simplified();
    host = host.startsWith(u"ssh ") ? host.sliced(4) : host;
    if (host.isEmpty() || host.contains(u' ') || host.startsWith(u'-')) {
        m_banner->clear();
        m_banner->post(Tone::Warning,
                       tr("Type the login node as user@host, or user@host:port. Other options belong in "
                          "~/.ssh/config."));
        return;
    }
    const auto known = std::ranges::find(m_profiles, host, &ClusterProfile::title);
    const bool isChosenRow = m_known->currentItem() && m_known->currentItem()->text() == host;
    connectTo(isChosenRow                     ? m_profiles[m_known->currentRow()]
                  : known != m_profiles.end() ? *known
                                              : ClusterProfile{{host}});
}

void WelcomePage::connectTo(const ClusterProfile &profile)
{
    m_banner->clear();
    m_goal->setText(profile.isPractice() ? tr("Starting the practice cluster")
                                         : tr("Connecting to %1").arg(profile.title()));
    m_activity->clear();
    m_progress->setRange(0, 3);
    m_progress->setValue(0);
    m_views->setCurrentIndex(1);
    m_connecting = true;
    m_workspace.connectTo(profile);
}

void WelcomePage::followStatus()
{
    const slurm::ClusterSession *session = m_workspace.session();
    if (!m_connecting || session->state() == slurm::ClusterSession::State::Connecting)
        return;
    m_connecting = false;
    m_views->setCurrentIndex(0);
    if (m_workspace.isReady()) {
        emit done();
        return;
    }
    m_banner->post(Tone::Danger, session->problem());
    m_host->setFocus();
}

} // namespace gui
