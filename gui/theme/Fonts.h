#pragma once

#include <QString>

namespace gui {

/// Once, before any widget is made.
void installFonts();
/// One that this computer has, since the editor takes no list of substitutes.
const QString &fixedFontFamily();

} // namespace gui
