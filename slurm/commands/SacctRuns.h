#pragma once

#include "slurm/commands/Records.h"
#include "slurm/script/options/Version.h"
#include "slurm/usage/AccountedRun.h"

// Every run of the user's jobs, with what its steps used. The command wants SLURM_TIME_FORMAT=%s.
namespace slurm {

QStringList accountedRunsQuery(const RecordFormat &format, const QString &user, Minutes span);
/// Leaves out jobs that never had a node.
Parsed<QList<AccountedRun>> parseAccountedRuns(QStringView reply, const RecordFormat &format,
                                               Version version);

} // namespace slurm
