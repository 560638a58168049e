#pragma once

#include "slurm/commands/Records.h"
#include "slurm/usage/Priority.h"

namespace slurm {

/// From `scontrol show config`.
PriorityRules parsePriorityRules(QStringView reply);

QStringList sharesQuery(const QString &user);
Parsed<QList<FairShare>> parseShares(QStringView reply);

} // namespace slurm
