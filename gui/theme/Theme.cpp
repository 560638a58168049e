#include "gui/theme/Theme.h"

#include "gui/theme/Fonts.h"
#include "gui/theme/Global.h"

#include <QApplication>
#include <QFile>
#include <QPalette>
#include <QStyleHints>

namespace gui {
namespace {

const Theme lightTheme{0xf5f6f8, 0xffffff, 0xdcdfe5, 0x1c212b, 0x5f687b,
                       0x2d5fd8, 0xffffff, 0x11763f, 0x8f5700, 0xbf3030};
const Theme darkTheme{0x15181f, 0x1e222b, 0x343a47, 0xe6e9ef, 0x98a1b3,
                      0x82a3ff, 0x10141c, 0x5cd698, 0xf2b655, 0xff8a80};
const Theme *activeTheme = &lightTheme;

QColor blend(const QColor &base, const QColor &tint, float share)
{
    const auto mixed = [share](float a, float b) { return a + (b - a) * share; };
    return QColor::fromRgbF(mixed(base.redF(), tint.redF()), mixed(base.greenF(), tint.greenF()),
                            mixed(base.blueF(), tint.blueF()));
}

QPalette paletteOf(const Theme &theme)
{
    QPalette palette(theme.surface, theme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                            QPalette::HighlightedText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.muted);
    }
    palette.setColor(QPalette::Base, theme.surface);
    palette.setColor(QPalette::AlternateBase, theme.window);
    palette.setColor(QPalette::ToolTipBase, theme.surface);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::Highlight, blend(theme.surface, theme.accent, 0.3F));
    palette.setColor(QPalette::Link, theme.accent);
    return palette;
}

QString styleSheetOf(const Theme &theme)
{
    QFile file(u":/gui/theme/style.qss"_s);
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::pair<const char *, QColor> colours[] = {{"@window", theme.window},
                                                       {"@surface", theme.surface},
                                                       {"@border", theme.border},
                                                       {"@text", theme.text},
                                                       {"@muted", theme.muted},
                                                       {"@faint", blend(theme.surface, theme.muted, 0.55F)},
                                                       {"@hover", theme.wash(Tone::Neutral)},
                                                       {"@chosen", theme.wash(Tone::Accent)},
                                                       {"@accent", theme.accent},
                                                       {"@onAccent", theme.onAccent},
                                                       {"@warning", theme.warning},
                                                       {"@danger", theme.danger}};
    for (const auto &[name, colour] : colours)
        sheet.replace(QLatin1StringView(name), colour.name());
    return sheet;
}

} // namespace

QColor Theme::ink(Tone tone) const
{
    switch (tone) {
    case Tone::Accent:
        return accent;
    case Tone::Success:
        return success;
    case Tone::Warning:
        return warning;
    case Tone::Danger:
        return danger;
    case Tone::Neutral:
        break;
    }
    return muted;
}

QColor Theme::wash(Tone tone) const
{
    return blend(surface, ink(tone), this == &darkTheme ? 0.17F : 0.11F);
}

QColor Theme::terminalColour(int number) const
{
    const bool dark = this == &darkTheme;
    const QColor magenta = dark ? 0xd9a0f5 : 0x8b3bb5;
    const QColor cyan = dark ? 0x5fd3e0 : 0x0b7285;
    return std::array{
        muted, danger, success, warning, accent, magenta, cyan, text}[static_cast<size_t>(number % 8)];
}

const Theme &Theme::current()
{
    return *activeTheme;
}

void Theme::apply(bool dark)
{
    activeTheme = dark ? &darkTheme : &lightTheme;
    static bool isFirst = true;
    if (isFirst) {
        isFirst = false;
        QApplication::setStyle(u"Fusion"_s);
        installFonts();
    }
    QApplication::setPalette(paletteOf(*activeTheme));
    if (!qApp->styleSheet().isEmpty())
        installStyleSheet();
}

void Theme::installStyleSheet()
{
    qApp->setStyleSheet(styleSheetOf(*activeTheme));
}

QFont Theme::codeFont()
{
    QFont font(fixedFontFamily());
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(QApplication::font().pointSizeF());
    return font;
}

} // namespace gui
