#pragma once

#include "slurm/form/ClassChoices.h"
#include "slurm/form/Field.h"
#include "ssh/transport/HostConfig.h"

#include <chrono>

namespace slurm {

/// What the user has said about one cluster.
struct ClusterProfile {
    static constexpr std::chrono::seconds politeInterval{60};
    static constexpr std::chrono::seconds practiceInterval{2};

    /// Empty for the practice cluster, which gets a new one each time it starts.
    ssh::Destination destination;
    /// Zero leaves it to the kind of cluster.
    std::chrono::seconds pollInterval{0};
    QString name; ///< Empty to go by the host.
    /// Empty to derive the key from the destination. It is set before that changes.
    QString id;
    /// The accounts, as user@host, whose passwords are in the system's keychain.
    QStringList keptPasswords;
    GpuSpelling gpuSpelling = GpuSpelling::Guess;
    /// Whether `sbatch --test-only` may be asked while the user composes.
    bool allowsTrials = true;
    ClassChoices classChoices;
    /// Of the practice cluster: whether it starts with a few jobs in its queue.
    bool hasSampleJobs = true;

    /// A built-in description of the practice cluster, for computers that cannot run it. It is never saved.
    static ClusterProfile sample();

    bool isSample() const;
    bool isPractice() const { return destination.host.isEmpty() && !isSample(); }
    QString title() const;
    /// Names its snapshot and its jobs in what is stored.
    QString key() const;
    QString snapshotPath(const QString &dataFolder) const;
    bool operator==(const ClusterProfile &) const = default;
};

void visitFields(auto &&field, ClusterProfile &profile)
{
    field("host", profile.destination.host);
    field("sshConfig", profile.destination.configFile);
    field("systemSsh", profile.destination.useSystemSsh);
    field("setUp", profile.destination.setUp);
    field("keyFile", profile.destination.keyFile);
    field("jumpHosts", profile.destination.jumpHosts);
    field("pollSeconds", profile.pollInterval);
    field("name", profile.name);
    field("id", profile.id);
    field("keptPasswords", profile.keptPasswords);
    field("gpuSpelling", profile.gpuSpelling);
    field("allowsTrials", profile.allowsTrials);
    field("class", profile.classChoices);
    field("hasSampleJobs", profile.hasSampleJobs);
}

} // namespace slurm
