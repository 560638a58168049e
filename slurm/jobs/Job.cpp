#include "slurm/jobs/Job.h"

#include "slurm/text/Wording.h"

using namespace Qt::StringLiterals;

namespace slurm {
namespace {

struct TaskRange {
    qint64 first = 0;
    qint64 last = 0;
    qint64 step = 1;
};

QList<TaskRange> rangesIn(const QString &arrayTasks)
{
    QList<TaskRange> ranges;
    const QString listed = arrayTasks.section(u'%', 0, 0);
    for (const QStringView range : QStringView(listed).split(u',', Qt::SkipEmptyParts)) {
        const auto stepped = range.split(u':');
        const auto bounds = stepped.first().split(u'-');
        ranges << TaskRange{bounds.first().toInt(), bounds.last().toInt(),
                            parseCount(stepped.value(1)).value_or(1)};
    }
    return ranges;
}

} // namespace

Phase Job::phase() const
{
    if (state == u"PENDING")
        return Phase::Waiting;
    if (state == u"RUNNING")
        return Phase::Running;
    static const QStringList ended =
        u"COMPLETED CANCELLED FAILED TIMEOUT NODE_FAIL PREEMPTED BOOT_FAIL DEADLINE OUT_OF_MEMORY"_s.split(
            u' ');
    if (ended.contains(state) || state == lostState)
        return Phase::Ended;
    const bool waits = state.startsWith(u"REQUEUE") || state == u"SPECIAL_EXIT" || state == u"RESV_DEL_HOLD"
        || state == u"EXPEDITING";
    return waits ? Phase::Waiting : Phase::Running;
}

const JobRole &Job::role() const
{
    static const JobRole none;
    return memo ? memo->role : none;
}

QString Job::shownId() const
{
    if (role().part == 0)
        return id;
    const QString first = QString::number(role().firstPart);
    return arrayTasks.isEmpty() ? first : first + u'_' + arrayTasks;
}

std::optional<QString> Job::sweptValue(const QString &variable) const
{
    return role().sweep.valueOf(variable, task().value_or(-1));
}

QString Job::submissionToken() const
{
    return comment.startsWith(tokenPrefix) ? comment.sliced(tokenPrefix.size()) : token;
}

bool Job::isHeld() const
{
    return phase() == Phase::Waiting
        && (reason.contains(u"held", Qt::CaseInsensitive) || reason.startsWith(u"JobHold")
            || state.endsWith(u"HOLD") || state == u"SPECIAL_EXIT");
}

std::chrono::seconds Job::elapsedAt(qint64 now) const
{
    return elapsed
        + std::chrono::seconds(state == u"RUNNING" && seenAt ? std::max<qint64>(now - seenAt, 0) : 0);
}

QStringList Job::firstTasks(qsizetype most) const
{
    QStringList tasks;
    for (const TaskRange &range : rangesIn(arrayTasks)) {
        for (qint64 task = range.first; task <= range.last && tasks.size() < most;
             task += std::max<qint64>(range.step, 1))
            tasks << QString::number(task);
    }
    return tasks;
}

qint64 Job::taskCount() const
{
    qint64 count = 0;
    for (const TaskRange &range : rangesIn(arrayTasks))
        count += (range.last - range.first) / range.step + 1;
    return std::max<qint64>(count, 1);
}

bool Job::coversTaskOf(const Job &other) const
{
    const qint64 task = rangesIn(other.arrayTasks).value(0).first;
    return other.parent == parent && !other.arrayTasks.isEmpty()
        && std::ranges::any_of(rangesIn(arrayTasks), [task](const TaskRange &range) {
               return task >= range.first && task <= range.last && (task - range.first) % range.step == 0;
           });
}

QString Job::controlId() const
{
    if (!id.contains(u'['))
        return id;
    // scancel takes neither the steps nor the throttle that squeue prints.
    QStringList tasks;
    for (const auto &[first, last, step] : rangesIn(arrayTasks)) {
        if (step == 1 && last > first)
            tasks << u"%1-%2"_s.arg(first).arg(last);
        for (qint64 task = first; (step > 1 || last == first) && task <= last; task += step)
            tasks << QString::number(task);
    }
    return u"%1_[%2]"_s.arg(parent).arg(tasks.join(u','));
}

} // namespace slurm
