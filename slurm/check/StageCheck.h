#pragma once

#include "slurm/check/Checker.h"

namespace slurm {

/// Checks the scripts that follow this one, and puts what is wrong with them on its `then` lines.
void checkStages(Report &report, const Script &script, const ClusterFacts &facts, const FileFacts &files);

} // namespace slurm
