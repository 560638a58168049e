#pragma once

#include "slurm/check/Inspection.h"

// The groups of rules, in the order in which they run; each has a file in rules/. docs/rules.md
// describes every rule.
namespace slurm {

/// False if the file is so damaged that the other rules would only echo it.
bool checkFile(Inspection &at);
void checkTypography(Inspection &at);
void checkPlaceholders(Inspection &at);
void checkDirectives(Inspection &at);
void checkIgnoredDirectives(Inspection &at);
void checkValues(Inspection &at);
void checkCombinations(Inspection &at);
void checkCluster(Inspection &at);
void checkInterpreter(Inspection &at);
void checkPaths(Inspection &at);
void checkModules(Inspection &at);
void checkSteps(Inspection &at);
void checkGpuUse(Inspection &at);

// Parts that several groups use.

/// Reports the names that the cluster does not know, and returns the request without them.
Request checkNames(Inspection &at, int component);

/// Reports each option that keeps the request from fitting the partition's nodes.
void explainMisfit(Inspection &at, const Request &request, int component, const Partition &partition,
                   Verdict verdict);

/// What the faulty option was probably meant to be.
QList<Fix> guessOption(const Script &script, const OptionFault &fault, std::span<const Option> table);

/// The value in the spelling that Slurm takes, where the meaning is plain; else empty.
QString respelled(const Option &option, const QString &value);

} // namespace slurm
