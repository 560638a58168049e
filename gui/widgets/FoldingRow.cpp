#include "gui/widgets/FoldingRow.h"

#include <QEvent>

namespace gui {

FoldingRow::FoldingRow(QLayout *first, QLayout *second, const QMargins &margins)
    : m_first(first)
    , m_second(second)
    , m_layout(row({stretched(first), second}, 10, margins))
{
    m_layout->setSizeConstraint(QLayout::SetNoConstraint);
    m_layout->setAlignment(second, Qt::AlignRight);
    setLayout(m_layout);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

int FoldingRow::widthWith(int content) const
{
    return content + m_layout->contentsMargins().left() + m_layout->contentsMargins().right();
}

QSize FoldingRow::minimumSizeHint() const
{
    return {widthWith(std::max(m_first->minimumSize().width(), m_second->minimumSize().width())),
            m_layout->minimumSize().height()};
}

bool FoldingRow::event(QEvent *event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) {
        const int needed =
            widthWith(m_first->minimumSize().width() + m_layout->spacing() + m_second->minimumSize().width());
        m_layout->setDirection(width() < needed ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    }
    return QWidget::event(event);
}

} // namespace gui
