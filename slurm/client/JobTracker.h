#pragma once

#include "slurm/client/JobStore.h"

#include <QObject>

namespace ssh {
class Connection;
}

namespace slurm {

/// The user's jobs on one cluster: those in the queue, and those that have left it.
class JobTracker : public QObject
{
    Q_OBJECT

public:
    /// `problem` is empty if all went well; `current` says whether the rows are fresh all the same.
    using Done = std::function<void(bool current, const QString &problem)>;

    JobTracker(ssh::Connection &connection, JobStore &store);

    /// Newest first.
    const QList<Job> &jobs() const { return m_jobs; }

    /// One squeue, and one sacct if jobs have left the queue unseen.
    void refresh(bool hasAccounting, const Done &done);
    /// Lists a job that sbatch has just accepted, until the queue says more.
    void expect(const Job &job);
    /// For a cluster that has ended, and its jobs with it. Only those submitted from here are kept.
    void windUp();

signals:
    void changed();

private:
    void settle(const QList<JobNumber> &vanished, const QString &problem, const Done &done);
    QList<Job> givenUp(const QList<JobNumber> &numbers) const;
    Result<void> absorb(const QList<Job> &rows);

    ssh::Connection &m_connection;
    JobStore &m_store;
    QList<Job> m_jobs;
    /// How often accounting had nothing on a vanished job. Its records arrive with a delay.
    QHash<JobNumber, int> m_misses;
};

} // namespace slurm
