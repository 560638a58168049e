#pragma once

#include "slurm/launch/Continuation.h"
#include "slurm/shell/Experiment.h"

namespace slurm {

struct GenerationOrder {
    /// It tells this submission's lines from any others.
    QString token;
    /// sbatch's, to be quoted for the reader.
    QStringList options;
    LimitWarning warning;
    /// Absolute. The turns of a job that continues are counted there.
    QString turnsFolder;
    /// Those of the streams 1 and 2 whose files may hold an earlier job's output.
    QList<int> staleLogs;
};

/// The script that sbatch is given for one that sweeps or continues. It is the user's, with every line at its
/// own number, and Jobsmith's lines at the end.
QString generateScript(const Script &script, const Experiment &experiment, const GenerationOrder &order);

/// The script as one run of its sweep would have it, with no sweep left.
Script singleRunOf(const Script &script, qint64 task);

} // namespace slurm
