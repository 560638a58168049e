#pragma once

#include <QString>

namespace gui {

/// Shows plain text on the desktop, if that has a place for it. Returns at once.
void notify(const QString &title, const QString &text);

} // namespace gui
