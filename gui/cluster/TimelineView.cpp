#include "gui/cluster/TimelineView.h"

#include "gui/theme/Theme.h"
#include "gui/widgets/Parts.h"
#include "slurm/jobs/JobText.h"
#include "slurm/text/Wording.h"

#include <QDateTime>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace gui {
namespace {

using slurm::Timeline;

constexpr QMargins timelineMargins{14, 30, 14, 12};
constexpr int minute = 60;
constexpr int hour = 60 * minute;
constexpr int day = 24 * hour;
constexpr std::array tickSteps{minute,   5 * minute, 15 * minute, 30 * minute, hour,   3 * hour,
                               6 * hour, 12 * hour,  day,         2 * day,     7 * day};
constexpr double shortestSpan = 8 * minute;
constexpr double longestSpan = 60 * day;

} // namespace

TimelineView::TimelineView()
{
    setObjectName("timeline"_L1);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::OpenHandCursor);
    display({}, {}, 0);
}

void TimelineView::display(const Timeline &timeline, const QList<slurm::Job> &jobs, qint64 clockOffset)
{
    m_clockOffset = clockOffset;
    m_timeline = timeline;
    m_jobs = jobs;
    setMinimumHeight(std::clamp(timeline.lanes * 30, 90, 300) + timelineMargins.top()
                     + timelineMargins.bottom());
    setAccessibleName(tr("Timeline of %1").arg(slurm::countedGpus(timeline.lanes)));
    update();
}

void TimelineView::zoom(double factor)
{
    // The present stays where it is while it is in view.
    const double pivot = m_start <= 0 && m_start + m_span >= 0 ? 0 : m_start + m_span / 2;
    const double span = std::clamp(m_span / factor, shortestSpan, longestSpan);
    m_start = pivot + (m_start - pivot) * span / m_span;
    m_span = span;
    update();
}

void TimelineView::pan(double shareOfWidth)
{
    m_start = std::clamp(m_start + shareOfWidth * m_span, -m_span * 0.9, longestSpan);
    update();
}

QRectF TimelineView::chart() const
{
    return rect().marginsRemoved(timelineMargins);
}

double TimelineView::xOf(qint64 time) const
{
    const QRectF area = chart();
    return area.left()
        + std::clamp((static_cast<double>(time - m_now) - m_start) / m_span, 0.0, 1.0) * area.width();
}

QRectF TimelineView::shapeOf(const Timeline::Bar &bar) const
{
    const double lane = chart().height() / m_timeline.lanes;
    return {QPointF(xOf(bar.begin), chart().top() + bar.firstLane * lane),
            QPointF(xOf(bar.end), chart().top() + (bar.firstLane + bar.lanes) * lane)};
}

QRectF TimelineView::shapeOf(const Timeline::Closure &closure) const
{
    const double share = std::max(static_cast<double>(closure.cards) / m_timeline.lanes, 0.08);
    return {QPointF(xOf(closure.begin), chart().bottom() - share * chart().height()),
            QPointF(xOf(closure.end), chart().bottom())};
}

QString TimelineView::titleOf(const Timeline::Bar &bar) const
{
    const slurm::Job &job = m_jobs[bar.job];
    const auto left = std::chrono::ceil<slurm::Minutes>(std::chrono::seconds(bar.end - m_now));
    QString state = tr("no time limit");
    if (bar.expected)
        state = tr("expected");
    else if (job.timeLimit)
        state = tr("%1 left at most").arg(slurm::describeDuration(left));
    return u"%1 · %2"_s.arg(bar.mine ? job.name.simplified() : job.user, state);
}

QString TimelineView::describeAt(const QPoint &position) const
{
    for (const Timeline::Closure &closure : m_timeline.reservations) {
        if (shapeOf(closure).contains(position))
            return tr("Reservation %1: %2\n%3 to %4")
                .arg(closure.name, slurm::countedGpus(closure.cards), slurm::describeMoment(closure.begin),
                     slurm::describeMoment(closure.end));
    }
    for (const Timeline::Bar &bar : m_timeline.bars) {
        if (const slurm::Job &job = m_jobs[bar.job]; shapeOf(bar).contains(position))
            return tr("%1\nJob %2: %3 on %4\nFrom %5")
                .arg(titleOf(bar), job.id, slurm::countedGpus(job.gpus),
                     bar.expected ? job.plannedNodes : job.nodeList, slurm::describeMoment(bar.begin));
    }
    return {};
}

void TimelineView::paintAxis(QPainter &painter) const
{
    const Theme &theme = Theme::current();
    const auto *const fitting =
        std::ranges::find_if(tickSteps, [this](int step) { return m_span / step <= 10; });
    const qint64 step = fitting == tickSteps.end() ? tickSteps.back() : *fitting;
    painter.setPen(theme.muted);
    for (auto offset = qCeil(m_start / static_cast<double>(step)) * step;
         static_cast<double>(offset) <= m_start + m_span; offset += step) {
        const double x = std::round(xOf(m_now + offset));
        QString text = tr("now");
        if (offset != 0)
            text =
                (offset < 0 ? u'−' : u'+') + slurm::describeDuration(std::chrono::seconds(std::abs(offset)));
        const double half = painter.fontMetrics().horizontalAdvance(text) / 2.0;
        painter.fillRect(QRectF(x, chart().top(), 1, chart().height()), theme.wash(Tone::Neutral));
        painter.drawText(
            QPointF(std::clamp(x - half, 4.0, std::max(width() - 2 * half - 4, 4.0)), chart().top() - 10),
            text);
    }
}

void TimelineView::paintBar(QPainter &painter, const Timeline::Bar &bar) const
{
    const Theme &theme = Theme::current();
    QRectF shape = shapeOf(bar);
    if (shape.width() <= 0)
        return;
    const QColor ink = bar.mine ? theme.accent : theme.muted;
    QColor fill = ink;
    QColor textColour = theme.onAccent;
    if (bar.expected) {
        fill.setAlphaF(0.12F);
        textColour = ink;
    } else if (!bar.mine) {
        fill.setAlphaF(0.45F);
        textColour = theme.text;
    }
    if (shape.height() < 8 || shape.width() < 6) {
        // Among thousands of lanes, one's own job must still show.
        shape.setHeight(std::max(shape.height(), bar.mine ? 3.0 : 0.0));
        return painter.fillRect(shape, bar.mine && bar.expected ? theme.accent.lighter(130) : fill);
    }
    painter.setPen(bar.expected ? QPen(ink, 1, Qt::DashLine) : QPen(Qt::NoPen));
    painter.setBrush(fill);
    painter.drawRoundedRect(shape.adjusted(1, 2, -1, -2), 4, 4);
    if (shape.height() >= painter.fontMetrics().height() + 4 && shape.width() > 60) {
        shape.adjust(10, 0, -6, 0);
        painter.setPen(textColour);
        painter.drawText(
            shape, Qt::AlignVCenter | Qt::TextSingleLine,
            painter.fontMetrics().elidedText(titleOf(bar), Qt::ElideRight, qRound(shape.width())));
    }
}

void TimelineView::paintEvent(QPaintEvent *)
{
    const Theme &theme = Theme::current();
    m_now = QDateTime::currentSecsSinceEpoch() + m_clockOffset;
    QPainter painter(this);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    painter.setFont(small);
    paintAxis(painter);
    painter.setRenderHint(QPainter::Antialiasing, m_timeline.lanes < chart().height());
    for (const bool mine : {false, true}) {
        for (const Timeline::Bar &bar : std::as_const(m_timeline.bars)) {
            if (bar.mine == mine)
                paintBar(painter, bar);
        }
    }
    for (const Timeline::Closure &closure : std::as_const(m_timeline.reservations)) {
        const QRectF shape = shapeOf(closure);
        painter.fillRect(shape, QBrush(theme.warning, Qt::BDiagPattern));
        painter.setPen(theme.warning);
        painter.setBackground(theme.surface);
        painter.setBackgroundMode(Qt::OpaqueMode);
        const QString title =
            (closure.isMaintenance ? tr("Maintenance: %1") : tr("Reserved: %1")).arg(closure.name);
        painter.drawText(shape, Qt::AlignCenter,
                         painter.fontMetrics().elidedText(title, Qt::ElideRight, qRound(shape.width())));
        painter.setBackgroundMode(Qt::TransparentMode);
    }
    if (m_start <= 0)
        painter.fillRect(QRectF(std::round(xOf(m_now)), chart().top() - 5, 1.5, chart().height() + 8),
                         theme.danger);
    if (m_timeline.bars.isEmpty() && m_timeline.reservations.isEmpty()) {
        painter.setPen(theme.muted);
        painter.drawText(chart(), Qt::AlignCenter, tr("No job is running or expected on these cards."));
    }
    if (hasFocus()) {
        painter.setPen(theme.accent);
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(rect().adjusted(1, 1, -1, -1), 8, 8);
    }
}

bool TimelineView::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    QToolTip::showText(help->globalPos(), asToolTip(describeAt(help->pos())), this);
    return true;
}

void TimelineView::wheelEvent(QWheelEvent *event)
{
    if (event->modifiers() & Qt::ControlModifier)
        zoom(std::pow(1.002, event->angleDelta().y()));
    else if (event->angleDelta().x() != 0)
        pan(-event->angleDelta().x() / 1200.0);
    else
        event->ignore();
}

void TimelineView::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
        pan(event->key() == Qt::Key_Left ? -0.2 : 0.2);
    else if (event->key() == Qt::Key_Plus || event->key() == Qt::Key_Equal || event->key() == Qt::Key_Minus)
        zoom(event->key() == Qt::Key_Minus ? 0.5 : 2);
    else
        QWidget::keyPressEvent(event);
}

void TimelineView::mousePressEvent(QMouseEvent *event)
{
    m_dragX = event->position().x();
}

void TimelineView::mouseMoveEvent(QMouseEvent *event)
{
    pan((m_dragX - event->position().x()) / chart().width());
    m_dragX = event->position().x();
}

} // namespace gui
