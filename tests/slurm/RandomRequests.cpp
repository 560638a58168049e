#include "tests/slurm/RandomRequests.h"

using namespace Qt::StringLiterals;

namespace test {

RandomRequests::RandomRequests(const slurm::Snapshot &snapshot, quint32 seed)
    : m_snapshot(snapshot)
    , m_dice(seed)
{
}

/// Mostly well below the limit, else at it or just above.
QString RandomRequests::around(qint64 limit)
{
    const QList<qint64> choices{1,         2,         limit / 8, limit / 4, limit / 4,
                                limit / 2, limit / 2, limit,     limit,     limit + 1};
    return QString::number(std::max<qint64>(m_dice.oneOf(choices), 1));
}

QStringList RandomRequests::gpuOptions(const slurm::NodeGroup &node)
{
    if (!chance(node.gpus.isEmpty() ? 6 : 85))
        return {};
    const slurm::GpuKind kind = m_dice.oneOf(node.gpus);
    QString type;
    if (chance(4))
        type = u"h100:"_s;
    else if (chance(50) && !kind.gresType.isEmpty())
        type = kind.gresType + u':';
    const QString option = oneOf({u"--gres=gpu:"_s, u"--gres=gpu:"_s, u"--gres=gpu:"_s, u"--gpus="_s,
                                  u"--gpus="_s, u"--gpus-per-node="_s, u"--gpus-per-task="_s});
    QStringList options{option + type
                        + around(option == u"--gpus=" && chance(30) ? kind.count * 2 : kind.count)};
    if (chance(4))
        options << u"--gpus="_s + type + around(kind.count * qint64(2));
    if (chance(3))
        options << u"--ntasks-per-gpu="_s + around(4);
    return options;
}

QStringList RandomRequests::sizeOptions(const slurm::NodeGroup &node)
{
    QStringList options;
    if (chance(35))
        options << u"--nodes="_s + oneOf({u"1"_s, u"1"_s, u"1"_s, u"2"_s, u"2"_s, u"3"_s, u"1-2"_s});
    if (chance(35))
        options << u"--ntasks="_s + around(chance(80) ? 8 : node.cpus);
    if (chance(15))
        options << u"--ntasks-per-node="_s + around(8);
    if (chance(45))
        options << (chance(85) ? u"--cpus-per-task="_s : u"--cpus-per-gpu="_s)
                + around(chance(50) ? node.cpus : node.cpus / 4);
    if (chance(30))
        options << u"--mem="_s + (chance(10) ? u"0"_s : around(node.memoryMiB));
    else if (chance(30))
        options << (chance(70) ? u"--mem-per-cpu="_s : u"--mem-per-gpu="_s)
                + around(node.memoryMiB / (chance(50) ? 2 : 16));
    if (chance(6))
        options << u"--exclusive"_s;
    return options;
}

QStringList RandomRequests::placeOptions(const slurm::NodeGroup &node)
{
    const QStringList everyFeature = featuresOf(m_snapshot.allNodes()) << u"nonesuch"_s;
    const QStringList everyNode = m_dice.oneOf(m_snapshot.allNodes())->names;
    QStringList qos{u"nonesuch"_s};
    for (const slurm::Qos &one : m_snapshot.qos.value_or(QList<slurm::Qos>()))
        qos << one.name << one.name;
    QStringList options;
    if (chance(25)) {
        QString constraint = oneOf(node.features);
        if (chance(50))
            constraint += oneOf({u"&"_s, u"|"_s, u","_s});
        if (!constraint.back().isLetterOrNumber())
            constraint += oneOf(chance(50) ? node.features : everyFeature);
        options << u"--constraint="_s + constraint;
    }
    if (chance(20))
        options << u"--account="_s + (chance(90) ? oneOf(m_snapshot.accounts()) : u"nonesuch"_s);
    if (chance(12))
        options << u"--qos="_s + oneOf(qos);
    if (chance(8))
        options << (chance(50) ? u"--nodelist="_s : u"--exclude="_s)
                + oneOf(chance(70) ? node.names : everyNode);
    return options;
}

QStringList RandomRequests::next()
{
    const slurm::NodeGroup &node = *m_dice.oneOf(m_snapshot.allNodes());
    QString partitions = chance(95) ? oneOf(node.partitions) : oneOf(m_snapshot.partitionNames());
    const qint64 limit = std::min<qint64>(m_snapshot.partition(partitions)->maxTime.count(), 10'000);
    if (const QString second = oneOf(m_snapshot.partitionNames()); chance(8) && second != partitions)
        partitions += u',' + second;
    QStringList options;
    if (chance(95))
        options << u"--partition="_s + partitions;
    if (chance(75))
        options << u"--time="_s + around(limit);
    options << gpuOptions(node);
    options << sizeOptions(node);
    options << placeOptions(node);
    return options;
}

} // namespace test
