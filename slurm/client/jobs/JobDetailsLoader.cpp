#include "slurm/client/jobs/JobDetailsLoader.h"

#include "core/Background.h"
#include "slurm/client/logs/LogFollower.h"
#include "slurm/client/session/ClusterSession.h"
#include "slurm/jobs/LogPaths.h"

#include <QTimer>

namespace slurm {
namespace {

/// Someone who steps through the table asks nothing about the jobs on the way.
constexpr std::chrono::milliseconds dwell{300};
/// Accounting and a network file system both hear of an end with a delay.
constexpr std::chrono::seconds timeToSettle{2};

} // namespace

JobDetailsLoader::JobDetailsLoader(ClusterSession &session, const Job &job, QObject *parent)
    : QObject(parent)
    , m_session(session)
    , m_evidence{job}
{
    if (const auto submission = session.record().submissionOf(job))
        m_script = {*submission};
}

bool JobDetailsLoader::isAbout(const Job &job) const
{
    const Job &known = m_evidence.job;
    // The waiting runs of a sweep share a number.
    if (job.role().group != 0 && job.arrayTasks != known.arrayTasks)
        return false;
    return job.number == known.number && job.restarts == known.restarts
        && (known.phase() != Phase::Ended || job.submitTime == known.submitTime);
}

void JobDetailsLoader::update(const Job &listed)
{
    const Job job = withLeadersLogs(listed, m_session.jobs(), m_session.snapshot());
    const bool hasJustEnded = m_evidence.job.phase() != job.phase();
    if (!job.logsUnknown || m_logs != Progress::Known)
        m_evidence.job = job;
    m_askedForEvidence = m_askedForEvidence && !hasJustEnded;
    const bool wasRequeued = job.phase() == Phase::Waiting && job.restarts > 0;
    if ((job.phase() != Phase::Ended && !wasRequeued) || !m_session.isMine(job)
        || m_session.state() != ClusterSession::State::Ready || m_askedForEvidence)
        return;
    m_askedForEvidence = true;
    m_logs = job.logsUnknown ? Progress::Asked : Progress::NotAsked;
    QTimer::singleShot(hasJustEnded ? timeToSettle : dwell, this, &JobDetailsLoader::lookInto);
}

void JobDetailsLoader::lookInto()
{
    findLogs(m_session, m_evidence.job, this, [this](const Job &job) {
        m_evidence.job = job;
        m_logs = Progress::Known;
        emit changed();
        gatherEvidence(m_session, job, this, [this](const Evidence &evidence, const JobScript &script) {
            // What a lost link left out is asked for again.
            m_askedForEvidence = m_session.state() == ClusterSession::State::Ready;
            m_script = script;
            judge(evidence);
        });
    });
}

void JobDetailsLoader::judge(const Evidence &evidence)
{
    core::Background::runFor(this, [this, evidence, facts = m_session.facts()] {
        const std::optional<Diagnosis> found = diagnose(evidence, facts);
        const std::optional<Mend> size = found ? std::nullopt : slurm::betterSize(evidence, facts);
        // The summary reads its lines on the GUI thread, and needs only the table of nvidia-smi.
        constexpr qsizetype mostLinesKept = 2000;
        Evidence kept = evidence;
        if (kept.log.size() > 2 * mostLinesKept)
            kept.log = evidence.log.first(mostLinesKept) + evidence.log.last(mostLinesKept);
        return [this, kept, found, size] {
            m_evidence = kept;
            m_diagnosis = found;
            m_betterSize = size;
            emit changed();
        };
    });
}

void JobDetailsLoader::takeHintsFrom(const LogFollower &log)
{
    const auto suspectChangeFrom = [this](Phase phase) {
        if (m_evidence.job.phase() == phase)
            m_session.suspectChange();
    };
    connect(&log, &LogFollower::began, this, std::bind_front(suspectChangeFrom, Phase::Waiting),
            Qt::QueuedConnection);
    connect(&log, &LogFollower::wentQuiet, this, std::bind_front(suspectChangeFrom, Phase::Running),
            Qt::QueuedConnection);
}

void JobDetailsLoader::wantScript()
{
    if (m_script || m_session.state() != ClusterSession::State::Ready || m_askedForScript)
        return;
    m_askedForScript = true;
    findScript(m_session, m_evidence.job, this, [this](const JobScript &script) {
        // It is asked for again after the next login.
        m_askedForScript = m_session.state() == ClusterSession::State::Ready;
        if (!m_askedForScript)
            return;
        m_script = script;
        emit changed();
    });
}

} // namespace slurm
