#pragma once

#include "gui/log/ChartPainter.h"

#include <QWidget>

namespace gui {

/// The part of a Plot that has the curves. It shows values under the pointer, and zooms by dragging, by Ctrl
/// and the wheel, and by keys.
class Chart : public QWidget
{
    Q_OBJECT

public:
    Chart();

    const ChartView &view() const { return m_view; }
    /// As they were last painted.
    const ChartAxes &axes() const { return m_axes; }
    /// What is shown beside the pointer.
    QString readout();
    /// Smoothed, if that is on.
    const PlotData &drawn();

    void setData(const PlotData &plot);
    void setSmooth(bool isSmooth);
    void setLogarithmic(bool isLogarithmic);
    /// As in ChartView. An index past the last curve fades them all.
    void emphasise(std::optional<qsizetype> curve);
    void resetZoom();

signals:
    void zoomChanged(bool isZoomed);

protected:
    void paintEvent(QPaintEvent *event) override;
    void changeEvent(QEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void redraw();
    /// Of the full height, unless the drag has a height of its own.
    QRectF draggedBox() const;
    /// The two are pixels, and may lie outside.
    void zoomTo(double left, double right, std::optional<ChartView::Range> y);
    void zoomAround(double pixel, double factor);

    PlotData m_data;
    /// Made when it is first needed, since most plots of a long list are out of sight.
    std::optional<PlotData> m_smoothed;
    bool m_isSmooth = false;
    ChartView m_view;
    ChartAxes m_axes;
    /// The axes and the curves, so that moving the pointer does not paint them again. Null if it is out of
    /// date.
    QImage m_picture;
    std::optional<QPointF> m_pointer;
    std::optional<QPointF> m_dragStart;
};

} // namespace gui
