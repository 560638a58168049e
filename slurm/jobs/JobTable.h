#pragma once

#include "slurm/jobs/JobFilter.h"

#include <QHash>

namespace slurm {

/// These numbers are stored. `Value` is the first of a few, one for each variable of a Comparison.
enum class JobColumn {
    Id,
    Name,
    User,
    State,
    Gpus,
    Time,
    Partition,
    Account,
    Submitted,
    Situation,
    Score,
    Value
};

/// By what the runs of a sweep are set side by side.
struct Comparison {
    static constexpr int mostVariables = 8;

    QStringList variables;
    QString scoreTitle; ///< "loss, lowest".
    /// By the job's id. Infinity stands for a number that has become NaN.
    QHash<QString, double> scores;
    /// Unset where neither end is known to be the better one.
    std::optional<Qt::SortOrder> bestFirst;

    /// Empty for a column that is no variable's.
    QString variableOf(JobColumn column) const
    {
        return variables.value(static_cast<int>(column) - static_cast<int>(JobColumn::Value));
    }
    bool operator==(const Comparison &) const = default;
};

/// How the tasks of an array stand.
struct TaskTally {
    qint64 waiting = 0;
    qint64 held = 0;
    qint64 running = 0;
    qint64 completed = 0;
    qint64 failed = 0;
    qint64 stopped = 0; ///< Cancelled, or ended unseen.

    void add(const Job &job);
    qint64 total() const { return waiting + held + running + completed + failed + stopped; }
    /// "4 done · 1 failed · 3 waiting".
    QString describe() const;
};

/// Jobs filtered, folded and sorted. It is a plain value, so a long one can be made on another thread.
class JobTable
{
public:
    struct View {
        JobFilter filter;
        /// A column of the comparison sorts the parts of each row, and any other the rows.
        JobColumn sortColumn = JobColumn::Id;
        bool descending = true;
        Comparison comparison;
    };

    /// A job, or a group, an array or a heterogeneous job with its parts.
    struct Row {
        int lead = 0; ///< The job that speaks for it: the most urgent.
        QList<int> parts; ///< Those that pass the filter; empty for a plain job.
        TaskTally tally;
        /// Of a group, the names of its stages.
        QStringList stages;
        /// Among the parts' scores.
        std::optional<double> best;
    };

    struct Place {
        int row = -1;
        int part = -1; ///< Negative for the row itself.
    };

    /// Names a row or a part from one table to the next.
    using Key = qint64;

    JobTable() = default;
    JobTable(QList<Job> jobs, const View &view, const Snapshot *snapshot);

    const QList<Job> &jobs() const { return m_jobs; }
    const QList<Row> &rows() const { return m_rows; }
    const Comparison &comparison() const { return m_comparison; }
    const Job &jobAt(Place place) const;
    Key keyAt(Place place) const;
    Place placeOf(Key key) const { return m_places.value(key); }
    /// Of the row that has the latest job with this number from sbatch, or the group that it began.
    Place placeOfSubmitted(JobNumber number) const { return m_places.value(-number, m_places.value(number)); }

private:
    void fold(const JobFilter &filter, const Snapshot *snapshot);
    void arrangeParts(Row &row, const View &view) const;
    void sort(const View &view, const Snapshot *snapshot);

    QList<Job> m_jobs;
    Comparison m_comparison;
    QList<Key> m_keys; ///< One for each job.
    QList<Row> m_rows;
    QHash<Key, Place> m_places;
};

QString describeCell(const Job &job, JobColumn column, const Snapshot *snapshot, qint64 now);

} // namespace slurm
