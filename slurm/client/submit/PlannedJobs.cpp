#include "slurm/client/submit/PlannedJobs.h"

namespace slurm {
namespace {

Job expectedJob(const Submission &submission, JobNumber number)
{
    Job job = jobExpectedFrom({Script(submission.script), submission.folder, submission.fileName});
    job.number = number;
    job.parent = number;
    job.id = QString::number(number);
    job.submitTime = submission.submitTime;
    job.token = submission.token;
    return job;
}

QString logOfPart(const StageLaunch &launch, const JobRole &role, const QString &planned, const QString &own)
{
    if (launch.outputPattern.isEmpty() && launch.errorPattern.isEmpty())
        return own;
    return role.part == 0 ? planned : logOfLaterPart(planned, QString::number(role.firstPart));
}

} // namespace

QList<Job> jobsExpectedFrom(const Submission &submission, const QList<Receipt::PlannedJob> &planned)
{
    if (submission.plan.isEmpty())
        return {expectedJob(submission, submission.number)};
    QList<Job> jobs;
    for (const auto &[stage, number] : planned) {
        const StageLaunch launch = submission.plan.value(stage);
        JobRole role = launch.role;
        if (role.group == 0)
            role.group = submission.number;
        if (std::ranges::count(planned, stage, &Receipt::PlannedJob::stage) > 1) {
            const auto first = std::ranges::find(planned, stage, &Receipt::PlannedJob::stage);
            role.firstPart = first->number;
            role.part = static_cast<int>(jobs.size() - (first - planned.begin()));
        }
        Job job = expectedJob(submission.asStage(role), number);
        job.arrayTasks = launch.arrayTasks;
        if (!job.arrayTasks.isEmpty())
            job.id = u"%1_[%2]"_s.arg(job.id, job.arrayTasks);
        job.outputPattern = logOfPart(launch, role, launch.outputPattern, job.outputPattern);
        job.errorPattern = logOfPart(launch, role, launch.errorPattern, job.errorPattern);
        job.memo = std::make_shared<JobMemo>(
            JobMemo{submission.submitTime, submission.token, submission.origin.note,
                    submission.origin.project, launch.arguments, role, job.outputPattern, job.errorPattern});
        jobs << job;
    }
    return jobs;
}

QString describeAccepted(const Submission &submission)
{
    const QString number = QString::number(submission.number);
    if (submission.plan.isEmpty())
        return Tr::tr("%1 was submitted as job %2.").arg(submission.fileName, number);
    const StageLaunch &first = submission.plan.first();
    QStringList sentences{Tr::tr("%1 was submitted as job %2.").arg(first.source.path, number)};
    if (!first.role.sweep.isEmpty())
        sentences << Tr::tr("It has %n run(s).", nullptr,
                            pluralCount(Job{.arrayTasks = first.arrayTasks}.taskCount()));
    QStringList later;
    for (const StageLaunch &stage : submission.plan.sliced(1))
        later << stage.source.path;
    if (!later.isEmpty())
        sentences << Tr::tr("%1 will follow.").arg(listed(later));
    return sentences.join(u' ');
}

} // namespace slurm
