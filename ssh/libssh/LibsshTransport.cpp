#include "ssh/libssh/LibsshTransport.h"

#include "ssh/libssh/Link.h"

namespace ssh {

LibsshTransport::LibsshTransport(const HostConfig &config, const QString &command, QObject *parent)
    : Transport(parent)
    , m_link(new Link(config, command))
{
    m_link->moveToThread(&m_thread);
    connect(&m_thread, &QThread::started, m_link, &Link::open);
    connect(&m_thread, &QThread::finished, m_link, &QObject::deleteLater);
    connect(m_link, &Link::prompted, this, &Transport::prompted);
    connect(m_link, &Link::opened, this, &Transport::opened);
    connect(m_link, &Link::received, this, &Transport::received);
    connect(m_link, &Link::receivedDiagnostics, this, &Transport::receivedDiagnostics);
    connect(m_link, &Link::closed, this, &Transport::closed);
    m_thread.setObjectName("ssh"_L1);
    m_thread.start();
}

LibsshTransport::~LibsshTransport()
{
    m_link->interrupt();
    m_thread.quit();
    m_thread.wait();
}

void LibsshTransport::write(const QByteArray &bytes)
{
    QMetaObject::invokeMethod(m_link, [link = m_link, bytes] { link->write(bytes); });
}

void LibsshTransport::answer(const Answer &reply)
{
    m_link->answer(reply);
}

} // namespace ssh
