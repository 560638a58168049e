#pragma once

#include "slurm/usage/AccountedRun.h"
#include "slurm/usage/Summary.h"

// What jobs used of what they asked for.
namespace slurm {

/// The median shares of the runs that completed. Each is unset if no run has it.
struct Efficiency {
    int runs = 0;
    bool hasLongRuns = false; ///< Long enough for Slurm to measure, like the next.
    bool hasLongGpuRuns = false;
    std::optional<double> time;
    std::optional<double> memory;
    std::optional<double> cpus;
    std::optional<double> gpuLoad;
};

Efficiency efficiencyOf(const QList<AccountedRun> &runs);
Summary describeEfficiency(const Efficiency &efficiency);

/// What to change in the request of the last of these runs of one kind. Empty if there is nothing to say,
/// or too little to go by.
QString adviceFor(const QList<AccountedRun> &runs);

} // namespace slurm
