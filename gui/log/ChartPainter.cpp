#include "gui/log/ChartPainter.h"

#include "gui/theme/Global.h"

#include <QPainter>

#include <cmath>
#include <span>

namespace gui {
namespace {

constexpr QMarginsF axisMargins{58, 8, 18, 24};
constexpr double unbounded = std::numeric_limits<double>::infinity();

/// The points that fall into one column of pixels.
struct Column {
    double x = 0;
    double first = 0;
    double last = 0;
    double low = 0;
    double high = 0;
};

/// Of the first point and those after it that lie before `limit`, which it takes from `points`.
Column takeColumn(std::span<const QPointF> &points, double limit)
{
    const QPointF *at = points.data();
    const QPointF *end = at + points.size();
    const QPointF first = *at++;
    double low = first.y();
    double high = first.y();
    // Most of a repaint is spent here, and in fours the comparisons need not wait for each other.
    for (; end - at >= 4 && at[3].x() < limit; at += 4) {
        low = std::min(low, std::min(std::min(at[0].y(), at[1].y()), std::min(at[2].y(), at[3].y())));
        high = std::max(high, std::max(std::max(at[0].y(), at[1].y()), std::max(at[2].y(), at[3].y())));
    }
    for (; at < end && at->x() < limit; ++at) {
        low = std::min(low, at->y());
        high = std::max(high, at->y());
    }
    points = {at, end};
    return {first.x(), first.y(), at[-1].y(), low, high};
}

/// With one point beyond each end, to which the line leads.
std::vector<Column> columnsOf(const QList<QPointF> &points, const Axis &axis, double count)
{
    const qsizetype first = std::ranges::lower_bound(points, axis.low, {}, &QPointF::x) - points.begin();
    const qsizetype end = std::ranges::upper_bound(points, axis.high, {}, &QPointF::x) - points.begin();
    std::span<const QPointF> left(points.constData() + std::max<qsizetype>(first - 1, 0),
                                  points.constData() + std::min(end + 1, points.size()));
    const double width = (axis.high - axis.low) / count;
    std::vector<Column> columns;
    while (!left.empty())
        columns.push_back(
            takeColumn(left, axis.low + (std::floor((left.front().x() - axis.low) / width) + 1) * width));
    return columns;
}

ChartView::Range heightOf(const std::vector<std::vector<Column>> &curves, const Axis &x)
{
    // Zoomed in between two points, there are only those beyond the ends.
    for (const bool countsBeyond : {false, true}) {
        ChartView::Range range{unbounded, -unbounded};
        for (const std::vector<Column> &columns : curves) {
            for (const Column &column : columns) {
                if (countsBeyond || (column.x >= x.low && column.x <= x.high))
                    range = {std::min(range.first, column.low), std::max(range.second, column.high)};
            }
        }
        if (range.first <= range.second)
            return range;
    }
    return {1, 1};
}

void paintAxes(QPainter &painter, const ChartAxes &axes, const PlotData &plot, bool isZoomed)
{
    const QRectF area = axes.area();
    painter.setPen(Theme::current().muted);
    for (const auto &[value, text] : axes.y.ticks(28)) {
        const double y = std::round(axes.y.pixelOf(value));
        painter.fillRect(QRectF(area.left(), y, area.width(), 1), Theme::current().border);
        painter.drawText(QRectF(area.left() - 106, y - 8, 100, 16), Qt::AlignRight | Qt::AlignVCenter, text);
    }
    const QRectF below(area.bottomLeft() + QPointF(0, 5), QSizeF(area.width(), 16));
    if (!plot.xName.isEmpty()) {
        for (const auto &[value, text] : axes.x.ticks(64))
            painter.drawText(QRectF(axes.x.pixelOf(value) - 50, below.top(), 100, 16), Qt::AlignHCenter,
                             text);
    } else if (!isZoomed) {
        painter.drawText(below, Qt::AlignLeft, plot.firstLabel);
        painter.drawText(below, Qt::AlignRight, plot.lastLabel);
    }
}

/// Stroking a jagged line as one path takes far longer than its pieces do.
void paintColumns(QPainter &painter, const ChartAxes &axes, const std::vector<Column> &columns,
                  const QPen &pen)
{
    constexpr double shortestBar = 2;
    const double pixel = 1 / painter.device()->devicePixelRatio();
    const QColor colour = pen.color();
    painter.setRenderHint(QPainter::Antialiasing, false);
    QList<QLineF> lines;
    lines.reserve(std::ssize(columns));
    std::optional<QPointF> previous;
    for (const Column &column : columns) {
        const double x = axes.x.pixelOf(column.x);
        const double top = axes.y.pixelOf(column.high);
        const double bottom = axes.y.pixelOf(column.low);
        if (bottom - top < shortestBar) {
            if (previous)
                lines << QLineF(*previous, {x, (top + bottom) / 2});
            previous = {x, (top + bottom) / 2};
            continue;
        }
        QRectF bar(x - pen.widthF() / 2, top, pen.widthF(), bottom - top);
        if (previous && x - previous->x() < 2 * pixel) {
            bar.setCoords(std::min(previous->x(), bar.left()), std::min(top, previous->y()), bar.right(),
                          std::max(bottom, previous->y()));
        } else if (previous) {
            lines << QLineF(*previous, {x, axes.y.pixelOf(column.first)});
        }
        painter.fillRect(bar, colour);
        previous = {x, axes.y.pixelOf(column.last)};
    }
    painter.setPen(pen);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.drawLines(lines);
}

/// It is opaque, since a translucent line would show a dot wherever two of its pieces meet.
QColor faded(const QColor &colour)
{
    constexpr float share = 0.25F;
    const QColor ground = Theme::current().surface;
    return QColor::fromRgbF(std::lerp(ground.redF(), colour.redF(), share),
                            std::lerp(ground.greenF(), colour.greenF(), share),
                            std::lerp(ground.blueF(), colour.blueF(), share));
}

void paintCross(QPainter &painter, const QPointF &centre)
{
    painter.drawLine(centre - QPointF(4, 4), centre + QPointF(4, 4));
    painter.drawLine(centre - QPointF(4, -4), centre + QPointF(4, -4));
}

} // namespace

ChartView::Range widthOf(const QList<Curve> &curves)
{
    ChartView::Range range{unbounded, -unbounded};
    for (const Curve &curve : curves) {
        if (!curve.points.isEmpty())
            range = {std::min(range.first, curve.points.first().x()),
                     std::max(range.second, curve.points.last().x())};
    }
    return range.first <= range.second ? range : ChartView::Range{0, 1};
}

ChartAxes paintChart(QPainter &painter, const QRectF &room, const PlotData &plot, const ChartView &view)
{
    const QRectF area = room.marginsRemoved(axisMargins);
    const double ratio = painter.device()->devicePixelRatio();
    const auto [left, right] = view.x.value_or(widthOf(plot.curves));
    const Axis x{left, right, area.left(), area.right()};
    std::vector<std::vector<Column>> curves;
    size_t strokes = 0;
    for (const Curve &curve : plot.curves) {
        QList<QPointF> points = curve.points;
        if (view.isLogarithmic)
            points.removeIf([](const QPointF &point) { return point.y() <= 0; });
        curves.push_back(columnsOf(points, x, area.width() * ratio));
        strokes += curves.back().size();
    }
    const auto [low, high] =
        plot.ceiling ? ChartView::Range{0, *plot.ceiling} : view.y.value_or(heightOf(curves, x));
    const ChartAxes axes{x, {low, high, area.bottom(), area.top(), view.isLogarithmic}};

    painter.save();
    QFont small = painter.font();
    small.setPointSizeF(small.pointSizeF() * 0.82);
    painter.setFont(small);
    paintAxes(painter, axes, plot, view.x.has_value());
    painter.setClipRect(area.adjusted(-1, -5, 5, 5).toRect());
    const auto paintCurve = [&](qsizetype index, const QColor &colour, double width) {
        paintColumns(painter, axes, curves[static_cast<size_t>(index)], QPen(colour, width));
        const Curve &curve = plot.curves[index];
        if (curve.isBroken && !curve.points.isEmpty()) {
            painter.setPen(QPen(colour, 2));
            paintCross(painter,
                       {x.pixelOf(curve.points.last().x()), axes.y.pixelOf(curve.points.last().y())});
        }
    };
    // The first lies on top.
    for (qsizetype i = plot.curves.size() - 1; i >= 0; --i) {
        const QColor colour = plot.colourOf(plot.curves[i]);
        paintCurve(i, view.emphasised ? faded(colour) : colour,
                   strokes <= view.mostWideStrokes ? 1.6 : 1 / ratio);
    }
    if (view.emphasised && *view.emphasised < plot.curves.size())
        paintCurve(*view.emphasised, plot.colourOf(plot.curves[*view.emphasised]), 2);
    painter.restore();
    return axes;
}

QImage imageOf(const PlotData &plot, ChartView view, const QFont &font)
{
    constexpr QRect chart(8, 40, 784, 420);
    // It is painted only once.
    view.mostWideStrokes *= 10;
    const QFontMetrics metrics(font);
    QList<QPoint> places;
    QPoint next(24, chart.bottom() + 8);
    for (const Curve &curve : plot.curves) {
        const int width = metrics.horizontalAdvance(curve.label) + 32;
        if (next.x() + width > chart.right() && !places.isEmpty())
            next = {24, next.y() + metrics.lineSpacing() + 4};
        places << next;
        next.rx() += width;
    }
    QImage image(QSize(chart.width() + 16, next.y() + metrics.lineSpacing() + 12) * 2, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    image.fill(Theme::current().surface);
    QPainter painter(&image);
    painter.setFont(font);
    painter.setPen(Theme::current().text);
    painter.drawText(24, 28,
                     plot.xName.isEmpty() ? plot.title : Tr::tr("%1 by %2").arg(plot.title, plot.xName));
    paintChart(painter, chart, plot, view);
    for (qsizetype i = 0; i < plot.curves.size() && !plot.curves[i].label.isEmpty(); ++i) {
        painter.fillRect(QRect(places[i] + QPoint(0, metrics.height() / 2 - 1), QSize(12, 3)),
                         plot.colourOf(plot.curves[i]));
        painter.drawText(places[i] + QPoint(17, metrics.ascent()), plot.curves[i].label);
    }
    return image;
}

} // namespace gui
