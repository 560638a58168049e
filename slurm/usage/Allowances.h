#pragma once

#include "slurm/cluster/Snapshot.h"
#include "slurm/usage/Priority.h"

namespace slurm {

/// One limit on many jobs together, with what the controller has counted against it.
struct Allowance {
    /// A budget is counted in minutes.
    enum class Measure { Budget, AtOnce, RunningJobs, QueuedJobs };

    Measure measure = Measure::AtOnce;
    QString resource; ///< A TRES; empty for jobs.
    qint64 used = 0;
    qint64 limit = 0;
    QString term; ///< Slurm's name for it.
    /// Whose jobs it counts. What is empty stands for all.
    QString account;
    QString qos;
    QString partition;
    bool isPersonal = false; ///< Others' jobs do not count.
};

/// What the controller shows to one user.
struct Allowances {
    QList<Allowance> limits;
    /// The way from one of the user's accounts to the root was not shown, so more limits may apply.
    bool lacksAccounts = false;
    /// The controller has nothing on a user in a QOS, not even the limits, until that user has had a job in
    /// it.
    QStringList qosWithUser;
};

bool enforcesLimits(const Snapshot &snapshot);
/// Those of the user's associations, and of the partitions.
QStringList qosOpenTo(const Snapshot &snapshot);

/// The fullest come first.
Summary describeAllowances(const Allowances &allowances, const PriorityRules &rules,
                           const Snapshot &snapshot);

} // namespace slurm
