#pragma once

#include "slurm/admission/Placement.h"

namespace slurm {

/// What becomes of a job.
enum class Verdict {
    Ok, ///< Nothing is known against it.
    Fails, ///< It dies at launch.
    Stuck, ///< It is accepted, but cannot start even on an idle cluster.
    Refused, ///< sbatch says no.
};

/// Refused is worse than Stuck, that than Fails, and that than Ok.
bool isWorse(Verdict verdict, Verdict than);
Verdict worseOf(Verdict a, Verdict b);

/// One reason why a job cannot run in a partition.
struct Obstacle {
    enum class Kind { Closed, Access, Time, Nodes, Memory, Accounting, NoNodeFits };

    /// When Slurm notices it, which decides what else it gets to notice.
    enum class Stage {
        Submission, ///< It costs the job all its partitions.
        PartitionLimits,
        BeforeNodes, ///< The job is never matched against the nodes.
        NodeCount, ///< It is matched only against each node's hardware.
        WithNodes,
    };

    /// A value that would get round it.
    struct Remedy {
        Opt option = Opt::Other;
        QString value;
    };

    Kind kind = Kind::NoNodeFits;
    Verdict verdict = Verdict::Refused; ///< Ok for a doubt that cannot be settled from here.
    QList<Opt> causes; ///< The likeliest first.
    QString message; ///< Empty for NoNodeFits, whose cause takes more work to find.
    QList<Remedy> remedies;
    /// The limit or the list that stands in the way, such as "gpu/MaxTime". It is a key, never shown.
    QString subject;
    Stage stage = Stage::PartitionLimits;
};

/// A closed partition hands its jobs to its alternate.
const Partition &partitionInUse(const Partition &named, const Snapshot &snapshot);

/// Everything that keeps the request from running in this partition, with the effect that each has
/// given the others. The request's names are taken to exist. What the snapshot lacks is no obstacle.
QList<Obstacle> obstaclesTo(const Request &request, const Partition &partition, const Snapshot &snapshot);

/// What a partition's own limits do to a job beyond them: EnforcePartLimits decides.
Verdict verdictOfPartitionLimits(const Snapshot &snapshot);

Verdict verdictOf(const QList<Obstacle> &obstacles);

struct Judgement {
    const Partition *partition = nullptr; ///< The one that settles the job's fate.
    QList<Obstacle> obstacles;
};

/// For a job that lists these partitions, of which there must be one at least.
Judgement judge(const Request &request, const QList<const Partition *> &partitions, const Snapshot &snapshot);

/// Whether it is known to run in one of its partitions.
bool canRun(const Request &request, const Snapshot &snapshot);

/// Wherever the request could run, whichever partitions it names. Those that suit it best come first.
QList<const Partition *> partitionsThatRun(const Request &request, const Snapshot &snapshot);

} // namespace slurm
