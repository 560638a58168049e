#pragma once

#include "slurm/client/logs/MetricsScheduler.h"
#include "slurm/client/logs/MetricsStore.h"

#include <QMap>

#include <set>

namespace slurm {

/// The numbers in the logs and the metrics.csv of a cluster's jobs. Those of a finished job are kept on this
/// computer, also if nobody has watched it. Get it from ClusterSession::attached().
///
/// A run that continues in several jobs is given as the present one, with their common log for its pattern,
/// and with `restarts` above 0 so that the log is read while it waits.
class JobMetrics : public QObject
{
    Q_OBJECT

public:
    explicit JobMetrics(ClusterSession &session);

    /// Replaces that watcher's jobs; call it again when they change. An empty list or the watcher's
    /// destruction ends it. Running jobs are refreshed by reading their new bytes, with no Slurm command.
    void watch(const QObject *watcher, const QList<Job> &jobs);
    /// The same, and holds their points in memory too.
    void watchCurves(const QObject *watcher, const QList<Job> &jobs);

    // These answer from memory, about watched jobs.
    /// By name. It also has numbers that namesOf() leaves out, since in another job they may vary.
    QMap<QString, MetricSummary> summaryOf(const Job &job) const;
    /// Curves, with losses first, and then results that were printed only once or twice.
    QStringList namesOf(const Job &job) const;
    MetricSet metricsOf(const Job &job) const;
    /// Why it has no numbers, or what is wrong with those that it has, in sentences; empty if all is well.
    QString remarkOn(const Job &job) const;

signals:
    /// Several changes give one signal.
    void changed();

private:
    struct Watch {
        QList<Job> jobs;
        bool wantsCurves = false;
    };
    struct Entry {
        enum class Stage { ToLoad, Loading, Reading, Saving, Done };

        Job job;
        Stage stage = Stage::ToLoad;
        MetricSet set;
        QStringList names;
        bool isWatched = false;
        bool wantsCurves = false;
        /// The store has `set`, so its points need not stay in memory.
        bool isKept = false;
        bool lacksPoints = false;
        QString readProblem;
        QString storeProblem;
    };

    void setWatch(const QObject *watcher, const Watch &watch);
    void noteEndedJobs();
    Entry &entryFor(const Job &job);
    void update();
    void load(const QList<Job> &jobs);
    void takeLoaded(const Job &job, const Result<std::optional<MetricSet>> &kept);
    void takeRead(const Job &job, const MetricSet &set, bool isFinal);
    void adopt(Entry &entry, const MetricSet &set);
    static void dropUnwantedPoints(Entry &entry);
    void announce();
    /// Null if it is not wanted.
    Entry *find(const Job &job);

    ClusterSession &m_session;
    MetricsStore m_store;
    MetricsScheduler m_scheduler;
    QHash<const QObject *, Watch> m_watches;
    std::map<JobKey, Entry> m_entries;
    /// Jobs that have ended, until their numbers are kept.
    std::map<JobKey, Job> m_toKeep;
    /// The ended jobs that have been seen, with their end times.
    std::set<std::pair<JobKey, qint64>> m_ended;
    /// What ended earlier is history, and is read only when somebody looks.
    qint64 m_keepsSince;
    QTimer m_updateTimer;
    QTimer m_changeTimer;
};

} // namespace slurm
