#include "slurm/usage/Spending.h"

#include "slurm/usage/Median.h"

#include <QDateTime>
#include <QHash>

#include <algorithm>

namespace slurm {
namespace {

double &bucketOf(GpuHours &hours, RunOutcome outcome)
{
    if (outcome == RunOutcome::Completed)
        return hours.completed;
    return isFailure(outcome) ? hours.failed : hours.other;
}

/// The days of a period. They are not all equally long.
class Calendar
{
public:
    Calendar(int days, qint64 now)
        : m_now(now)
    {
        const QDate today = QDateTime::fromSecsSinceEpoch(now).date();
        for (int ago = days - 1; ago >= 0; --ago) {
            m_days << DaySpending{today.addDays(-ago)};
            m_midnights << m_days.last().date.startOfDay().toSecsSinceEpoch();
        }
        m_midnights << std::numeric_limits<qint64>::max();
    }

    qint64 start() const { return m_midnights.first(); }
    const QList<DaySpending> &days() const { return m_days; }

    /// Returns the GPU-hours that fell in the period.
    double book(const AccountedRun &run)
    {
        const qint64 end = run.end > 0 ? run.end : m_now;
        if (end <= run.start)
            return 0;
        // Accounting does not say when a job was suspended, so that time is taken off evenly.
        const double activeShare =
            std::min(static_cast<double>(run.elapsed.count()) / static_cast<double>(end - run.start), 1.0);
        double booked = 0;
        for (qsizetype day = 0; day < m_days.size() && m_midnights[day] < end; ++day) {
            const qint64 seconds =
                std::min(end, m_midnights[day + 1]) - std::max(run.start, m_midnights[day]);
            if (seconds <= 0)
                continue;
            const double hours = static_cast<double>(seconds) * activeShare * run.gpus / 3600;
            bucketOf(m_days[day].hours, run.outcome) += hours;
            booked += hours;
        }
        return booked;
    }

private:
    qint64 m_now;
    QList<DaySpending> m_days;
    QList<qint64> m_midnights; ///< One more than there are days.
};

/// `runs` are in the order of their starts.
JobKind kindOf(const QList<AccountedRun> &runs, Calendar &calendar)
{
    JobKind kind{.name = runs.first().name, .efficiency = efficiencyOf(runs), .advice = adviceFor(runs)};
    QHash<JobNumber, RunOutcome> lastOutcomes;
    QList<std::chrono::seconds> waits;
    for (const AccountedRun &run : runs) {
        kind.gpuHours += calendar.book(run);
        lastOutcomes.insert(run.number, run.outcome);
        if (run.eligible > 0)
            waits << std::chrono::seconds(std::max<qint64>(run.start - run.eligible, 0));
    }
    kind.jobs = static_cast<int>(lastOutcomes.size());
    kind.failed = static_cast<int>(std::ranges::count_if(lastOutcomes, isFailure));
    kind.medianWait = medianOf(waits);
    return kind;
}

} // namespace

qint64 startOfPeriod(int days, qint64 now)
{
    return Calendar(days, now).start();
}

Spending addUpSpending(QList<AccountedRun> runs, int days, qint64 now)
{
    Calendar calendar(days, now);
    runs.removeIf([&](const AccountedRun &run) { return run.end > 0 && run.end < calendar.start(); });
    std::ranges::stable_sort(runs, {}, &AccountedRun::start);
    QHash<QString, QList<AccountedRun>> byName;
    for (const AccountedRun &run : std::as_const(runs))
        byName[run.name] << run;

    Spending spending{.efficiency = efficiencyOf(runs)};
    for (const QList<AccountedRun> &named : std::as_const(byName)) {
        spending.kinds << kindOf(named, calendar);
        spending.gpuHours += spending.kinds.last().gpuHours;
    }
    std::ranges::sort(spending.kinds, [](const JobKind &a, const JobKind &b) {
        return std::tie(b.gpuHours, b.jobs, a.name) < std::tie(a.gpuHours, a.jobs, b.name);
    });
    spending.days = calendar.days();
    return spending;
}

} // namespace slurm
