#pragma once

#include "ssh/platform/Socket.h"
#include "ssh/transport/libssh/Identity.h"

#include <QMutex>
#include <QSet>
#include <QTcpSocket>

class QLocalSocket;

namespace ssh {

/// Stands between libssh and the user's agents for one login. libssh would offer every key in the
/// agent's order, and a server hangs up after six. This shows it what OpenSSH would offer: the
/// configured keys with their certificates, and the rest only without IdentitiesOnly.
class AgentRelay : public QObject
{
public:
    explicit AgentRelay(const HostConfig &config);

    const QList<Identity> &identities() const { return m_identities; }
    bool hasAgent() const { return m_theirEnd != nullptr; }
    /// Only if there is an agent. The caller closes it. Safe from any thread.
    Socket::Descriptor socketForLibssh() const { return m_theirEnd->blockingCopy(); }
    /// Whether an agent was found to hold its key. Safe from any thread.
    bool holds(const Identity &identity) const;
    /// Makes a libssh call that waits for an agent return.
    void close();

private:
    void takeRequest(const QByteArray &request);
    void askForKeys(const QByteArray &request);
    void askForSignature(const QByteArray &request);
    /// An empty one stands for an agent that has gone.
    void takeAnswer(QLocalSocket *agent, const QByteArray &answer);
    QByteArray ourOffers() const;

    const QList<Identity> m_identities;
    const bool m_identitiesOnly;
    const QStringList m_agentPaths;
    /// libssh cannot open Windows' pipes, so it gets one of a pair of sockets.
    std::shared_ptr<Socket> m_theirEnd;
    QTcpSocket m_libssh;
    QList<QLocalSocket *> m_agents;
    QSet<QLocalSocket *> m_listing;
    QLocalSocket *m_signing = nullptr;
    /// In the agents' order.
    QByteArrayList m_keys;
    mutable QMutex m_mutex;
    QHash<QByteArray, QLocalSocket *> m_holders;
};

} // namespace ssh
