#pragma once

#include "slurm/client/session/PracticeCluster.h"
#include "ssh/Connection.h"

namespace slurm {
class ClusterSession;
}

namespace test {

core::Result<ssh::Reply> run(ssh::Connection &connection, const ssh::Command &command);
/// Opens it, and waits until the modules are in or it has given up.
bool open(slurm::ClusterSession &session);

/// An empty practice cluster, and a login of the test's own. Making one waits until it is up.
/// JOBSMITH_ROOT names a Debian root to run it in: see tests/versions/run.
class TestCluster
{
public:
    explicit TestCluster(const QString &layout = {});

    const ssh::Destination &destination() const { return m_destination; }
    ssh::Connection &connection() { return m_connection; }
    /// Runs bash code in the home folder, and returns its output without surrounding blanks.
    QString shell(const QString &code, const QByteArray &input = {});
    /// It spares a requeued job the two minutes that Slurm makes it wait.
    void awaitEmptyQueue();

private:
    slurm::PracticeCluster m_cluster;
    ssh::Destination m_destination;
    ssh::Connection m_connection;
};

} // namespace test
