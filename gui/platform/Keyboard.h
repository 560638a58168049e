#pragma once

#include <QtGlobal>

#include <qnamespace.h>

namespace gui {

#ifdef Q_OS_MACOS
/// The key marked Control. On a Mac, Qt gives that name to Command.
inline constexpr Qt::KeyboardModifier controlKey = Qt::MetaModifier;
/// With C and V in a terminal, where Control alone belongs to the program.
inline constexpr Qt::KeyboardModifiers clipboardKeys = Qt::ControlModifier;
#else
inline constexpr Qt::KeyboardModifier controlKey = Qt::ControlModifier;
inline constexpr Qt::KeyboardModifiers clipboardKeys = Qt::ControlModifier | Qt::ShiftModifier;
#endif

} // namespace gui
