#pragma once

#include "gui/theme/Theme.h"

#include <QPointF>

#include <optional>

namespace gui {

struct Curve {
    /// By rising x.
    QList<QPointF> points;
    /// Of the job; empty where all curves are one job's.
    QString label;
    /// For curveColour(); unset takes the plot's tone.
    std::optional<int> colour;
    /// It went on with NaN or infinity.
    bool isBroken = false;
    /// It has only some of the points that were printed.
    bool isThinned = false;
};

struct PlotData {
    QString title;
    /// Beside the title, such as the latest value.
    QString reading;
    QList<Curve> curves;
    /// What x counts. If it is empty, x only gives the order, and the two labels stand at the axis' ends.
    QString xName;
    QString firstLabel;
    QString lastLabel;
    /// It makes a plain gauge, whose y axis always runs from 0 to here.
    std::optional<double> ceiling;
    Tone tone = Tone::Accent;

    QColor colourOf(const Curve &curve) const;
};

/// For the job at this place in a comparison, in the current theme. The colours repeat after twelve.
QColor curveColour(int index);

/// Each value becomes a mean in which the nearest count most. They are taken from both sides, since a
/// trailing mean lags, and could make the worse of two runs look the better.
QList<QPointF> smoothed(const QList<QPointF> &points, double plotWidth);

/// A row for each point, under a header.
QString csvOf(const QList<PlotData> &plots);

} // namespace gui
