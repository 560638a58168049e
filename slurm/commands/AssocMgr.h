#pragma once

#include "core/Result.h"
#include "slurm/usage/Allowances.h"

// The controller's own count of what has been used of each limit. No other program shows it all.
namespace slurm {

QStringList allowancesQuery(const Snapshot &snapshot);
/// Keeps what binds the snapshot's user.
core::Result<Allowances> parseAllowances(QStringView reply, const Snapshot &snapshot);

} // namespace slurm
