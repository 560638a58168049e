#pragma once

#include "ssh/HostConfig.h"
#include "ssh/ProcessTransport.h"

#include <QPointer>

class QLocalServer;
class QLocalSocket;

namespace ssh {

/// One login through the system's ssh, whose questions come out as prompts. It starts at once.
class OpenSshTransport : public Transport
{
    Q_OBJECT

public:
    OpenSshTransport(const Destination &destination, const QString &command);

    void write(const QByteArray &bytes) override;
    void answer(const Answer &reply) override;

private:
    void listenTo(QLocalSocket *helper);
    void ask(const QString &hint, const QString &text);
    QString takeBanner();
    void receive(const QByteArray &bytes);
    void end(Error error);

    QString m_host;
    ProcessTransport m_ssh;
    QLocalServer *m_helpers;
    QPointer<QLocalSocket> m_asker;
    bool m_opened = false;
};

} // namespace ssh
