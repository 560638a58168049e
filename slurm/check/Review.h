#pragma once

#include "slurm/check/Blanks.h"
#include "slurm/check/Checker.h"
#include "slurm/form/Field.h"

namespace slurm {

/// All that the window shows about a script. It is a plain value, so a long script's can be made on
/// another thread, and no text in it is too long for a label.
struct Review {
    Script script;
    Report report;
    QString summary; ///< The request in a sentence.
    QMap<Field, FieldState> fields;
    Experiment experiment;
    QString cost; ///< Of that; empty for a script that runs once.
    /// How a job that continues is warned; empty for any other.
    QString limitWarning;
    QList<Blank> blanks;
    /// The names of the commands that Jobsmith reads: module, ml and srun.
    QList<Range> knownCommands;
};

/// `more` are the findings of other tools, as for addFindings().
Review reviewScript(const QString &text, const ClusterFacts &facts, const FileFacts &files,
                    const Trials &trials, const QList<Finding> &more);

} // namespace slurm
