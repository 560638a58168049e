#include "slurm/jobs/ResumePoint.h"

namespace slurm {
namespace {

QString formatTasks(QList<int> indices)
{
    std::ranges::sort(indices);
    QStringList ranges;
    for (qsizetype first = 0, last = 0; first < indices.size(); first = ++last) {
        while (last + 1 < indices.size() && indices[last + 1] <= indices[last] + 1)
            ++last;
        ranges << (indices[first] == indices[last] ? QString::number(indices[first])
                                                   : u"%1-%2"_s.arg(indices[first]).arg(indices[last]));
    }
    return ranges.join(u',');
}

bool fellShort(const Job &job)
{
    return job.failed() || job.state == u"CANCELLED";
}

} // namespace

QList<Job> jobsOfGroup(JobNumber group, const QList<Job> &listed)
{
    QList<Job> jobs;
    for (const Job &job : listed) {
        if (group != 0 && job.role().group == group)
            jobs << job;
    }
    return jobs;
}

std::optional<ResumePoint> resumePointOf(const QList<Job> &group)
{
    const auto first = std::ranges::find_if(group, fellShort);
    if (first == group.end())
        return std::nullopt;
    const int stage = first->role().stage;
    const auto isUnfinished = [](const Job &job) { return job.phase() != Phase::Ended; };
    // The user has cancelled a stage whose turn had not come.
    if (std::ranges::any_of(group,
                            [&](const Job &job) { return job.role().stage < stage && isUnfinished(job); }))
        return std::nullopt;

    ResumePoint point{.resumption = {first->role()},
                      .name = first->name,
                      .hasLaterStages = group.last().role().stage > stage};
    QList<int> failed;
    QList<int> cancelled;
    for (const Job &job : group) {
        if (job.role().stage != stage)
            continue;
        point.hasUnfinishedJobs = point.hasUnfinishedJobs || isUnfinished(job);
        const std::optional<int> task = job.task();
        if (task && job.failed())
            failed << *task;
        else if (task && fellShort(job))
            cancelled << *task;
    }
    const QList<int> tasks = failed.isEmpty() || point.hasLaterStages ? failed + cancelled : failed;
    point.runs = tasks.size();
    point.resumption.tasks = formatTasks(tasks);
    return point;
}

QString failedTasksOf(JobNumber array, const QList<Job> &jobs)
{
    QList<int> indices;
    for (const Job &job : jobs) {
        if (job.parent != array || !job.failed())
            continue;
        if (const std::optional<int> task = job.task())
            indices << *task;
    }
    return formatTasks(indices);
}

} // namespace slurm
