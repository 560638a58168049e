#include "gui/terminal/TerminalView.h"

#include "gui/platform/Keyboard.h"
#include "gui/theme/Theme.h"
#include "gui/widgets/Parts.h"

#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace gui {
namespace {

constexpr int terminalMargin = 10;

auto inReadingOrder(QPoint place)
{
    return std::pair(place.y(), place.x());
}

} // namespace

TerminalView::TerminalView()
{
    setObjectName("terminalView"_L1);
    setAccessibleName(tr("Terminal"));
    setAttribute(Qt::WA_InputMethodEnabled);
    setProperty("takesAnyText", true);
    setFrameShape(NoFrame);
    setFont(Theme::codeFont());
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    viewport()->setCursor(Qt::IBeamCursor);
    addAction(tr("Copy"), QKeyCombination(clipboardKeys, Qt::Key_C), this, &TerminalView::copy)
        ->setShortcutContext(Qt::WidgetShortcut);
    addAction(tr("Paste"), QKeyCombination(clipboardKeys, Qt::Key_V), this, &TerminalView::paste)
        ->setShortcutContext(Qt::WidgetShortcut);
}

void TerminalView::feed(const QByteArray &bytes)
{
    m_screen.feed(bytes);
    updateScrollBar();
}

QString TerminalView::text() const
{
    return m_screen
        .text({0, m_screen.oldestLine()}, {INT_MAX, m_screen.topLine() + m_screen.size().height() - 1})
        .trimmed();
}

void TerminalView::updateScrollBar()
{
    QScrollBar &bar = *verticalScrollBar();
    const bool follows = bar.value() == bar.maximum();
    bar.setRange(m_screen.oldestLine(), m_screen.topLine());
    bar.setPageStep(m_screen.size().height());
    if (follows)
        bar.setValue(bar.maximum());
    viewport()->update();
}

QSizeF TerminalView::cellSize() const
{
    return {QFontMetricsF(font()).horizontalAdvance(u'M'), static_cast<double>(fontMetrics().height())};
}

QRectF TerminalView::cellRect(QPoint place) const
{
    const QSizeF cell = cellSize();
    return {QPointF(terminalMargin + place.x() * cell.width(),
                    terminalMargin + (place.y() - verticalScrollBar()->value()) * cell.height()),
            cell};
}

QPoint TerminalView::placeAt(QPointF position) const
{
    return {std::max(qRound((position.x() - terminalMargin) / cellSize().width()), 0),
            verticalScrollBar()->value() + qFloor((position.y() - terminalMargin) / cellSize().height())};
}

std::pair<QPoint, QPoint> TerminalView::selection() const
{
    return inReadingOrder(m_anchor) < inReadingOrder(m_reach) ? std::pair(m_anchor, m_reach)
                                                              : std::pair(m_reach, m_anchor);
}

bool TerminalView::event(QEvent *event)
{
    // All keys are the program's, but for those of the clipboard and of the pages.
    if (event->type() == QEvent::ShortcutOverride) {
        const auto *key = static_cast<QKeyEvent *>(event);
        const bool isDigit = key->key() >= Qt::Key_1 && key->key() <= Qt::Key_9;
        const bool changesPage = (key->modifiers() == Qt::ControlModifier && isDigit)
            || key->keyCombination() == QKeyCombination(controlKey, Qt::Key_Tab);
        event->setAccepted(!key->modifiers().testFlags(clipboardKeys) && !changesPage);
        return true;
    }
    return QAbstractScrollArea::event(event);
}

void TerminalView::paintCell(QPainter &painter, const VTermScreenCell &cell, QPoint place) const
{
    const Theme &theme = Theme::current();
    const bool hasGround = !VTERM_COLOR_IS_DEFAULT_BG(&cell.bg);
    // On the theme's own ground, the basic colours are those that can be read there.
    const bool isBasic = VTERM_COLOR_IS_INDEXED(&cell.fg) && cell.fg.indexed.idx < 16 && !hasGround;
    QColor ink = theme.text;
    if (!VTERM_COLOR_IS_DEFAULT_FG(&cell.fg))
        ink = isBasic ? theme.terminalColour(cell.fg.indexed.idx) : m_screen.rgbOf(cell.fg);
    QColor ground = hasGround ? m_screen.rgbOf(cell.bg) : theme.surface;
    // libvterm erases with the pen as it is, but no terminal reverses what is erased.
    if ((cell.attrs.reverse && cell.chars[0] != 0) != (hasFocus() && place == m_screen.cursor()))
        std::swap(ink, ground);
    if (const auto [from, to] = selection();
        inReadingOrder(from) <= inReadingOrder(place) && inReadingOrder(place) < inReadingOrder(to))
        std::tie(ink, ground) = std::pair(theme.text, palette().highlight().color());

    QRectF area = cellRect(place);
    area.setWidth(area.width() * cell.width);
    if (ground != theme.surface)
        painter.fillRect(area, ground);
    if (cell.chars[0] == 0)
        return;
    QFont style = font();
    style.setBold(cell.attrs.bold);
    style.setItalic(cell.attrs.italic);
    style.setUnderline(cell.attrs.underline != 0);
    painter.setFont(style);
    painter.setPen(ink);
    painter.drawText(area.topLeft() + QPointF(0, fontMetrics().ascent()), TerminalScreen::textOf(cell));
}

void TerminalView::paintEvent(QPaintEvent *)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), Theme::current().surface);
    const int top = verticalScrollBar()->value();
    for (int number = top; number < top + m_screen.size().height(); ++number) {
        const TerminalScreen::Line cells = m_screen.line(number);
        for (int column = 0; column < std::ssize(cells); column += cells[column].width > 1 ? 2 : 1)
            paintCell(painter, cells[column], {column, number});
    }
}

void TerminalView::resizeEvent(QResizeEvent *)
{
    const QSize room = viewport()->size() - QSize(2, 2) * terminalMargin;
    const QSize cells =
        QSize(qFloor(room.width() / cellSize().width()), qFloor(room.height() / cellSize().height()))
            .expandedTo({20, 4});
    if (cells == m_screen.size())
        return;
    m_screen.resize(cells);
    updateScrollBar();
    emit resized(cells);
}

void TerminalView::keyPressEvent(QKeyEvent *event)
{
    QScrollBar &bar = *verticalScrollBar();
    if (event->modifiers() == Qt::ShiftModifier
        && (event->key() == Qt::Key_PageUp || event->key() == Qt::Key_PageDown))
        return bar.triggerAction(event->key() == Qt::Key_PageUp ? QScrollBar::SliderPageStepSub
                                                                : QScrollBar::SliderPageStepAdd);
    if (!event->text().isEmpty()) {
        m_reach = m_anchor;
        bar.setValue(bar.maximum());
    }
    m_screen.press(*event);
}

void TerminalView::inputMethodEvent(QInputMethodEvent *event)
{
    m_screen.type(event->commitString());
}

void TerminalView::wheelEvent(QWheelEvent *event)
{
    if (!m_screen.isAlternate())
        return QAbstractScrollArea::wheelEvent(event);
    constexpr int anglePerLine = 40;
    m_wheelAngle += event->angleDelta().y();
    const int lines = m_wheelAngle / anglePerLine;
    m_wheelAngle %= anglePerLine;
    for (int i = 0; i < std::abs(lines); ++i)
        m_screen.press(QKeyEvent(QEvent::KeyPress, lines > 0 ? Qt::Key_Up : Qt::Key_Down, {}));
}

void TerminalView::mousePressEvent(QMouseEvent *event)
{
    if (event->button() == Qt::LeftButton)
        m_anchor = m_reach = placeAt(event->position());
    viewport()->update();
}

void TerminalView::mouseMoveEvent(QMouseEvent *event)
{
    m_reach = placeAt(event->position());
    QScrollBar &bar = *verticalScrollBar();
    bar.setValue(std::clamp(bar.value(), m_reach.y() - bar.pageStep(), m_reach.y()));
    viewport()->update();
}

void TerminalView::mouseDoubleClickEvent(QMouseEvent *event)
{
    m_anchor = m_reach = placeAt(event->position());
    const TerminalScreen::Line cells = m_screen.line(m_anchor.y());
    const auto isInWord = [&](int column) {
        return column >= 0 && column < std::ssize(cells) && cells[column].chars[0] > ' ';
    };
    while (isInWord(m_anchor.x() - 1))
        --m_anchor.rx();
    while (isInWord(m_reach.x()))
        ++m_reach.rx();
    viewport()->update();
}

void TerminalView::copy()
{
    if (const auto [from, to] = selection(); from != to)
        QApplication::clipboard()->setText(m_screen.text(from, to));
}

void TerminalView::paste()
{
    m_screen.paste(QApplication::clipboard()->text());
}

} // namespace gui
