#pragma once

#include "slurm/cluster/Snapshot.h"
#include "slurm/jobs/Job.h"
#include "slurm/launch/Stages.h"

namespace slurm {

/// What sbatch is to be asked for one stage.
struct StageLaunch {
    /// The user's, with its path from the first script's folder.
    StageScript source;
    /// Without the numbers, which only sbatch gives.
    JobRole role;
    /// What sbatch is given, from the folder that it is run in.
    StageScript file;
    QStringList options;
    QStringList arguments;
    /// The names of its logs, as in those options; empty where the script's own hold.
    QString outputPattern;
    QString errorPattern;
    QString arrayTasks;

    /// For a stage that continues: where its turns are counted, from the folder that sbatch is run in.
    QString turnsFolder;
    /// Its turns are jobs of their own. They also are if Slurm turns out not to let the first be requeued.
    bool isChain = false;
    /// For those later jobs. `firstPartMark` stands for the number of the first.
    QStringList laterOptions;

    static constexpr QLatin1StringView firstPartMark{"@FIRST@"};
};

/// Only what the record needs to make sense of sbatch's answers.
void visitFields(auto &&field, StageLaunch &launch)
{
    field("source", launch.source);
    field("role", launch.role);
    field("arguments", launch.arguments);
    field("outputPattern", launch.outputPattern);
    field("errorPattern", launch.errorPattern);
    field("arrayTasks", launch.arrayTasks);
}

struct LaunchOrder {
    /// From listStages().
    QList<StageScript> scripts;
    QString folder; ///< Absolute: where sbatch is run.
    QString firstFolder; ///< The first script's, from there.
    QStringList arguments; ///< The first script's.
    QString token;
    std::optional<Resumption> resumption;
    /// The user's, if they are known to be current.
    QList<Job> jobs;
};

/// Empty for a script that goes to sbatch as it is. Fails for a faulty comment, and where the cluster would
/// refuse so many jobs.
Result<QList<StageLaunch>> planLaunch(const LaunchOrder &order, const Snapshot &snapshot);

/// What keeps Jobsmith from following the script's comments, and which of them; an empty message if nothing
/// does.
std::pair<QString, Range> launchObjection(const Script &script, const Experiment &experiment);

/// By its --open-mode, or else by the site's JobFileAppend. `snapshot` may be null.
bool appendsToLogs(const Script &script, const Snapshot *snapshot);

/// With %a, unless each task of an array has a file of its own already.
QString logForEachTask(QString pattern);

/// The log of a turn that is a job of its own: that of the job with the number `first`.
QString logOfLaterPart(const QString &pattern, const QString &first);

/// It ends the name of every script that Jobsmith writes beside the user's.
inline constexpr QLatin1StringView generatedSuffix{".jobsmith"};

} // namespace slurm
