#include "slurm/jobs/JobMerge.h"

#include <QHash>

namespace slurm {
namespace {

/// Accounting may know no log paths, and the queue forgets a job's nodes as it ends.
void inherit(Job &job, const Job &earlier, bool sameRun)
{
    for (QString Job::*member :
         {&Job::outputPattern, &Job::errorPattern, &Job::constraint, &Job::comment, &Job::workDir, &Job::name,
          &Job::partition, &Job::qos, &Job::command, &Job::token}) {
        if ((job.*member).isEmpty())
            job.*member = earlier.*member;
    }
    for (QString Job::*member : {&Job::nodeList, &Job::batchHost, &Job::sluid}) {
        if ((job.*member).isEmpty() && sameRun && job.phase() != Phase::Waiting)
            job.*member = earlier.*member;
    }
    if (job.gpus == 0)
        job.gpus = earlier.gpus;
    if (job.gpuType.isEmpty())
        job.gpuType = earlier.gpuType;
    job.logsUnknown = job.logsUnknown && earlier.logsUnknown;
    // Slurm forgets the tasks of an array's waiting rest when they are cancelled by their indices.
    if (sameRun && job.arrayTasks.isEmpty() && earlier.id.contains(u'[') && job.phase() == Phase::Ended) {
        job.id = earlier.id;
        job.arrayTasks = earlier.arrayTasks;
    }
    if (sameRun)
        job.restarts = std::max(job.restarts, earlier.restarts);
}

bool differsBeyondTheClock(Job job, const Job &earlier)
{
    job.seenAt = earlier.seenAt;
    job.isFromAccounting = earlier.isFromAccounting;
    if (job.phase() != Phase::Ended)
        job.elapsed = earlier.elapsed;
    return job != earlier;
}

/// Whether `row` is a later state of `known`. Numbers come round again, or start again from 1, so the
/// same number with another submit time is another job, unless that was requeued.
bool continues(const Job &row, const Job &known)
{
    if (known.submitTime == row.submitTime)
        return true;
    if (!row.submissionToken().isEmpty() && !known.submissionToken().isEmpty())
        return row.submissionToken() == known.submissionToken();
    // Until Slurm has listed it, a job from here has the time at which sbatch was started.
    const bool wasOnlyExpected = !known.token.isEmpty() && known.command.isEmpty()
        && (known.phase() != Phase::Ended || known.state == Job::lostState);
    // Each cluster of a federation has a submit time of its own.
    if ((wasOnlyExpected || row.isFederated())
        && std::abs(row.submitTime - known.submitTime) <= secondsToSubmit)
        return true;
    if (known.phase() == Phase::Ended)
        return row.restarts > known.restarts;
    // An array's waiting rest counts no restarts, nor does accounting before 24.11.
    if (row.isFromAccounting || !row.arrayTasks.isEmpty())
        return row.name.isEmpty() || row.name == known.name;
    return row.restarts > 0;
}

/// A job whose number a later one has taken is over.
void endIfSuperseded(JobMerge &merge, Job &known, const Job &row)
{
    if (known.phase() == Phase::Ended || row.submitTime < known.submitTime)
        return;
    known.state = Job::lostState;
    merge.changed << known;
}

/// squeue lists a requeued task as a part of its array's waiting rest.
void dropAbsorbedTasks(JobMerge &merge, const QList<Job> &rows)
{
    QMultiHash<JobNumber, const Job *> rests;
    for (const Job &row : rows) {
        if (row.phase() == Phase::Waiting && row.taskCount() > 1)
            rests.insert(row.parent, &row);
    }
    if (rests.isEmpty())
        return;
    merge.jobs.removeIf([&](const Job &job) {
        const auto absorbs = [&](const Job *rest) {
            return rest->number != job.number && rest->coversTaskOf(job);
        };
        const bool isGone =
            job.phase() != Phase::Ended && std::ranges::any_of(rests.values(job.parent), absorbs);
        if (isGone)
            merge.replaced << job;
        return isGone;
    });
}

} // namespace

JobMerge mergeJobs(QList<Job> known, const QList<Job> &rows, qint64 now)
{
    QHash<JobNumber, qsizetype> latest;
    for (qsizetype i = known.size() - 1; i >= 0; --i)
        latest.insert(known.at(i).number, i);

    JobMerge merge{std::move(known)};
    for (Job row : rows) {
        row.seenAt = now;
        const qsizetype index = latest.value(row.number, -1);
        if (index < 0 || !continues(row, merge.jobs[index])) {
            if (index >= 0)
                endIfSuperseded(merge, merge.jobs[index], row);
            const qsizetype parent = latest.value(row.parent, -1);
            if (parent >= 0 && row.parent != row.number && !row.arrayTasks.isEmpty()
                && continues(row, merge.jobs[parent]))
                inherit(row, merge.jobs[parent], false);
            merge.jobs << row;
            merge.changed << row;
            continue;
        }
        Job &earlier = merge.jobs[index];
        // A revoked copy may outlast the sibling's row, which told the end.
        if (row.state == Job::revokedState && earlier.phase() == Phase::Ended)
            continue;
        inherit(row, earlier, true);
        if (earlier.submitTime != row.submitTime)
            merge.replaced << earlier;
        if (differsBeyondTheClock(row, earlier))
            merge.changed << row;
        earlier = row;
    }
    dropAbsorbedTasks(merge, rows);
    const auto age = [](const Job &job) { return std::tuple(job.submitTime, job.parent, job.number); };
    if (!std::ranges::is_sorted(merge.jobs, std::greater(), age))
        std::ranges::sort(merge.jobs, std::greater(), age);
    return merge;
}

QList<Job> asLost(const QList<Job> &known, const QSet<JobNumber> &numbers)
{
    QList<Job> rows;
    for (const Job &job : known) {
        if (numbers.contains(job.number) && job.phase() != Phase::Ended)
            rows.emplace_back(job).state = Job::lostState;
    }
    return rows;
}

} // namespace slurm
