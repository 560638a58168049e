#pragma once

#include "slurm/cluster/ClusterFacts.h"
#include "slurm/commands/Sacct.h"
#include "slurm/jobs/LogPaths.h"
#include "slurm/output/FailureFinder.h"

namespace slurm {

/// All that could be learnt about a job that has run.
struct Evidence {
    Job job;
    QList<LogLine> log; ///< The beginning and the end of each stream.
    QString script; ///< Empty if it is not known.
    Usage usage;
    /// The index in `log` at which a separate file of errors begins.
    std::optional<qsizetype> firstErrorLine;
};

/// A changed copy of the job's script.
struct Mend {
    QString title; ///< "with 32 GB".
    QString script;
};

struct Diagnosis {
    /// A code of resources/failures.txt. Empty for good news, as about a short try.
    QString cause;
    QString explanation;
    QString tellingLine; ///< From the log; empty if it has none.
    /// Where that line begins.
    Stream stream = Stream::Output;
    qint64 offset = 0;
    /// The user's own code at the failure. Its path is absolute.
    std::optional<SourceLine> source;
    std::optional<Mend> mend;
    /// Another, for a job that ran out of time or was preempted.
    std::optional<Mend> continuing;
};

/// The first thing that went wrong; unset if nothing did, as far as can be told.
std::optional<Diagnosis> diagnose(const Evidence &evidence, const ClusterFacts &facts);

/// For a log whose job is not known.
QString adviceFor(const LogFailure &failure);

/// Unset where no change to the script is known to help, or the changed job could not run.
std::optional<Mend> mendFor(const FailureCause &cause, const QString &subject, const Evidence &evidence,
                            const ClusterFacts &facts);

/// Unset for a script that continues already, or cannot.
std::optional<Mend> continuingMend(const Evidence &evidence, const ClusterFacts &facts);

/// For a job that completed with much to spare, a request with half as much again as it used.
std::optional<Mend> betterSize(const Evidence &evidence, const ClusterFacts &facts);

} // namespace slurm
