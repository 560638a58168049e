#pragma once

#include "slurm/jobs/Job.h"
#include "slurm/script/Script.h"
#include "ssh/channel/Command.h"

// What runs in a terminal.
namespace slurm {

class ClusterSession;

/// Of the names of interactive jobs.
inline constexpr QLatin1StringView interactivePrefix{"interactive-"};

struct InteractiveRequest {
    QString folder;
    /// Those that sbatch and srun both take.
    QStringList options;
    QStringList modules;
};

struct TerminalTask {
    QString title;
    /// Unused for an interactive job.
    ssh::Command command;
    /// Of the interactive job whose shell it shows, which no other job has. Empty for any other terminal.
    QString jobName;
    /// Set if that job is still to be started.
    std::optional<InteractiveRequest> request;
    /// What a person would have typed on the login node; empty for a shell there.
    QStringList plainCommand;
};

QString newInteractiveName();
/// Whether Jobsmith started it, from any computer, so that it keeps a shell to attach to.
bool isInteractive(const Job &job);

TerminalTask loginShell(const ClusterSession &session);
/// A shell with the resources and the modules that `script` asks for.
TerminalTask interactiveJob(const Script &script, const QString &folder);
/// The shell that an interactive job keeps, or a new one in any other job.
TerminalTask shellInJob(const ClusterSession &session, const Job &job);
TerminalTask newShellInJob(const ClusterSession &session, const Job &job);

/// Ends as soon as the job is in the queue.
ssh::Command startCommand(const ClusterSession &session, const QString &jobName,
                          const InteractiveRequest &request, std::chrono::seconds idleLimit);
/// For a terminal. `remote/attach-shell.sh` says how it ends.
ssh::Command attachCommand(const ClusterSession &session, const Job &job, std::chrono::seconds idleLimit);

} // namespace slurm
