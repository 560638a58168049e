#include "cli/Follow.h"

#include "cli/Terminal.h"
#include "slurm/jobs/JobText.h"
#include "slurm/jobs/LogPaths.h"

#include <algorithm>

namespace cli {

using slurm::ClusterSession, slurm::Job, slurm::JobNumber, slurm::LogStream, slurm::Phase, slurm::Stream;

namespace {

/// The log paths that do not depend on the job's number, and so may exist before it does.
QStringList sharedLogPaths(Job job, const slurm::Snapshot &snapshot)
{
    constexpr qsizetype mostMarks = 200;
    job.user = snapshot.user;
    const QStringList tasks = job.arrayTasks.isEmpty() ? QStringList{QString()} : job.firstTasks(mostMarks);
    const auto pathAs = [&](JobNumber number, const QString &task) {
        job.number = number;
        job.parent = number;
        job.arrayTasks = task;
        return logPath(job, Stream::Output, &snapshot);
    };
    QStringList paths;
    for (const QString &task : tasks) {
        if (const auto path = pathAs(1, task); path && path == pathAs(2, task))
            paths << *path;
    }
    paths.removeDuplicates();
    return paths;
}

} // namespace

Follow::Follow(ClusterSession &session, QObject *owner)
    : QObject(owner)
    , m_session(session)
{
}

void Follow::prepare(const slurm::SubmitRequest &request, const std::function<void()> &done)
{
    const slurm::Snapshot &snapshot = *m_session.snapshot();
    m_appends = appendsToLogs(request.script, &snapshot);
    QStringList paths = sharedLogPaths(jobExpectedFrom(request), snapshot);
    for (const slurm::StageLaunch &stage :
         planLaunch(request.launchOrder({}), snapshot).value_or(QList<slurm::StageLaunch>())) {
        Job job =
            slurm::jobExpectedFrom({slurm::Script(stage.source.text), request.folder, stage.source.path});
        job.arrayTasks = stage.arrayTasks;
        if (!stage.outputPattern.isEmpty())
            job.outputPattern = stage.outputPattern;
        paths << sharedLogPaths(job, snapshot);
    }
    paths.removeDuplicates();
    readMarks(paths, {}, [this, done](const Marks &marks) {
        m_marks = marks;
        done();
    });
}

void Follow::readMarks(QStringList paths, const Marks &marks, const std::function<void(const Marks &)> &done)
{
    if (paths.isEmpty())
        return done(marks);
    const QString path = paths.takeFirst();
    LogStream::readMark(m_session.connection(), path, this,
                        [=, this](const core::Result<ssh::FileRange> &mark) {
                            Marks more = marks;
                            more.insert(path, mark.value_or(m_marks.value(path)));
                            readMarks(paths, more, done);
                        });
}

void Follow::start(const slurm::SubmitOutcome &outcome)
{
    m_number = outcome.number;
    // That job may have written all that is there.
    if (outcome.wasEarlier) {
        for (ssh::FileRange &mark : m_marks)
            mark = {};
    }
    connect(&m_session, &ClusterSession::jobsChanged, this, &Follow::advance);
    connect(&m_session, &ClusterSession::polled, this, &Follow::renewMarks);
    advance();
}

/// While the job waits, an earlier one may be writing to the same file.
void Follow::renewMarks()
{
    const QList<Job> jobs = rows();
    const bool allWait =
        std::ranges::all_of(jobs, [](const Job &job) { return job.phase() == Phase::Waiting; });
    if (!allWait || !m_copied.isEmpty() || !m_session.isCurrent() || m_marks.size() != 1)
        return;
    if (m_nextMarks)
        m_marks = *m_nextMarks;
    m_nextMarks.reset();
    readMarks(m_marks.keys(), {}, [this](const Marks &marks) { m_nextMarks = marks; });
}

QList<Job> Follow::rows() const
{
    // The record may hold an old job of the same number; the list is newest first.
    QList<Job> found;
    QSet<JobNumber> seen;
    for (const Job &job : m_session.listedJobs()) {
        const bool isOfGroup = job.role().group == m_number;
        if (isOfGroup || (job.parent == m_number && !seen.contains(job.number)))
            found << job;
        seen << job.number;
    }
    std::ranges::sort(found, {}, [](const Job &job) {
        return std::tuple(job.role().stage, job.arrayTasks.toLongLong(), job.number);
    });
    return found;
}

void Follow::advance()
{
    const QList<Job> jobs = rows();
    for (const Job &job : jobs) {
        report(job);
        const auto path = logPath(job, Stream::Output, m_session.snapshot());
        const bool hasScript = job.number == job.parent || !job.arrayTasks.isEmpty();
        if (!m_log && hasScript && path && !m_copied.contains(*path)) {
            // A file that only this job can write is watched from the start, in case it is soon rotated.
            const bool isItsOwn = jobs.size() == 1 && !m_marks.contains(*path);
            if (job.hasRun() || job.restarts > 0 || (isItsOwn && job.phase() == Phase::Waiting))
                follow(job, *path);
        }
    }
    // Tasks may share one file.
    const auto writesToTheLog = [this](const Job &job) {
        if (job.phase() == Phase::Ended)
            return false;
        Job task = job;
        if (job.taskCount() > 1)
            task.arrayTasks = job.firstTasks(1).value(0);
        return job.shownId() == m_followed
            || logPath(task, Stream::Output, m_session.snapshot()) == m_followedPath;
    };
    if (m_log && std::ranges::none_of(jobs, writesToTheLog))
        m_log->finish();

    if (m_log || !std::ranges::all_of(jobs, [](const Job &job) { return job.phase() == Phase::Ended; }))
        return;
    if (m_lostOutput)
        quit(Exit::Trouble, Tr::tr("The job has ended, but not all of its output could be read."));
    else
        quit(std::ranges::all_of(jobs, &Job::succeeded) ? Exit::Success : Exit::Rejected);
}

void Follow::report(const Job &job)
{
    QString &reported = m_reportedStates[job.shownId()];
    if (reported == job.state + job.reason)
        return;
    reported = job.state + job.reason;
    printNotice(Tr::tr("Job %1: %2. %3.")
                    .arg(job.shownId(), describeState(job),
                         describeSituation(job, m_session.snapshot(), m_session.now())));
}

void Follow::follow(const Job &job, const QString &path)
{
    m_copied << path;
    m_followed = job.shownId();
    m_followedPath = path;
    m_log = new LogStream(m_session.connection(), path, {m_marks.value(path), m_appends}, this);
    connect(m_log, &LogStream::grew, this, printOutput);
    connect(m_log, &LogStream::wentQuiet, &m_session, &ClusterSession::suspectChange);
    connect(m_log, &LogStream::failed, this, printNotice, Qt::SingleShotConnection);
    connect(m_log, &LogStream::finished, this, [this](bool isWhole) {
        m_lostOutput = m_lostOutput || !isWhole;
        m_log->deleteLater();
        m_log = nullptr;
        advance();
    });
}

} // namespace cli
