#pragma once

#include "slurm/admission/Admission.h"
#include "slurm/admission/Demand.h"
#include "slurm/admission/LimitSources.h"

namespace slurm {

/// "max 2 d, 4 GPUs".
QString describeLimits(const Limits &limits);

/// The accounting limits that bind one request in one partition.
class Policy
{
public:
    explicit Policy(const Demand &demand);

    /// Whether AccountingStorageEnforce has this item.
    bool enforces(QLatin1StringView item) const;
    /// The named one or the default; empty if unknown.
    QString account() const;
    QString qosName() const;
    const Association *association() const { return m_association; }
    /// Those that are enforced, the overriding one first.
    const QList<LimitSource> &sources() const { return m_sources; }
    bool qosHasFlag(QLatin1StringView flag) const;

    /// What the job is given if it states no time: the partition's default, or else the most that its limits
    /// allow. Unset if that is the partition's maximum.
    std::optional<Minutes> defaultTime() const;
    /// Without an allocation it judges only what the options state.
    QList<Obstacle> obstacles(const std::optional<Allocation> &allocation) const;

private:
    /// The least with which the job would start.
    std::optional<Minutes> leastTime() const;
    Obstacle timeObstacle(const QString &message, Minutes most, Verdict verdict) const;
    QList<Obstacle> checkTime() const;
    QList<Obstacle> checkMinutes(const Tres &size, Verdict verdict) const;
    QList<Obstacle> checkSize(const Tres &size, Verdict verdict) const;
    Obstacle sizeObstacle(const QString &message, const QString &resource, qint64 limit, qint64 amount) const;

    const Demand &m_demand;
    const Request &m_request;
    const Snapshot &m_snapshot;
    const Association *m_association;
    const Qos *m_qos = nullptr;
    QList<LimitSource> m_sources;
    bool m_deniesOnLimit = false;
};

} // namespace slurm
