#include "slurm/client/jobs/InteractiveAllocation.h"

#include "slurm/client/remote/Remote.h"
#include "slurm/client/session/ClusterSession.h"

#include <QTimer>

namespace slurm {

InteractiveAllocation::InteractiveAllocation(ClusterSession &session, QString jobName)
    : QObject(&session)
    , m_session(session)
    , m_jobName(std::move(jobName))
{
    connect(&session, &ClusterSession::polled, this, &InteractiveAllocation::countPoll);
    connect(&session, &ClusterSession::jobsChanged, this, &InteractiveAllocation::changed);
    connect(&session, &ClusterSession::statusChanged, this, &InteractiveAllocation::changed);
}

bool InteractiveAllocation::isBeingEnded(const ClusterSession &session, const Job &job)
{
    const auto endsIt = [&](const InteractiveAllocation *one) {
        return one->m_jobName == job.name && one->m_isEnding;
    };
    return job.state == u"COMPLETING"
        || std::ranges::any_of(session.findChildren<InteractiveAllocation *>(Qt::FindDirectChildrenOnly),
                               endsIt);
}

const Job *InteractiveAllocation::job() const
{
    const auto found = std::ranges::find(m_session.jobs(), m_jobName, &Job::name);
    return found == m_session.jobs().end() ? nullptr : &*found;
}

InteractiveAllocation::State InteractiveAllocation::state() const
{
    // The first may have begun before the job was made.
    constexpr int pollsThatProveAbsence = 2;
    const Job *listed = job();
    if (!m_refusal.isEmpty())
        return State::Refused;
    if (listed ? listed->phase() == Phase::Ended : m_polls >= pollsThatProveAbsence)
        return State::Ended;
    if (m_isEnding || (listed && listed->state == u"COMPLETING"))
        return State::Ending;
    if (!listed)
        return State::Starting;
    return listed->state == u"RUNNING" && listed->runsHere() ? State::Running : State::Waiting;
}

bool InteractiveAllocation::isHeld() const
{
    return QList{State::Starting, State::Waiting, State::Running}.contains(state());
}

QString InteractiveAllocation::nodeProblem() const
{
    // Of keep-shell.sh.
    constexpr int noTerminal = 72;
    constexpr int noFolder = 73;
    const Job *listed = job();
    if (listed && listed->exitCode == noTerminal)
        return Tr::tr("Its node has neither the program “script” nor python3, so it could not keep a shell.");
    if (listed && listed->exitCode == noFolder)
        return Tr::tr("It could not write to /tmp on its node, so it could not keep a shell.");
    return {};
}

void InteractiveAllocation::start(const InteractiveRequest &request, std::chrono::seconds idleLimit)
{
    if (request.options.join(u'\n').contains(u"--clusters=")) {
        m_refusal = Tr::tr("An interactive job runs on the cluster that you are connected to. Take "
                           "--clusters out of the script.");
        return;
    }
    m_isAsking = true;
    m_session.connection().run(startCommand(m_session, m_jobName, request, idleLimit), this,
                               std::bind_front(&InteractiveAllocation::finishStart, this));
}

void InteractiveAllocation::finishStart(const Result<ssh::Reply> &reply)
{
    // Of start-interactive.sh. After any other failure, only the queue can say whether there is a job.
    constexpr int refused = 1;
    if (reply && reply->status == refused)
        m_refusal = (reply->text() + reply->standardError).trimmed();
    m_isAsking = false;
    m_polls = 0;
    m_session.expectChange();
    advance();
}

void InteractiveAllocation::countPoll()
{
    if (m_session.isCurrent() && !m_isAsking)
        ++m_polls;
    advance();
}

void InteractiveAllocation::noteShellEnded()
{
    constexpr std::chrono::seconds grace{15};
    m_isEnding = true;
    QTimer::singleShot(grace, this, &InteractiveAllocation::end);
    m_session.expectChange();
    emit changed();
}

void InteractiveAllocation::end()
{
    m_isEnding = true;
    m_mustCancel = true;
    advance();
}

void InteractiveAllocation::endAndDelete()
{
    m_isReleased = true;
    // One that is ending is left to do so, and not put on record as cancelled.
    if (m_isEnding)
        advance();
    else
        end();
}

void InteractiveAllocation::advance()
{
    emit changed();
    if (state() == State::Ended || state() == State::Refused) {
        if (m_isReleased)
            deleteLater();
        return;
    }
    if (!m_mustCancel || m_isAsking || m_session.state() != ClusterSession::State::Ready)
        return;
    m_isAsking = true;
    const QStringList scancel{u"scancel"_s, u"--user="_s + m_session.snapshot()->user,
                              u"--name="_s + m_jobName};
    runAll(m_session.connection(), {slurmQuery(scancel)}, this, [this](const Outputs &outputs) {
        m_isAsking = false;
        // After a failure, the next poll tries again.
        m_mustCancel = !outputs[0];
        if (outputs[0])
            m_session.expectChange();
    });
}

} // namespace slurm
