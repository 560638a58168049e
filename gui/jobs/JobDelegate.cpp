#include "gui/jobs/JobDelegate.h"

#include "gui/jobs/JobsModel.h"
#include "gui/widgets/Pill.h"

#include <QPainter>

namespace gui {
namespace {

constexpr int timeBarWidth = 90;

void paintTimeBar(QPainter &painter, const QRect &area, double share)
{
    const Theme &theme = Theme::current();
    QRectF bar(area.left(), area.center().y() - 2, timeBarWidth, 6);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    QColor track = theme.muted;
    track.setAlphaF(0.3F);
    painter.setBrush(track);
    painter.drawRoundedRect(bar, 3, 3);
    bar.setWidth(std::max(timeBarWidth * share, 6.0));
    painter.setBrush(share > 0.9 ? theme.warning : theme.accent);
    painter.drawRoundedRect(bar, 3, 3);
}

/// It returns the room that is left.
QRect paintText(QPainter &painter, const QRect &area, const QString &text)
{
    constexpr int gap = 8;
    QRect taken;
    painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, area.width()), &taken);
    return area.adjusted(taken.width() + gap, 0, 0, 0);
}

void paintDot(QPainter &painter, const QRect &area, const QColor &colour)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(QPointF(area.left() + 5, area.center().y() + 1), 4.5, 4.5);
}

} // namespace

void JobDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    using enum slurm::JobColumn;
    const auto column = static_cast<slurm::JobColumn>(index.column());
    const Theme &theme = Theme::current();
    painter->save();
    painter->setClipRect(option.rect);
    painter->fillRect(option.rect,
                      option.state & QStyle::State_Selected ? theme.wash(Tone::Accent) : theme.window);
    painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), theme.border);
    QRect area = option.rect.adjusted(column == Id ? 0 : 12, 0, -4, 0);
    const QString text = index.data().toString();
    if (const QVariant share = index.data(JobsModel::ProgressRole); column == Time && share.isValid()) {
        paintTimeBar(*painter, area, share.toDouble());
        area.adjust(timeBarWidth + 10, 0, 0, 0);
    }
    if (const auto colour = index.data(JobsModel::CurveColourRole).value<QColor>();
        column == Id && colour.isValid()) {
        paintDot(*painter, area, colour);
        area.adjust(15, 0, 0, 0);
    }
    if (column == State) {
        Pill::paint(*painter, area, text, static_cast<Tone>(index.data(JobsModel::ToneRole).toInt()));
    } else {
        const bool isStrong = (column == Name && !index.parent().isValid())
            || (column == Score && index.data(JobsModel::IsBestRole).toBool());
        QFont font = option.font;
        font.setWeight(isStrong ? QFont::DemiBold : QFont::Normal);
        painter->setFont(font);
        painter->setPen(column == Id ? theme.muted : theme.text);
        area = paintText(*painter, area, text);
    }
    if (column == Name) {
        painter->setFont(option.font);
        painter->setPen(theme.muted);
        paintText(*painter, area, index.data(JobsModel::NoteRole).toString());
    }
    painter->restore();
}

QSize JobDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    return {QStyledItemDelegate::sizeHint(option, index).width() + 24, option.fontMetrics.height() + 18};
}

} // namespace gui
