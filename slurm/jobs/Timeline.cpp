#include "slurm/jobs/Timeline.h"

#include <algorithm>
#include <queue>

namespace slurm {
namespace {

constexpr qint64 yearSeconds = qint64(365) * 86400;

/// By node, its cards of the flavour.
using FlavourNodes = QHash<QString, const GpuKind *>;

int cardsTaken(const Job &job, const QString &nodeList, const FlavourNodes &nodes, const Snapshot &snapshot)
{
    const QStringList names = nodeList.contains(u'[') || nodeList.contains(u',')
        ? expandHostlist(nodeList).value_or(QStringList())
        : QStringList(nodeList);
    qint64 count = 0;
    for (const QString &name : names) {
        const GpuKind *kind = nodes.value(name);
        // On a node with several kinds, a job that names none is counted with the first.
        if (kind
            && (job.gpuType.isEmpty() ? kind == snapshot.groupOf(name)->gpus.constData()
                                      : kind->gresType == job.gpuType))
            ++count;
    }
    return static_cast<int>(count == 0 ? 0 : divideRoundingUp(job.gpus * count, names.size()));
}

/// Gives each job the lanes that are free soonest, in as few pieces as these allow.
QList<Timeline::Bar> pack(const QList<Timeline::Bar> &jobs, int lanes)
{
    // When it becomes free, and its number.
    using Lane = std::pair<qint64, int>;
    std::priority_queue<Lane, std::vector<Lane>, std::greater<>> byFreeTime;
    for (int lane = 0; lane < lanes; ++lane)
        byFreeTime.emplace(0, lane);
    QList<Timeline::Bar> bars;
    for (Timeline::Bar job : jobs) {
        QList<int> taken;
        for (; taken.size() < job.lanes && !byFreeTime.empty(); byFreeTime.pop())
            taken << byFreeTime.top().second;
        std::ranges::sort(taken);
        job.lanes = 0;
        for (qsizetype i = 0; i < taken.size(); ++i) {
            byFreeTime.emplace(job.end, taken[i]);
            if (i == 0 || taken[i] != taken[i - 1] + 1)
                bars.emplace_back(job).firstLane = taken[i];
            ++bars.last().lanes;
        }
    }
    return bars;
}

} // namespace

Timeline planTimeline(const Snapshot &snapshot, const QString &flavour, const QList<Job> &jobs, qint64 now)
{
    Timeline timeline;
    FlavourNodes nodes;
    for (const NodeGroup &group : snapshot.nodeGroups) {
        for (const GpuKind &kind : group.gpus) {
            for (const QString &name : kind.label() == flavour ? group.names : QStringList()) {
                nodes.insert(name, &kind);
                timeline.lanes += kind.count;
            }
        }
    }
    QList<Timeline::Bar> wanted;
    for (qsizetype i = 0; i < jobs.size(); ++i) {
        const Job &job = jobs[i];
        const bool expected = job.phase() == Phase::Waiting;
        if (job.gpus == 0 || job.startTime == 0 || job.phase() == Phase::Ended || !job.sibling.isEmpty())
            continue;
        const qint64 begin = expected ? std::max(job.startTime, now) : job.startTime;
        const qint64 length = job.timeLimit ? job.timeLimit->count() * 60 : yearSeconds;
        const int cards = cardsTaken(job, expected ? job.plannedNodes : job.nodeList, nodes, snapshot);
        if (cards == 0)
            continue;
        wanted << Timeline::Bar{.job = i,
                                .begin = begin,
                                .end = std::max(begin + length, now),
                                .lanes = cards,
                                .expected = expected,
                                .mine = job.user == snapshot.user};
    }
    // Running jobs form a staircase, with those that end last at the top.
    std::ranges::sort(wanted, {}, [](const Timeline::Bar &bar) {
        return std::tuple(bar.expected, bar.expected ? bar.begin : -bar.end, bar.job);
    });
    timeline.bars = pack(wanted, timeline.lanes);

    for (const Reservation &reservation : snapshot.reservations.value_or(QList<Reservation>())) {
        int cards = 0;
        for (const QString &name : reservation.nodes)
            cards += nodes.contains(name) ? nodes[name]->count : 0;
        if (cards > 0 && reservation.end > now)
            timeline.reservations << Timeline::Closure{reservation.name, reservation.start, reservation.end,
                                                       cards, reservation.flags.contains(u"MAINT")};
    }
    return timeline;
}

} // namespace slurm
