#pragma once

#include <QStringList>

namespace test {

/// Runs bash with these arguments in a folder, and returns its output. It fails the test if bash does.
QString runBash(const QString &folder, const QStringList &arguments);

} // namespace test
