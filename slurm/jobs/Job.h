#pragma once

#include "slurm/jobs/JobRole.h"
#include "slurm/script/options/Values.h"

#include <memory>

namespace slurm {

/// What this computer remembers of a job, and Slurm does not.
struct JobMemo {
    /// By the cluster's clock. A job of this number from before is another.
    qint64 submitTime = 0;
    QString token; ///< Of its submission; empty if it was not submitted from here.
    QString note;
    QString project; ///< Its root on this computer.
    QStringList arguments;
    JobRole role;
    /// For a job of a group, since accounting may not know them.
    QString outputPattern;
    QString errorPattern;
};

void visitFields(auto &&field, JobMemo &memo)
{
    field("submitTime", memo.submitTime);
    field("token", memo.token);
    field("note", memo.note);
    field("project", memo.project);
    field("arguments", memo.arguments);
    field("role", memo.role);
    field("outputPattern", memo.outputPattern);
    field("errorPattern", memo.errorPattern);
}

enum class Phase { Waiting, Running, Ended };

/// One row of the queue or of the accounting record. Times are seconds since the epoch; 0 is unknown.
struct Job {
    JobNumber number = 0;
    JobNumber parent = 0; ///< The number that sbatch printed: the array's, or the job's own.
    QString id; ///< As people write it: 12, 12_3, 12_[4-9%2] or 12+0.
    QString arrayTasks; ///< "3" or "4-9%2"; empty outside an array.
    QString name;
    QString user;
    QString partition;
    QString state; ///< Slurm's word, or `lostState`.
    QString reason;
    QString dependency;
    QString comment;
    QString constraint;
    QString nodeList;
    QString batchHost;
    int nodes = 0;
    int gpus = 0;
    QString gpuType;
    qint64 submitTime = 0;
    qint64 startTime = 0; ///< While waiting, Slurm's estimate.
    qint64 endTime = 0;
    std::chrono::seconds elapsed{0};
    qint64 seenAt = 0; ///< By the cluster's clock, when `elapsed` was true.
    std::optional<Minutes> timeLimit;
    int exitCode = 0;
    int exitSignal = 0;
    QString workDir;
    QString outputPattern; ///< Unexpanded; empty for Slurm's default.
    QString errorPattern;
    /// Accounting alone knows the job, and it does not know the patterns.
    bool logsUnknown = false;
    bool isFromAccounting = false; ///< This row is. It is not stored.
    QString account;
    QString qos;
    QString plannedNodes; ///< While waiting, where the scheduler means to start it.
    QString command; ///< The script's path, as it was submitted.
    int cpus = 0;
    qint64 memoryMiB = 0; ///< Of the whole job.
    int restarts = 0;
    /// Of the submission from this computer that made it; empty if none did, or that is not known.
    QString token;
    /// The other cluster of the federation that has it; empty if it is this one's. Its nodes are that one's.
    QString sibling;
    QString sluid; ///< Slurm's unique name for this run, from 25.11 on.

    // Only listJobs() sets these, and they are not stored.
    std::shared_ptr<const JobMemo> memo;
    /// The ids of the jobs that wait to be its later turns.
    QStringList laterParts;

    /// For a job that left the queue unseen, on a cluster that keeps no record of it.
    static constexpr QLatin1StringView lostState{"UNKNOWN"};

    /// Starts the comment of a job from here, where its script has none. The token follows.
    static constexpr QLatin1StringView tokenPrefix{"jobsmith:"};

    /// Starts the name of a short try.
    static constexpr QLatin1StringView tryPrefix{"try-"};
    static constexpr Minutes tryLength{5};

    /// A federated job's state on the cluster that it was submitted to, once a sibling has taken it.
    static constexpr QLatin1StringView revokedState{"REVOKED"};

    /// With which a job that continues says that its time is up, and that a later turn was not called for.
    static constexpr int outOfTimeStatus = 85;
    static constexpr int notNeededStatus = 86;

    Phase phase() const;
    /// That of a job that stands alone, unless its memo has another.
    const JobRole &role() const;
    /// The number of the row that it is listed under.
    JobNumber family() const { return role().group != 0 ? role().group : parent; }
    /// As `id`, but all turns of a run bear that of the first.
    QString shownId() const;
    /// Unset unless this row is one task of an array.
    std::optional<int> task() const { return parseNumber(arrayTasks); }
    /// Of a run of a sweep; unset for a name that it does not sweep.
    std::optional<QString> sweptValue(const QString &variable) const;
    /// Its number has a cluster's id in the upper bits, and so means the same in the whole federation.
    bool isFederated() const { return number >= JobNumber(1) << 26; }
    /// The token in its comment, or else `token`.
    QString submissionToken() const;
    /// A short try is meant to be stopped at its time limit.
    bool outlastedTry() const
    {
        return state == u"TIMEOUT" && name.startsWith(tryPrefix) && timeLimit && *timeLimit <= tryLength;
    }
    bool succeeded() const { return state == u"COMPLETED"; }
    /// Its times are those of a later turn, and leave out the earlier ones.
    bool hasContinued() const { return role().continuations > 0 && restarts > 0; }
    /// It has ended by itself or by Slurm, and not well.
    bool failed() const
    {
        return phase() == Phase::Ended && !succeeded() && state != u"CANCELLED" && state != lostState
            && !outlastedTry();
    }
    bool hasRun() const { return phase() != Phase::Waiting && (!nodeList.isEmpty() || state == lostState); }
    /// Its nodes can be reached from this cluster's login node.
    bool runsHere() const { return phase() == Phase::Running && sibling.isEmpty() && state != revokedState; }
    bool isHeld() const;
    /// Slurm could not open its output or error file, and reports that as signal 53.
    bool lostItsLog() const
    {
        return state == u"FAILED" && (exitSignal == 53 || reason.startsWith(u"RaisedSignal:53"));
    }
    /// A task or the waiting rest of an array, or a component of a heterogeneous job.
    bool isPart() const { return !arrayTasks.isEmpty() || id.contains(u'+'); }
    /// Ticks on between polls.
    std::chrono::seconds elapsedAt(qint64 now) const;
    /// More than one for the waiting rest of an array.
    qint64 taskCount() const;
    /// The indices of an array's row, or the first few of them.
    QStringList firstTasks(qsizetype most) const;
    /// Whether this row of an array stands for the first task of `other` too.
    bool coversTaskOf(const Job &other) const;
    /// What scancel and scontrol take for exactly this row.
    QString controlId() const;

    bool operator==(const Job &) const = default;
};

void visitFields(auto &&field, Job &job)
{
    field("number", job.number);
    field("parent", job.parent);
    field("id", job.id);
    field("arrayTasks", job.arrayTasks);
    field("name", job.name);
    field("user", job.user);
    field("partition", job.partition);
    field("state", job.state);
    field("reason", job.reason);
    field("dependency", job.dependency);
    field("comment", job.comment);
    field("constraint", job.constraint);
    field("nodeList", job.nodeList);
    field("batchHost", job.batchHost);
    field("nodes", job.nodes);
    field("gpus", job.gpus);
    field("gpuType", job.gpuType);
    field("submitTime", job.submitTime);
    field("startTime", job.startTime);
    field("endTime", job.endTime);
    field("elapsedSeconds", job.elapsed);
    field("seenAt", job.seenAt);
    field("limitMinutes", job.timeLimit);
    field("exitCode", job.exitCode);
    field("exitSignal", job.exitSignal);
    field("workDir", job.workDir);
    field("outputPattern", job.outputPattern);
    field("errorPattern", job.errorPattern);
    field("logsUnknown", job.logsUnknown);
    field("account", job.account);
    field("qos", job.qos);
    field("plannedNodes", job.plannedNodes);
    field("command", job.command);
    field("cpus", job.cpus);
    field("memoryMiB", job.memoryMiB);
    field("restarts", job.restarts);
    field("token", job.token);
    field("sibling", job.sibling);
    field("sluid", job.sluid);
}

} // namespace slurm
