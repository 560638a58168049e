#pragma once

#include "slurm/jobs/Job.h"

// A job's state in the user's words.
namespace slurm {

struct Snapshot;

/// "Waiting", "Stuck", "Out of memory".
QString describeState(const Job &job, const Snapshot *snapshot = nullptr);

/// The model that the job asked for by type or feature, or that its node has. Empty if unknown.
QString gpuModelOf(const Job &job, const Snapshot *snapshot);

/// A date and a time of day; empty for 0.
QString describeMoment(qint64 time);

/// "2 × V100", or a dash.
QString describeGpus(const Job &job, const Snapshot *snapshot);

/// "41 min of 1 h 30 min", "waiting 6 min", "ran 4 s".
QString describeTime(const Job &job, qint64 now);

/// "2 of up to 4", for a job that continues; else empty.
QString describeTurn(const Job &job);

/// Why it waits, where it runs, or how it ended.
QString describeSituation(const Job &job, const Snapshot *snapshot, qint64 now);

/// A warning if one of these absolute paths lies in a waiting job's folder; else empty. Of a job
/// that runs in `home`, the subfolders do not count.
QString describeWaitingUse(const QStringList &paths, const QList<Job> &jobs, const QString &home);
/// "exit code 3", "signal 9".
QString describeExit(const Job &job);

} // namespace slurm
