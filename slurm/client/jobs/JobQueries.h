#pragma once

#include "slurm/client/queue/JobStore.h"
#include "slurm/output/Diagnosis.h"

// Finds out about one job what the queue does not say. Each function calls `done` once, perhaps at
// once, and what it cannot learn stays empty.
namespace slurm {

class ClusterSession;

struct JobScript {
    /// With the folder and the name under which to submit a copy. Its script is empty if unknown.
    Submission submission;
    /// What the reader should know about where it came from.
    QString caveat;
};

/// From the local record, or else from Slurm, or else from the file that was submitted.
void findScript(ClusterSession &session, const Job &job, QObject *context,
                const std::function<void(const JobScript &)> &done);

/// For a job whose logs are unknown, looks for files that bear its id. Gives the job, with their
/// paths for its patterns.
void findLogs(ClusterSession &session, const Job &job, QObject *context,
              const std::function<void(const Job &)> &done);

/// What findWebAddress() makes of the job's logs.
void findServer(ClusterSession &session, const Job &job, QObject *context,
                const std::function<void(const QUrl &)> &done);
/// Its script, the ends of its logs, and what it has used.
void gatherEvidence(ClusterSession &session, const Job &job, QObject *context,
                    const std::function<void(const Evidence &, const JobScript &)> &done);

} // namespace slurm
