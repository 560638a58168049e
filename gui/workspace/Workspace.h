#pragma once

#include "gui/platform/ColourScheme.h"
#include "gui/workspace/Settings.h"
#include "slurm/client/session/ClusterSession.h"

namespace gui {

/// What the pages share: the settings, and the clusters, of which one is shown. It passes that
/// one's signals on, so that no page has to reconnect when another is chosen.
class Workspace : public QObject
{
    Q_OBJECT

public:
    /// Starts with the cluster that was used last, offline.
    explicit Workspace(QString dataFolder);
    ~Workspace() override;

    const QString &dataFolder() const { return m_dataFolder; }
    /// Of the user's own templates.
    QString templateFolder() const { return m_dataFolder + QStringLiteral("/templates"); }
    const Settings &settings() const { return m_settings.settings(); }
    /// A failure to save is told by errorOccurred().
    void changeSettings(const std::function<void(Settings &)> &edit);
    /// The same, for a caller that must know of the failure too.
    core::Result<void> tryChangeSettings(const std::function<void(Settings &)> &edit);
    /// What could not be read at the start; empty if all could.
    const QString &startupProblem() const { return m_startupProblem; }

    /// The one that is shown. Null while there is none.
    slurm::ClusterSession *session() const { return m_session; }
    /// Null if that cluster has not been used since the start.
    slurm::ClusterSession *sessionOf(const QString &key) const;
    const slurm::ClusterFacts &facts() const;
    slurm::GpuSpelling gpuSpelling() const
    {
        return m_session ? m_session->profile().gpuSpelling : slurm::GpuSpelling::Guess;
    }
    /// A template's script with the class's partition, account and reservation, if the cluster has any.
    QString forClass(const QString &script) const;
    bool isReady() const;
    /// Asks the cluster that is shown for news, or connects to it.
    void refresh();
    /// How much the pages show of the cluster that is shown. The others watch only the user's jobs.
    void setWatch(slurm::ClusterSession::Watch watch);

    /// Shows that cluster, and connects unless it is connected. The others stay as they are.
    void connectTo(const slurm::ClusterProfile &profile);
    /// After an attempt that failed, goes back to the cluster that was used last, if any.
    void dropUnreachedCluster();
    /// The saved cluster that logs in there, or else a new one, not yet saved.
    slurm::ClusterProfile profileFor(const ssh::Destination &destination) const;
    bool isSaved(const QString &key) const;
    /// Whether a login there has ever succeeded.
    bool hasReached(const slurm::ClusterProfile &profile) const;
    /// Adds it, or replaces the one with its key.
    void saveCluster(const slurm::ClusterProfile &profile);
    /// Disconnects, and forgets its passwords. Its job record stays.
    void removeCluster(const slurm::ClusterProfile &profile);
    void forgetPasswords(const slurm::ClusterProfile &profile);
    /// Starts the login of that cluster over, through the system's ssh from now on.
    void switchToSystemSsh(slurm::ClusterProfile profile);

signals:
    // Of the cluster that is shown.
    /// The old session may be deleted afterwards.
    void sessionChanged();
    void statusChanged();
    /// isReady() has.
    void readinessChanged();
    void factsChanged();
    void loadChanged();
    void jobsChanged();
    void othersJobsChanged();
    /// The checker's file facts, or sbatch's trials.
    void lookupsChanged();
    void progressed(int done, int total, const QString &activity);
    /// By the user.
    void refreshRequested();
    /// A server's banner, or what a login is waiting for.
    void messagePosted(const QString &text);

    // Of any cluster.
    void sessionAdded(slurm::ClusterSession *session);
    void settingsChanged();
    void errorOccurred(const QString &message);

private:
    slurm::ClusterSession &ensureSession(const slurm::ClusterProfile &profile);
    void passSignalsOn(slurm::ClusterSession *session);
    void show(slurm::ClusterSession *session);
    void showLatest();
    void applyTheme() const;
    void updateReadiness();
    void retire(slurm::ClusterSession *session);
    void putFirst(const slurm::ClusterProfile &profile);

    QString m_dataFolder;
    SettingsFile m_settings;
    QString m_startupProblem;
    ColourScheme m_colourScheme;
    QHash<QString, slurm::ClusterSession *> m_sessions;
    slurm::ClusterSession *m_session = nullptr;
    slurm::ClusterSession::Watch m_watch = slurm::ClusterSession::Watch::Jobs;
    bool m_wasReady = false;
};

} // namespace gui
