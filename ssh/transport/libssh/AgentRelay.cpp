#include "ssh/transport/libssh/AgentRelay.h"

#include <QDataStream>
#include <QLocalSocket>

#include <algorithm>

// The messages are those of the SSH agent protocol: a length, a type, and strings and numbers that
// are laid out as QDataStream's.
namespace ssh {
namespace {

enum MessageType : quint8 { Failure = 5, RequestIdentities = 11, IdentitiesAnswer = 12, SignRequest = 13 };

void readMessages(QIODevice *from, QObject *context, const std::function<void(const QByteArray &)> &take)
{
    QObject::connect(from, &QIODevice::readyRead, context, [from, take] {
        QDataStream in(from);
        QByteArray message;
        for (in.startTransaction(); (in >> message).commitTransaction(); in.startTransaction())
            take(message);
    });
}

void sendMessage(QIODevice &to, const QByteArray &message)
{
    QDataStream out(&to);
    out << message;
}

QByteArrayList keysIn(const QByteArray &answer)
{
    QDataStream in(answer);
    quint8 type = 0;
    quint32 count = 0;
    in >> type >> count;
    if (type != IdentitiesAnswer)
        return {};
    QByteArrayList keys;
    for (QByteArray key, comment; keys.size() < count && (in >> key >> comment).status() == QDataStream::Ok;)
        keys << key;
    return keys;
}

} // namespace

AgentRelay::AgentRelay(const HostConfig &config)
    : m_identities(readIdentities(config))
    , m_identitiesOnly(config.identitiesOnly)
    , m_agentPaths(config.agents())
{
    if (m_agentPaths.isEmpty())
        return;
    const auto ends = Socket::makePair();
    if (!ends)
        return;
    m_libssh.setSocketDescriptor(ends->first);
    m_theirEnd = ends->second;
    readMessages(&m_libssh, this, std::bind_front(&AgentRelay::takeRequest, this));
}

void AgentRelay::close()
{
    m_libssh.abort();
    m_listing.clear();
    m_signing = nullptr;
    for (QLocalSocket *agent : std::as_const(m_agents))
        agent->abort();
}

bool AgentRelay::holds(const Identity &identity) const
{
    const QMutexLocker lock(&m_mutex);
    return m_holders.contains(identity.publicKey) || m_holders.contains(identity.offer());
}

void AgentRelay::takeRequest(const QByteArray &request)
{
    if (request.startsWith(RequestIdentities))
        askForKeys(request);
    else if (request.startsWith(SignRequest))
        askForSignature(request);
    else
        sendMessage(m_libssh, QByteArray(1, Failure));
}

void AgentRelay::askForKeys(const QByteArray &request)
{
    for (const QString &path : m_agentPaths) {
        auto *agent = m_agents.emplace_back(new QLocalSocket(this));
        m_listing << agent;
        readMessages(agent, this, std::bind_front(&AgentRelay::takeAnswer, this, agent));
        connect(
            agent, &QLocalSocket::connected, this, [agent, request] { sendMessage(*agent, request); },
            Qt::QueuedConnection);
        connect(
            agent, &QLocalSocket::errorOccurred, this, [this, agent] { takeAnswer(agent, {}); },
            Qt::QueuedConnection);
        agent->connectToServer(path);
    }
}

void AgentRelay::askForSignature(const QByteArray &request)
{
    QDataStream in(request);
    quint8 type = 0;
    QByteArray key;
    in >> type >> key;
    // A certificate that was renewed on disk is signed for by the key that the agent has had all along.
    const auto identity = std::ranges::find(m_identities, key, &Identity::certificate);
    if (identity != m_identities.end() && !m_holders.contains(key))
        key = identity->publicKey;

    m_signing = m_holders.value(key);
    if (!m_signing || m_signing->state() != QLocalSocket::ConnectedState) {
        m_signing = nullptr;
        sendMessage(m_libssh, QByteArray(1, Failure));
        return;
    }
    QByteArray head;
    QDataStream(&head, QIODevice::WriteOnly) << type << key;
    sendMessage(*m_signing, head + in.device()->readAll());
}

void AgentRelay::takeAnswer(QLocalSocket *agent, const QByteArray &answer)
{
    if (agent == m_signing) {
        m_signing = nullptr;
        sendMessage(m_libssh, answer.isEmpty() ? QByteArray(1, Failure) : answer);
        return;
    }
    if (!m_listing.remove(agent))
        return;
    for (const QByteArray &key : keysIn(answer)) {
        const QMutexLocker lock(&m_mutex);
        m_holders.insert(key, agent);
        m_keys << key;
    }
    if (m_listing.isEmpty())
        sendMessage(m_libssh, ourOffers());
}

QByteArray AgentRelay::ourOffers() const
{
    QByteArrayList offers;
    for (const Identity &identity : m_identities) {
        if (holds(identity) && !offers.contains(identity.offer()))
            offers << identity.offer();
    }
    for (const QByteArray &key : m_keys) {
        if (!m_identitiesOnly && !offers.contains(key))
            offers << key;
    }
    QByteArray answer;
    QDataStream out(&answer, QIODevice::WriteOnly);
    out << static_cast<quint8>(IdentitiesAnswer) << static_cast<quint32>(offers.size());
    for (const QByteArray &key : std::as_const(offers))
        out << key << "key"_ba;
    return answer;
}

} // namespace ssh
