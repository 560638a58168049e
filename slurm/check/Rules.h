#pragma once

#include "slurm/check/CheckContext.h"

// The groups of rules; each has a file in rules/. Checker.cpp has their order. docs/rules.md
// describes every rule.
namespace slurm {

/// False if it reported such damage that the other rules would only echo it.
bool checkFile(CheckContext &context);
void checkTypography(CheckContext &context);
void checkPlaceholders(CheckContext &context);
void checkDirectives(CheckContext &context);
void checkIgnoredDirectives(CheckContext &context);
void checkValues(CheckContext &context);
void checkCombinations(CheckContext &context);
void checkCluster(CheckContext &context);
void checkDependencies(CheckContext &context);
void checkLogin(CheckContext &context);
void checkInterpreter(CheckContext &context);
void checkPaths(CheckContext &context);
void checkProject(CheckContext &context);
void checkModules(CheckContext &context);
void checkSteps(CheckContext &context);
void checkGpuUse(CheckContext &context);
void checkGpuTools(CheckContext &context);
void checkShellSlips(CheckContext &context);
void checkLaunchers(CheckContext &context);
void checkRanks(CheckContext &context);
void checkVariables(CheckContext &context);
void checkEnvironment(CheckContext &context);
void checkContainers(CheckContext &context);
void checkSignals(CheckContext &context);
void checkParallelSteps(CheckContext &context);
void checkNamedFiles(CheckContext &context);
void checkExperiment(CheckContext &context);
void checkSweep(CheckContext &context);

// Parts that several groups use.

/// Reports the names that the cluster does not know, and returns the request without them.
Request checkNames(CheckContext &context, int component);

/// Reports each option that keeps the request from fitting the partition's nodes.
void explainNoNodeFits(CheckContext &context, const Request &request, int component,
                       const Partition &partition, Verdict verdict);

/// For a time limit of which only `allowed` can be had.
void offerContinuing(CheckContext &context, Finding &finding, Minutes wanted, Minutes allowed);

/// What the faulty option was probably meant to be.
QList<Fix> guessOption(const Script &script, const OptionFault &fault, std::span<const Option> table);

/// The value in the spelling that Slurm takes, where the meaning is plain; else empty.
QString respelled(const Option &option, const QString &value);

} // namespace slurm
