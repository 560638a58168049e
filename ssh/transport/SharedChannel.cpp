#include "ssh/transport/SharedChannel.h"

#include "ssh/channel/Logging.h"

namespace ssh {

SharedChannel::SharedChannel(ChannelRequest request, QList<QPointer<LoginTransport>> logins, QObject *parent)
    : Channel(parent)
    , m_request(std::move(request))
    , m_logins(std::move(logins))
{
    QMetaObject::invokeMethod(this, &SharedChannel::tryNextLogin, Qt::QueuedConnection);
}

void SharedChannel::tryNextLogin()
{
    m_logins.removeAll(nullptr);
    if (m_logins.isEmpty() && m_wasRefused) {
        emit ended(failure(Error::Kind::OneChannel,
                           Tr::tr("This login allows no further channel, so this needs another login.")));
        return;
    }
    if (m_logins.isEmpty()) {
        emit ended(failure(Error::Kind::Network, Tr::tr("Not connected.")));
        return;
    }
    LoginTransport *login = m_logins.takeFirst();
    qCDebug(lcChannel) << "opening; further logins to try:" << m_logins.size();
    m_channel = login->openChannel(m_request);
    if (!m_channel) {
        m_wasRefused = true;
        tryNextLogin();
        return;
    }
    m_channel->setParent(this);
    connect(m_channel, &Channel::opened, this, &Channel::opened);
    connect(m_channel, &Channel::received, login, &LoginTransport::channelReceived);
    connect(m_channel, &Channel::received, this, &Channel::received);
    connect(m_channel, &Channel::written, this, &Channel::written);
    connect(m_channel, &Channel::ended, this, &SharedChannel::end);
    connect(
        login, &QObject::destroyed, m_channel,
        [this, channel = m_channel] {
            if (channel == m_channel)
                end(failure(Error::Kind::Network, Tr::tr("The connection has ended.")));
        },
        Qt::QueuedConnection);
}

void SharedChannel::end(const Result<Reply> &reply)
{
    m_channel->disconnect(this);
    m_channel->deleteLater();
    m_channel = nullptr;
    m_wasRefused = !reply && reply.error().kind == Error::Kind::OneChannel;
    qCDebug(lcChannel) << "ended; refused:" << m_wasRefused << "failed:" << !reply;
    if (m_wasRefused)
        tryNextLogin();
    else
        emit ended(reply);
}

void SharedChannel::write(const QByteArray &bytes)
{
    if (m_channel)
        m_channel->write(bytes);
}

void SharedChannel::finishWriting()
{
    if (m_channel)
        m_channel->finishWriting();
}

bool SharedChannel::resize(QSize size)
{
    return !m_channel || m_channel->resize(size);
}

} // namespace ssh
