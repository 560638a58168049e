#pragma once

#include "slurm/client/logs/JobKey.h"
#include "slurm/client/logs/MetricsReader.h"

#include <QDeadlineTimer>
#include <QObject>
#include <QTimer>

#include <map>
#include <memory>

namespace slurm {

class ClusterSession;

/// Reads the files of many jobs in few round trips, one round at a time: first the ends of all new ones, then
/// the rest, and now and then what running jobs have added. It sends no Slurm command.
class MetricsScheduler : public QObject
{
    Q_OBJECT

public:
    /// A longer file is sampled.
    static constexpr qint64 mostBytesWatched = 64'000'000;
    static constexpr qint64 mostBytesUnwatched = 2'000'000;

    struct Wish {
        Job job;
        bool isWatched = false;
    };

    explicit MetricsScheduler(ClusterSession &session);

    /// The most urgent first. What was read of any other job is remembered for a few minutes.
    void setJobs(const QList<Wish> &wishes);
    /// The same job has a new submit time.
    void rename(const JobKey &from, const JobKey &to);

signals:
    /// After `isFinal`, the job is not read again.
    void read(const slurm::Job &job, const slurm::MetricSet &metrics, bool isFinal);
    void failed(const slurm::Job &job, const QString &message);

private:
    struct Task {
        Wish wish;
        /// While a round is under way, only that touches it.
        MetricsReader reader;
        QString csv;
        bool isNew = true;
        bool isDue = false;
        bool isBehind = false;
        bool isFinished = false;
        /// No metrics.csv can turn up any more.
        bool isSearchOver = false;
        QDeadlineTimer nextSearch{0};
        std::chrono::seconds searchPause{2};
        QDeadlineTimer forgetAt;
    };
    /// One job's share of a round.
    struct Turn {
        std::shared_ptr<Task> task;
        Job job;
        QList<PieceRequest> requests;
        bool mayBeLast = false;
    };

    void tick();
    void proceed();
    bool hasSettled(const Job &job) const;
    void search();
    QList<Turn> planRound();
    void parse(const QList<Turn> &turns, const QList<FilePiece> &pieces);

    ClusterSession &m_session;
    std::map<JobKey, std::shared_ptr<Task>> m_tasks;
    /// Those that are wanted now, in order.
    QList<std::shared_ptr<Task>> m_wanted;
    QTimer m_timer;
    bool m_isReading = false;
    bool m_isSearching = false;
};

} // namespace slurm
