#pragma once

#include "slurm/admission/Admission.h"
#include "slurm/cluster/Load.h"

// What an answer of `sbatch --test-only` proves. It runs the site's plug-ins, but it is not a submission.
// Throughout, a site is taken to fill in what a script leaves out, and otherwise to change a request only
// where a trial shows that it has.
namespace slurm {

/// The trial found no nodes. Whether a real job would be refused too, and would not just wait for nodes that
/// are away.
bool provesRefusal(const Request &request, const Snapshot &snapshot, const Load &load);

/// The trial accepted the job for `chosen`. Whether it has overlooked that no node there fits.
bool overlooksNoNodeFits(const Request &request, const Partition &chosen, const Snapshot &snapshot);

/// The trial accepted the job for `chosen`, but never looks at the limits that make a job wait. The best that
/// can become of the job, whatever account, QOS, time, memory and GPU the site adds where the script has
/// none.
Verdict bestOutcome(const Request &request, const Partition &chosen, const Snapshot &snapshot);

} // namespace slurm
