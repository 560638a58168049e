#include "gui/welcome/WelcomePage.h"

#include "gui/platform/MenuEntry.h"
#include "gui/welcome/ClusterDialog.h"
#include "gui/welcome/Remedy.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Banner.h"
#include "gui/widgets/Parts.h"
#include "gui/workspace/Workspace.h"
#include "slurm/client/session/PracticeCluster.h"
#include "ssh/transport/LoginLine.h"

#include <QLineEdit>
#include <QListWidget>
#include <QProgressBar>
#include <QScrollArea>
#include <QStackedWidget>

#include <algorithm>

namespace gui {
namespace {

using slurm::ClusterProfile;

QWidget *welcomeCard(const QString &title, const QString &explanation, const QList<Cell> &controls)
{
    QFrame *card = panel({},
                         column(QList<Cell>{label(title, Look::Heading), paragraph(explanation, Look::Muted)}
                                    + controls + QList{stretch()},
                                10, {20, 18, 20, 18}));
    card->setProperty("card", true);
    return card;
}

} // namespace

WelcomePage::WelcomePage(Workspace &workspace)
    : m_workspace(workspace)
    , m_views(new QStackedWidget)
    , m_banner(new Banner(u"welcomeBanner"_s))
    , m_host(lineEdit(u"host"_s, {}, tr("login.example.org")))
    , m_user(lineEdit(u"user"_s, {}, tr("At the centre")))
    , m_back(button(tr("Back"), u"leaveWelcome"_s))
    , m_known(new QListWidget)
    , m_goal(label({}, Look::Heading))
    , m_activity(label({}, Look::Muted))
    , m_serverSays(paragraph({}))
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
    if (isPortable() && !isInMenu()) {
        QPushButton *add = button(actionInfo(ActionId::AddToMenu).title, u"addToMenu"_s);
        connect(add, &QPushButton::clicked, this, &WelcomePage::menuEntryRequested);
        connect(add, &QPushButton::clicked, add, &QWidget::hide);
        heading->addWidget(add);
    }
    heading->addWidget(m_back);
    m_back->hide();
    m_back->setShortcut(Qt::Key_Escape);
    QWidget *content = panel({}, column({heading, m_banner, m_views}, 22));
    content->setMaximumWidth(860);
    QBoxLayout *middle = row({stretch(), content, stretch()});
    // The margins get only what the content cannot take.
    middle->setStretchFactor(content, 100);
    setFocusProxy(m_host);
    setLayout(column({scrolling(panel({}, column({stretch(), middle, stretch()}, 0, {16, 16, 16, 32})))}));

    connect(m_back, &QPushButton::clicked, this, [this] {
        m_workspace.dropUnreachedCluster();
        emit backRequested();
    });

    connect(&workspace, &Workspace::statusChanged, this, &WelcomePage::followStatus);
    connect(&workspace, &Workspace::settingsChanged, this, &WelcomePage::listClusters);
    connect(&workspace, &Workspace::messagePosted, this,
            [this](const QString &text) { m_serverSays->setText(text.section(u'\n', -16)); });
    connect(&workspace, &Workspace::progressed, this, [this](int step, int steps, const QString &activity) {
        m_activity->setText(activity + u'…');
        if (steps > 0)
            m_progress->setMaximum(steps);
        m_progress->setValue(steps > 0 ? step : m_progress->value() + 1);
    });
}

QWidget *WelcomePage::makeChoices()
{
    m_known->setObjectName("choices"_L1);
    m_known->setAccessibleName(tr("Known clusters"));
    m_known->setSpacing(2);
    m_known->setMaximumHeight(170);
    QPushButton *connectButton = button(tr("Connect"), u"connect"_s);
    QPushButton *offline = button(tr("Compose a script"), u"offline"_s);
    QPushButton *add = button(tr("Add with options…"), u"addCluster"_s);
    QPushButton *change = button(tr("Edit…"), u"editCluster"_s);
    change->setEnabled(false);
    registerButton(ActionId::Connect, connectButton);
    registerButton(ActionId::ComposeOffline, offline);
    registerButton(ActionId::AddCluster, add);
    registerButton(ActionId::EditCluster, change);
    connect(add, &QPushButton::clicked, this, [this] { edit(std::nullopt); });
    connect(change, &QPushButton::clicked, this, [this] { edit(typedCluster().value()); });
    for (const QLineEdit *field : {m_host, m_user}) {
        connect(field, &QLineEdit::textChanged, change,
                [this, change] { change->setEnabled(typedCluster().has_value()); });
        connect(field, &QLineEdit::returnPressed, this, &WelcomePage::connectToTypedHost);
    }
    connect(m_host, &QLineEdit::textChanged, this, &WelcomePage::showUserOfTypedHost);
    connect(m_known, &QListWidget::currentTextChanged, m_host, [this](const QString &title) {
        if (!title.isEmpty())
            m_host->setText(title);
    });
    connect(m_known, &QListWidget::itemClicked, this,
            [this](const QListWidgetItem *item) { m_host->setText(item->text()); });
    connect(m_known, &QListWidget::itemActivated, this, &WelcomePage::connectToTypedHost);
    connect(connectButton, &QPushButton::clicked, this, &WelcomePage::connectToTypedHost);
    connect(offline, &QPushButton::clicked, this, [this] {
        m_workspace.dropUnreachedCluster();
        emit done();
    });
    QPushButton *workshop = button(tr("Open a workshop file…"), u"openWorkshop"_s);
    connect(workshop, &QPushButton::clicked, this, &WelcomePage::workshopRequested);
    QWidget *own = welcomeCard(
        tr("Connect to my cluster"),
        tr("Your centre's guide has the address. You can also paste its whole ssh command. Nothing is "
           "installed on the cluster."),
        {captioned(tr("Address of the login node"), m_host), captioned(tr("User name"), m_user),
         row({connectButton, stretch(), add, change}, 8), m_known});
    QWidget *others = welcomeCard(tr("Other ways to start"),
                                  tr("Write a script now and connect later, or open your teacher's file."),
                                  {row({offline, workshop, stretch()}, 8)});
    m_cards = row({stretched(own), stretched(column({makeTrialCard(), others}, 16))}, 16);
    return panel({}, m_cards);
}

QWidget *WelcomePage::makeTrialCard()
{
    if (slurm::PracticeCluster::canRunHere()) {
        QPushButton *practice = primaryButton(tr("Start the practice cluster"), u"practice"_s);
        registerButton(ActionId::StartPractice, practice);
        connect(practice, &QPushButton::clicked, this, [this] { connectTo(m_workspace.profileFor({})); });
        return welcomeCard(tr("Try the practice cluster"),
                           tr("Real Slurm on this computer, with simulated GPUs. It starts in a few seconds "
                              "and needs no account."),
                           {row({practice, stretch()})});
    }
    QPushButton *sample = primaryButton(tr("Open the sample cluster"), u"sample"_s);
    registerButton(ActionId::OpenSample, sample);
    connect(sample, &QPushButton::clicked, this, [this] { connectTo(ClusterProfile::sample()); });
    return welcomeCard(tr("Try a sample cluster"),
                       tr("Fill in templates and check scripts against made-up partitions and GPUs, with no "
                          "account. It cannot run jobs, and has no files or terminal."),
                       {row({sample, stretch()})});
}

QWidget *WelcomePage::makeProgress()
{
    QPushButton *cancel = button(tr("Cancel"), u"cancelConnecting"_s);
    connect(cancel, &QPushButton::clicked, this, [this] { m_workspace.session()->close(); });
    m_progress->setTextVisible(false);
    m_serverSays->setObjectName("serverSays"_L1);
    m_serverSays->setFont(Theme::codeFont());
    m_serverSays->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QFrame *card = panel({},
                         column({m_goal, m_progress, row({stretched(m_activity), cancel}), m_serverSays}, 16,
                                {24, 24, 24, 24}));
    card->setProperty("card", true);
    return panel({}, column({card, stretch()}));
}

void WelcomePage::showEvent(QShowEvent *)
{
    listClusters();
    m_host->setFocus();
}

void WelcomePage::resizeEvent(QResizeEvent *)
{
    constexpr int narrowestForTwoColumns = 800;
    m_cards->setDirection(width() < narrowestForTwoColumns ? QBoxLayout::TopToBottom
                                                           : QBoxLayout::LeftToRight);
}

void WelcomePage::setCanGoBack(bool can)
{
    m_back->setVisible(can);
}

void WelcomePage::suggest(const ClusterProfile &profile)
{
    if (profile.isPractice())
        return m_banner->post(Tone::Success,
                              tr("The workshop was added. Start the practice cluster to begin."));
    m_host->setText(profile.title());
    m_user->setFocus();
    m_banner->post(Tone::Success, tr("The workshop was added. Type your user name, and choose Connect."));
}

void WelcomePage::listClusters()
{
    m_profiles = m_workspace.settings().clusters;
    m_profiles.removeIf(std::mem_fn(&ClusterProfile::isPractice));
    for (const QString &alias : ssh::listAliases(ssh::userConfigFile())) {
        if (const ClusterProfile profile = m_workspace.profileFor({alias});
            !m_workspace.isSaved(profile.key()))
            m_profiles << profile;
    }
    m_known->clear();
    for (const ClusterProfile &profile : std::as_const(m_profiles))
        m_known->addItem(profile.title());
    m_known->setVisible(!m_profiles.isEmpty());
}

void WelcomePage::showUserOfTypedHost()
{
    const auto known = std::ranges::find(m_profiles, m_host->text().simplified(), &ClusterProfile::title);
    const bool isKnown = known != m_profiles.end();
    const QString user = ssh::parseLoginLine(isKnown ? known->destination.host : m_host->text())
                             .value_or(ssh::LoginLine())
                             .user;
    // A name that the user has typed stays, unless the address brings its own.
    if (isKnown || !user.isEmpty() || !m_user->isModified())
        m_user->setText(user);
}

core::Result<ClusterProfile> WelcomePage::typedCluster() const
{
    const QString typed = m_host->text().simplified();
    std::optional<ClusterProfile> known;
    if (m_known->currentItem() && m_known->currentItem()->text() == typed)
        known = m_profiles[m_known->currentRow()];
    else if (const auto found = std::ranges::find(m_profiles, typed, &ClusterProfile::title);
             found != m_profiles.end())
        known = *found;
    if (known && !m_user->isModified())
        return *known;

    const core::Result<ssh::Destination> destination =
        destinationOf(known ? known->destination.host : typed, m_user->text());
    if (!destination)
        return core::failure(destination.error());
    if (!known)
        return m_workspace.profileFor(*destination);
    // Until it has been reached, another user name mends the cluster. Afterwards it is another account.
    if (m_workspace.hasReached(*known))
        return m_workspace.profileFor({destination->host, known->destination.configFile});
    known->id = m_workspace.isSaved(known->key()) ? known->key() : QString();
    known->destination.host = destination->host;
    return *known;
}

void WelcomePage::connectToTypedHost()
{
    const core::Result<ClusterProfile> profile = typedCluster();
    if (profile)
        return connectTo(*profile);
    m_banner->clear();
    m_banner->post(Tone::Warning, profile.error().message);
}

void WelcomePage::edit(const std::optional<ClusterProfile> &profile)
{
    auto *dialog = new ClusterDialog(m_workspace, profile, this);
    connect(dialog, &ClusterDialog::saved, this,
            [this](const ClusterProfile &saved) { m_host->setText(saved.title()); });
    dialog->open();
}

void WelcomePage::connectTo(const ClusterProfile &profile)
{
    if (m_workspace.isSaved(profile.key()) && !m_workspace.settings().clusters.contains(profile))
        m_workspace.saveCluster(profile);
    m_workspace.connectTo(profile);
    if (m_workspace.isReady() || profile.isSample())
        emit done();
    else if (!m_connecting)
        showProgress();
}

void WelcomePage::showProgress()
{
    const ClusterProfile &profile = m_workspace.session()->profile();
    m_banner->clear();
    m_goal->setText(profile.isPractice() ? tr("Starting the practice cluster")
                                         : tr("Connecting to %1").arg(profile.title()));
    m_activity->clear();
    m_serverSays->clear();
    m_progress->setRange(0, 3);
    m_progress->setValue(0);
    m_views->setCurrentIndex(1);
    m_connecting = true;
}

void WelcomePage::followStatus()
{
    using enum slurm::ClusterSession::State;
    const slurm::ClusterSession *session = m_workspace.session();
    if (session && session->state() == Connecting) {
        // An attempt that the app makes by itself keeps the problem that led to it.
        if (!m_connecting && isVisible() && session->problem().isEmpty())
            showProgress();
        return;
    }
    if (!m_connecting)
        return;
    m_connecting = false;
    m_views->setCurrentIndex(0);
    if (m_workspace.isReady()) {
        emit done();
    } else if (session) {
        postFailure(*m_banner, m_workspace);
        m_host->setFocus();
    }
}

} // namespace gui
