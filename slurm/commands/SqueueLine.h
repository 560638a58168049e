#pragma once

#include "slurm/commands/Records.h"
#include "slurm/usage/WaitingLine.h"

// Everyone's waiting jobs with their priorities. The command wants SLURM_TIME_FORMAT=%s.
namespace slurm {

QStringList lineQuery(const RecordFormat &format);
Parsed<QList<LineEntry>> parseLine(QStringView reply, const RecordFormat &format);

} // namespace slurm
