#include "slurm/jobs/JobListing.h"

#include "slurm/jobs/JobMerge.h"

#include <map>

namespace slurm {
namespace {

/// A group, a stage and a task.
using RunKey = std::tuple<JobNumber, int, int>;
/// The jobs of one run's latest submission, by part.
using Turns = std::map<int, Job>;

Job completed(Job job)
{
    const JobMemo &memo = *job.memo;
    if (job.logsUnknown || memo.role.continuations > 0) {
        job.outputPattern = memo.outputPattern;
        job.errorPattern = memo.errorPattern;
        job.logsUnknown = false;
    }
    if (memo.role.continuations == 0)
        return job;
    if (job.state == u"FAILED" && job.exitCode == Job::outOfTimeStatus) {
        job.state = u"TIMEOUT"_s;
        job.exitCode = 0;
    }
    // Before 24.11, accounting counts no restarts. A requeue leaves a later submit time.
    const bool wasRequeued = job.submitTime > memo.submitTime + secondsToSubmit;
    job.restarts = std::max({job.restarts, memo.role.part, wasRequeued ? 1 : 0});
    return job;
}

std::pair<qint64, JobNumber> submissionOrder(const Job &job)
{
    return {job.memo->submitTime, job.role().firstPart != 0 ? job.role().firstPart : job.parent};
}

void addTurn(std::map<RunKey, Turns> &runs, const Job &job, bool standsForOthers)
{
    const JobRole &role = job.role();
    Turns &turns = runs[{role.group, role.stage, job.task().value_or(-1)}];
    if (!turns.empty() && submissionOrder(job) < submissionOrder(turns.begin()->second))
        return;
    if (!turns.empty() && submissionOrder(job) > submissionOrder(turns.begin()->second))
        turns.clear();
    // An array's waiting rest may be older news than a task's own row.
    if (!standsForOthers || !turns.contains(role.part))
        turns[role.part] = job;
}

void addTurns(std::map<RunKey, Turns> &runs, const Job &job)
{
    if (job.arrayTasks.isEmpty() || !job.id.contains(u'[')) {
        addTurn(runs, job, false);
        return;
    }
    Job one = job;
    for (const QString &task : job.firstTasks(Sweep::mostRuns)) {
        one.arrayTasks = task;
        one.id = u"%1_%2"_s.arg(QString::number(job.parent), task);
        addTurn(runs, one, true);
    }
}

bool leadsTo(const Job &turn, const Job &next)
{
    const bool wasCutShort =
        turn.state == u"TIMEOUT" || turn.state == u"PREEMPTED" || turn.state == Job::lostState;
    return wasCutShort && next.exitCode != Job::notNeededStatus;
}

Job presentTurn(const Turns &turns)
{
    auto present = turns.begin();
    while (std::next(present) != turns.end() && leadsTo(present->second, std::next(present)->second))
        ++present;
    Job job = present->second;
    while (++present != turns.end()) {
        if (present->second.phase() != Phase::Ended)
            job.laterParts << present->second.controlId();
    }
    return job;
}

} // namespace

std::shared_ptr<const JobMemo> memoOf(const Job &job, const JobMemos &memos)
{
    std::shared_ptr<const JobMemo> memo = memos.value(job.parent);
    if (!memo)
        return nullptr;
    if (!job.submissionToken().isEmpty() && !memo->token.isEmpty())
        return job.submissionToken() == memo->token ? memo : nullptr;
    // A requeue gives a job a new submit time, and may not have been seen.
    constexpr qint64 longestLife = qint64(180) * 24 * 3600;
    const qint64 delay = job.submitTime - memo->submitTime;
    const bool mayBeRequeued = job.restarts > 0 || memo->role.group != 0;
    const bool fits = delay >= -secondsToSubmit && delay <= (mayBeRequeued ? longestLife : secondsToSubmit);
    return fits ? memo : nullptr;
}

QList<Job> listJobs(const QList<Job> &jobs, const JobMemos &memos)
{
    if (std::ranges::none_of(jobs, [&](const Job &job) { return memos.contains(job.parent); }))
        return jobs;
    QList<Job> listed;
    listed.reserve(jobs.size());
    std::map<RunKey, Turns> runs;
    for (Job job : jobs) {
        job.memo = memoOf(job, memos);
        if (job.role().group == 0 || job.id.contains(u'+'))
            listed << job;
        else
            addTurns(runs, completed(job));
    }
    for (const auto &[key, turns] : runs)
        listed << presentTurn(turns);
    return listed;
}

} // namespace slurm
