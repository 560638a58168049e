#include "slurm/client/logs/JobMetrics.h"

#include "core/Background.h"
#include "slurm/client/session/ClusterSession.h"

namespace slurm {

JobMetrics::JobMetrics(ClusterSession &session)
    : QObject(&session)
    , m_session(session)
    , m_store(session.dataFolder(), session.profile().key())
    , m_scheduler(session)
    , m_keepsSince(session.now())
{
    // What ended while the laptop was closed counts too.
    for (const Job &job : session.listedJobs()) {
        if (job.phase() == Phase::Ended)
            m_ended.emplace(keyOf(job), job.endTime);
        else
            m_keepsSince = std::min(m_keepsSince, job.submitTime);
    }
    m_updateTimer.setSingleShot(true);
    m_changeTimer.setSingleShot(true);
    m_changeTimer.setInterval(std::chrono::milliseconds(50));
    connect(&m_updateTimer, &QTimer::timeout, this, &JobMetrics::update);
    connect(&m_changeTimer, &QTimer::timeout, this, &JobMetrics::changed);
    connect(&session, &ClusterSession::jobsChanged, this, &JobMetrics::noteEndedJobs);
    connect(&session, &ClusterSession::statusChanged, this, [this, state = session.state()]() mutable {
        if (state == m_session.state())
            return;
        state = m_session.state();
        m_updateTimer.start();
        announce();
    });
    connect(&m_scheduler, &MetricsScheduler::read, this, &JobMetrics::takeRead);
    connect(&m_scheduler, &MetricsScheduler::failed, this, [this](const Job &job, const QString &message) {
        if (Entry *entry = find(job))
            entry->readProblem = message;
        announce();
    });
}

void JobMetrics::watch(const QObject *watcher, const QList<Job> &jobs)
{
    setWatch(watcher, {jobs, false});
}

void JobMetrics::watchCurves(const QObject *watcher, const QList<Job> &jobs)
{
    setWatch(watcher, {jobs, true});
}

void JobMetrics::setWatch(const QObject *watcher, const Watch &watch)
{
    if (!m_watches.contains(watcher)) {
        connect(watcher, &QObject::destroyed, this, [this, watcher] {
            m_watches.remove(watcher);
            m_updateTimer.start();
        });
    }
    m_watches.insert(watcher, watch);
    // At once, so that a requeued job's numbers are there under its new submit time.
    for (const Job &job : watch.jobs)
        entryFor(job);
    m_updateTimer.start();
}

void JobMetrics::noteEndedJobs()
{
    for (const Job &job : m_session.listedJobs()) {
        if (std::max(job.endTime, job.submitTime) < m_keepsSince || job.phase() != Phase::Ended
            || !job.hasRun())
            continue;
        if (m_ended.emplace(keyOf(job), job.endTime).second) {
            m_toKeep.insert_or_assign(keyOf(job), job);
            m_updateTimer.start();
        }
    }
}

JobMetrics::Entry *JobMetrics::find(const Job &job)
{
    const auto found = m_entries.find(keyOf(job));
    return found == m_entries.end() ? nullptr : &found->second;
}

JobMetrics::Entry &JobMetrics::entryFor(const Job &job)
{
    const JobKey key = keyOf(job);
    const auto earlier = m_entries.lower_bound({key.number, key.task, 0});
    const bool isRequeued = earlier != m_entries.end() && earlier->first.number == key.number
        && earlier->first.task == key.task && earlier->second.job.phase() != Phase::Ended
        && earlier->second.job.restarts < job.restarts;
    if (isRequeued && !m_entries.contains(key)) {
        m_scheduler.rename(earlier->first, key);
        m_entries.emplace(key, earlier->second);
    }
    Entry &entry = m_entries[key];
    // It was requeued after its end, or its next part has come. Kept numbers also go by the end time.
    if (entry.job.phase() == Phase::Ended
        && (job.phase() != Phase::Ended || job.endTime != entry.job.endTime)) {
        entry.stage = Entry::Stage::ToLoad;
        entry.isKept = false;
    }
    entry.job = job;
    return entry;
}

void JobMetrics::update()
{
    // Whoever looks at few jobs is served first.
    QList<Watch> watches = m_watches.values();
    std::ranges::sort(watches, {}, [](const Watch &watch) { return watch.jobs.size(); });
    QList<JobKey> order;
    std::map<JobKey, Entry> wanted;
    const auto want = [&](const Job &job, bool isWatched, bool wantsCurves) {
        if (!wanted.contains(keyOf(job))) {
            Entry entry = isWatched && find(job) ? *find(job) : entryFor(job);
            entry.isWatched = isWatched;
            entry.wantsCurves = false;
            wanted.emplace(keyOf(job), entry);
            order << keyOf(job);
        }
        wanted[keyOf(job)].wantsCurves |= wantsCurves;
    };
    for (const Watch &watch : std::as_const(watches)) {
        for (const Job &job : watch.jobs)
            want(job, true, watch.wantsCurves);
    }
    std::erase_if(m_toKeep, [this](const auto &ended) {
        const Entry *entry = find(ended.second);
        return entry && entry->stage == Entry::Stage::Done && entry->job.endTime == ended.second.endTime;
    });
    for (const auto &[key, job] : m_toKeep)
        want(job, false, false);
    m_entries = std::move(wanted);

    QList<Job> toLoad;
    QList<MetricsScheduler::Wish> toRead;
    for (const JobKey &key : std::as_const(order)) {
        Entry &entry = m_entries[key];
        if (entry.stage == Entry::Stage::Done && entry.isKept && entry.wantsCurves && entry.lacksPoints)
            entry.stage = Entry::Stage::ToLoad;
        if (entry.stage == Entry::Stage::ToLoad && entry.job.phase() != Phase::Ended)
            entry.stage = Entry::Stage::Reading;
        if (entry.stage == Entry::Stage::ToLoad) {
            entry.stage = Entry::Stage::Loading;
            toLoad << entry.job;
        }
        if (entry.stage == Entry::Stage::Reading && mayHaveOutput(entry.job))
            toRead << MetricsScheduler::Wish{entry.job, entry.isWatched};
        if (entry.stage == Entry::Stage::Done)
            dropUnwantedPoints(entry);
    }
    load(toLoad);
    m_scheduler.setJobs(toRead);
}

void JobMetrics::load(const QList<Job> &jobs)
{
    // So that not all of their points are in memory at once.
    constexpr qsizetype jobsAtOnce = 250;
    for (qsizetype first = 0; first < jobs.size(); first += jobsAtOnce) {
        core::Background::runFor(this, [this, some = jobs.mid(first, jobsAtOnce), store = m_store] {
            QList<Result<std::optional<MetricSet>>> kept;
            for (const Job &job : some)
                kept << store.load(job);
            return [this, some, kept] {
                for (qsizetype i = 0; i < some.size(); ++i)
                    takeLoaded(some[i], kept[i]);
                m_updateTimer.start();
            };
        });
    }
}

void JobMetrics::takeLoaded(const Job &job, const Result<std::optional<MetricSet>> &kept)
{
    Entry *entry = find(job);
    if (!entry || entry->stage != Entry::Stage::Loading || entry->job.endTime != job.endTime)
        return;
    entry->stage = Entry::Stage::Reading;
    entry->storeProblem = core::errorMessage(kept);
    entry->isKept = kept && kept->has_value();
    if (!entry->isKept)
        return announce();
    adopt(*entry, **kept);
    // A log that was sampled because nobody looked is worth reading whole now.
    const bool canBeBettered = entry->isWatched && entry->set.coverage == MetricSet::Coverage::Parts
        && entry->set.bytes <= MetricsScheduler::mostBytesWatched;
    if (!canBeBettered)
        entry->stage = Entry::Stage::Done;
}

void JobMetrics::takeRead(const Job &job, const MetricSet &set, bool isFinal)
{
    Entry *entry = find(job);
    if (!entry || entry->stage != Entry::Stage::Reading)
        return;
    entry->readProblem.clear();
    // The purge may have taken one of the files that the kept numbers came from.
    const bool isBetter = !entry->isKept
        || (isFinal && set.coverage == MetricSet::Coverage::Whole && set.bytes >= entry->set.bytes
            && set.problem.isEmpty() && set.csvPath == entry->set.csvPath);
    if (isBetter)
        adopt(*entry, set);
    if (!isFinal)
        return;
    m_updateTimer.start();
    if (entry->job.endTime != job.endTime)
        return;
    entry->stage = Entry::Stage::Done;
    if (!isBetter || set.coverage == MetricSet::Coverage::Nothing || !m_session.isMine(job))
        return;
    entry->stage = Entry::Stage::Saving;
    core::Background::runFor(this, [this, job, set, store = m_store] {
        return [this, job, saved = store.save(job, set)] {
            Entry *saving = find(job);
            if (!saving || saving->stage != Entry::Stage::Saving)
                return;
            saving->stage = Entry::Stage::Done;
            saving->isKept = saved.has_value();
            if (!saved)
                saving->storeProblem = Tr::tr("The numbers were not kept. %1").arg(saved.error().message);
            m_updateTimer.start();
            announce();
        };
    });
}

void JobMetrics::adopt(Entry &entry, const MetricSet &set)
{
    entry.set = set;
    entry.lacksPoints = false;
    entry.names.clear();
    for (const Metric &metric : set.metrics) {
        if (metric.isWorthOffering())
            entry.names << metric.series.name;
    }
    announce();
}

void JobMetrics::dropUnwantedPoints(Entry &entry)
{
    if (!entry.isKept || entry.wantsCurves || entry.lacksPoints)
        return;
    for (Metric &metric : entry.set.metrics)
        metric.series.points = {};
    entry.lacksPoints = true;
}

void JobMetrics::announce()
{
    if (!m_changeTimer.isActive())
        m_changeTimer.start();
}

MetricSet JobMetrics::metricsOf(const Job &job) const
{
    const auto found = m_entries.find(keyOf(job));
    return found == m_entries.end() ? MetricSet() : found->second.set;
}

QMap<QString, MetricSummary> JobMetrics::summaryOf(const Job &job) const
{
    const MetricSet set = metricsOf(job);
    QMap<QString, MetricSummary> summaries;
    for (const Metric &metric : set.metrics)
        summaries.insert(metric.series.name, metric.summary);
    return summaries;
}

QStringList JobMetrics::namesOf(const Job &job) const
{
    const auto found = m_entries.find(keyOf(job));
    return found == m_entries.end() ? QStringList() : found->second.names;
}

QString JobMetrics::remarkOn(const Job &job) const
{
    const auto found = m_entries.find(keyOf(job));
    if (!mayHaveOutput(job))
        return job.phase() == Phase::Waiting ? Tr::tr("It has not started.") : Tr::tr("It never ran.");
    if (found == m_entries.end())
        return {};
    const Entry &entry = found->second;
    const MetricSet &set = entry.set;
    const bool isUnfinished = entry.stage == Entry::Stage::Reading && !entry.isKept;
    const bool isLoading = entry.stage == Entry::Stage::ToLoad || entry.stage == Entry::Stage::Loading;
    QString remark;
    if (isUnfinished && m_session.state() != ClusterSession::State::Ready)
        remark = set.metrics.isEmpty()
            ? Tr::tr("No numbers are kept on this computer. Connect to read them.")
            : Tr::tr("The numbers are as they were last read. Connect to read on.");
    else if (isUnfinished && !entry.readProblem.isEmpty())
        remark = entry.readProblem;
    else if (!set.problem.isEmpty() && (entry.names.isEmpty() || set.coverage != MetricSet::Coverage::Whole))
        remark = set.problem;
    else if (isLoading || set.coverage == MetricSet::Coverage::Nothing
             || set.coverage == MetricSet::Coverage::Ends)
        remark = Tr::tr("Reading…");
    else if (set.coverage == MetricSet::Coverage::Parts)
        remark = Tr::tr("Only parts of the log were read, so a spike may not show.");
    else if (entry.names.isEmpty())
        remark = Tr::tr("No number recurs in the log.");
    return (remark + u' ' + entry.storeProblem).trimmed();
}

} // namespace slurm
