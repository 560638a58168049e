#pragma once

#include "ssh/HostConfig.h"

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

    bool isPractice() const { return destination.host.isEmpty(); }
    QString title() const;
    /// Names its snapshot and its jobs in what is stored.
    QString key() const;
};

void describe(auto &&field, ClusterProfile &profile)
{
    field("host", profile.destination.host);
    field("sshConfig", profile.destination.configFile);
    field("pollSeconds", profile.pollInterval);
}

/// Where the programs keep snapshots, drafts and the job record.
QString defaultDataFolder();

} // namespace slurm
