#pragma once

#include "ssh/HostConfig.h"
#include "ssh/Transport.h"

#include <QThread>

namespace ssh {

class Link;

/// Runs `command` on a host through libssh. It starts connecting at once, and never blocks its caller.
class LibsshTransport : public Transport
{
    Q_OBJECT

public:
    LibsshTransport(const HostConfig &config, const QString &command, QObject *parent = nullptr);
    ~LibsshTransport() override;

    void write(const QByteArray &bytes) override;
    void answer(const Answer &reply) override;

private:
    QThread m_thread;
    Link *m_link;
};

} // namespace ssh
