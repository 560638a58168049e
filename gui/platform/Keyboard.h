#pragma once

#include <QtGlobal>

#include <qnamespace.h>

namespace gui {

#ifdef Q_OS_MACOS
inline constexpr bool isMac = true;
#else
inline constexpr bool isMac = false;
#endif

/// The key marked Control. On a Mac, Qt gives that name to Command, whose Space and Tab are the system's.
inline constexpr Qt::KeyboardModifier controlKey = isMac ? Qt::MetaModifier : Qt::ControlModifier;
/// With C and V in a terminal, where Control alone belongs to the program.
inline constexpr Qt::KeyboardModifiers clipboardKeys =
    isMac ? Qt::KeyboardModifiers(Qt::ControlModifier) : Qt::ControlModifier | Qt::ShiftModifier;

} // namespace gui
