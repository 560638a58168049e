#pragma once

#include "slurm/script/Script.h"
#include "slurm/script/Sweep.h"

namespace slurm {

/// A line that starts with "# jobsmith:". To sbatch it is only a comment.
struct ExperimentComment {
    enum class Kind { Sweep, AtOnce, Continue, Then, Unknown };

    Kind kind = Kind::Unknown;
    Range range; ///< From the # to the end of `argument`.
    Range verbRange;
    QString argument;
    /// Why it cannot be followed; empty if it can.
    QString fault;

    /// Of a sweep's line.
    QString variable() const { return argument.section(u'=', 0, 0).trimmed(); }
    QString typedValues() const { return argument.section(u'=', 1).trimmed(); }
    /// Of a stage's line.
    QString path() const;
};

/// What a script's comments ask of Jobsmith. Those with a fault count for nothing.
struct Experiment {
    static constexpr int usualAtOnce = 8;
    static constexpr int mostContinuations = 99;

    QList<ExperimentComment> comments;
    Sweep sweep;
    int atOnce = usualAtOnce;
    int continuations = 0;
    /// As written, relative to the script. Each follows the one before it.
    QStringList stages;

    static Experiment of(const Script &script);
    static QStringList verbs();

    /// The script can go to sbatch as it is.
    bool isPlain() const { return sweep.isEmpty() && continuations == 0 && stages.isEmpty(); }
    QList<ExperimentComment> commentsOf(ExperimentComment::Kind kind) const;
    /// The first of its kind; an empty range if there is none.
    Range rangeOf(ExperimentComment::Kind kind) const { return commentsOf(kind).value(0).range; }
};

/// Changes the comment that is `index` among those of its kind, or adds one if there are not so many. An
/// empty argument removes it.
Script withComment(const Script &script, ExperimentComment::Kind kind, qsizetype index,
                   const QString &argument);
Script withoutComments(const Script &script, ExperimentComment::Kind kind);
/// It leaves a script that has this sweep already as it is.
Script withSweep(const Script &script, const Sweep &sweep);

} // namespace slurm
