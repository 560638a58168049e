#pragma once

#include "slurm/check/Finding.h"
#include "slurm/script/Script.h"

#include <QObject>

namespace slurm {

/// Runs the shellcheck program on a script and calls `done` later, unless `context` is destroyed
/// first, which ends the program. There are no findings where the program is not installed, or
/// the script is not for a shell that it knows.
void runShellCheck(const Script &script, QObject *context,
                   const std::function<void(const QList<Finding> &)> &done);

} // namespace slurm
