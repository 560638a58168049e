#include "gui/log/Chart.h"

#include "gui/log/ChartReadout.h"
#include "gui/theme/Global.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace gui {
namespace {

constexpr double shortestDrag = 12;
constexpr double zoomStep = 0.75;

} // namespace

Chart::Chart()
{
    setObjectName("chart"_L1);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
    setAccessibleDescription(
        tr("Plus and minus zoom, the left and right arrows move, and 0 shows everything."));
}

void Chart::redraw()
{
    m_picture = {};
    update();
}

void Chart::setData(const PlotData &plot)
{
    m_data = plot;
    m_smoothed.reset();
    redraw();
}

void Chart::setSmooth(bool isSmooth)
{
    m_isSmooth = isSmooth;
    redraw();
}

void Chart::setLogarithmic(bool isLogarithmic)
{
    m_view.isLogarithmic = isLogarithmic;
    m_view.y.reset();
    redraw();
}

void Chart::emphasise(std::optional<qsizetype> curve)
{
    if (curve == m_view.emphasised)
        return;
    m_view.emphasised = curve;
    redraw();
}

const PlotData &Chart::drawn()
{
    if (!m_isSmooth)
        return m_data;
    if (!m_smoothed) {
        m_smoothed = m_data;
        m_smoothed->title = tr("%1 (smoothed)").arg(m_data.title);
        const auto [first, last] = widthOf(m_data.curves);
        for (Curve &curve : m_smoothed->curves)
            curve.points = smoothed(curve.points, last - first);
    }
    return *m_smoothed;
}

QString Chart::readout()
{
    return m_pointer ? ChartReadout(drawn(), m_axes, *m_pointer).text() : QString();
}

void Chart::paintEvent(QPaintEvent *)
{
    const Theme &theme = Theme::current();
    if (m_picture.size() != size() * devicePixelRatio()) {
        m_picture = QImage(size() * devicePixelRatio(), QImage::Format_RGB32);
        m_picture.setDevicePixelRatio(devicePixelRatio());
        m_picture.fill(theme.surface);
        QPainter painter(&m_picture);
        painter.setFont(font());
        m_axes = paintChart(painter, rect(), drawn(), m_view);
    }
    QPainter painter(this);
    painter.drawImage(0, 0, m_picture);
    if (m_dragStart && m_pointer) {
        QColor shade = theme.accent;
        shade.setAlphaF(0.18F);
        painter.fillRect(draggedBox(), shade);
    } else if (m_pointer && m_axes.area().adjusted(-8, -8, 8, 8).contains(*m_pointer)) {
        QFont small = font();
        small.setPointSizeF(small.pointSizeF() * 0.9);
        painter.setFont(small);
        ChartReadout(drawn(), m_axes, *m_pointer).paint(painter);
    } else if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(theme.accent);
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }
}

void Chart::changeEvent(QEvent *event)
{
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange)
        redraw();
}

void Chart::mousePressEvent(QMouseEvent *event)
{
    if (event->button() == Qt::LeftButton)
        m_dragStart = event->position();
    m_pointer = event->position();
}

void Chart::mouseMoveEvent(QMouseEvent *event)
{
    m_pointer = event->position();
    update();
}

QRectF Chart::draggedBox() const
{
    QRectF box = QRectF(m_dragStart.value_or(QPointF()), m_pointer.value_or(QPointF())).normalized();
    if (box.height() < shortestDrag) {
        box.setTop(0);
        box.setBottom(height());
    }
    return box & m_axes.area();
}

void Chart::mouseReleaseEvent(QMouseEvent *event)
{
    m_pointer = event->position();
    if (const QRectF box = draggedBox(); m_dragStart && box.width() >= shortestDrag) {
        std::optional<ChartView::Range> y = m_view.y;
        if (box.height() < m_axes.area().height())
            y = {m_axes.y.valueAt(box.bottom()), m_axes.y.valueAt(box.top())};
        zoomTo(box.left(), box.right(), y);
    }
    m_dragStart.reset();
    update();
}

void Chart::mouseDoubleClickEvent(QMouseEvent *)
{
    resetZoom();
}

void Chart::leaveEvent(QEvent *)
{
    m_pointer.reset();
    update();
}

void Chart::wheelEvent(QWheelEvent *event)
{
    // The wheel alone scrolls the list of plots.
    event->setAccepted(event->modifiers().testFlag(Qt::ControlModifier));
    if (event->isAccepted())
        zoomAround(event->position().x(),
                   std::pow(zoomStep, event->angleDelta().y() / double(QWheelEvent::DefaultDeltasPerStep)));
}

void Chart::keyPressEvent(QKeyEvent *event)
{
    const QRectF area = m_axes.area();
    const double shift = area.width() / (event->key() == Qt::Key_Left ? -5 : 5);
    if (event->key() == Qt::Key_Plus || event->key() == Qt::Key_Equal)
        zoomAround(area.center().x(), zoomStep);
    else if (event->key() == Qt::Key_Minus)
        zoomAround(area.center().x(), 1 / zoomStep);
    else if (event->key() == Qt::Key_0)
        resetZoom();
    else if (m_view.x && (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right))
        zoomTo(area.left() + shift, area.right() + shift, m_view.y);
    else
        QWidget::keyPressEvent(event);
}

void Chart::zoomAround(double pixel, double factor)
{
    const QRectF area = m_axes.area();
    zoomTo(pixel - (pixel - area.left()) * factor, pixel + (area.right() - pixel) * factor, m_view.y);
}

void Chart::zoomTo(double left, double right, std::optional<ChartView::Range> y)
{
    constexpr double deepest = 1e-6;
    const auto [first, last] = widthOf(m_data.curves);
    const double width = m_axes.x.valueAt(right) - m_axes.x.valueAt(left);
    if (m_data.ceiling || width <= (last - first) * deepest)
        return;
    if (width > last - first)
        return resetZoom();
    const double low = std::max(std::min(m_axes.x.valueAt(left), last - width), first);
    m_view.x = {low, low + width};
    m_view.y = y;
    // The next key may come before the next paint.
    m_axes.x.low = low;
    m_axes.x.high = low + width;
    redraw();
    emit zoomChanged(true);
}

void Chart::resetZoom()
{
    m_view.x.reset();
    m_view.y.reset();
    redraw();
    emit zoomChanged(false);
}

} // namespace gui
