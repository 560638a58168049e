#include "slurm/client/jobs/JobHosts.h"

#include "slurm/client/remote/Logging.h"
#include "slurm/client/session/ClusterSession.h"

#include <QRegularExpression>

namespace slurm {
namespace {

QStringList labelsOf(const ClusterSession &session, const Job &job)
{
    return {session.profile().key(), QString::number(job.number), headNodeOf(job)};
}

/// In lower case, to which VS Code turns a host's name.
QString hostNameOf(const ClusterSession &session, const Job &job)
{
    static const QRegularExpression others(u"[^a-z0-9]+"_s);
    return u"jobsmith-%1-%2"_s.arg(session.profile().title().toLower(), QString::number(job.number))
        .replace(others, u"-"_s);
}

void removeStaleHosts(const ClusterSession &session)
{
    const Result<void> removed = jobHostFile(session.dataFolder()).removeIf([&](const QStringList &labels) {
        const auto needsIt = [&](const Job &job) {
            return job.runsHere() && labelsOf(session, job) == labels;
        };
        return labels.value(0) == session.profile().key() && std::ranges::none_of(session.jobs(), needsIt);
    });
    // The next change tries again, and the user is told when an entry is next wanted.
    if (!removed)
        qCDebug(lcJobs) << removed.error().message;
}

} // namespace

QString headNodeOf(const Job &job)
{
    const QStringList nodes = expandHostlist(job.nodeList).value_or(QStringList());
    return nodes.contains(job.batchHost) ? job.batchHost : nodes.value(0, job.batchHost);
}

ssh::HostFile jobHostFile(const QString &dataFolder)
{
    return ssh::HostFile(dataFolder + u"/ssh_config"_s);
}

ssh::HostEntry hostEntryOf(ClusterSession &session, const Job &job)
{
    const ssh::HostConfig &login = session.connection().route().last();
    const QString node = session.snapshot()->hostNames.value(headNodeOf(job), headNodeOf(job));
    ssh::HostEntry entry{.name = hostNameOf(session, job),
                         .hostName = node,
                         .user = job.user,
                         // Another cluster may have a node of the same name.
                         .hostKeyAlias = node + u'.' + login.hostName,
                         .login = session.connection().destination(),
                         .loginConfig = login,
                         .labels = labelsOf(session, job)};
    // The practice cluster's one sshd stands for all its nodes.
    if (session.snapshot()->simulated) {
        entry.hostName = login.hostName;
        entry.port = login.port;
        entry.hostKeyAlias = login.hostKeyAlias;
    }
    return entry;
}

void removeHostsOfEndedJobs(ClusterSession &session)
{
    removeStaleHosts(session);
    QObject::connect(&session, &ClusterSession::jobsChanged, &session,
                     [&session] { removeStaleHosts(session); });
}

} // namespace slurm
