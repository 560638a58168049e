#pragma once

#include "slurm/cluster/ClusterFacts.h"
#include "slurm/form/Field.h"
#include "templates/Template.h"

// Which templates suit a cluster.
namespace templates {

/// The partitions, features and modules that the cluster is known to lack.
QStringList unmetNeeds(const Needs &needs, const slurm::ClusterFacts &facts);
/// The centres' templates whose needs the cluster meets.
QList<const Template *> centresLike(const slurm::ClusterFacts &facts);
/// That of the centre which the cluster looks like, if there is just one; else GpuSpelling::Guess.
slurm::GpuSpelling guessSpelling(const slurm::ClusterFacts &facts);

} // namespace templates
