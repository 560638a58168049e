#pragma once

#include <QColor>
#include <QFont>

namespace gui {

/// These numbers are stored.
enum class Appearance { System = 0, Light = 1, Dark = 2 };

/// What a colour means. A word or a shape always goes with it.
enum class Tone { Neutral, Accent, Success, Warning, Danger };

/// The colours in use. Widgets that paint ask at each paint; others follow QEvent::PaletteChange.
struct Theme {
    QColor window;
    QColor surface;
    QColor border;
    QColor text;
    QColor muted;
    QColor accent;
    QColor onAccent;
    QColor success;
    QColor warning;
    QColor danger;

    QColor ink(Tone tone) const;
    /// A background on which ink() can be read.
    QColor wash(Tone tone) const;

    /// One of a terminal's eight colours, or its bright twin, as it can be read on `surface`.
    QColor terminalColour(int number) const;

    static const Theme &current();
    static void apply(bool dark);
    /// Once the window is built. Under a style sheet, Qt restyles a whole subtree at each new parent.
    static void installStyleSheet();
    static QFont codeFont();
};

} // namespace gui
