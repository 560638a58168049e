#include "slurm/client/jobs/JobTunnels.h"

#include "slurm/client/jobs/JobHosts.h"
#include "slurm/client/session/ClusterSession.h"
#include "ssh/Tunnel.h"

#include <algorithm>

namespace slurm {

JobTunnels &JobTunnels::of(ClusterSession &session)
{
    return session.attached<JobTunnels>();
}

JobTunnels::JobTunnels(ClusterSession &session)
    : QObject(&session)
    , m_session(session)
{
    connect(&session, &ClusterSession::jobsChanged, this, &JobTunnels::closeThoseOfEndedJobs);
}

ssh::Tunnel &JobTunnels::tunnelTo(const Job &job, quint16 port)
{
    ssh::Tunnel *&tunnel = m_tunnels[{job.number, port}];
    if (!tunnel) {
        const QString host = m_session.snapshot()->hostNames.value(headNodeOf(job), headNodeOf(job));
        tunnel = new ssh::Tunnel(m_session.connection(), {host, port}, this);
    }
    return *tunnel;
}

void JobTunnels::closeThoseOfEndedJobs()
{
    for (const auto &key : m_tunnels.keys()) {
        const auto runs = [number = key.first](const Job &job) {
            return job.number == number && job.phase() == Phase::Running;
        };
        if (std::ranges::none_of(m_session.jobs(), runs))
            m_tunnels.take(key)->deleteLater();
    }
}

} // namespace slurm
