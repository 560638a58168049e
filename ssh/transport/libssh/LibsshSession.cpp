#include "ssh/transport/libssh/LibsshSession.h"

#include "ssh/transport/libssh/AgentRelay.h"
#include "ssh/transport/libssh/LibsshChannel.h"
#include "ssh/transport/libssh/Login.h"

#include <QDeadlineTimer>
#include <QFile>
#include <QNetworkProxy>
#include <QSocketNotifier>
#include <QTcpSocket>
#include <QTimer>

namespace ssh {
namespace {

/// Then the thread's events get a turn, such as a keystroke during a download.
constexpr int roundsPerPump = 256;
constexpr std::chrono::minutes shellDeadline{3};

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

LibsshSession::LibsshSession(HostConfig config, const std::optional<ChannelRequest> &first,
                             const AgentRelay &agent)
    : m_config(std::move(config))
    , m_request(first)
    , m_agent(agent)
{
}

LibsshSession::~LibsshSession()
{
    delete m_readable;
    delete m_writable;
    if (m_events)
        ssh_event_remove_session(m_events.get(), m_session.get());
    // ssh_free() closes the socket, and by a second close another thread's file might have its number.
    if (m_session && ssh_get_fd(m_session.get()) != SSH_INVALID_SOCKET)
        m_socket->release();
}

// libssh's own connect blocks on the name lookup, tries one address only and cannot be cancelled.
void LibsshSession::dial()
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

void LibsshSession::logInOver(const std::shared_ptr<Socket> &socket)
{
    adopt(socket);
    const Asker asker = [this](const Prompt &prompt) { return ask(prompt); };
    const auto loggedIn =
        handshake()
            .and_then([&] { return verifyHostKey(m_session.get(), m_config, asker); })
            .and_then([&] { return authenticate(m_session.get(), m_config, m_agent, asker); })
            .and_then([this] { return openFirstChannel(); });
    if (loggedIn)
        startPumping();
    else
        fail(loggedIn.error());
}

void LibsshSession::adopt(const std::shared_ptr<Socket> &socket)
{
    const QMutexLocker lock(&m_mutex);
    m_socket = socket;
    if (m_interrupted || m_closed)
        m_socket->shutDown();
}

Result<void> LibsshSession::handshake()
{
    m_session.reset(ssh_new());
    const auto setText = [this](ssh_options_e option, const QString &value) {
        if (!value.isEmpty())
            ssh_options_set(m_session.get(), option, QFile::encodeName(value).constData());
    };
    const bool readConfig = false;
    const auto descriptor = static_cast<socket_t>(m_socket->descriptor());
    const long timeout = m_config.connectTimeout.count();
    ssh_options_set(m_session.get(), SSH_OPTIONS_PROCESS_CONFIG, &readConfig);
    ssh_options_set(m_session.get(), SSH_OPTIONS_FD, &descriptor);
    ssh_options_set(m_session.get(), SSH_OPTIONS_TIMEOUT, &timeout);
    // It has its socket, and would refuse some names that OpenSSH takes, such as any with an underscore.
    setText(SSH_OPTIONS_HOST, u"host.invalid"_s);
    setText(SSH_OPTIONS_USER, m_config.user);
    setText(SSH_OPTIONS_HOSTKEYS, preferredHostKeyTypes(m_config));
    ssh_set_counters(m_session.get(), &m_traffic, nullptr);
    if (ssh_connect(m_session.get()) == SSH_OK)
        return {};
    if (lastError().contains(u"no match for method")) {
        return failure(
            Error::Kind::NeedsSystemSsh,
            Tr::tr(
                "%1 takes no kind of encryption that is built into Jobsmith. The system's ssh may have one.")
                .arg(m_config.title()));
    }
    return failure(Error::Kind::Network,
                   Tr::tr("%1 did not answer as an SSH server on port %2: %3. Check the host and the port.")
                       .arg(m_config.hostName, QString::number(m_config.port), lastError()));
}

Result<void> LibsshSession::openFirstChannel()
{
    if (!m_request)
        return {};
    m_first = m_channels.emplace_back(std::make_shared<LibsshChannel>(*m_request)).get();
    // A blocking call gives up after ConnectTimeout, and a login node may take longer to mount the home
    // folder.
    const QDeadlineTimer deadline(shellDeadline);
    while (!m_first->isOpen() && !m_first->hasEnded() && ssh_is_connected(m_session.get())
           && !deadline.hasExpired())
        m_first->advance(m_session.get(), m_config.environment);
    connect(m_first, &Channel::received, this, &Transport::received);
    connect(m_first, &Channel::ended, this, &LibsshSession::endWithFirstChannel);
    if (m_first->isOpen())
        return {};
    if (!m_first->hasEnded() || !ssh_is_connected(m_session.get()))
        return failure(
            Error::Kind::Network,
            Tr::tr("%1 accepted the login and then stopped answering. It may be overloaded; try again later.")
                .arg(m_config.hostName));
    if (const auto *target = std::get_if<ForwardTo>(&*m_request))
        return failure(Error::Kind::Network,
                       Tr::tr("The jump host %1 cannot reach %2 on port %3: %4. Check that name, and that "
                              "the centre allows jumping there.")
                           .arg(m_config.hostName, target->host, QString::number(target->port), lastError()));
    return failure(Error::Kind::Setup,
                   Tr::tr("%1 accepted the login but gives no shell: %2. Ask the centre whether this is "
                          "its login node.")
                       .arg(m_config.hostName, lastError()));
}

void LibsshSession::endWithFirstChannel(const Result<Reply> &reply)
{
    if (m_closed || !ssh_is_connected(m_session.get()))
        return;
    emit receivedStandardError(reply.value_or(Reply()).standardError.toUtf8());
    const bool wasShell = m_request && std::holds_alternative<RunCommand>(*m_request);
    fail({Error::Kind::Network,
          (wasShell ? Tr::tr("The shell on %1 has ended.") : Tr::tr("The connection beyond %1 has ended."))
              .arg(m_config.hostName)});
}

Answer LibsshSession::ask(const Prompt &prompt)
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

void LibsshSession::answer(const Answer &reply)
{
    const QMutexLocker lock(&m_mutex);
    m_answer = reply;
    m_answered.wakeAll();
}

void LibsshSession::interrupt()
{
    const QMutexLocker lock(&m_mutex);
    m_interrupted = true;
    if (m_socket)
        m_socket->shutDown();
    m_answered.wakeAll();
}

void LibsshSession::startPumping()
{
    ssh_set_blocking(m_session.get(), 0);
    m_events.reset(ssh_event_new());
    ssh_event_add_session(m_events.get(), m_session.get());
    m_readable = new QSocketNotifier(m_socket->descriptor(), QSocketNotifier::Read, this);
    m_writable = new QSocketNotifier(m_socket->descriptor(), QSocketNotifier::Write, this);
    connect(m_readable, &QSocketNotifier::activated, this, &LibsshSession::pump);
    connect(m_writable, &QSocketNotifier::activated, this, &LibsshSession::pump);

    emit opened();
    pump();
}

void LibsshSession::write(const QByteArray &bytes)
{
    m_first->write(bytes);
    pump();
}

void LibsshSession::acknowledge(qint64 bytes)
{
    m_first->acknowledge(bytes);
    pump();
}

void LibsshSession::add(const std::shared_ptr<LibsshChannel> &channel)
{
    m_channels << channel;
    if (m_closed)
        channel->end(failure(Error::Kind::Network, Tr::tr("Not connected.")));
    pump();
}

void LibsshSession::pump()
{
    // Any libssh call may pull in packets, so a quiet socket does not mean empty buffers.
    bool moved = true;
    for (int round = 0; moved && !m_closed && round < roundsPerPump; ++round) {
        const auto traffic = std::pair(m_traffic.in_bytes, m_traffic.out_bytes);
        moved = m_channels.removeIf([](const auto &channel) { return channel->isDisposable(); }) > 0;
        for (const auto &channel : std::as_const(m_channels))
            moved = channel->advance(m_session.get(), m_config.environment) || moved;
        if (!moved)
            ssh_event_dopoll(m_events.get(), 0);
        moved = moved || traffic != std::pair(m_traffic.in_bytes, m_traffic.out_bytes);
    }
    if (m_closed)
        return;
    for (const auto &channel : std::as_const(m_channels))
        channel->deliver();

    const int status = ssh_get_status(m_session.get());
    if (!ssh_is_connected(m_session.get()) || status & (SSH_CLOSED | SSH_CLOSED_ERROR))
        return fail({Error::Kind::Network, Tr::tr("The connection to %1 was lost.").arg(m_config.hostName)});
    m_writable->setEnabled(moved || status & SSH_WRITE_PENDING);
}

void LibsshSession::fail(const Error &error)
{
    if (m_closed)
        return;
    m_closed = true;
    for (QSocketNotifier *notifier : {m_readable, m_writable}) {
        if (notifier)
            notifier->setEnabled(false);
    }
    for (const auto &channel : std::as_const(m_channels))
        channel->end(tl::make_unexpected(error));
    emit closed(error);
}

QString LibsshSession::lastError() const
{
    return QString::fromUtf8(ssh_get_error(m_session.get())).trimmed();
}

} // namespace ssh
