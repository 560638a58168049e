#pragma once

#include <QColor>
#include <QObject>
#include <QPoint>
#include <QSize>

#include <vterm.h>

#include <deque>
#include <memory>

class QKeyEvent;

namespace gui {

/// libvterm's screen, and the lines that have left it. Lines count from the first that was ever shown.
class TerminalScreen : public QObject
{
    Q_OBJECT

public:
    using Line = std::vector<VTermScreenCell>;
    static constexpr size_t mostScrollback = 10'000;

    TerminalScreen();

    void feed(const QByteArray &bytes);
    /// In columns and rows.
    QSize size() const;
    void resize(QSize size);
    void press(const QKeyEvent &key);
    void type(const QString &text);
    void paste(QString text);

    int oldestLine() const { return m_dropped; }
    int topLine() const { return m_dropped + static_cast<int>(m_scrollback.size()); }
    /// It may lack the blank cells at its end.
    Line line(int number) const;
    /// From one column and line up to another, without the blanks at the ends of lines.
    QString text(QPoint from, QPoint to) const;
    /// Unset while the program hides it.
    std::optional<QPoint> cursor() const;
    /// Whether a program such as vim has taken over the whole screen.
    bool isAlternate() const { return m_isAlternate; }
    QColor rgbOf(VTermColor colour) const;
    /// Empty for the right half of a wide character.
    static QString textOf(const VTermScreenCell &cell);

signals:
    /// For the program: keys, and answers to its questions.
    void output(const QByteArray &bytes);

private:
    static int pushLine(int columns, const VTermScreenCell *cells, void *self);
    static int noteProperty(VTermProp property, VTermValue *value, void *self);
    void flush();

    std::unique_ptr<VTerm, void (*)(VTerm *)> m_terminal;
    VTermScreen *m_screen;
    std::deque<Line> m_scrollback;
    QByteArray m_output;
    int m_dropped = 0;
    bool m_showsCursor = true;
    bool m_isAlternate = false;
};

} // namespace gui
