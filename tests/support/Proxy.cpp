#include "tests/support/Proxy.h"

#include "ssh/Route.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QTcpSocket>
#include <QTimer>

namespace test {

Proxy::Proxy(const ssh::Destination &server)
{
    const ssh::HostConfig config = await<core::Result<ssh::Route>>([&](QObject *context, const auto &done) {
                                       resolveRoute(server, context, done);
                                   })->last();
    m_serverPort = config.port;
    m_listener.listen(QHostAddress::LocalHost);
    const QByteArray port = QByteArray::number(m_listener.serverPort());
    const QString knownHosts = writeFile(m_folder.filePath(u"known_hosts"_s),
                                         readFile(config.knownHostsFiles.first())
                                             .replace("]:" + QByteArray::number(config.port), "]:" + port));
    m_destination = {server.host,
                     writeFile(m_folder.filePath(u"config"_s),
                               "Port " + port + "\nUserKnownHostsFile " + knownHosts.toUtf8() + '\n'
                                   + readFile(server.configFile))};
    connect(&m_listener, &QTcpServer::newConnection, this,
            [this] { join(m_listener.nextPendingConnection()); });
}

void Proxy::join(QTcpSocket *client)
{
    ++m_connections;
    auto *server = new QTcpSocket(client);
    server->connectToHost(QHostAddress::LocalHost, m_serverPort);
    server->waitForConnected();
    pass(client, server);
    pass(server, client);
}

void Proxy::pass(QTcpSocket *from, QTcpSocket *to)
{
    to->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    connect(from, &QTcpSocket::disconnected, to, &QTcpSocket::disconnectFromHost);
    connect(from, &QTcpSocket::readyRead, to, [this, from, to] {
        if (m_bytesPerSecond == 0)
            deliver(from->readAll(), to);
    });

    constexpr int ticksPerSecond = 20;
    auto *throttle = new QTimer(from);
    throttle->setTimerType(Qt::PreciseTimer);
    connect(throttle, &QTimer::timeout, to, [this, from, to] {
        if (m_bytesPerSecond > 0 && from->bytesAvailable() > 0 && !from->signalsBlocked())
            deliver(from->read(m_bytesPerSecond / ticksPerSecond), to);
    });
    throttle->start(1000 / ticksPerSecond);
}

void Proxy::deliver(QByteArray bytes, QTcpSocket *to)
{
    const bool isLast = m_cutAt && m_bytesPassed + bytes.size() >= *m_cutAt;
    if (isLast)
        bytes.truncate(*m_cutAt - m_bytesPassed);
    m_bytesPassed += bytes.size();
    if (m_delay.count() > 0) {
        QTimer::singleShot(m_delay, Qt::PreciseTimer, to, [to, bytes] { to->write(bytes); });
        return;
    }
    to->write(bytes);
    to->flush();
    if (isLast)
        cut();
}

void Proxy::cut()
{
    m_cutAt.reset();
    silence();
    for (QTcpSocket *socket : m_listener.findChildren<QTcpSocket *>()) {
        socket->abort();
        socket->deleteLater();
    }
}

void Proxy::silence()
{
    for (QTcpSocket *socket : m_listener.findChildren<QTcpSocket *>())
        socket->blockSignals(true);
}

} // namespace test
