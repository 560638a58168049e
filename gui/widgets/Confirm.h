#pragma once

#include <QWidget>

#include <functional>

namespace gui {

/// Asks before a loss, without waiting for the answer. Keeping things as they are is the default.
void confirm(QWidget *parent, const QString &question, const QString &yes, const QString &no,
             const std::function<void()> &confirmed);

} // namespace gui
