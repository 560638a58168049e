#pragma once

#include "slurm/cluster/ClusterFacts.h"
#include "slurm/script/Script.h"

// Completion and hover help for the editor.
namespace slurm {

struct Completions {
    Range range; ///< What has been typed, and a choice replaces.
    QStringList choices; ///< Sorted.
};

/// Options, and their values on this cluster, for a caret at `position`.
Completions completionsAt(const Script &script, const ClusterFacts &facts, qsizetype position);

/// About the option or value at `position`; empty if there is nothing to say.
QString helpAt(const Script &script, const ClusterFacts &facts, qsizetype position);

} // namespace slurm
