#pragma once

#include "gui/app/Settings.h"
#include "slurm/client/ClusterSession.h"

namespace gui {

/// What the pages share: the settings and the chosen cluster. It passes that cluster's signals on,
/// so that no page has to reconnect when another is chosen.
class Workspace : public QObject
{
    Q_OBJECT

public:
    /// Starts with the cluster that was used last, offline.
    explicit Workspace(QString dataFolder);
    ~Workspace() override;

    const QString &dataFolder() const { return m_dataFolder; }
    const Settings &settings() const { return m_settings; }
    void setSettings(const Settings &settings);
    /// Why the settings could not be read at the start; empty if they could.
    const QString &startupProblem() const { return m_startupProblem; }

    /// Null while no cluster is chosen.
    slurm::ClusterSession *session() const { return m_session; }
    const slurm::ClusterFacts &facts() const;
    bool isReady() const;
    void connectTo(const slurm::ClusterProfile &profile);
    /// After an attempt that failed, goes back to the cluster that was used last, if any.
    void dropUnreachedCluster();

signals:
    /// The old session is deleted afterwards.
    void sessionChanged();
    void statusChanged();
    void factsChanged();
    void loadChanged();
    void jobsChanged();
    void filesChanged();
    void progressed(int done, int total, const QString &activity);
    void prompted(const ssh::Prompt &prompt);
    void recovered(const slurm::SubmitOutcome &outcome);
    void troubled(const QString &message);

private:
    void choose(const slurm::ClusterProfile &profile);
    void retireSession();
    void announceSession();
    void rememberCluster();
    QString settingsPath() const;

    QString m_dataFolder;
    Settings m_settings;
    QString m_startupProblem;
    slurm::ClusterSession *m_session = nullptr;
};

} // namespace gui
