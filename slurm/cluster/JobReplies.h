#pragma once

#include "slurm/cluster/Job.h"
#include "slurm/cluster/Records.h"

// The job listings: each command, and the reader of its reply. Both want SLURM_TIME_FORMAT=%s.
namespace slurm {

enum class QueueScope {
    Mine, ///< With the jobs that ended a short while ago.
    Everyone,
};

QStringList queueQuery(const RecordFormat &format, QueueScope scope);
Parsed<QList<Job>> parseQueue(QStringView reply, const RecordFormat &format);

/// Asks accounting about jobs that have left the queue. It knows no log paths.
QStringList historyQuery(const RecordFormat &format, const QList<JobNumber> &numbers);
Parsed<QList<Job>> parseHistory(QStringView reply, const RecordFormat &format);

/// The job's number in what sbatch printed, with or without --parsable.
std::optional<JobNumber> parseSubmissionReply(const QString &reply);

} // namespace slurm
