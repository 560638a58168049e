#pragma once

#include "slurm/client/queue/JobControl.h"
#include "slurm/client/queue/JobTracker.h"
#include "slurm/client/session/ClusterProfile.h"
#include "slurm/client/session/ClusterWatch.h"
#include "slurm/client/session/FactsKeeper.h"
#include "slurm/client/session/FileLookup.h"
#include "slurm/client/session/Poller.h"
#include "slurm/client/session/Reconnector.h"
#include "slurm/client/session/TrialLookup.h"
#include "ssh/Connection.h"

namespace slurm {

class PracticeCluster;

/// Everything about one cluster: the login, what is known of it, and the user's jobs. It starts
/// with what was stored, so that it is useful offline.
class ClusterSession : public QObject
{
    Q_OBJECT

public:
    enum class State { Offline, Connecting, Ready };
    using Watch = ClusterWatch::Level;

    ClusterSession(const ClusterProfile &profile, const QString &dataFolder, QObject *parent = nullptr);
    /// With stand-ins for the network and for time. The clock must outlive it.
    ClusterSession(const ClusterProfile &profile, const QString &dataFolder,
                   std::unique_ptr<ssh::Connection> connection, core::Clock &clock,
                   QObject *parent = nullptr);
    ~ClusterSession() override;

    const ClusterProfile &profile() const { return m_profile; }
    /// Where this computer keeps what it knows.
    const QString &dataFolder() const { return m_dataFolder; }
    State state() const { return m_state; }
    const ClusterFacts &facts() const { return m_keeper.facts(); }
    const Snapshot *snapshot() const { return facts().snapshot ? &*facts().snapshot : nullptr; }
    QString home() const { return snapshot() ? snapshot()->home : QString(); }
    /// Whether modules are still to arrive on this connection.
    bool awaitsModules() const { return m_keeper.isBusy(); }
    const QList<Job> &jobs() const { return m_tracker.jobs(); }
    /// With their memos, and with each run of a group as one row.
    const QList<Job> &listedJobs() const { return m_tracker.listedJobs(); }
    bool isMine(const Job &job) const { return !snapshot() || job.user == snapshot()->user; }
    /// By the cluster's clock, in seconds since the epoch.
    qint64 now() const { return m_clusterClock.now(); }
    const ClusterWatch &others() const { return m_others; }
    /// Why it is offline, or what is wrong with the latest data; empty if nothing.
    QString problem() const;
    /// Of what kind the problem is that has left it offline.
    Error::Kind failure() const { return m_failure.kind; }
    /// Unset unless it is offline and will log in again by itself.
    std::optional<std::chrono::seconds> nextAttemptIn() const { return m_reconnector.timeLeft(); }
    /// When the jobs were last current, in seconds since the epoch; 0 if never.
    qint64 updatedAt() const { return m_updatedAt; }
    bool isCurrent() const { return m_state == State::Ready && m_current; }
    std::chrono::seconds pollInterval() const;

    ssh::Connection &connection() { return *m_connection; }
    FileLookup &files() { return m_files; }
    TrialLookup &trials() { return m_trials; }
    const Poller &poller() const { return m_poller; }
    JobStore &record() { return m_store; }
    const JobStore &record() const { return m_store; }

    /// The one object of a higher layer that serves this session. It is made at the first call, as a child.
    template <typename Service>
    Service &attached()
    {
        auto *service = findChild<Service *>(QString(), Qt::FindDirectChildrenOnly);
        return service ? *service : *new Service(*this);
    }

    /// Starts the practice cluster if it is that, logs in, and discovers.
    void open();
    void close();
    void refresh();
    void setWatch(Watch watch);
    /// With the same key. A new destination counts from the next login.
    void setProfile(const ClusterProfile &profile);
    void setUserCards(const QList<Card> &cards);
    /// Lists a job that sbatch has just accepted, until the queue says more.
    void expect(Job job);
    Result<void> setNote(const Job &job, const QString &note);
    /// Has accounting asked for the jobs between two times, if the usual history does not reach so far back.
    void recallJobs(qint64 from, qint64 until);
    /// The user has done something to a job, so the queue is polled a few times more.
    void expectChange() { m_poller.pollAfterAction(); }
    /// There is a sign that a job's state has changed. Polls for this are rationed.
    void suspectChange() { m_poller.pollOnHint(); }
    void control(JobAction action, const QList<Job> &jobs, const JobChange &change, QObject *context,
                 const std::function<void(const Result<void> &)> &done);

signals:
    /// The state, the problem or the time of the last update.
    void statusChanged();
    void progressed(int done, int total, const QString &activity);
    /// The snapshot or the modules.
    void factsChanged();
    void loadChanged();
    void jobsChanged();
    void othersJobsChanged();
    /// A poll of the user's jobs has ended, whether or not it succeeded.
    /// None is emitted while it is offline.
    void polled();
    void happened(const QList<slurm::JobEvent> &events);

private:
    void connectParts();
    void startPractice();
    void logIn(ssh::Connection::Attendance attendance);
    void begin();
    void finishDiscovery();
    void failDiscovery(const Error &error);
    void becomeReady();
    void poll();
    void finishPoll(bool succeeded);
    void goOffline(const Error &error);

    ClusterProfile m_profile;
    QString m_dataFolder;
    core::Clock &m_clock;
    core::OffsetClock m_clusterClock{m_clock};
    std::unique_ptr<ssh::Connection> m_connection;
    JobStore m_store;
    FactsKeeper m_keeper;
    JobTracker m_tracker{*m_connection, m_store, m_clusterClock};
    FileLookup m_files{*m_connection};
    TrialLookup m_trials{*m_connection, m_clock};
    ClusterWatch m_others{*m_connection, m_clusterClock};
    Poller m_poller{m_clock};
    Reconnector m_reconnector{m_clock};
    PracticeCluster *m_practice = nullptr;
    ssh::Destination m_practiceDestination;

    State m_state = State::Offline;
    /// What has left it offline. It has no message if the user did.
    Error m_failure;
    qint64 m_updatedAt = 0;
    /// From a login that would take no person again, until the user or a refusal ends it.
    bool m_mayReconnect = false;
    bool m_reconnecting = false;
    bool m_current = false;
    bool m_hasPolled = false; ///< On this connection.
};

} // namespace slurm
