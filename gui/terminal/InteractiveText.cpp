#include "gui/terminal/InteractiveText.h"

#include "gui/widgets/Parts.h"
#include "slurm/client/session/ClusterSession.h"
#include "slurm/jobs/JobText.h"

namespace gui {
namespace {

using namespace std::chrono_literals;
using Offer = InteractiveNotice::Offer;
using State = slurm::InteractiveAllocation::State;

QString describeTimeLeft(const slurm::Job &job, qint64 now)
{
    if (!job.timeLimit || *job.timeLimit == slurm::unlimitedTime)
        return Tr::tr("no time limit");
    const auto left = std::chrono::floor<slurm::Minutes>(*job.timeLimit - job.elapsedAt(now));
    return left < 1min ? Tr::tr("under 1 min left") : Tr::tr("%1 left").arg(slurm::describeDuration(left));
}

InteractiveNotice noticeWhileRunning(Detachment detachment, const QString &idleLimit)
{
    if (detachment == Detachment::Away)
        return {Tone::Accent, Tr::tr("Waiting to attach…"), Offer::Attach};
    if (detachment == Detachment::TakenOver)
        return {Tone::Neutral, Tr::tr("Another window has attached to this shell."), Offer::Attach};
    return {Tone::Warning,
            Tr::tr("This tab is not attached. If the job still runs, it holds its resources until nobody has "
                   "been attached for %1.")
                .arg(idleLimit),
            Offer::Attach};
}

/// Empty if the user has left the shell.
QString whyItEnded(const slurm::InteractiveAllocation &allocation, Detachment detachment,
                   const QString &idleLimit)
{
    const slurm::Job *job = allocation.job();
    if (!job)
        return Tr::tr("Slurm does not list it.");
    if (const QString problem = allocation.nodeProblem(); !problem.isEmpty())
        return problem;
    // One that srun holds ends by cancelling itself.
    if (detachment == Detachment::ShellEnded && job->state == u"CANCELLED")
        return {};
    if (!job->succeeded())
        return Tr::tr("Its state is “%1”.").arg(describeState(*job, allocation.session().snapshot()));
    if (detachment == Detachment::ShellEnded)
        return {};
    return Tr::tr("It does so by itself when nobody has been attached for %1.").arg(idleLimit);
}

} // namespace

Detachment detachmentAfter(const core::Result<ssh::Reply> &reply)
{
    // The system's ssh reports a lost link as a status of its own.
    constexpr int sshFailed = 255;
    if (!reply && reply.error().kind == core::Error::Kind::OneChannel)
        return Detachment::NeedsSecondLogin;
    if (!reply || reply->status < 0 || reply->status == sshFailed)
        return Detachment::Away;
    if (reply->status == slurm::InteractiveAllocation::takenOver)
        return Detachment::TakenOver;
    return reply->status == 0 ? Detachment::ShellEnded : Detachment::Failed;
}

QString titleOf(const slurm::InteractiveAllocation &allocation, bool isAttached)
{
    const State state = allocation.state();
    if (state == State::Starting || state == State::Waiting)
        return Tr::tr("Interactive job · waiting");
    if (state != State::Running)
        return Tr::tr("Interactive job");
    const slurm::Job &job = *allocation.job();
    QStringList parts{job.nodeList};
    if (job.gpus > 0)
        parts << describeGpus(job, allocation.session().snapshot());
    parts << (isAttached ? describeTimeLeft(job, allocation.session().now()) : Tr::tr("not attached"));
    return parts.join(u" · "_s);
}

InteractiveNotice noticeFor(const slurm::InteractiveAllocation &allocation, Detachment detachment,
                            std::chrono::seconds idleLimit)
{
    const slurm::ClusterSession &session = allocation.session();
    const QString limit = slurm::describeDuration(idleLimit);
    const bool isOnline = session.state() == slurm::ClusterSession::State::Ready;
    if (!isOnline && allocation.isHeld()) {
        return {Tone::Warning,
                Tr::tr("The connection is lost. A running job keeps its shell and its resources for %1 with "
                       "nobody attached, and then ends. This tab attaches when the connection is back.")
                    .arg(limit)};
    }
    switch (allocation.state()) {
    case State::Starting:
        return {Tone::Accent, Tr::tr("Asking Slurm for the job…")};
    case State::Refused:
        return {Tone::Danger, Tr::tr("The job was not started."), Offer::TryAgain, allocation.refusal()};
    case State::Waiting:
        return {Tone::Accent, Tr::tr("The shell opens here once job %1 runs.").arg(allocation.job()->id),
                Offer::End, describeSituation(*allocation.job(), session.snapshot(), session.now())};
    case State::Running:
        return noticeWhileRunning(detachment, limit);
    case State::Ending:
        return {Tone::Neutral,
                isOnline ? Tr::tr("The job is ending.")
                         : Tr::tr("The job will be ended as soon as the cluster answers.")};
    case State::Ended:
        break;
    }
    const QString why = whyItEnded(allocation, detachment, limit);
    return {Tone::Neutral, Tr::tr("The job has ended, and holds nothing now. %1").arg(why).trimmed(),
            Offer::StartAgain};
}

} // namespace gui
