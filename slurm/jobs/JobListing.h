#pragma once

#include "slurm/jobs/Job.h"

#include <QHash>

namespace slurm {

/// By the number that sbatch printed.
using JobMemos = QHash<JobNumber, std::shared_ptr<const JobMemo>>;

/// Null where the memo of that number is another job's.
std::shared_ptr<const JobMemo> memoOf(const Job &job, const JobMemos &memos);

/// Slurm's rows as the user thinks of them, each with its memo. In a group, every run is one row: a waiting
/// task has its own, the turns of a run are folded into the present one, and a rerun replaces what it
/// repeats.
QList<Job> listJobs(const QList<Job> &jobs, const JobMemos &memos);

} // namespace slurm
