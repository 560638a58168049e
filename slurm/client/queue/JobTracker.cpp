#include "slurm/client/queue/JobTracker.h"

#include "slurm/client/remote/Logging.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/cluster/Snapshot.h"
#include "slurm/commands/Sacct.h"
#include "slurm/commands/Squeue.h"
#include "slurm/jobs/Federation.h"
#include "ssh/Connection.h"

#include <algorithm>

namespace slurm {
namespace {

/// Accounting's records arrive with a delay.
constexpr int missesBeforeGivingUp = 3;
constexpr Minutes historySpan = std::chrono::days(14);
constexpr qsizetype mostHistory = 5000;
/// Linux allows an argument 128 kB.
constexpr qsizetype mostNumbersInAQuery = 2000;

QSet<JobNumber> unfinishedAmong(const QList<Job> &jobs)
{
    QSet<JobNumber> numbers;
    for (const Job &job : jobs) {
        if (job.phase() != Phase::Ended)
            numbers << job.number;
    }
    return numbers;
}

/// The ended jobs of a reply from accounting, without those that are known to have ended. A sibling's
/// unfinished jobs count too: they leave the queue whenever its controller does not answer.
Parsed<QList<Job>> newlyEnded(const QByteArray &reply, const RecordFormat &format, const JobSource &source,
                              const QList<Job> &known)
{
    QSet<std::pair<JobNumber, qint64>> ended;
    for (const Job &job : known) {
        if (job.phase() == Phase::Ended && job.state != Job::lostState)
            ended.insert({job.number, job.submitTime});
    }
    Parsed<QList<Job>> history = parseHistory(QString::fromUtf8(reply), format, source);
    history.value = withoutCopies(history.value);
    history.value.removeIf([&](const Job &job) {
        return (job.phase() != Phase::Ended && job.sibling.isEmpty())
            || ended.contains({job.number, job.submitTime});
    });
    return history;
}

Parsed<QList<Job>> latestHistory(const QByteArray &reply, const RecordFormat &format, const JobSource &source,
                                 const QList<Job> &known)
{
    // Accounting may lag behind the queue, and so has no say about what is still there.
    const QSet<JobNumber> unfinished = unfinishedAmong(known);
    QList<Job> ended = newlyEnded(reply, format, source, known).value;
    ended.removeIf([&](const Job &job) { return unfinished.contains(job.number); });
    return {ended.last(std::min(ended.size(), mostHistory))};
}

} // namespace

JobTracker::JobTracker(ssh::Connection &connection, JobStore &store, core::Clock &clock)
    : m_connection(connection)
    , m_store(store)
    , m_clock(clock)
    , m_writer(store, clock)
    , m_jobs(mergeJobs(store.jobs(), {}, 0).jobs)
    , m_listedJobs(listJobs(m_jobs, store.memos()))
{
}

QString JobTracker::problem() const
{
    for (const QString &problem : {m_queueProblem, m_writer.problem(), m_accountingProblem}) {
        if (!problem.isEmpty())
            return problem;
    }
    return {};
}

void JobTracker::expect(const Job &job)
{
    const auto isIt = [&](const Job &known) {
        return known.number == job.number && std::abs(known.submitTime - job.submitTime) <= secondsToSubmit
            && (known.phase() != Phase::Ended || known.submitTime >= job.submitTime);
    };
    const auto listed = std::ranges::find_if(std::as_const(m_jobs), isIt);
    if (listed == m_jobs.cend()) {
        mergeAtOnce({job});
    } else if (listed->submissionToken().isEmpty()) {
        Job claimed = *listed;
        claimed.token = job.token;
        mergeAtOnce({claimed});
    } else {
        relist();
    }
    m_writer.flush();
}

void JobTracker::cancelAll()
{
    QList<Job> kept;
    QList<Job> dropped;
    for (Job job : std::as_const(m_jobs)) {
        if (job.phase() != Phase::Ended)
            job.state = u"CANCELLED"_s;
        if (m_store.submissionOf(job))
            kept << job;
        else
            dropped << job;
    }
    m_writer.add(kept, dropped);
    m_writer.flush();
    m_jobs = kept;
    m_listedJobs = listJobs(kept, m_store.memos());
    m_watcher = {};
    m_vanished.clear();
    ++m_generation;
    ++m_revision;
    emit changed();
}

void JobTracker::recallHistory()
{
    if (const std::pair period(historySpan, Minutes(0)); !m_wantedHistory.contains(period))
        m_wantedHistory << period;
}

void JobTracker::recallHistory(qint64 from, qint64 until)
{
    const auto ago = [this](qint64 time) {
        return std::chrono::seconds(std::max<qint64>(m_clock.now() - time, 0));
    };
    if (ago(from) > historySpan)
        m_wantedHistory << std::pair(std::chrono::ceil<Minutes>(ago(from)),
                                     std::chrono::floor<Minutes>(ago(until)));
}

void JobTracker::poll(const Snapshot &snapshot)
{
    m_hasAccounting = snapshot.hasAccounting();
    m_source = {snapshot.setting("ClusterName"_L1), snapshot.version().value_or(oldestVersion)};
    m_unfinished = unfinishedAmong(m_jobs);
    const RecordFormat format = RecordFormat::random();
    m_connection.run(slurmQuery(queueQuery(format, QueueScope::Mine, m_source)), this,
                     std::bind_front(&JobTracker::readQueue, this, format));
}

void JobTracker::readQueue(const RecordFormat &format, const Result<ssh::Reply> &reply)
{
    const Result<QByteArray> bytes = bytesOf(u"squeue"_s, reply);
    if (!bytes) {
        m_queueProblem = bytes.error().message;
        qCInfo(lcJobs) << m_queueProblem;
        emit polled(false);
        return;
    }
    const auto read = [bytes, format, source = m_source](const QList<Job> &) {
        Parsed<QList<Job>> queue = parseLongQueue(*bytes, format, source);
        queue.value = withoutCopies(std::move(queue.value));
        return queue;
    };
    merge(m_queueReader, read, &JobTracker::finishPoll);
}

void JobTracker::finishPoll(const Update &update)
{
    m_queueProblem = describeUnreadable(u"squeue"_s, update.unreadable);
    qCDebug(lcJobs) << "The queue has" << update.listed.size() << "rows";
    // A job that is missing may be among the rows that could not be read.
    if (update.unreadable.isEmpty()) {
        const QSet<JobNumber> vanished = (m_unfinished - update.listed) & unfinishedAmong(m_jobs);
        m_vanished.removeIf([&](const auto &entry) { return update.listed.contains(entry.key()); });
        if (m_hasAccounting) {
            for (const JobNumber number : vanished)
                m_vanished.insert(number, m_vanished.value(number));
        } else if (!vanished.isEmpty()) {
            mergeAtOnce(asLost(m_jobs, vanished));
        }
    }
    if (m_vanished.isEmpty())
        m_accountingProblem.clear();
    emit polled(update.unreadable.isEmpty() || !update.listed.isEmpty());
    if (m_hasAccounting && !m_asksAccounting) {
        m_unasked = m_vanished.keys();
        queryAccounting();
    }
}

void JobTracker::queryAccounting()
{
    m_asked = m_unasked.mid(0, mostNumbersInAQuery);
    m_unasked.remove(0, m_asked.size());
    m_asksAccounting = !m_asked.isEmpty() || !m_wantedHistory.isEmpty();
    if (!m_asksAccounting)
        return;
    const RecordFormat format = RecordFormat::random();
    const JobSource source{m_source.cluster, m_sacctIsOlder ? oldestVersion : m_source.version};
    const auto [from, until] = m_wantedHistory.value(0);
    const QStringList query =
        m_asked.isEmpty() ? historyQuery(format, from, source, until) : historyQuery(format, m_asked, source);
    m_connection.run(slurmQuery(query), this,
                     std::bind_front(&JobTracker::readAccounting, this, format, source));
}

void JobTracker::readAccounting(const RecordFormat &format, const JobSource &source,
                                const Result<ssh::Reply> &reply)
{
    if (reply && lacksAField(reply->standardError) && !m_sacctIsOlder) {
        m_sacctIsOlder = true;
        m_unasked = m_asked + m_unasked;
        return queryAccounting();
    }
    const Result<QByteArray> bytes = bytesOf(u"sacct"_s, reply);
    if (bytes) {
        const auto read = m_asked.isEmpty() ? latestHistory : newlyEnded;
        merge(m_accountingReader, std::bind_front(read, *bytes, format, source),
              &JobTracker::finishAccounting);
        return;
    }
    m_asksAccounting = false;
    if (bytes.error().kind == Error::Kind::Network || bytes.error().kind == Error::Kind::Cancelled)
        return;
    qCInfo(lcJobs) << bytes.error().message;
    if (m_asked.isEmpty()) {
        // It is a costly query, and is made again at the next connection or Refresh.
        m_wantedHistory.clear();
        return;
    }
    m_asked << std::exchange(m_unasked, {});
    countMisses(false);
    setAccountingProblem(
        Tr::tr("Accounting cannot say just now how some jobs ended. %1").arg(bytes.error().message));
}

void JobTracker::finishAccounting(const Update &update)
{
    if (m_asked.isEmpty()) {
        m_wantedHistory.removeFirst();
    } else {
        m_vanished.removeIf([&](const auto &entry) { return update.listed.contains(entry.key()); });
        countMisses(true);
        setAccountingProblem(describeUnreadable(u"sacct"_s, update.unreadable));
    }
    queryAccounting();
}

void JobTracker::countMisses(bool accountingAnswered)
{
    QSet<JobNumber> lost;
    for (const JobNumber number : std::as_const(m_asked)) {
        if (!m_vanished.contains(number))
            continue;
        const int misses = ++m_vanished[number];
        if (misses >= missesBeforeGivingUp)
            lost << number;
        // While accounting is down, the job is shown as ended, and its true end is still asked for.
        if (misses >= missesBeforeGivingUp && accountingAnswered)
            m_vanished.remove(number);
    }
    if (const QList<Job> rows = lost.isEmpty() ? QList<Job>() : asLost(m_jobs, lost); !rows.isEmpty())
        mergeAtOnce(rows);
}

void JobTracker::setAccountingProblem(const QString &problem)
{
    if (problem.isEmpty() && m_accountingProblem.isEmpty())
        return;
    m_accountingProblem = problem;
    emit problemChanged();
}

JobTracker::Update JobTracker::updateOf(const QList<Job> &known, const JobWatcher &watcher,
                                        const Parsed<QList<Job>> &rows, const JobMemos &memos, qint64 now)
{
    Update update{mergeJobs(known, rows.value, now), watcher};
    // The first call makes a job that was only just submitted known as waiting.
    update.events = update.watcher.update(listJobs(known, memos));
    update.listedJobs = listJobs(update.merge.jobs, memos);
    update.events << update.watcher.update(update.listedJobs);
    for (const Job &row : rows.value)
        update.listed << row.number;
    update.unreadable = rows.unreadable;
    return update;
}

void JobTracker::merge(core::Background &background, const Reader &read, NextStep next)
{
    const auto deliver = [=, this, &background, revision = m_revision,
                          generation = m_generation](const Update &update) {
        if (generation != m_generation) {
            std::invoke(next, this, Update());
        } else if (revision != m_revision) {
            merge(background, read, next);
        } else {
            adopt(update);
            std::invoke(next, this, update);
        }
    };
    background.run(
        [read, deliver, known = m_jobs, watcher = m_watcher, memos = m_store.memos(), now = m_clock.now()] {
            return std::bind_front(deliver, updateOf(known, watcher, read(known), memos, now));
        });
}

void JobTracker::mergeAtOnce(const QList<Job> &rows)
{
    adopt(updateOf(m_jobs, m_watcher, {rows}, m_store.memos(), m_clock.now()));
}

void JobTracker::adopt(const Update &update)
{
    ++m_revision;
    m_jobs = update.merge.jobs;
    m_listedJobs = update.listedJobs;
    m_watcher = update.watcher;
    m_writer.add(update.merge.changed, update.merge.replaced);
    emit changed();
    if (!update.events.isEmpty())
        emit happened(update.events);
}

} // namespace slurm
