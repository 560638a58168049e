#include "gui/widgets/ElidingLabel.h"

#include "gui/widgets/Parts.h"

#include <QHelpEvent>
#include <QStylePainter>
#include <QToolTip>

namespace gui {

bool ElidingLabel::isCutShort() const
{
    return !wordWrap() && !text().isEmpty() && !text().contains(u'\n') && width() < sizeHint().width();
}

bool ElidingLabel::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip || !toolTip().isEmpty() || !isCutShort())
        return QLabel::event(event);
    QToolTip::showText(static_cast<QHelpEvent *>(event)->globalPos(), asToolTip(text()), this);
    return true;
}

void ElidingLabel::paintEvent(QPaintEvent *event)
{
    if (!isCutShort())
        return QLabel::paintEvent(event);
    const QString shortened = fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width());
    QStylePainter(this).drawItemText(contentsRect(), alignment().toInt(), palette(), isEnabled(), shortened,
                                     foregroundRole());
}

} // namespace gui
