#pragma once

#include "slurm/output/NvidiaSmi.h"

#include <QMap>
#include <QPointF>

namespace slurm {

/// A running job's GPU use, over the time that was sampled and no more.
class GpuHistory
{
public:
    /// `seconds` count from the start of sampling.
    void add(double seconds, const GpuSample &sample);

    /// One curve for each card, in per cent.
    QList<QList<QPointF>> load() const;
    /// Likewise, in GB.
    QList<QList<QPointF>> memory() const;
    /// The mean of the latest samples; empty if no card reports any.
    QString describeLoad() const;
    QString describeMemory() const;
    double largestCardGb() const;
    /// Empty unless a card has done next to nothing for the last minute or more.
    QString idleWarning() const;

private:
    struct Card {
        QList<QPointF> load;
        QList<QPointF> memory;
        GpuSample latest;
        double lastBusy = 0;
    };

    QMap<QString, Card> m_cards;
    double m_now = 0;
};

} // namespace slurm
