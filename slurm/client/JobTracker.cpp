#include "slurm/client/JobTracker.h"

#include "slurm/client/Remote.h"
#include "slurm/cluster/JobReplies.h"

#include <QDateTime>
#include <QSet>

#include <algorithm>

namespace slurm {
namespace {

constexpr int missesBeforeGivingUp = 3;

void sortNewestFirst(QList<Job> &jobs)
{
    std::ranges::sort(jobs, std::greater(),
                      [](const Job &job) { return std::tuple(job.submitTime, job.parent, job.number); });
}

/// Accounting knows no log paths, and the queue forgets a job's nodes as it ends.
void inherit(Job &job, const Job &earlier, bool sameRun)
{
    for (QString Job::*member : {&Job::outputPattern, &Job::errorPattern, &Job::constraint, &Job::comment,
                                 &Job::workDir, &Job::name, &Job::partition}) {
        if ((job.*member).isEmpty())
            job.*member = earlier.*member;
    }
    for (QString Job::*member : {&Job::nodeList, &Job::batchHost}) {
        if ((job.*member).isEmpty() && sameRun && job.phase() != Phase::Waiting)
            job.*member = earlier.*member;
    }
    if (job.gpus == 0)
        std::tie(job.gpus, job.gpuType) = std::tie(earlier.gpus, earlier.gpuType);
}

bool differsBeyondTheClock(Job job, const Job &earlier)
{
    job.seenAt = earlier.seenAt;
    job.elapsed = job.phase() == Phase::Ended ? job.elapsed : earlier.elapsed;
    return job != earlier;
}

} // namespace

JobTracker::JobTracker(ssh::Connection &connection, JobStore &store)
    : m_connection(connection)
    , m_store(store)
    , m_jobs(store.jobs())
{
    sortNewestFirst(m_jobs);
}

void JobTracker::expect(const Job &job)
{
    const auto isIt = [&](const Job &known) {
        return known.number == job.number
            && (known.phase() != Phase::Ended || known.submitTime >= job.submitTime);
    };
    if (std::ranges::none_of(m_jobs, isIt))
        absorb({job});
}

void JobTracker::windUp()
{
    QList<Job> kept;
    QList<Job> cut;
    QList<Job> dropped;
    for (Job job : std::as_const(m_jobs)) {
        const bool isOurs = m_store.submissionOf(job).has_value();
        if (isOurs && job.phase() != Phase::Ended) {
            job.state = u"CANCELLED"_s;
            cut << job;
        }
        (isOurs ? kept : dropped) << job;
    }
    m_jobs = kept;
    m_store.update(cut, dropped);
    emit changed();
}

void JobTracker::refresh(bool hasAccounting, const Done &done)
{
    // Taken now: a job that is submitted while squeue runs has not vanished.
    QSet<JobNumber> unfinished;
    for (const Job &job : std::as_const(m_jobs)) {
        if (job.phase() != Phase::Ended)
            unfinished << job.number;
    }
    const RecordFormat format = RecordFormat::random();
    runAll(m_connection, {slurmQuery(queueQuery(format, QueueScope::Mine))}, this,
           [=, this](const Outputs &outputs) mutable {
               if (!outputs[0])
                   return done(false, outputs[0].error());
               const Parsed<QList<Job>> queue = parseQueue(*outputs[0], format);
               QString problem = describeUnreadable(u"squeue"_s, queue.unreadable);
               if (queue.value.isEmpty() && !problem.isEmpty())
                   return done(false, problem);
               for (const Job &job : queue.value)
                   unfinished.remove(job.number);
               const bool lost = !hasAccounting && problem.isEmpty();
               if (const auto stored =
                       absorb(lost ? queue.value + givenUp(unfinished.values()) : queue.value);
                   !stored)
                   problem = stored.error();
               if (hasAccounting && !unfinished.isEmpty())
                   settle(unfinished.values(), problem, done);
               else
                   done(true, problem);
           });
}

void JobTracker::settle(const QList<JobNumber> &vanished, const QString &problem, const Done &done)
{
    const RecordFormat format = RecordFormat::random();
    runAll(m_connection, {slurmQuery(historyQuery(format, vanished))}, this,
           [=, this](const Outputs &outputs) {
               if (!outputs[0])
                   return done(false, outputs[0].error());
               const Parsed<QList<Job>> history = parseHistory(*outputs[0], format);
               QList<Job> ended = history.value;
               ended.removeIf([](const Job &job) { return job.phase() != Phase::Ended; });
               QSet<JobNumber> open(vanished.begin(), vanished.end());
               for (const Job &job : std::as_const(ended))
                   open.remove(job.number);
               open.removeIf([&](JobNumber number) {
                   return !problem.isEmpty() || ++m_misses[number] < missesBeforeGivingUp;
               });
               const auto stored = absorb(ended + givenUp(open.values()));
               done(true,
                    !stored                  ? stored.error()
                        : !problem.isEmpty() ? problem
                                             : describeUnreadable(u"sacct"_s, history.unreadable));
           });
}

QList<Job> JobTracker::givenUp(const QList<JobNumber> &numbers) const
{
    const QSet<JobNumber> wanted(numbers.begin(), numbers.end());
    QList<Job> rows;
    for (const Job &job : m_jobs) {
        if (job.phase() != Phase::Ended && wanted.contains(job.number))
            rows.emplace_back(job).state = Job::lostState;
    }
    return rows;
}

Result<void> JobTracker::absorb(const QList<Job> &rows)
{
    QHash<JobNumber, qsizetype> latest;
    for (qsizetype i = m_jobs.size() - 1; i >= 0; --i)
        latest.insert(m_jobs[i].number, i);

    QList<Job> saved;
    QList<Job> removed;
    const qint64 now = QDateTime::currentSecsSinceEpoch();
    for (Job row : rows) {
        row.seenAt = now;
        m_misses.remove(row.number);
        const qsizetype index = latest.value(row.number, -1);
        // A requeued job keeps its number and gets a new submit time. Once a job has ended, the
        // same number with another time is another job.
        if (index < 0
            || (m_jobs[index].phase() == Phase::Ended && m_jobs[index].submitTime != row.submitTime)) {
            if (const qsizetype array = latest.value(row.parent, -1);
                array >= 0 && row.parent != row.number && !row.arrayTasks.isEmpty())
                inherit(row, m_jobs[array], false);
            m_jobs << row;
            saved << row;
            continue;
        }
        Job &known = m_jobs[index];
        inherit(row, known, true);
        if (known.submitTime != row.submitTime)
            removed << known;
        if (differsBeyondTheClock(row, known))
            saved << row;
        known = row;
    }
    sortNewestFirst(m_jobs);
    emit changed();
    return m_store.update(saved, removed);
}

} // namespace slurm
