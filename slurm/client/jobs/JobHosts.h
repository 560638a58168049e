#pragma once

#include "slurm/jobs/Job.h"
#include "ssh/HostFile.h"

// SSH host entries for the nodes of running jobs, which an editor can log in through.
namespace slurm {

class ClusterSession;

/// Where a running job's script, or else its first task, runs. For a job that srun or salloc made, squeue's
/// batch host is the login node.
QString headNodeOf(const Job &job);

/// For all clusters.
ssh::HostFile jobHostFile(const QString &dataFolder);

/// For the job's head node. The session is connected.
ssh::HostEntry hostEntryOf(ClusterSession &session, const Job &job);

/// From now on, whenever the session learns that a job has ended or moved.
void removeHostsOfEndedJobs(ClusterSession &session);

} // namespace slurm
