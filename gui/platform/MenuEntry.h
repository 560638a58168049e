#pragma once

#include "core/Result.h"

// The portable Linux download has no installer, so it adds itself to the desktop's menu.
namespace gui {

bool isPortable();
/// Whether the menu starts this copy.
bool isInMenu();
core::Result<void> writeMenuEntry();

/// As the Exec line of a desktop entry takes a program's path.
QString quotedForExec(const QString &path);

} // namespace gui
