#include "ssh/Connection.h"

#include "ssh/Shell.h"
#include "ssh/libssh/LibsshTransport.h"

#include <QTimer>

namespace ssh {

void Connection::open(const Destination &destination)
{
    close();
    m_state = State::Opening;
    m_attempt = new QObject(this);
    resolveHost(destination, m_attempt, [this, attempt = m_attempt](const Result<HostConfig> &config) {
        if (attempt != m_attempt)
            return;
        if (config)
            connectTo(*config);
        else
            end(config.error());
    });
}

void Connection::connectTo(const HostConfig &config)
{
    // Dialling the host directly would go round the route that the user chose.
    if (!config.proxyJump.isEmpty() || !config.proxyCommand.isEmpty()) {
        end({Error::Kind::Setup,
             Tr::tr("Your ssh_config reaches %1 through ProxyJump or ProxyCommand, which Jobsmith cannot "
                    "follow. "
                    "Forward a port with “ssh -L” and connect to that.")
                 .arg(config.hostName)});
        return;
    }
    m_transport = new LibsshTransport(config, Shell::remoteCommand);
    m_shell = new Shell(m_transport, m_attempt);
    connect(m_transport, &Transport::prompted, this, &Connection::prompted);
    connect(m_shell, &Shell::closed, this, &Connection::end);
    connect(m_shell, &Shell::ready, this, [this] {
        m_state = State::Open;
        emit opened();
    });
}

void Connection::answer(const Answer &reply)
{
    if (m_transport)
        m_transport->answer(reply);
}

void Connection::close()
{
    const Error reason{Error::Kind::Cancelled, Tr::tr("Disconnected.")};
    if (m_shell)
        m_shell->close(reason);
    else if (m_state != State::Closed)
        end(reason);
}

void Connection::end(const Error &error)
{
    if (m_transport)
        m_transport->disconnect(this);
    m_transport = nullptr;
    m_shell = nullptr;
    std::exchange(m_attempt, nullptr)->deleteLater();
    m_state = State::Closed;
    emit closed(error);
}

void Connection::run(const Command &command, QObject *context, const Callback<Reply> &done)
{
    if (m_state == State::Open)
        m_shell->run(command, context, done);
    else
        QTimer::singleShot(0, context,
                           [done] { done(failure(Error::Kind::Network, Tr::tr("Not connected."))); });
}

} // namespace ssh
