#pragma once

#include "ssh/HostConfig.h"
#include "ssh/Transport.h"
#include "ssh/libssh/Handles.h"
#include "ssh/libssh/Purpose.h"
#include "ssh/libssh/Socket.h"

#include <QMutex>
#include <QWaitCondition>

class QSocketNotifier;

namespace ssh {

class AgentRelay;

/// One libssh session with one channel. It lives on a thread of its own, because a login blocks;
/// only answer() and interrupt() may be called from another.
class Link : public Transport
{
    Q_OBJECT

public:
    Link(HostConfig config, Purpose purpose, const AgentRelay &agent);
    ~Link() override;

    void dial();
    void logInOver(const std::shared_ptr<Socket> &socket);
    void write(const QByteArray &bytes) override;
    void answer(const Answer &reply) override;
    /// Ends whatever the thread is waiting for.
    void interrupt();

private:
    void adopt(const std::shared_ptr<Socket> &socket);
    Result<void> handshake();
    Result<void> openChannel();
    Answer ask(const Prompt &prompt);
    void startPumping();
    void pump();
    bool drain(bool diagnostics);

    void fail(const Error &error);
    QString lastError() const;

    HostConfig m_config;
    Purpose m_purpose;
    const AgentRelay &m_agent;

    QMutex m_mutex;
    QWaitCondition m_answered;
    std::optional<Answer> m_answer;
    bool m_interrupted = false;
    std::shared_ptr<Socket> m_socket;

    ssh_counter_struct m_traffic{};
    SessionHandle m_session;
    ChannelHandle m_channel;
    QSocketNotifier *m_readable = nullptr;
    QSocketNotifier *m_writable = nullptr;
    QByteArray m_outbox;

    bool m_closed = false;
};

} // namespace ssh
