#pragma once

#include "slurm/script/Script.h"
#include "slurm/script/Sweep.h"
#include "slurm/shell/Body.h"

// Where a sweep's values enter a script.
namespace slurm {

struct SweptWords {
    /// The words NAME=value that take the run's value: those that come before the variable's first use.
    QList<Range> assignments;
    /// None of them is sure to run, so the value is exported before the first command.
    bool isExported = false;
    /// The script reads the variable, or its own assignment hands it to a program.
    bool isUsed = false;
};

SweptWords sweptWordsOf(const Script &script, const Body &body, const QString &name);

/// The variables that the script sets to a fixed text or reads without setting, each with that text if it has
/// one.
QList<SweptVariable> variablesToSweep(const Script &script);

/// Whether it is the variable of a `for`.
bool isSetByLoop(const Script &script, const QString &name);

} // namespace slurm
