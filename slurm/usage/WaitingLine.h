#pragma once

#include "slurm/jobs/Job.h"

namespace slurm {

/// A waiting job in one partition. A job that names several has an entry for each.
struct LineEntry {
    Job job;
    qint64 priority = 0;
};

/// For each partition in which the user has a job that could start, a sentence on the first of them.
/// Those with the fewest jobs ahead come first. Each task of an array counts as a job.
QStringList describePlacesInLine(QList<LineEntry> entries, const QString &user);

} // namespace slurm
