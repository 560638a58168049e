#include "gui/app/Workspace.h"

#include "gui/widgets/Parts.h"
#include "slurm/cluster/Json.h"

#include <QFile>

#include <algorithm>

namespace gui {

using slurm::ClusterProfile;
using slurm::ClusterSession;

Workspace::Workspace(QString dataFolder)
    : m_dataFolder(std::move(dataFolder))
{
    if (const auto stored = slurm::json::load(settingsPath(), Settings::format))
        m_settings = slurm::json::read<Settings>(*stored);
    else if (QFile::exists(settingsPath()))
        m_startupProblem = setAside(settingsPath(), stored.error());
    Theme::apply(m_settings.appearance);
    if (!m_settings.clusters.isEmpty())
        choose(m_settings.clusters.first());
}

Workspace::~Workspace() = default;

QString Workspace::settingsPath() const
{
    return m_dataFolder + u"/settings.json"_s;
}

void Workspace::setSettings(const Settings &settings)
{
    const Settings before = std::exchange(m_settings, settings);
    if (const auto saved =
            slurm::json::save(settingsPath(), slurm::json::write(m_settings).toObject(), Settings::format);
        !saved)
        emit troubled(saved.error());
    if (before.appearance != m_settings.appearance)
        Theme::apply(m_settings.appearance);
    if (m_session && before.cards != m_settings.cards)
        m_session->setUserCards(m_settings.cards);
    for (const ClusterProfile &profile : std::as_const(m_settings.clusters)) {
        if (m_session && profile.destination == m_session->profile().destination)
            m_session->setPollInterval(profile.pollInterval);
    }
}

const slurm::ClusterFacts &Workspace::facts() const
{
    static const slurm::ClusterFacts none;
    return m_session ? m_session->facts() : none;
}

bool Workspace::isReady() const
{
    return m_session && m_session->state() == ClusterSession::State::Ready;
}

void Workspace::connectTo(const ClusterProfile &profile)
{
    const auto known = std::ranges::find(std::as_const(m_settings.clusters), profile.destination,
                                         &ClusterProfile::destination);
    if (!m_session || m_session->profile().destination != profile.destination)
        choose(known == m_settings.clusters.cend() ? profile : *known);
    if (isReady())
        emit statusChanged();
    m_session->open();
}

void Workspace::dropUnreachedCluster()
{
    if (!m_session || m_session->snapshot())
        return;
    retireSession();
    if (m_settings.clusters.isEmpty())
        announceSession();
    else
        choose(m_settings.clusters.first());
}

void Workspace::retireSession()
{
    if (!m_session)
        return;
    m_session->disconnect(this);
    m_session->close();
    std::exchange(m_session, nullptr)->deleteLater();
}

void Workspace::choose(const ClusterProfile &profile)
{
    retireSession();
    m_session = new ClusterSession(profile, m_dataFolder, this);
    m_session->setUserCards(m_settings.cards);
    connect(m_session, &ClusterSession::statusChanged, this, &Workspace::rememberCluster);
    connect(m_session, &ClusterSession::statusChanged, this, &Workspace::statusChanged);
    connect(m_session, &ClusterSession::factsChanged, this, &Workspace::factsChanged);
    connect(m_session, &ClusterSession::loadChanged, this, &Workspace::loadChanged);
    connect(m_session, &ClusterSession::jobsChanged, this, &Workspace::jobsChanged);
    connect(m_session, &ClusterSession::progressed, this, &Workspace::progressed);
    connect(&m_session->connection(), &ssh::Connection::prompted, this, &Workspace::prompted);
    connect(&m_session->submitter(), &slurm::Submitter::recovered, this, &Workspace::recovered);
    connect(&m_session->files(), &slurm::FileLookup::answered, this, [this](bool changed) {
        if (changed)
            emit filesChanged();
    });
    announceSession();
}

void Workspace::announceSession()
{
    emit sessionChanged();
    emit factsChanged();
    emit jobsChanged();
}

void Workspace::rememberCluster()
{
    const ClusterProfile profile = m_session->profile();
    if (!isReady()
        || (!m_settings.clusters.isEmpty() && m_settings.clusters.first().destination == profile.destination))
        return;
    Settings changed = m_settings;
    changed.clusters.removeIf(
        [&](const ClusterProfile &known) { return known.destination == profile.destination; });
    changed.clusters.prepend(profile);
    setSettings(changed);
}

} // namespace gui
