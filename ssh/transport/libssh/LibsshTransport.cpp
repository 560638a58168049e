#include "ssh/transport/libssh/LibsshTransport.h"

#include "ssh/platform/System.h"
#include "ssh/transport/ProcessTransport.h"
#include "ssh/transport/libssh/LibsshChannelProxy.h"
#include "ssh/transport/libssh/LibsshSession.h"

#include <QFile>
#include <QTcpSocket>

#include <algorithm>

namespace ssh {
namespace {

bool trustsAnAuthority(const QString &knownHostsFile)
{
    QFile file(knownHostsFile);
    return file.open(QIODevice::ReadOnly) && ('\n' + file.readAll()).contains("\n@cert-authority");
}

} // namespace

LoginTransport *LibsshTransport::along(const Route &route, const QString &command)
{
    Transport *carrier = nullptr;
    if (const HostConfig &first = route.first(); !first.proxyCommand.isEmpty()) {
        auto *proxy = new ProcessTransport(Tr::tr("The ProxyCommand for %1").arg(first.hostName));
        if (const auto shell = platform::proxyShell()) {
            proxy->start(QString::fromStdString(*shell), {u"-c"_s, u"exec "_s + first.proxyCommand});
        } else {
            const QStringList words = QProcess::splitCommand(first.proxyCommand);
            proxy->start(words.value(0), words.mid(1));
        }
        carrier = proxy;
    }
    for (qsizetype hop = 1; hop < route.size(); ++hop)
        carrier =
            new LibsshTransport(route[hop - 1], ForwardTo{route[hop].hostName, route[hop].port}, carrier);
    std::optional<ChannelRequest> firstChannel;
    if (!command.isEmpty())
        firstChannel = RunCommand{command};
    return new LibsshTransport(route.last(), firstChannel, carrier);
}

QString LibsshTransport::unmetNeed(const Route &route)
{
    if (!hasSystemSsh())
        return {};
    for (const HostConfig &hop : route) {
        if (QFile::exists(hop.controlPath))
            return Tr::tr("Your ssh is already logged in to %1, and only it can share that login.")
                .arg(hop.title());
        if (std::ranges::any_of(readIdentities(hop), &Identity::isOnSecurityKey) || hop.wantsSmartCard)
            return Tr::tr("Only the system's ssh can use your security key.");
        if (hop.wantsKerberos)
            return Tr::tr("Only the system's ssh can log in with Kerberos.");
        if (!hop.proxyCommand.isEmpty())
            return Tr::tr("Only with the system's ssh can your ProxyCommand ask you questions.");
        if (std::ranges::any_of(hop.knownHostsFiles, trustsAnAuthority))
            return Tr::tr("Only the system's ssh can check a host against your certificate authority.");
    }
    return {};
}

LibsshTransport::LibsshTransport(const HostConfig &config, const std::optional<ChannelRequest> &first,
                                 Transport *carrier)
    : m_agent(config)
    , m_session(new LibsshSession(config, first, m_agent))
    , m_asker(carrier ? carrier : m_session)
{
    m_session->moveToThread(&m_thread);
    connect(&m_thread, &QThread::finished, m_session, &QObject::deleteLater);
    connect(m_session, &LibsshSession::prompted, this, &Transport::prompted);
    connect(m_session, &LibsshSession::opened, this, &Transport::opened);
    connect(m_session, &LibsshSession::received, this, [this](const QByteArray &bytes) {
        QMetaObject::invokeMethod(m_session,
                                  [session = m_session, size = bytes.size()] { session->acknowledge(size); });
        emit received(bytes);
    });
    connect(m_session, &LibsshSession::receivedStandardError, this, &Transport::receivedStandardError);
    connect(m_session, &LibsshSession::closed, this, &LibsshTransport::end);
    connect(m_session, &LibsshSession::opened, &m_agent, &AgentRelay::close);
    if (carrier) {
        carrier->setParent(this);
        connect(carrier, &Transport::prompted, this, &Transport::prompted);
        connect(carrier, &Transport::opened, this, [this, carrier] { bridgeTo(carrier); });
        connect(carrier, &Transport::closed, this, &LibsshTransport::end);
    } else {
        connect(&m_thread, &QThread::started, m_session, &LibsshSession::dial);
    }
    m_thread.setObjectName("ssh"_L1);
    m_thread.start();
}

LibsshTransport::~LibsshTransport()
{
    m_session->interrupt();
    m_agent.close();
    m_thread.quit();
    m_thread.wait();
}

// libssh reads only from a socket, so the carrier's bytes pass through a pair of them.
void LibsshTransport::bridgeTo(Transport *carrier)
{
    const auto ends = Socket::makePair();
    if (!ends)
        return end(
            {Error::Kind::Setup, Tr::tr("This computer has no socket to spare: %1.").arg(qt_error_string())});
    auto *ourEnd = new QTcpSocket(this);
    ourEnd->setSocketDescriptor(ends->first);
    connect(ourEnd, &QTcpSocket::readyRead, carrier,
            [ourEnd, carrier] { carrier->write(ourEnd->readAll()); });
    connect(carrier, &Transport::received, ourEnd,
            [ourEnd](const QByteArray &bytes) { ourEnd->write(bytes); });
    m_asker = m_session;
    QMetaObject::invokeMethod(
        m_session, [session = m_session, theirEnd = ends->second] { session->logInOver(theirEnd); });
}

void LibsshTransport::end(const Error &error)
{
    if (m_closed)
        return;
    m_closed = true;
    emit closed(error);
}

void LibsshTransport::write(const QByteArray &bytes)
{
    QMetaObject::invokeMethod(m_session, [session = m_session, bytes] { session->write(bytes); });
}

Channel *LibsshTransport::openChannel(const ChannelRequest &request)
{
    return new LibsshChannelProxy(request, m_session, this);
}

void LibsshTransport::answer(const Answer &reply)
{
    m_asker->answer(reply);
}

} // namespace ssh
