#pragma once

#include "gui/log/ChartPainter.h"

namespace gui {

/// The values under the pointer: of the curves nearest to it, each one's nearest point.
class ChartReadout
{
public:
    ChartReadout(const PlotData &plot, const ChartAxes &axes, const QPointF &pointer);

    /// A line for the place, and one for each curve, highest first.
    QString text() const;
    /// Marks the points, and puts the text beside them.
    void paint(QPainter &painter) const;

private:
    struct Row {
        QPointF point;
        QPointF pixel;
        QString text;
        QColor colour;
        bool isNearest = false;
    };

    QRectF m_area;
    QPointF m_pointer;
    QString m_heading;
    QList<Row> m_rows;
};

} // namespace gui
