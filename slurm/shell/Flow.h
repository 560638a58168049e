#pragma once

#include "slurm/shell/Programs.h"

#include <QHash>

#include <functional>

// What a script would do, as far as that can be told without running it.
namespace slurm {

class Script;
struct Body;

/// An index into one of a Flow's lists, or none.
using FlowIndex = std::optional<qsizetype>;

struct ShellVariable {
    /// One, unless it is an array. Unset where the value depends on the way that the script takes.
    std::optional<QList<ShellText>> values;
    bool isExported = false;
    /// Of its last assignment; empty for one that the job starts with.
    Range range;

    /// Empty if that is not known.
    ShellText value() const { return values ? values->value(0) : ShellText(); }
};

using ShellVariables = QHash<QString, ShellVariable>;

/// A place where the shell puts in something that only the running job knows.
struct Expansion {
    enum class Kind {
        Variable,
        Substitution, ///< $(…)
        Other, ///< Arithmetic, or a variable with an operator.
        Changing, ///< A loop's variable.
    };

    Kind kind = Kind::Other;
    QString name; ///< Of a variable.
    QString code; ///< As typed. For a loop it is the head.
    Range range;
    /// The index of the first call that comes after it.
    qsizetype call = 0;
    /// A shell inside a step expands it, so each task may get another value.
    bool isInStep = false;
    /// `set -u` holds, and the script has not set the variable.
    bool mustBeInherited = false;
    /// Where a shell above has set the variable and not exported it.
    std::optional<Range> unexported;
    /// The earlier expansions in the values of the variables that its code names.
    QList<qsizetype> inputs;
};

/// Calls that run only together.
struct FlowBlock {
    enum class Kind { Branch, Subshell };

    Kind kind = Kind::Branch;
    FlowIndex parent;
    /// The call whose status decides whether a branch is taken; unset if it is not as simple as that.
    FlowIndex test;
    bool isTakenOnSuccess = true;
};

struct Assignment {
    QString name;
    ShellVariable variable;
};

/// The circumstances of a call.
struct CallPlace {
    FlowIndex block;
    /// The call that runs it, such as srun, bash -c or source.
    FlowIndex starter;
    /// The nearest srun or mpirun among those.
    FlowIndex step;
    /// Of the script's outermost statement that leads to it.
    Range statement;
    bool isConditional = false;
    bool isBackground = false;
    bool isInLoop = false;
    /// The script looks at its status.
    bool isTested = false;
    /// Its output goes into a pipe.
    bool isPiped = false;
    /// In a container, or in an environment that another tool makes.
    bool isSealed = false;
    /// It is not run by the script's own shell.
    bool isInChildShell = false;
};

/// A simple command with its words expanded. The command that srun or the like starts is a call of its own.
struct Call : CallPlace, Invocation {
    QList<CallWord> words;
    /// Those that stay in its block.
    QList<Assignment> assignments;
    QList<CallWord> inputs;
    QList<CallWord> outputs;
    Range range;
    /// As they are when it starts.
    ShellVariables variables;
    /// `set -e` holds, and `set -o pipefail` does not.
    bool missesPipeFailures = false;
    /// Code that could not be read has run before it in the same shell.
    bool followsUnknownCode = false;
    /// It is a function, eval, source or bash -c, and the calls of its code follow.
    bool isFollowedInside = false;
    /// The text of its shellFile(), if that was given.
    std::optional<QString> sourcedText;

    bool sources() const { return program == u"source" || program == u"."; }
    /// The file of shell code that it sources or runs.
    std::optional<CallWord> shellFile() const;
    /// Whether it is a program that may take long, rather than bookkeeping or a way to start another.
    bool doesWork() const;
};

struct Flow {
    /// In the order in which they run. A loop is passed once, and both ways of an `if` are.
    QList<Call> calls;
    QList<Expansion> expansions;
    QList<FlowBlock> blocks;
    /// The script goes on beyond the limits of what is followed.
    bool isCutShort = false;

    /// The first unknown part of `text` that satisfies the predicate; null if there is none.
    const Expansion *findIn(const ShellText &text,
                            const std::function<bool(const Expansion &)> &wanted) const;
    /// With the code of each unknown part in its place.
    QString describe(const ShellText &text) const;
};

struct FlowInputs {
    /// Exported variables whose values are known.
    QHash<QString, QString> environment;
    std::optional<QStringList> arguments;
    /// Gives the text of a call's shellFile(), if that is to be followed. It may be empty.
    std::function<std::optional<QString>(const Call &, const Flow &)> readSourced;
    /// Of a script that sweeps, the run that is followed.
    qint64 sweepTask = 0;
};

/// It follows 3,000 commands at most, so its cost is bounded.
Flow traceFlow(const Script &script, const Body &body, const FlowInputs &inputs);

} // namespace slurm
