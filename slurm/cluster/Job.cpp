#include "slurm/cluster/Job.h"

#include "slurm/script/Wording.h"

namespace slurm {

Phase Job::phase() const
{
    static const QStringList ended =
        u"COMPLETED CANCELLED FAILED TIMEOUT NODE_FAIL PREEMPTED BOOT_FAIL DEADLINE OUT_OF_MEMORY REVOKED"_s
            .split(u' ');
    if (ended.contains(state) || state == lostState)
        return Phase::Ended;
    const bool waits = state == u"PENDING" || state.startsWith(u"REQUEUE") || state == u"SPECIAL_EXIT"
        || state == u"RESV_DEL_HOLD" || state == u"EXPEDITING";
    return waits ? Phase::Waiting : Phase::Running;
}

std::chrono::seconds Job::elapsedAt(qint64 now) const
{
    return elapsed
        + std::chrono::seconds(state == u"RUNNING" && seenAt ? std::max<qint64>(now - seenAt, 0) : 0);
}

qint64 Job::taskCount() const
{
    qint64 count = 0;
    const QString ranges = arrayTasks.section(u'%', 0, 0);
    for (const QStringView range : QStringView(ranges).split(u',')) {
        const auto stepped = range.split(u':');
        const auto bounds = stepped.first().split(u'-');
        count += (bounds.last().toLongLong() - bounds.first().toLongLong())
                / parseCount(stepped.value(1)).value_or(1)
            + 1;
    }
    return count;
}

QString Job::controlId() const
{
    return id.contains(u'%') ? id.section(u'%', 0, 0) + u']' : id;
}

} // namespace slurm
