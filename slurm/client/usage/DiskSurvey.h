#pragma once

#include "slurm/usage/Disks.h"

class QObject;

namespace ssh {
class Connection;
}

namespace slurm {

/// Asks for the room in the home folder and in the user's work and scratch folders. Each has a command of
/// its own, so that a file system that hangs holds up no other. `changed` is called after every answer.
void surveyDisks(ssh::Connection &connection, const QString &home, QObject *context,
                 const std::function<void(const Summary &)> &changed);

} // namespace slurm
