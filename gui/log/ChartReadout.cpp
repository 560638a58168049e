#include "gui/log/ChartReadout.h"

#include "gui/theme/Global.h"

#include <QPainter>

namespace gui {

ChartReadout::ChartReadout(const PlotData &plot, const ChartAxes &axes, const QPointF &pointer)
    : m_area(axes.area())
    , m_pointer(pointer)
{
    constexpr double reach = 8;
    constexpr double roomForRow = 22;
    const double x = axes.x.valueAt(pointer.x());
    for (const Curve &curve : plot.curves) {
        const QList<QPointF> &points = curve.points;
        if (points.isEmpty() || pointer.x() < axes.x.pixelOf(points.first().x()) - reach
            || pointer.x() > axes.x.pixelOf(points.last().x()) + reach)
            continue;
        auto at = std::ranges::lower_bound(points, x, {}, &QPointF::x);
        if (at == points.end() || (at != points.begin() && x - (at - 1)->x() < at->x() - x))
            --at;
        if (!axes.y.isLogarithmic || at->y() > 0)
            m_rows << Row{
                *at, {axes.x.pixelOf(at->x()), axes.y.pixelOf(at->y())}, curve.label, plot.colourOf(curve)};
    }
    if (m_rows.isEmpty())
        return;
    std::ranges::stable_sort(m_rows, {}, [&](const Row &row) { return QLineF(row.pixel, pointer).length(); });
    m_rows = m_rows.mid(0, std::clamp(qRound(m_area.height() / roomForRow) - 1, 1, 8));
    m_rows.first().isNearest = true;

    const double shownX = m_rows.first().point.x();
    if (!plot.xName.isEmpty())
        m_heading = u"%1 %2"_s.arg(plot.xName, QString::number(shownX, 'g', 9));
    for (Row &row : m_rows) {
        QString value = QString::number(row.point.y());
        // Each job has points of its own.
        if (!plot.xName.isEmpty() && row.point.x() != shownX)
            value = Tr::tr("%1 at %2").arg(value, QString::number(row.point.x(), 'g', 9));
        row.text = row.text.isEmpty() ? value : u"%1 · %2"_s.arg(value, row.text);
    }
    std::ranges::stable_sort(m_rows, std::greater(), [](const Row &row) { return row.point.y(); });
}

QString ChartReadout::text() const
{
    QStringList lines{m_heading};
    for (const Row &row : m_rows)
        lines << row.text;
    return lines.join(u'\n').trimmed();
}

void ChartReadout::paint(QPainter &painter) const
{
    if (m_rows.isEmpty())
        return;
    const Theme &theme = Theme::current();
    const QFontMetricsF metrics(painter.font());
    const double line = metrics.lineSpacing() + 1;
    painter.fillRect(QRectF(m_pointer.x(), m_area.top(), 1, m_area.height()), theme.border);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.surface);
    double width = metrics.horizontalAdvance(m_heading);
    for (const Row &row : m_rows) {
        width = std::max(width, metrics.horizontalAdvance(row.text) + 16);
        painter.setBrush(row.colour);
        if (m_area.adjusted(-1, -1, 1, 1).contains(row.pixel))
            painter.drawEllipse(row.pixel, 3.5, 3.5);
    }
    const auto lines = static_cast<double>(m_rows.size() + (m_heading.isEmpty() ? 0 : 1));
    QRectF box(m_pointer.x() + 12, m_area.top(), std::min(width + 16, m_area.width()), lines * line + 8);
    if (m_pointer.x() > m_area.center().x())
        box.moveLeft(std::max(m_pointer.x() - 12 - box.width(), 1.0));
    else
        box.moveRight(std::min(box.right(), m_area.right()));
    painter.setPen(theme.border);
    painter.setBrush(theme.surface);
    painter.drawRoundedRect(box, 6, 6);

    QRectF place(box.topLeft() + QPointF(8, 4), QSizeF(box.width() - 12, line));
    if (!m_heading.isEmpty()) {
        painter.setPen(theme.muted);
        painter.drawText(place, Qt::AlignVCenter, m_heading);
        place.translate(0, line);
    }
    for (const Row &row : m_rows) {
        painter.fillRect(QRectF(place.left(), place.center().y() - 1.5, 9, 3), row.colour);
        painter.setPen(row.isNearest ? theme.text : theme.muted);
        painter.drawText(place.adjusted(14, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine, row.text);
        place.translate(0, line);
    }
}

} // namespace gui
