#pragma once

#include "gui/log/Axis.h"
#include "gui/log/PlotData.h"

#include <QImage>
#include <QRectF>

class QPainter;

namespace gui {

/// Which part of the curves is shown, and how.
struct ChartView {
    using Range = std::pair<double, double>;

    /// Unset shows all.
    std::optional<Range> x;
    /// Unset fits what lies within x.
    std::optional<Range> y;
    /// Values that are not above 0 are left out then.
    bool isLogarithmic = false;
    /// The index of a curve beside which the others fade.
    std::optional<qsizetype> emphasised;
    /// With more, lines are one pixel wide, which costs a fraction as much.
    size_t mostWideStrokes = 3000;
};

struct ChartAxes {
    Axis x;
    Axis y;

    QRectF area() const { return {QPointF(x.lowPixel, y.highPixel), QPointF(x.highPixel, y.lowPixel)}; }
};

/// From the least x to the greatest.
ChartView::Range widthOf(const QList<Curve> &curves);

/// Paints the axes and the curves into `room`, in the current theme. It visits each point once, and draws no
/// more than a few strokes for each column of pixels.
ChartAxes paintChart(QPainter &painter, const QRectF &room, const PlotData &plot, const ChartView &view);

/// With its title and a legend, and with twice the pixels, as for a slide.
QImage imageOf(const PlotData &plot, ChartView view, const QFont &font);

} // namespace gui
