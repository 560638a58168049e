#pragma once

#include "ssh/HostConfig.h"
#include "ssh/Transport.h"
#include "ssh/libssh/Handles.h"
#include "ssh/libssh/Socket.h"

#include <QElapsedTimer>
#include <QMutex>
#include <QWaitCondition>

class QSocketNotifier;

namespace ssh {

/// One libssh session with one channel. It lives on a thread of its own, because a login blocks;
/// only answer() and interrupt() may be called from another.
class Link : public Transport
{
    Q_OBJECT

public:
    Link(HostConfig config, QString command);
    ~Link() override;

    void open();
    void write(const QByteArray &bytes) override;
    void answer(const Answer &reply) override;
    /// Ends whatever the thread is waiting for.
    void interrupt();

private:
    void adopt(qintptr descriptor);
    Result<void> handshake();
    Result<void> startCommand();
    Answer ask(const Prompt &prompt);
    void startPumping();
    void pump();
    bool drain(bool diagnostics);
    void checkLiveness();
    void fail(const Error &error);
    QString lastError() const;

    HostConfig m_config;
    QString m_command;

    QMutex m_mutex;
    QWaitCondition m_answered;
    std::optional<Answer> m_answer;
    bool m_interrupted = false;
    std::optional<Socket> m_socket;

    ssh_counter_struct m_traffic{};
    SessionHandle m_session;
    ChannelHandle m_channel;
    QSocketNotifier *m_readable = nullptr;
    QSocketNotifier *m_writable = nullptr;
    QByteArray m_outbox;
    quint64 m_bytesHeard = 0;
    QElapsedTimer m_silence;
    bool m_closed = false;
};

} // namespace ssh
