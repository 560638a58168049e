#include "gui/widgets/Pill.h"

#include <QApplication>
#include <QPainter>

namespace gui {
namespace {

QFont pillFont()
{
    QFont font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() * 0.85);
    font.setWeight(QFont::DemiBold);
    return font;
}

} // namespace

Pill::Pill(const QString &text, Tone tone)
{
    setTextFormat(Qt::PlainText);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    set(text, tone);
}

void Pill::set(const QString &text, Tone tone)
{
    m_tone = tone;
    setText(text);
    update();
}

QSize Pill::sizeHint() const
{
    return sizeFor(text());
}

QSize Pill::sizeFor(const QString &text)
{
    const QFontMetrics metrics(pillFont());
    return {metrics.horizontalAdvance(text) + 18, metrics.height() + 6};
}

QRect Pill::paint(QPainter &painter, const QRect &area, const QString &text, Tone tone)
{
    const QSize size = sizeFor(text);
    const QRect shape({area.left(), area.top() + (area.height() - size.height()) / 2}, size);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Theme::current().wash(tone));
    painter.drawRoundedRect(shape, size.height() / 2.0, size.height() / 2.0);
    painter.setFont(pillFont());
    painter.setPen(Theme::current().ink(tone));
    painter.drawText(shape, Qt::AlignCenter, text);
    painter.restore();
    return shape;
}

void Pill::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    if (!text().isEmpty())
        paint(painter, rect(), text(), m_tone);
}

} // namespace gui
