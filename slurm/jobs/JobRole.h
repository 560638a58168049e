#pragma once

#include "slurm/script/Sweep.h"

namespace slurm {

/// Slurm's own number for a job. Each task of an array has one.
using JobNumber = qint64;

/// What one job of sbatch is within a sweep, a run that continues, or a row of stages.
struct JobRole {
    /// The first job's number. Reruns and resumed stages keep it. 0 for a job that stands alone.
    JobNumber group = 0;
    /// Of its script, from the folder of the group's first.
    QString stagePath;
    int stage = 0;
    Sweep sweep;
    int continuations = 0;
    /// Where its turns are jobs of their own: which one it is, from 0, and the number of the first.
    int part = 0;
    JobNumber firstPart = 0;

    bool operator==(const JobRole &) const = default;
};

void visitFields(auto &&field, JobRole &role)
{
    field("group", role.group);
    field("stagePath", role.stagePath);
    field("stage", role.stage);
    field("sweep", role.sweep);
    field("continuations", role.continuations);
    field("part", role.part);
    field("firstPart", role.firstPart);
}

/// Which jobs of an earlier group a submission repeats.
struct Resumption {
    /// That of the stage at which it starts.
    JobRole role;
    /// As for --array; empty for all.
    QString tasks;

    bool operator==(const Resumption &) const = default;
};

void visitFields(auto &&field, Resumption &resumption)
{
    field("role", resumption.role);
    field("tasks", resumption.tasks);
}

} // namespace slurm
