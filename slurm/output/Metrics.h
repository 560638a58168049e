#pragma once

#include "slurm/output/LogDecoder.h"

#include <QPointF>

#include <optional>

namespace slurm {

/// A number that recurs in a log.
struct Series {
    struct Sample {
        qint64 offset = 0; ///< Of its line.
        std::optional<double> count; ///< The line's epoch, step or first column.
        double value = 0;
    };

    QString name;
    QString counter; ///< What `count` counts.
    QList<Sample> samples; ///< In the file's order.
    /// The offset of the last line that has NaN or infinity for it; negative if none has.
    qint64 brokeAt = -1;

    /// Whether the counter rises throughout, and so can be the x axis.
    bool hasAxis() const;
    /// By the counter, or else by the place in the file.
    QList<QPointF> points() const;
};

/// Finds `loss=0.41`, `loss: 0.41` and rows such as `100, 0.002397`. Lines may come in any order.
/// Its memory is bounded: a long series is thinned evenly.
class Metrics
{
public:
    void read(const QList<LogLine> &lines);
    /// Those that recur and vary, in the order in which they were found.
    QList<Series> series() const;

private:
    void readPairs(const LogLine &line);
    void readRow(const LogLine &line);
    void add(const QString &name, const QString &counter, const Series::Sample &sample);

    QList<Series> m_series;
    QStringList m_heading; ///< The last line that could head a table.
};

} // namespace slurm
