#pragma once

#include "slurm/cluster/Snapshot.h"
#include "slurm/script/Script.h"

// How a job goes on past its time limit. continue.sh does it, on the node. The snapshot may be null.
namespace slurm {

/// The warning that a job gets before its time limit.
struct LimitWarning {
    QString signal; ///< "USR1".
    std::chrono::seconds lead{0};
    /// The script has a trap for it, and so warns its programs itself.
    bool isTrapped = false;
    bool mayShorten = false; ///< The R of --signal: a reservation may end the job sooner.

    /// With the script's own --signal, or else with a lead that is scaled to its limit.
    static LimitWarning of(const Script &script, const Snapshot *snapshot);
    /// For sbatch. Slurm warns continue.sh, which passes it on.
    QString option() const;
    /// In sentences, for the form.
    QString describe() const;
};

/// "USR1" for SIGUSR1, usr1 and 10.
QString signalName(const QString &typed);
/// On Linux; 0 for a name that Slurm does not know.
int signalNumber(const QString &name);

/// The later turns are then submitted beforehand, each as a job of its own.
bool forbidsRequeueing(const Script &script, const Snapshot *snapshot);

} // namespace slurm
