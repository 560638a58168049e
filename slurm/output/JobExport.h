#pragma once

#include "slurm/output/Diagnosis.h"

namespace slurm {

/// A job as one plain text for a teacher or a help desk: its summary, its script, and the end of each log.
/// `scriptCaveat` is what the reader should know about where the script came from.
QString exportJob(const Evidence &evidence, const QString &scriptCaveat, const ClusterFacts &facts,
                  qint64 now);

} // namespace slurm
