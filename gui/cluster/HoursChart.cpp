#include "gui/cluster/HoursChart.h"

#include "gui/theme/Theme.h"
#include "gui/widgets/Parts.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace gui {
namespace {

struct HoursLayer {
    double slurm::GpuHours::*hours;
    const char *name;
    Tone tone;
    float opacity;

    QColor colour() const
    {
        QColor ink = Theme::current().ink(tone);
        ink.setAlphaF(opacity);
        return ink;
    }
};

/// From the bottom up. They differ in lightness as well as in hue.
constexpr HoursLayer hoursLayers[] = {
    {&slurm::GpuHours::completed, QT_TRANSLATE_NOOP("gui", "completed"), Tone::Accent, 1},
    {&slurm::GpuHours::failed, QT_TRANSLATE_NOOP("gui", "failed or timed out"), Tone::Danger, 0.6F},
    {&slurm::GpuHours::other, QT_TRANSLATE_NOOP("gui", "running, cancelled or requeued"), Tone::Neutral,
     0.35F},
};

class LayerDot : public QWidget
{
public:
    explicit LayerDot(const HoursLayer &layer)
        : m_layer(layer)
    {
        setFixedSize(17, 9);
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(m_layer.colour());
        painter.drawEllipse(8, 0, 9, 9);
    }

private:
    HoursLayer m_layer;
};

/// A round number whose half is round too.
double axisTopFor(double hours)
{
    const double power = std::pow(10, std::floor(std::log10(std::max(hours, 0.1))));
    for (const double step : {1, 2, 3, 4, 6, 8}) {
        if (step * power >= hours)
            return step * power;
    }
    return 10 * power;
}

QString shortDate(QDate date)
{
    return QLocale().toString(date, u"d MMM"_s);
}

} // namespace

HoursChart::HoursChart()
{
    setObjectName("hoursChart"_L1);
    setAccessibleName(tr("GPU-hours by day"));
    setMinimumHeight(150);
}

QWidget *HoursChart::makeLegend()
{
    QList<Cell> cells;
    for (const HoursLayer &layer : hoursLayers)
        cells << new LayerDot(layer) << label(Tr::tr(layer.name), Look::Caption);
    return panel({}, row(cells, 5));
}

void HoursChart::setDays(const QList<slurm::DaySpending> &days)
{
    m_days = days;
    double highest = 0;
    for (const slurm::DaySpending &day : days)
        highest = std::max(highest, day.hours.total());
    m_top = axisTopFor(highest);
    update();
}

QRectF HoursChart::plotArea() const
{
    const int line = fontMetrics().height();
    const int labelWidth = std::max(fontMetrics().horizontalAdvance(slurm::describeHours(m_top)),
                                    fontMetrics().horizontalAdvance(slurm::describeHours(m_top / 2)));
    return QRectF(rect()).adjusted(labelWidth + 10, line / 2.0 + 4, 0, -line - 6);
}

void HoursChart::paintAxes(QPainter &painter) const
{
    const Theme &theme = Theme::current();
    const QRectF area = plotArea();
    const double line = fontMetrics().height();
    for (const double share : {0.0, 0.5, 1.0}) {
        const double y = std::round(area.bottom() - share * area.height());
        painter.setPen(theme.border);
        painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y));
        painter.setPen(theme.muted);
        painter.drawText(QRectF(0, y - line / 2, area.left() - 8, line), Qt::AlignRight | Qt::AlignVCenter,
                         slurm::describeHours(share * m_top));
    }
    const QRectF below(area.left(), area.bottom() + 6, area.width(), line);
    const QDate last = m_days.last().date;
    painter.drawText(below, Qt::AlignLeft, shortDate(m_days.first().date));
    painter.drawText(below, Qt::AlignRight, last == QDate::currentDate() ? tr("today") : shortDate(last));
}

void HoursChart::paintEvent(QPaintEvent *)
{
    if (m_days.isEmpty())
        return;
    QPainter painter(this);
    paintAxes(painter);
    const QRectF area = plotArea();
    const double pitch = area.width() / static_cast<double>(m_days.size());
    const double barWidth = std::min(pitch * 0.72, 56.0);
    double left = area.left() + (pitch - barWidth) / 2;
    for (const slurm::DaySpending &day : std::as_const(m_days)) {
        double bottom = std::round(area.bottom());
        for (const HoursLayer &layer : hoursLayers) {
            const double hours = day.hours.*layer.hours;
            if (hours <= 0)
                continue;
            const double barHeight = std::max(std::round(hours / m_top * area.height()), 1.0);
            bottom -= barHeight;
            painter.fillRect(QRectF(left, bottom, barWidth, barHeight), layer.colour());
        }
        left += pitch;
    }
}

QString HoursChart::describeAt(const QPoint &position) const
{
    const QRectF area = plotArea();
    const double along = (position.x() - area.left()) / area.width();
    if (m_days.isEmpty() || along < 0 || along >= 1)
        return {};
    const slurm::DaySpending &day =
        m_days[static_cast<qsizetype>(along * static_cast<double>(m_days.size()))];
    QStringList lines{
        tr("%1: %2 GPU-hours").arg(shortDate(day.date), slurm::describeHours(day.hours.total()))};
    for (const HoursLayer &layer : hoursLayers) {
        if (day.hours.*layer.hours > 0)
            lines << slurm::describeHours(day.hours.*layer.hours) + u' ' + Tr::tr(layer.name);
    }
    return lines.join(u'\n');
}

bool HoursChart::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    QToolTip::showText(help->globalPos(), asToolTip(describeAt(help->pos())), this);
    return true;
}

} // namespace gui
