#include "gui/terminal/TerminalScreen.h"

#include "gui/platform/Keyboard.h"

#include <QKeyEvent>

namespace gui {
namespace {

VTermKey specialKey(int key)
{
    static const QHash<int, VTermKey> keys{{Qt::Key_Return, VTERM_KEY_ENTER},
                                           {Qt::Key_Enter, VTERM_KEY_ENTER},
                                           {Qt::Key_Tab, VTERM_KEY_TAB},
                                           {Qt::Key_Backtab, VTERM_KEY_TAB},
                                           {Qt::Key_Backspace, VTERM_KEY_BACKSPACE},
                                           {Qt::Key_Escape, VTERM_KEY_ESCAPE},
                                           {Qt::Key_Up, VTERM_KEY_UP},
                                           {Qt::Key_Down, VTERM_KEY_DOWN},
                                           {Qt::Key_Left, VTERM_KEY_LEFT},
                                           {Qt::Key_Right, VTERM_KEY_RIGHT},
                                           {Qt::Key_Insert, VTERM_KEY_INS},
                                           {Qt::Key_Delete, VTERM_KEY_DEL},
                                           {Qt::Key_Home, VTERM_KEY_HOME},
                                           {Qt::Key_End, VTERM_KEY_END},
                                           {Qt::Key_PageUp, VTERM_KEY_PAGEUP},
                                           {Qt::Key_PageDown, VTERM_KEY_PAGEDOWN}};
    if (key >= Qt::Key_F1 && key <= Qt::Key_F12)
        return static_cast<VTermKey>(VTERM_KEY_FUNCTION(key - Qt::Key_F1 + 1));
    return keys.value(key, VTERM_KEY_NONE);
}

/// For a key that is pressed with Control. Empty if it has no code of its own.
QByteArray controlCodeOf(int key)
{
    if (key == Qt::Key_Slash || key == Qt::Key_Minus)
        return QByteArray(1, '\x1f');
    if (key == Qt::Key_Space || (key >= Qt::Key_At && key <= Qt::Key_Underscore))
        return QByteArray(1, static_cast<char>(key & 0x1f));
    return {};
}

bool isBlank(const VTermScreenCell &cell)
{
    return cell.chars[0] == 0 && VTERM_COLOR_IS_DEFAULT_BG(&cell.bg);
}

} // namespace

TerminalScreen::TerminalScreen()
    : m_terminal(vterm_new(24, 80), vterm_free)
    , m_screen(vterm_obtain_screen(m_terminal.get()))
{
    static constexpr VTermScreenCallbacks callbacks{.settermprop = noteProperty, .sb_pushline = pushLine};
    const auto gather = [](const char *bytes, size_t size, void *self) {
        static_cast<TerminalScreen *>(self)->m_output.append(bytes, static_cast<qsizetype>(size));
    };
    vterm_set_utf8(m_terminal.get(), 1);
    vterm_output_set_callback(m_terminal.get(), gather, this);
    vterm_screen_set_callbacks(m_screen, &callbacks, this);
    vterm_screen_enable_altscreen(m_screen, 1);
    vterm_screen_reset(m_screen, 1);
}

int TerminalScreen::pushLine(int columns, const VTermScreenCell *cells, void *self)
{
    auto &screen = *static_cast<TerminalScreen *>(self);
    while (columns > 0 && isBlank(cells[columns - 1]))
        --columns;
    screen.m_scrollback.emplace_back(cells, cells + columns);
    if (screen.m_scrollback.size() > mostScrollback) {
        screen.m_scrollback.pop_front();
        ++screen.m_dropped;
    }
    return 1;
}

int TerminalScreen::noteProperty(VTermProp property, VTermValue *value, void *self)
{
    auto &screen = *static_cast<TerminalScreen *>(self);
    if (property == VTERM_PROP_CURSORVISIBLE)
        screen.m_showsCursor = value->boolean != 0;
    if (property == VTERM_PROP_ALTSCREEN)
        screen.m_isAlternate = value->boolean != 0;
    return 1;
}

void TerminalScreen::flush()
{
    if (!m_output.isEmpty())
        emit output(std::exchange(m_output, {}));
}

void TerminalScreen::feed(const QByteArray &bytes)
{
    vterm_input_write(m_terminal.get(), bytes.constData(), bytes.size());
    flush();
}

QSize TerminalScreen::size() const
{
    QSize result;
    vterm_get_size(m_terminal.get(), &result.rheight(), &result.rwidth());
    return result;
}

void TerminalScreen::resize(QSize size)
{
    vterm_set_size(m_terminal.get(), size.height(), size.width());
}

void TerminalScreen::press(const QKeyEvent &key)
{
    const bool control = key.modifiers() & controlKey;
    const bool alt = key.modifiers() & Qt::AltModifier;
    const bool shift = key.modifiers() & Qt::ShiftModifier;
    // Windows reports AltGr as Control and Alt.
    const bool isAltGr = control && alt && !key.text().isEmpty() && key.text()[0].isPrint();
    const VTermKey special = specialKey(key.key());
    QByteArray bytes = control && !isAltGr ? controlCodeOf(key.key()) : QByteArray();
    if (bytes.isEmpty())
        bytes = key.text().toUtf8();
    if (special != VTERM_KEY_NONE) {
        // Most programs do not know the codes for a shifted Enter or Backspace.
        const bool takesShift = special != VTERM_KEY_ENTER && special != VTERM_KEY_BACKSPACE;
        vterm_keyboard_key(m_terminal.get(), special,
                           static_cast<VTermModifier>((control ? VTERM_MOD_CTRL : 0)
                                                      | (alt ? VTERM_MOD_ALT : 0)
                                                      | (shift && takesShift ? VTERM_MOD_SHIFT : 0)));
    } else if (!bytes.isEmpty()) {
        // On a Mac, many layouts need Option for |, @ and ~.
        if (alt && !isAltGr && !isMac)
            m_output += '\x1b';
        m_output += bytes;
    }
    flush();
}

void TerminalScreen::type(const QString &text)
{
    m_output += text.toUtf8();
    flush();
}

void TerminalScreen::paste(QString text)
{
    // An escape could end the brackets that tell the program that this is only text.
    vterm_keyboard_start_paste(m_terminal.get());
    m_output += text.remove(QChar(0x1b)).remove(u'\r').replace(u'\n', u'\r').toUtf8();
    vterm_keyboard_end_paste(m_terminal.get());
    flush();
}

TerminalScreen::Line TerminalScreen::line(int number) const
{
    if (number < oldestLine() || number >= topLine() + size().height())
        return {};
    if (number < topLine())
        return m_scrollback[number - m_dropped];
    Line cells(size().width());
    for (int column = 0; column < std::ssize(cells); ++column)
        vterm_screen_get_cell(m_screen, {number - topLine(), column}, &cells[column]);
    return cells;
}

QString TerminalScreen::textOf(const VTermScreenCell &cell)
{
    if (cell.chars[0] == 0)
        return QStringLiteral(" ");
    if (cell.chars[0] > QChar::LastValidCodePoint)
        return {};
    const std::u32string points(std::begin(cell.chars), std::ranges::find(cell.chars, 0U));
    return QString::fromStdU32String(points);
}

QString TerminalScreen::text(QPoint from, QPoint to) const
{
    QString result;
    for (int number = from.y(); number <= to.y(); ++number) {
        const Line cells = line(number);
        const int end = std::min(static_cast<int>(cells.size()), number == to.y() ? to.x() : INT_MAX);
        for (int column = number == from.y() ? from.x() : 0; column < end; ++column)
            result += textOf(cells[column]);
        // libvterm does not say which lines were wrapped; one that is full most likely was.
        const bool goesOn = end == size().width() && cells.back().chars[0] != 0 && !m_isAlternate;
        while (!goesOn && result.endsWith(u' '))
            result.chop(1);
        if (number < to.y() && !goesOn)
            result += u'\n';
    }
    return result;
}

std::optional<QPoint> TerminalScreen::cursor() const
{
    VTermPos place{};
    vterm_state_get_cursorpos(vterm_obtain_state(m_terminal.get()), &place);
    return m_showsCursor ? std::optional(QPoint(place.col, topLine() + place.row)) : std::nullopt;
}

QColor TerminalScreen::rgbOf(VTermColor colour) const
{
    vterm_screen_convert_color_to_rgb(m_screen, &colour);
    return {colour.rgb.red, colour.rgb.green, colour.rgb.blue};
}

} // namespace gui
