#include "slurm/client/logs/MetricsStore.h"

#include "core/SafeFile.h"
#include "core/Storage.h"
#include "slurm/client/logs/JobKey.h"
#include "slurm/text/Wording.h"

#include <QCborArray>
#include <QCborMap>
#include <QDataStream>
#include <QDir>

#include <cmath>

namespace slurm {
namespace {

constexpr int metricsFormat = 1;

QCborMap mapOf(const Metric &metric)
{
    QByteArray points;
    QDataStream stream(&points, QIODevice::WriteOnly);
    for (const QPointF &point : metric.series.points)
        stream << point.x() << point.y();
    QCborMap map{{"name"_L1, metric.series.name},
                 {"xName"_L1, metric.series.xName},
                 {"points"_L1, points},
                 {"isCurve"_L1, metric.isCurve},
                 {"isThinned"_L1, metric.series.isThinned},
                 {"last"_L1, metric.summary.last}};
    if (metric.summary.lowest && metric.summary.highest) {
        map.insert("lowest"_L1, *metric.summary.lowest);
        map.insert("highest"_L1, *metric.summary.highest);
    }
    return map;
}

Metric metricIn(const QCborMap &map)
{
    const double last = map["last"_L1].toDouble();
    const bool isBroken = !std::isfinite(last);
    Metric metric{
        {map["name"_L1].toString(), map["xName"_L1].toString(), {}, isBroken, map["isThinned"_L1].toBool()},
        {.last = last, .isBroken = isBroken},
        map["isCurve"_L1].toBool()};
    if (map.contains("lowest"_L1)) {
        metric.summary.lowest = map["lowest"_L1].toDouble();
        metric.summary.highest = map["highest"_L1].toDouble();
    }
    QDataStream stream(map["points"_L1].toByteArray());
    while (!stream.atEnd()) {
        QPointF &point = metric.series.points.emplace_back();
        stream >> point.rx() >> point.ry();
    }
    return metric;
}

} // namespace

MetricsStore::MetricsStore(const QString &dataFolder, const QString &clusterKey)
    : m_folder(u"%1/metrics/%2"_s.arg(dataFolder, clusterKey))
{
}

QString MetricsStore::pathOf(const Job &job) const
{
    // Numbers come round again, and a requeue changes the submit time.
    const qint64 time = job.endTime > 0 ? job.endTime : job.submitTime;
    const JobKey key = keyOf(job);
    const QString task = key.task ? u'_' + QString::number(*key.task) : QString();
    return u"%1/%2%3-%4.cbor"_s.arg(m_folder, QString::number(key.number), task, QString::number(time));
}

Result<std::optional<MetricSet>> MetricsStore::load(const Job &job) const
{
    const QString path = pathOf(job);
    QFile file(path);
    if (!file.exists())
        return std::nullopt;
    if (!file.open(QIODevice::ReadOnly))
        return failure(Error::Kind::File, Tr::tr("%1 cannot be read: %2.").arg(path, file.errorString()));
    QCborParserError syntax;
    const QCborMap map = QCborValue::fromCbor(file.readAll(), &syntax).toMap();
    file.close();
    const qint64 format = map["format"_L1].toInteger();
    if (format > metricsFormat)
        return failure(Error::Kind::NewerFormat, Tr::tr("%1 is from a newer release of Jobsmith.").arg(path));
    if (syntax.error != QCborError::NoError || format < 1) {
        const Error damage{Error::Kind::Damaged, Tr::tr("%1 is damaged.").arg(path)};
        return failure(damage.kind, core::setAsideIfDamaged(path, damage));
    }
    MetricSet set{.coverage = static_cast<MetricSet::Coverage>(map["coverage"_L1].toInteger()),
                  .bytes = map["bytes"_L1].toInteger(),
                  .csvPath = map["csvPath"_L1].toString()};
    const QCborArray metrics = map["metrics"_L1].toArray();
    for (const auto &metric : metrics)
        set.metrics << metricIn(metric.toMap());
    return set;
}

Result<void> MetricsStore::save(const Job &job, const MetricSet &set) const
{
    if (const auto earlier = load(job); !earlier && earlier.error().kind != Error::Kind::Damaged)
        return failure(earlier.error());
    QCborArray metrics;
    for (const Metric &metric : set.metrics)
        metrics << mapOf(metric);
    const QCborMap map{{"format"_L1, metricsFormat},
                       {"coverage"_L1, static_cast<int>(set.coverage)},
                       {"bytes"_L1, set.bytes},
                       {"csvPath"_L1, set.csvPath},
                       {"metrics"_L1, metrics}};
    QDir().mkpath(m_folder);
    return core::saveFile(pathOf(job), map.toCborValue().toCbor());
}

} // namespace slurm
