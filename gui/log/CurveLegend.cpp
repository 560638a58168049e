#include "gui/log/CurveLegend.h"

#include "gui/log/PlotData.h"
#include "gui/theme/Global.h"

#include <QEvent>
#include <QPainter>

namespace gui {

CurveLegend::CurveLegend()
{
    setObjectName("legend"_L1);
    setAccessibleName(tr("Legend"));
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setSelectionMode(NoSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setIconSize({10, 10});
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    setStyleSheet(
        u"QListWidget { background: transparent; border: none; } QListWidget::item { padding: 2px 4px; }"_s);
    connect(this, &QListWidget::entered, this, [this](const QModelIndex &index) { pointAt(index.row()); });
    connect(this, &QListWidget::viewportEntered, this, [this] { pointAt(std::nullopt); });
    connect(this, &QListWidget::currentRowChanged, this, [this](int index) {
        if (hasFocus() && index >= 0)
            pointAt(index);
    });
}

void CurveLegend::setLabels(const QStringList &labels)
{
    if (labels == m_labels)
        return;
    m_labels = labels;
    pointAt(std::nullopt);
    clear();
    addItems(labels);
    paintDots();
}

void CurveLegend::paintDots()
{
    for (int i = 0; i < count(); ++i) {
        QPixmap dot(iconSize() * 4);
        dot.fill(Qt::transparent);
        QPainter painter(&dot);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(curveColour(i));
        painter.drawEllipse(dot.rect());
        painter.end();
        item(i)->setIcon(dot);
    }
}

void CurveLegend::updateGeometries()
{
    constexpr int mostLines = 3;
    QListWidget::updateGeometries();
    setFixedHeight(std::min(contentsSize().height() + 2, mostLines * std::max(sizeHintForRow(0), 1) + 2));
}

void CurveLegend::changeEvent(QEvent *event)
{
    QListWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange)
        paintDots();
}

void CurveLegend::leaveEvent(QEvent *event)
{
    QListWidget::leaveEvent(event);
    pointAt(std::nullopt);
}

void CurveLegend::focusOutEvent(QFocusEvent *event)
{
    QListWidget::focusOutEvent(event);
    pointAt(std::nullopt);
}

void CurveLegend::pointAt(std::optional<int> index)
{
    if (index == m_pointedAt)
        return;
    m_pointedAt = index;
    emit pointedAtChanged();
}

} // namespace gui
