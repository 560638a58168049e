#pragma once

#include "slurm/usage/Disks.h"

namespace slurm {

/// Reads lines that start with "df", "user", "group" or "project", and go on with all that df, quota or
/// lfs quota printed.
core::Result<DiskRoom> parseDiskRoom(const QString &reply);

} // namespace slurm
