#pragma once

#include "core/Background.h"
#include "slurm/client/queue/JobWriter.h"
#include "slurm/commands/JobSource.h"
#include "slurm/commands/Records.h"
#include "slurm/jobs/JobEvents.h"
#include "slurm/jobs/JobMerge.h"
#include "ssh/channel/Command.h"

#include <QObject>
#include <QSet>

namespace ssh {
class Connection;
}

namespace slurm {

struct Snapshot;

/// The user's jobs on one cluster: those in the queue, and those that have left it. Accounting is
/// asked beside the polls and not within them, so that its troubles never hold the queue up.
class JobTracker : public QObject
{
    Q_OBJECT

public:
    /// `clock` is the cluster's.
    JobTracker(ssh::Connection &connection, JobStore &store, core::Clock &clock);

    /// Newest first.
    const QList<Job> &jobs() const { return m_jobs; }
    /// As listJobs() makes them of those.
    const QList<Job> &listedJobs() const { return m_listedJobs; }
    /// What is wrong with the queue, the record or accounting; empty if nothing.
    QString problem() const;

    /// One squeue, which ends in polled(). Call it again only after that.
    void poll(const Snapshot &snapshot);
    /// Adds the latest jobs that only accounting knows, after the next poll.
    void recallHistory();
    /// Likewise for those that were in the queue between two times.
    void recallHistory(qint64 from, qint64 until);
    /// After the record's memos have changed.
    void relist() { mergeAtOnce({}); }
    /// Lists a job that sbatch has just accepted, until the queue says more.
    void expect(const Job &job);
    /// For a cluster that has ended, and its jobs with it. Only those submitted from here are kept.
    void cancelAll();

signals:
    /// With whether the queue could be read.
    void polled(bool succeeded);
    void changed();
    void problemChanged();
    void happened(const QList<slurm::JobEvent> &events);

private:
    /// A reply, read and merged on another thread.
    struct Update {
        JobMerge merge;
        JobWatcher watcher;
        QList<Job> listedJobs;
        QList<JobEvent> events;
        QSet<JobNumber> listed;
        QStringList unreadable;
    };
    /// Reads a reply, on that thread, given the known jobs.
    using Reader = std::function<Parsed<QList<Job>>(const QList<Job> &known)>;
    using NextStep = void (JobTracker::*)(const Update &);

    void readQueue(const RecordFormat &format, const Result<ssh::Reply> &reply);
    void finishPoll(const Update &update);
    void queryAccounting();
    void readAccounting(const RecordFormat &format, const JobSource &source, const Result<ssh::Reply> &reply);
    void finishAccounting(const Update &update);
    void countMisses(bool accountingAnswered);
    void setAccountingProblem(const QString &problem);

    static Update updateOf(const QList<Job> &known, const JobWatcher &watcher, const Parsed<QList<Job>> &rows,
                           const JobMemos &memos, qint64 now);
    void merge(core::Background &background, const Reader &read, NextStep next);
    void adopt(const Update &update);
    void mergeAtOnce(const QList<Job> &rows);

    ssh::Connection &m_connection;
    JobStore &m_store;
    core::Clock &m_clock;
    JobWriter m_writer;
    QList<Job> m_jobs;
    QList<Job> m_listedJobs;
    JobWatcher m_watcher;
    /// Counts the changes to the jobs. An update that was made from older ones is made again.
    int m_revision = 0;
    /// Counts the calls of cancelAll(), after which the replies that are under way mean nothing.
    int m_generation = 0;

    core::Background m_queueReader;
    /// When the poll began: a job that is submitted while squeue runs has not vanished.
    QSet<JobNumber> m_unfinished;
    QString m_queueProblem;
    bool m_hasAccounting = false;
    JobSource m_source;

    core::Background m_accountingReader;
    /// The jobs that have left the queue unseen, and how often accounting has had no word of each.
    QHash<JobNumber, int> m_vanished;
    /// Those of them that are still to be asked about since the last poll.
    QList<JobNumber> m_unasked;
    /// Those that the query under way is about; none if it is for the history.
    QList<JobNumber> m_asked;
    QString m_accountingProblem;
    bool m_asksAccounting = false;
    /// The periods still to be asked about, each as how long ago it began and ended.
    QList<std::pair<Minutes, Minutes>> m_wantedHistory;
    bool m_sacctIsOlder = false; ///< Than the controller, so it is asked only what every version knows.
};

} // namespace slurm
