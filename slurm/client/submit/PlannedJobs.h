#pragma once

#include "slurm/client/submit/SubmitCommand.h"

namespace slurm {

/// The jobs that an accepted submission has made, as far as they are known before Slurm lists them. Those of
/// a plan have their memos.
QList<Job> jobsExpectedFrom(const Submission &submission, const QList<Receipt::PlannedJob> &planned);

/// "train.sbatch was submitted as job 412, a sweep of 12 runs. evaluate.sbatch follows it."
QString describeAccepted(const Submission &submission);

} // namespace slurm
