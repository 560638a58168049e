#pragma once

#include "slurm/commands/JobSource.h"
#include "slurm/commands/Records.h"
#include "slurm/jobs/Job.h"

// What accounting knows of jobs. Its commands want SLURM_TIME_FORMAT=%s.
namespace slurm {

/// Asks accounting about my jobs from `span` ago until `until` ago. Before 24.05 it knows no log paths.
QStringList historyQuery(const RecordFormat &format, Minutes span, const JobSource &source = {},
                         Minutes until = {});
/// Likewise, about jobs that have left the queue.
QStringList historyQuery(const RecordFormat &format, const QList<JobNumber> &numbers,
                         const JobSource &source = {});
Parsed<QList<Job>> parseHistory(QStringView reply, const RecordFormat &format, const JobSource &source = {});
/// Whether sacct failed for a field that it does not know, as it does where it is older than the controller.
bool lacksAField(QStringView standardError);

/// What an ended job used. Unset where the site does not measure it.
struct Usage {
    std::optional<std::chrono::seconds> cpuTime;
    std::optional<qint64> memoryMiB; ///< Of the step that needed most.
};

QStringList usageQuery(const Job &job);
Usage parseUsage(QStringView reply, const Job &job);

} // namespace slurm
