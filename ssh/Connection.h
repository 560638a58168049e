#pragma once

#include "ssh/Command.h"
#include "ssh/HostConfig.h"
#include "ssh/Prompt.h"

#include <QObject>

namespace ssh {

class Shell;
class Transport;

/// One kept login, and the commands that run through it. No call blocks.
class Connection : public QObject
{
    Q_OBJECT

public:
    enum class State { Closed, Opening, Open };

    using QObject::QObject;

    State state() const { return m_state; }

    /// Ends in opened() or closed(), perhaps after prompted().
    void open(const Destination &destination);
    void answer(const Answer &reply);
    void close();

    /// `done` is called once, later, unless `context` is destroyed first, which stops the command.
    /// A command that ran gives a Reply, whatever its status.
    void run(const Command &command, QObject *context, const Callback<Reply> &done);

signals:
    void prompted(const ssh::Prompt &prompt);
    void opened();
    void closed(const ssh::Error &error);

private:
    void connectTo(const HostConfig &config);
    void end(const Error &error);

    State m_state = State::Closed;
    /// The parent of all that belongs to one attempt, so that its late answers die with it.
    QObject *m_attempt = nullptr;
    Transport *m_transport = nullptr;
    Shell *m_shell = nullptr;
};

} // namespace ssh
