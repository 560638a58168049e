#include "slurm/jobs/JobFilter.h"

#include "slurm/jobs/JobText.h"

namespace slurm {
namespace {

/// SEED=1 must not find SEED=10.
bool hasValue(const Job &job, const QString &word)
{
    for (const QString &name : job.role().sweep.names()) {
        const QString value = job.sweptValue(name).value_or(QString());
        if (value.contains(word, Qt::CaseInsensitive) || word.compare(name, Qt::CaseInsensitive) == 0
            || word.compare(name + u'=', Qt::CaseInsensitive) == 0
            || word.compare(name + u'=' + value, Qt::CaseInsensitive) == 0)
            return true;
    }
    return false;
}

bool hasWord(const Job &job, const QString &word, const Snapshot *snapshot)
{
    const auto isIn = [&](const QString &text) { return text.contains(word, Qt::CaseInsensitive); };
    if (job.memo
        && (isIn(job.memo->note) || std::ranges::any_of(job.memo->arguments, isIn) || hasValue(job, word)
            || isIn(job.shownId()) || isIn(QString::number(job.family()))))
        return true;
    return isIn(job.id) || isIn(job.name) || isIn(job.user) || isIn(job.partition) || isIn(job.account)
        || isIn(job.nodeList) || isIn(job.workDir) || isIn(job.state) || isIn(describeState(job, snapshot))
        || (job.gpus > 0 && isIn(gpuModelOf(job, snapshot)));
}

bool wasQueuedIn(const Job &job, const Period &period)
{
    const bool endedBefore =
        job.phase() == Phase::Ended && std::max({job.endTime, job.startTime, job.submitTime}) < period.from;
    return job.submitTime <= period.until && !endedBefore;
}

} // namespace

bool JobFilter::admits(const Job &job, const Snapshot *snapshot) const
{
    if (!project.isEmpty() && !(job.memo && job.memo->project == project))
        return false;
    return wasQueuedIn(job, period)
        && std::ranges::all_of(words, [&](const QString &word) { return hasWord(job, word, snapshot); });
}

} // namespace slurm
