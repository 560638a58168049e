#include "gui/workspace/Workspace.h"

#include "core/Storage.h"
#include "gui/widgets/Parts.h"
#include "gui/workspace/SystemKeychain.h"
#include "slurm/client/logs/JobMetrics.h"

#include <QFile>
#include <QUuid>

#include <algorithm>

namespace gui {

using slurm::ClusterProfile;
using slurm::ClusterSession;

Workspace::Workspace(QString dataFolder)
    : m_dataFolder(std::move(dataFolder))
    , m_settings(settingsPathIn(m_dataFolder))
{
    core::makePrivateFolder(m_dataFolder);
    m_startupProblem = errorMessage(m_settings.read());
    connect(this, &Workspace::statusChanged, this, &Workspace::updateReadiness);
    connect(&m_colourScheme, &ColourScheme::changed, this, &Workspace::applyTheme);
    applyTheme();
    showLatest();
    if (m_session)
        m_startupProblem = (m_startupProblem + u' ' + m_session->record().notice()).trimmed();
}

Workspace::~Workspace() = default;

void Workspace::applyTheme() const
{
    if (settings().appearance == Appearance::System)
        Theme::apply(m_colourScheme.isDark());
    else
        Theme::apply(settings().appearance == Appearance::Dark);
}

void Workspace::updateReadiness()
{
    if (m_wasReady == isReady())
        return;
    m_wasReady = isReady();
    emit readinessChanged();
}

void Workspace::setWatch(ClusterSession::Watch watch)
{
    m_watch = watch;
    if (m_session)
        m_session->setWatch(watch);
}

void Workspace::changeSettings(const std::function<void(Settings &)> &edit)
{
    std::ignore = tryChangeSettings(edit);
}

core::Result<void> Workspace::tryChangeSettings(const std::function<void(Settings &)> &edit)
{
    const Settings before = settings();
    core::Result<void> saved = m_settings.change(edit);
    if (!saved)
        emit errorOccurred(saved.error().message);
    if (before.appearance != settings().appearance)
        applyTheme();
    for (ClusterSession *session : std::as_const(m_sessions)) {
        if (before.cards != settings().cards)
            session->setUserCards(settings().cards);
    }
    for (const ClusterProfile &profile : settings().clusters) {
        if (ClusterSession *session = sessionOf(profile.key()))
            session->setProfile(profile);
    }
    emit settingsChanged();
    return saved;
}

ClusterSession *Workspace::sessionOf(const QString &key) const
{
    return m_sessions.value(key);
}

const slurm::ClusterFacts &Workspace::facts() const
{
    static const slurm::ClusterFacts none;
    return m_session ? m_session->facts() : none;
}

QString Workspace::forClass(const QString &script) const
{
    if (!m_session)
        return script;
    return withClassChoices(slurm::Script(script, facts().dialect()), m_session->profile().classChoices)
        .text();
}

bool Workspace::isReady() const
{
    return m_session && m_session->state() == ClusterSession::State::Ready;
}

void Workspace::refresh()
{
    if (!isReady())
        return m_session->open();
    m_session->refresh();
    emit refreshRequested();
}

bool Workspace::isSaved(const QString &key) const
{
    return std::ranges::count(settings().clusters, key, &ClusterProfile::key) > 0;
}

bool Workspace::hasReached(const ClusterProfile &profile) const
{
    return QFile::exists(profile.snapshotPath(m_dataFolder));
}

ClusterProfile Workspace::profileFor(const ssh::Destination &destination) const
{
    for (ClusterProfile known : settings().clusters) {
        if (known.destination.host != destination.host
            || known.destination.configFile != destination.configFile)
            continue;
        if (!destination.keyFile.isEmpty())
            known.destination.keyFile = destination.keyFile;
        if (!destination.jumpHosts.isEmpty())
            known.destination.jumpHosts = destination.jumpHosts;
        return known;
    }
    // A cluster whose host was edited still has the key of its first one.
    ClusterProfile profile{destination};
    if (isSaved(profile.key()))
        profile.id = QUuid::createUuid().toString(QUuid::Id128);
    return profile;
}

void Workspace::connectTo(const ClusterProfile &profile)
{
    ClusterSession &session = ensureSession(profile);
    if (!isSaved(profile.key()))
        session.setProfile(profile);
    show(&session);
    if (isReady())
        putFirst(m_session->profile());
    emit statusChanged();
    m_session->open();
}

void Workspace::dropUnreachedCluster()
{
    if (m_session && !m_session->snapshot())
        showLatest();
}

void Workspace::saveCluster(const ClusterProfile &profile)
{
    changeSettings([&](Settings &settings) {
        const auto known = std::ranges::find(settings.clusters, profile.key(), &ClusterProfile::key);
        if (known == settings.clusters.end())
            settings.clusters << profile;
        else
            *known = profile;
    });
}

void Workspace::putFirst(const ClusterProfile &profile)
{
    if (!settings().clusters.isEmpty() && settings().clusters.first() == profile)
        return;
    changeSettings([profile](Settings &settings) {
        settings.clusters.removeIf([&](const ClusterProfile &known) { return known.key() == profile.key(); });
        settings.clusters.prepend(profile);
    });
}

void Workspace::removeCluster(const ClusterProfile &profile)
{
    forgetPasswords(profile);
    changeSettings([&](Settings &settings) {
        settings.clusters.removeIf([&](const ClusterProfile &known) { return known.key() == profile.key(); });
    });
    ClusterSession *session = sessionOf(profile.key());
    session->close();
    if (session == m_session)
        showLatest();
    else
        retire(session);
}

void Workspace::forgetPasswords(const ClusterProfile &profile)
{
    auto *keychain = ensureSession(profile).findChild<SystemKeychain *>();
    for (const QString &account : QStringList(profile.keptPasswords))
        keychain->forget(account);
}

void Workspace::switchToSystemSsh(ClusterProfile profile)
{
    profile.destination.useSystemSsh = true;
    ensureSession(profile).close();
    saveCluster(profile);
    connectTo(profile);
}

ClusterSession &Workspace::ensureSession(const ClusterProfile &profile)
{
    if (ClusterSession *known = sessionOf(profile.key()))
        return *known;
    auto *session = new ClusterSession(profile, m_dataFolder, this);
    m_sessions.insert(profile.key(), session);
    session->setUserCards(settings().cards);
    // It keeps the numbers of jobs that end, whether or not anybody looks.
    session->attached<slurm::JobMetrics>();
    auto *keychain = new SystemKeychain(profile.key(), profile.keptPasswords, session);
    session->connection().setKeychain(keychain);
    connect(keychain, &SystemKeychain::failed, this, &Workspace::errorOccurred);
    connect(keychain, &SystemKeychain::accountsChanged, this, [this, session](const QStringList &accounts) {
        ClusterProfile changed = session->profile();
        changed.keptPasswords = accounts;
        saveCluster(changed);
    });
    connect(session, &ClusterSession::statusChanged, this, [this, session, wasReady = false]() mutable {
        const bool ready = session->state() == ClusterSession::State::Ready;
        const bool becameReady = ready && !wasReady;
        wasReady = ready;
        if (becameReady && (session == m_session || !isSaved(session->profile().key())))
            putFirst(session->profile());
    });
    passSignalsOn(session);
    if (!session->record().notice().isEmpty())
        emit errorOccurred(session->record().notice());
    emit sessionAdded(session);
    return *session;
}

void Workspace::passSignalsOn(ClusterSession *session)
{
    const auto whileShown = [this, session]<typename... Arguments>(void (Workspace::*signal)(Arguments...)) {
        return [this, session, signal](Arguments... arguments) {
            if (session == m_session)
                (this->*signal)(arguments...);
        };
    };
    connect(session, &ClusterSession::statusChanged, this, whileShown(&Workspace::statusChanged));
    connect(session, &ClusterSession::factsChanged, this, whileShown(&Workspace::factsChanged));
    connect(session, &ClusterSession::loadChanged, this, whileShown(&Workspace::loadChanged));
    connect(session, &ClusterSession::jobsChanged, this, whileShown(&Workspace::jobsChanged));
    connect(session, &ClusterSession::othersJobsChanged, this, whileShown(&Workspace::othersJobsChanged));
    connect(session, &ClusterSession::progressed, this, whileShown(&Workspace::progressed));
    connect(&session->connection(), &ssh::Connection::messagePosted, this,
            whileShown(&Workspace::messagePosted));
    connect(&session->files(), &slurm::FileLookup::answered, this, [this, session](bool changed) {
        if (changed && session == m_session)
            emit lookupsChanged();
    });
    connect(&session->trials(), &slurm::TrialLookup::answered, this, whileShown(&Workspace::lookupsChanged));
}

void Workspace::showLatest()
{
    show(settings().clusters.isEmpty() ? nullptr : &ensureSession(settings().clusters.first()));
}

void Workspace::show(ClusterSession *session)
{
    ClusterSession *before = std::exchange(m_session, session);
    if (before == session)
        return;
    setWatch(m_watch);
    emit sessionChanged();
    emit factsChanged();
    emit jobsChanged();
    emit statusChanged();
    if (before && isSaved(before->profile().key()))
        before->setWatch(ClusterSession::Watch::Jobs);
    else if (before)
        retire(before);
}

void Workspace::retire(ClusterSession *session)
{
    m_sessions.remove(session->profile().key());
    session->close();
    session->deleteLater();
}

} // namespace gui
