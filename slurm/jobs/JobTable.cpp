#include "slurm/jobs/JobTable.h"

#include "slurm/cluster/ClusterTime.h"
#include "slurm/jobs/JobText.h"
#include "slurm/text/Wording.h"

#include <QDateTime>
#include <QSet>

#include <algorithm>
#include <cmath>

namespace slurm {
namespace {

/// Above any job number, to tell apart jobs that had the same.
constexpr JobTable::Key anotherGeneration = qint64(1) << 40;

int urgency(const Job &job)
{
    if (job.phase() == Phase::Running)
        return 4;
    if (job.phase() == Phase::Waiting)
        return 3;
    if (job.failed())
        return 2;
    return job.succeeded() ? 0 : 1;
}

/// What a column of numbers sorts by, and what breaks a tie in a column of text.
qint64 sortNumber(const Job &job, JobColumn column)
{
    switch (column) {
    case JobColumn::Id:
        return job.family();
    case JobColumn::Gpus:
        return job.gpus;
    case JobColumn::Time:
        return job.elapsed.count();
    default:
        return job.submitTime;
    }
}

/// It stays the same through a run's turns and reruns, and lies above the keys of other jobs.
JobTable::Key keyInGroup(const Job &job)
{
    constexpr JobTable::Key inGroup = qint64(1) << 61;
    return inGroup | job.family() << 28 | qint64(job.role().stage) << 22 | job.task().value_or(0);
}

/// Numbers come before other texts, and a run without either comes last whichever way they are sorted.
struct Rank {
    bool isMissing = true;
    double number = 0;
    QString text;
};

Rank rankOf(const Job &job, JobColumn column, const Comparison &comparison)
{
    if (column == JobColumn::Score) {
        const double score = comparison.scores.value(job.id, qInf());
        return std::isfinite(score) ? Rank{false, score} : Rank();
    }
    const std::optional<QString> value = job.sweptValue(comparison.variableOf(column));
    if (!value)
        return {};
    bool isNumber = false;
    const double number = value->toDouble(&isNumber);
    return {false, isNumber && !std::isnan(number) ? number : qInf(), *value};
}

} // namespace

void TaskTally::add(const Job &job)
{
    const auto tasks = job.taskCount();
    if (job.isHeld())
        held += tasks;
    else if (job.phase() == Phase::Waiting)
        waiting += tasks;
    else if (job.phase() == Phase::Running)
        running += tasks;
    else if (job.succeeded())
        completed += tasks;
    else if (job.failed())
        failed += tasks;
    else
        stopped += tasks;
}

QString TaskTally::describe() const
{
    QStringList parts;
    for (const auto &[count, words] : {std::pair(completed, Tr::tr("%1 done")),
                                       {failed, Tr::tr("%1 failed")},
                                       {stopped, Tr::tr("%1 stopped")},
                                       {running, Tr::tr("%1 running")},
                                       {waiting, Tr::tr("%1 waiting")},
                                       {held, Tr::tr("%1 held")}}) {
        if (count > 0)
            parts << words.arg(count);
    }
    return parts.join(u" · ");
}

JobTable::JobTable(QList<Job> jobs, const View &view, const Snapshot *snapshot)
    : m_jobs(std::move(jobs))
    , m_comparison(view.comparison)
{
    fold(view.filter, snapshot);
    for (Row &row : m_rows)
        arrangeParts(row, view);
    sort(view.sortColumn < JobColumn::Score ? view : View(), snapshot);
    m_places.reserve(m_jobs.size());
    for (int row = 0; row < m_rows.size(); ++row) {
        for (int part = -1; part < m_rows[row].parts.size(); ++part)
            m_places.insert(keyAt({row, part}), {row, part});
    }
}

void JobTable::fold(const JobFilter &filter, const Snapshot *snapshot)
{
    const QList<Job> &jobs = m_jobs;
    QSet<Key> used;
    used.reserve(jobs.size());
    QHash<JobNumber, Row> families;
    for (int i = 0; i < jobs.size(); ++i) {
        const Job &job = jobs[i];
        const bool isInGroup = job.role().group != 0;
        Key key = isInGroup ? keyInGroup(job) : job.number;
        while (used.contains(key))
            key += anotherGeneration;
        used << m_keys.emplace_back(key);
        const bool passes = filter.admits(job, snapshot);
        if (!job.isPart() && !isInGroup) {
            if (passes)
                m_rows << Row{i};
            continue;
        }
        Row &family = families[job.family()];
        if (family.tally.total() == 0 || urgency(job) > urgency(jobs[family.lead])
            || (job.id.endsWith(u"+0") && urgency(job) == urgency(jobs[family.lead])))
            family.lead = i;
        family.tally.add(job);
        if (isInGroup) {
            family.stages.resize(std::max<qsizetype>(family.stages.size(), job.role().stage + 1));
            family.stages[job.role().stage] = job.name.simplified();
        }
        if (passes)
            family.parts << i;
    }
    for (Row &family : families) {
        if (family.parts.isEmpty())
            continue;
        family.stages.removeAll(QString());
        // A job that only continues is one plain row.
        if (const Job &lead = jobs[family.lead]; family.tally.total() == 1 && !lead.isPart()) {
            family.parts.clear();
            m_keys[family.lead] = -lead.family();
        }
        m_rows << family;
    }
}

void JobTable::arrangeParts(Row &row, const View &view) const
{
    std::ranges::sort(row.parts, {}, [this](int i) {
        const std::optional<int> task = m_jobs[i].task();
        return std::tuple(m_jobs[i].role().stage, !task, task, m_jobs[i].number);
    });
    for (const int i : std::as_const(row.parts)) {
        const Rank rank = rankOf(m_jobs[i], JobColumn::Score, m_comparison);
        if (rank.isMissing || !m_comparison.bestFirst)
            continue;
        const auto [lower, higher] = std::minmax({rank.number, row.best.value_or(rank.number)});
        row.best = m_comparison.bestFirst == Qt::AscendingOrder ? lower : higher;
    }
    if (view.sortColumn < JobColumn::Score)
        return;
    const auto comesFirst = [&](const Rank &one, const Rank &other) {
        if (one.isMissing || other.isMissing)
            return !one.isMissing;
        const auto left = std::tie(one.number, one.text);
        const auto right = std::tie(other.number, other.text);
        return view.descending ? right < left : left < right;
    };
    std::ranges::stable_sort(row.parts, comesFirst,
                             [&](int i) { return rankOf(m_jobs[i], view.sortColumn, m_comparison); });
}

void JobTable::sort(const View &view, const Snapshot *snapshot)
{
    using enum JobColumn;
    const qint64 now = clusterTime(snapshot);
    const JobColumn column = view.sortColumn;
    const bool byText = column != Id && column != Submitted && column != Gpus && column != Time;
    std::vector<std::tuple<QString, qint64, JobNumber, qsizetype>> keys;
    keys.reserve(m_rows.size());
    for (const Row &row : std::as_const(m_rows)) {
        const Job &job = m_jobs.at(row.lead);
        keys.emplace_back(byText ? describeCell(job, column, snapshot, now).toCaseFolded() : QString(),
                          sortNumber(job, column), job.family(), keys.size());
    }
    std::ranges::sort(keys);
    if (view.descending)
        std::ranges::reverse(keys);
    const QList<Row> unsorted = std::exchange(m_rows, {});
    m_rows.reserve(unsorted.size());
    for (const auto &key : keys)
        m_rows << unsorted[std::get<3>(key)];
}

const Job &JobTable::jobAt(Place place) const
{
    const Row &row = m_rows[place.row];
    return m_jobs[place.part < 0 ? row.lead : row.parts[place.part]];
}

JobTable::Key JobTable::keyAt(Place place) const
{
    const Row &row = m_rows[place.row];
    if (place.part >= 0)
        return m_keys[row.parts[place.part]];
    return row.parts.isEmpty() ? m_keys[row.lead] : -m_jobs[row.lead].family();
}

QString describeCell(const Job &job, JobColumn column, const Snapshot *snapshot, qint64 now)
{
    switch (column) {
    case JobColumn::Id:
        return job.shownId();
    case JobColumn::Name:
        return job.name.simplified();
    case JobColumn::User:
        return job.user;
    case JobColumn::State:
        return describeState(job, snapshot);
    case JobColumn::Gpus:
        return describeGpus(job, snapshot);
    case JobColumn::Time:
        return describeTime(job, now);
    case JobColumn::Partition:
        return job.partition;
    case JobColumn::Account:
        return job.account;
    case JobColumn::Submitted:
        return describeMoment(job.submitTime);
    case JobColumn::Situation:
        return describeSituation(job, snapshot, now);
    default:
        return {};
    }
}

} // namespace slurm
