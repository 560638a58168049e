#pragma once

#include "slurm/check/FileFacts.h"
#include "slurm/check/Finding.h"
#include "slurm/check/SiteRules.h"
#include "slurm/cluster/ClusterFacts.h"
#include "slurm/script/Script.h"

namespace slurm {

/// What Slurm will do with the script, and what is wrong with it. A pure function.
/// `script` must have been read in the dialect of `facts`. Its time is linear in the
/// script's size. Like Script and Form it shares no mutable state, so any thread may run it on copies.
Report check(const Script &script, const ClusterFacts &facts, const FileFacts &files = {},
             const Trials &trials = {});

/// Adds findings made elsewhere, except on lines that have an error already or under a silenced rule.
void addFindings(Report &report, const Script &script, const QList<Finding> &more);

/// Applies safe fixes until none is left.
Script withSafeFixes(Script script, const ClusterFacts &facts, const FileFacts &files = {});

} // namespace slurm
