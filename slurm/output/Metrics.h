#pragma once

#include "slurm/output/LogDecoder.h"
#include "slurm/output/LogTables.h"

#include <QPointF>

namespace slurm {

/// A number that recurs in a log.
struct Series {
    QString name;
    /// The step, the epoch or a table's first column. Empty if none of them rises throughout; x is then the
    /// place in the file.
    QString xName;
    QList<QPointF> points;
    /// Its last value was NaN or infinite.
    bool isBroken = false;
    /// It was too long, so some points are left out, evenly.
    bool isThinned = false;
};

/// Of every value that was printed, and not only of the points that thinning has left.
struct MetricSummary {
    /// It may be NaN or infinite.
    double last = 0;
    /// Of the finite values. Unset if there are none, or if not all of the log has been read.
    std::optional<double> lowest;
    std::optional<double> highest;
    /// The last value is NaN or infinite.
    bool isBroken = false;
};

/// A named number of a log, even one that was printed once or never changed.
struct Metric {
    /// It has no points if the number was printed fewer than three times.
    Series series;
    MetricSummary summary;
    /// It recurs and varies.
    bool isCurve = false;
    /// Of the line that has its last value.
    qint64 lastOffset = 0;

    /// A curve, or what sounds like a result, such as a final accuracy. The rest are mostly settings.
    bool isWorthOffering() const;
};

/// For sorting by name: losses come first, and then other measures of success.
int importanceOf(const QString &metricName);

/// Finds the numbers that recur in a log, by their shape. Its time is linear in the log. Its memory is
/// bounded: a long series is thinned evenly.
class Metrics
{
public:
    explicit Metrics(qsizetype mostSamples = 4000);

    /// In the file's order. The bytes may be cut anywhere, and stretches may be left out.
    void feed(QByteArray bytes, qint64 offset);
    /// For a last line that no line end follows.
    void finish();
    /// Those that recur and vary. Losses come first, and the rest in the order in which they were found.
    QList<Series> series() const;
    /// The same, and after them all other numbers. Those may repeat a name.
    QList<Metric> all() const;

private:
    struct Sample {
        qint64 offset = 0;
        double value = 0;
        std::optional<double> epoch;
        std::optional<double> step;
        std::optional<double> stepsInAll;
    };

    struct Track {
        QString name;
        std::optional<int> rank;
        /// Its lines state no progress of their own, as those that sum up an epoch do.
        bool isSummary = false;
        QString stepName;
        QList<Sample> samples;
        MetricSummary summary;
        qint64 lastOffset = -1;
        bool isThinned = false;
    };

    void read(const LogLine &line);
    void followBox(const LogLine &line);
    void backdateBox(const Reading &step);
    Progress completed(const Progress &stated);
    Track *trackFor(const QString &name, const LineReadings &line);
    void add(const Reading &reading, const LineReadings &line, qint64 offset);
    static Series plotted(const Track &track);
    QString distinctNameOf(const Track &track) const;

    qsizetype m_mostSamples;
    LogDecoder m_decoder;
    /// A gap has cut off the beginning of the open line.
    bool m_isLineCut = false;
    LogTables m_tables;
    /// As the lines so far have stated it.
    Progress m_progress;
    /// Of the first line of a ruled box with one name and value on each line; unset outside one.
    std::optional<qint64> m_boxOffset;
    QList<Track> m_tracks;
};

} // namespace slurm
