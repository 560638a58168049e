#pragma once

#include "slurm/client/queue/JobOrigin.h"
#include "slurm/jobs/JobListing.h"
#include "slurm/launch/LaunchPlan.h"

class QSqlQuery;

namespace slurm {

/// One attempt to submit a script. It is recorded before sbatch runs.
struct Submission {
    /// These numbers are stored.
    enum class State {
        Sent = 0, ///< Its outcome is not known.
        Accepted = 1,
        NotAccepted = 2,
        GivenUp = 3,
        Recovered = 4, ///< Accepted, but whoever submitted it was told "unknown" and has not asked again.
        Unsent = 5, ///< It has no job, and its run's folder may still have to be removed.
    };

    QString token;
    QString folder; ///< Absolute.
    QString fileName;
    QString script;
    State state = State::Sent;
    JobNumber number = 0;
    /// By the cluster's clock, just before sbatch ran. 0 if no job of this cluster was made.
    qint64 submitTime = 0;
    QStringList arguments; ///< The script's own.
    JobOrigin origin;
    /// Empty if the script went to sbatch as it is. `number` is otherwise that of its first job.
    QList<StageLaunch> plan;
    /// Set by asStage().
    JobRole role;

    bool wentElsewhere() const { return number != 0 && submitTime == 0; }
    /// As if that stage's script had been submitted by itself.
    Submission asStage(const JobRole &stage) const;
};

/// The local record of one cluster's jobs and submissions. Several may share a file.
class JobStore
{
public:
    JobStore(const QString &path, QString cluster);
    ~JobStore();
    Q_DISABLE_COPY_MOVE(JobStore)

    /// Why the record could not be used at the start; empty if it could.
    QString problem() const { return m_problem; }
    /// That a damaged file was set aside, and a new one begun; empty if not.
    const QString &notice() const { return m_notice; }
    const QString &path() const { return m_path; }

    /// All unfinished jobs and the latest others.
    QList<Job> jobs() const;
    JobNumber highestNumber() const;
    /// All or nothing. A row is known by its number and submit time.
    Result<void> update(const QList<Job> &saved, const QList<Job> &removed = {});

    /// It is on the disk when this returns.
    Result<void> save(const Submission &submission);
    /// The latest few, newest first.
    QList<Submission> submissionsOfScript(const QString &script) const;
    /// The one that made this very job, and not another of its number. For a job of a group, asStage() of
    /// that.
    std::optional<Submission> submissionOf(const Job &job) const;
    std::optional<Submission> submissionWithToken(const QString &token) const;
    /// For the jobs of a group, and for a note that is written later.
    Result<void> saveMemo(JobNumber number, const JobMemo &memo);
    /// For the job and its whole group.
    Result<void> setNote(const Job &job, const QString &note);
    /// Of the latest submissions too. Each call reads what any copy of the program has added since the last.
    const JobMemos &memos() const;
    /// Those whose outcome is not known.
    QList<Submission> unsettledSubmissions() const;
    QList<Submission> submissionsIn(Submission::State state) const;
    /// Of the runs in a project's folder, oldest first.
    QList<Submission> submissionsBelow(const QString &projectFolder) const;
    /// Whether a job was submitted, on any cluster, from a folder whose path ends so.
    bool hasUsedFolder(const QString &ending) const;
    /// The SHA-256 sums of what was lately written to this file from here.
    QStringList sumsWrittenTo(const QString &folder, const QString &fileName) const;

private:
    QString describeDamage() const;
    /// Tried again at each use until it has succeeded.
    Result<void> prepareSchema() const;
    Result<void> executeUnprepared(const QString &statement, const QVariantList &values = {},
                                   const std::function<void(const QSqlQuery &)> &eachRow = {}) const;
    Result<void> saveOrigin(const Submission &submission);
    void takeMemo(JobNumber number, const JobMemo &memo) const;
    bool belongsToAnother(const Submission &submission, const Job &job) const;
    Result<void> execute(const QString &statement, const QVariantList &values = {},
                         const std::function<void(const QSqlQuery &)> &eachRow = {}) const;
    QList<Submission> submissionsWhere(const QString &condition, const QVariantList &values) const;

    QString m_path;
    QString m_cluster;
    QString m_connectionName;
    QString m_problem;
    QString m_notice;
    mutable bool m_isPrepared = false;
    mutable JobMemos m_memos;
    /// The last rows of the two tables that m_memos has.
    mutable qint64 m_lastSubmissionRow = 0;
    mutable qint64 m_lastMemoRow = 0;
};

} // namespace slurm
