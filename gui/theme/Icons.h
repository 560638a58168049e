#pragma once

#include "gui/theme/Theme.h"

#include <QIcon>

namespace gui {

/// One of resources/icons, in the theme's colour at the time it is painted. Checked, it takes the accent.
QIcon icon(const QString &name, Tone tone = Tone::Neutral);

} // namespace gui
