#include "gui/jobs/ComparedJobs.h"

#include "gui/jobs/JobsModel.h"
#include "gui/jobs/JobsView.h"
#include "gui/theme/Global.h"
#include "slurm/client/session/ClusterSession.h"

namespace gui {
namespace {

QString labelOf(const slurm::Job &job)
{
    QString mark = job.role().sweep.describe(job.task().value_or(0));
    if (mark.isEmpty())
        mark = job.name + u' ' + (job.memo ? job.memo->note : QString());
    return (job.shownId() + u' ' + mark).simplified();
}

} // namespace

ComparedJobs comparedJobsIn(const JobsView &view, const slurm::ClusterSession *session)
{
    ComparedJobs compared;
    QList<const slurm::Job *> jobs;
    for (const QModelIndex &row : view.chosenRows()) {
        for (const slurm::Job *job : view.jobs().jobsAt(row)) {
            if (!session || !session->isMine(*job) || jobs.contains(job)
                || (!job->hasRun() && job->restarts == 0))
                continue;
            if (jobs.size() < ComparedJobs::most)
                jobs << job;
            else
                compared.remark = Tr::tr("Only the first %1 of the selected jobs").arg(ComparedJobs::most);
        }
    }
    std::ranges::sort(jobs, {}, [](const slurm::Job *job) {
        return std::tuple(job->family(), job->role().stage, job->task());
    });
    for (const slurm::Job *job : std::as_const(jobs))
        compared.jobs << ComparedJob{*job, labelOf(*job)};
    return compared;
}

} // namespace gui
