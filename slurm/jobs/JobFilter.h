#pragma once

#include "slurm/jobs/Job.h"

namespace slurm {

struct Snapshot;

/// Seconds since the epoch.
struct Period {
    qint64 from = 0;
    qint64 until = std::numeric_limits<qint64>::max();

    bool operator==(const Period &) const = default;
};

/// Which jobs a list shows.
struct JobFilter {
    /// A job must have them all: in its columns, its folder, its arguments, its values or its note.
    QStringList words;
    /// Its root on this computer; empty for the jobs of all projects and of none.
    QString project;
    /// A job must have been in the queue at some time in it.
    Period period;

    bool admits(const Job &job, const Snapshot *snapshot) const;
    bool operator==(const JobFilter &) const = default;
};

} // namespace slurm
