#include "ssh/libssh/Link.h"

#include "ssh/libssh/AgentRelay.h"
#include "ssh/libssh/Login.h"

#include <QFile>
#include <QNetworkProxy>
#include <QSocketNotifier>
#include <QTcpSocket>
#include <QTimer>

#include <algorithm>

namespace ssh {
namespace {

constexpr qsizetype chunkBytes = 65536;

QString describeSocketError(const QTcpSocket &socket, const HostConfig &config)
{
    const QString port = QString::number(config.port);
    switch (socket.error()) {
    case QAbstractSocket::HostNotFoundError:
        return Tr::tr("There is no host named “%1”. Check the spelling, and whether the centre needs a VPN.")
            .arg(config.hostName);
    case QAbstractSocket::ConnectionRefusedError:
        return Tr::tr("%1 refused the connection on port %2. Check the host and the port; some centres also "
                      "block an address for a while after failed logins.")
            .arg(config.hostName, port);
    default:
        return Tr::tr(
                   "Cannot reach %1 on port %2: %3. Check your network, and whether the centre needs a VPN.")
            .arg(config.hostName, port, socket.errorString());
    }
}

} // namespace

Link::Link(HostConfig config, Purpose purpose, const AgentRelay &agent)
    : m_config(std::move(config))
    , m_purpose(std::move(purpose))
    , m_agent(agent)
{
}

Link::~Link()
{
    delete m_readable;
    delete m_writable;
}

// libssh's own connect blocks on the name lookup, tries one address only and cannot be cancelled.
void Link::dial()
{
    auto *socket = new QTcpSocket(this);
    socket->setProxy(QNetworkProxy::NoProxy);
    connect(socket, &QTcpSocket::errorOccurred, this,
            [this, socket] { fail({Error::Kind::Network, describeSocketError(*socket, m_config)}); });
    connect(socket, &QTcpSocket::connected, this, [this, socket] {
        socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        const auto own = Socket::duplicate(socket->socketDescriptor());
        socket->abort();
        socket->deleteLater();
        logInOver(own);
    });
    QTimer::singleShot(m_config.connectTimeout, this, [this] {
        if (!m_socket) {
            fail({Error::Kind::Network,
                  Tr::tr("%1 does not answer. Check your network, and whether the centre needs a VPN.")
                      .arg(m_config.hostName)});
        }
    });
    socket->connectToHost(m_config.hostName, m_config.port);
}

void Link::logInOver(const std::shared_ptr<Socket> &socket)
{
    adopt(socket);
    const Asker asker = [this](const Prompt &prompt) { return ask(prompt); };
    const auto loggedIn =
        handshake()
            .and_then([&] { return verifyHostKey(m_session.get(), m_config, asker); })
            .and_then([&] { return authenticate(m_session.get(), m_config, m_agent, asker); })
            .and_then([this] { return openChannel(); });
    if (loggedIn)
        startPumping();
    else
        fail(loggedIn.error());
}

void Link::adopt(const std::shared_ptr<Socket> &socket)
{
    const QMutexLocker lock(&m_mutex);
    m_socket = socket;
    if (m_interrupted || m_closed)
        m_socket->shutDown();
}

Result<void> Link::handshake()
{
    m_session.reset(ssh_new());
    const auto setText = [this](ssh_options_e option, const QString &value) {
        if (!value.isEmpty())
            ssh_options_set(m_session.get(), option, QFile::encodeName(value).constData());
    };
    const bool readConfig = false;
    const socket_t descriptor = m_socket->descriptor();
    // With a socket given, host and port only name the entry in known_hosts.
    const unsigned port = m_config.hostKeyAlias.isEmpty() ? m_config.port : 22;
    const long timeout = m_config.connectTimeout.count();
    ssh_options_set(m_session.get(), SSH_OPTIONS_PROCESS_CONFIG, &readConfig);
    ssh_options_set(m_session.get(), SSH_OPTIONS_FD, &descriptor);
    ssh_options_set(m_session.get(), SSH_OPTIONS_PORT, &port);
    ssh_options_set(m_session.get(), SSH_OPTIONS_TIMEOUT, &timeout);
    setText(SSH_OPTIONS_HOST, m_config.hostKeyAlias.isEmpty() ? m_config.hostName : m_config.hostKeyAlias);
    setText(SSH_OPTIONS_USER, m_config.user);
    setText(SSH_OPTIONS_IDENTITY_AGENT, m_agent.socketPath());
    QStringList knownHosts = m_config.knownHostsFiles;
    std::ranges::stable_partition(knownHosts, [](const QString &file) { return QFile::exists(file); });
    useKnownHosts(m_session.get(), knownHosts.value(0), knownHosts.value(1, knownHosts.value(0)));
    ssh_set_counters(m_session.get(), &m_traffic, nullptr);
    if (ssh_connect(m_session.get()) != SSH_OK) {
        return failure(
            Error::Kind::Network,
            Tr::tr("%1 did not answer as an SSH server on port %2: %3. Check the host and the port.")
                .arg(m_config.hostName, QString::number(m_config.port), lastError()));
    }
    return {};
}

Result<void> Link::openChannel()
{
    m_channel.reset(ssh_channel_new(m_session.get()));
    if (const auto *target = std::get_if<ForwardTo>(&m_purpose)) {
        if (m_channel
            && ssh_channel_open_forward(m_channel.get(), qUtf8Printable(target->host), target->port,
                                        "127.0.0.1", 0)
                == SSH_OK)
            return {};
        return failure(Error::Kind::Network,
                       Tr::tr("The jump host %1 cannot reach %2 on port %3: %4. Check that name, and that "
                              "the centre allows jumping there.")
                           .arg(m_config.hostName, target->host, QString::number(target->port), lastError()));
    }
    if (!m_channel || ssh_channel_open_session(m_channel.get()) != SSH_OK
        || ssh_channel_request_exec(m_channel.get(), qUtf8Printable(std::get<RunCommand>(m_purpose).command))
            != SSH_OK) {
        return failure(Error::Kind::Login,
                       Tr::tr("%1 accepted the login but gives no shell: %2. Ask the centre whether this is "
                              "its login node.")
                           .arg(m_config.hostName, lastError()));
    }
    return {};
}

Answer Link::ask(const Prompt &prompt)
{
    const QMutexLocker lock(&m_mutex);
    m_answer.reset();
    emit prompted(prompt);
    const bool takesAnswer =
        prompt.kind == Prompt::Kind::Secret || prompt.kind == Prompt::Kind::UnknownHostKey;
    while (takesAnswer && !m_answer && !m_interrupted)
        m_answered.wait(&m_mutex);
    return std::exchange(m_answer, {}).value_or(Answer());
}

void Link::answer(const Answer &reply)
{
    const QMutexLocker lock(&m_mutex);
    m_answer = reply;
    m_answered.wakeAll();
}

void Link::interrupt()
{
    const QMutexLocker lock(&m_mutex);
    m_interrupted = true;
    if (m_socket)
        m_socket->shutDown();
    m_answered.wakeAll();
}

void Link::startPumping()
{
    ssh_set_blocking(m_session.get(), 0);
    m_readable = new QSocketNotifier(m_socket->descriptor(), QSocketNotifier::Read, this);
    m_writable = new QSocketNotifier(m_socket->descriptor(), QSocketNotifier::Write, this);
    connect(m_readable, &QSocketNotifier::activated, this, &Link::pump);
    connect(m_writable, &QSocketNotifier::activated, this, &Link::pump);

    emit opened();
    pump();
}

void Link::write(const QByteArray &bytes)
{
    m_outbox += bytes;
    pump();
}

void Link::pump()
{
    if (m_closed)
        return;
    // Any libssh call may pull in packets, so a quiet socket does not mean empty buffers.
    for (bool moved = true; moved;) {
        const auto size = static_cast<quint32>(
            std::min<qsizetype>({m_outbox.size(), chunkBytes, ssh_channel_window_size(m_channel.get())}));
        const int written = size > 0 ? ssh_channel_write(m_channel.get(), m_outbox.constData(), size) : 0;
        m_outbox.remove(0, std::max(written, 0));
        const quint64 heard = m_traffic.in_bytes;
        moved = drain(false);
        moved = drain(true) || moved || written > 0 || heard != m_traffic.in_bytes;
    }
    const int status = ssh_get_status(m_session.get());
    if (!ssh_is_connected(m_session.get()) || status & (SSH_CLOSED | SSH_CLOSED_ERROR))
        fail({Error::Kind::Network, Tr::tr("The connection to %1 was lost.").arg(m_config.hostName)});
    else if (ssh_channel_is_eof(m_channel.get()) || ssh_channel_is_closed(m_channel.get()))
        fail({Error::Kind::Network,
              (std::holds_alternative<RunCommand>(m_purpose) ? Tr::tr("The shell on %1 has ended.")
                                                             : Tr::tr("The connection beyond %1 has ended."))
                  .arg(m_config.hostName)});
    else
        m_writable->setEnabled(status & SSH_WRITE_PENDING);
}

bool Link::drain(bool diagnostics)
{
    QByteArray bytes(chunkBytes, Qt::Uninitialized);
    const int size = ssh_channel_read_nonblocking(m_channel.get(), bytes.data(), chunkBytes, diagnostics);
    if (size <= 0)
        return false;
    if (diagnostics)
        emit receivedDiagnostics(bytes.first(size));
    else
        emit received(bytes.first(size));
    return true;
}

void Link::fail(const Error &error)
{
    if (std::exchange(m_closed, true))
        return;
    for (QSocketNotifier *notifier : {m_readable, m_writable}) {
        if (notifier)
            notifier->setEnabled(false);
    }
    emit closed(error);
}

QString Link::lastError() const
{
    return QString::fromUtf8(ssh_get_error(m_session.get())).trimmed();
}

} // namespace ssh
