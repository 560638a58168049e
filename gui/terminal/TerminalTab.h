#pragma once

#include "gui/widgets/Banner.h"
#include "ssh/channel/Channel.h"

#include <QPointer>

namespace slurm {
class ClusterSession;
}

namespace gui {

class TerminalView;

/// One terminal and its channel. Destroying it ends the program.
class TerminalTab : public QWidget
{
    Q_OBJECT

public:
    TerminalTab(slurm::ClusterSession &session, ssh::Command command);

    bool isRunning() const { return !m_channel.isNull(); }

signals:
    /// The program has written to the terminal.
    void printed();

protected:
    /// It runs nothing yet.
    explicit TerminalTab(slurm::ClusterSession &session);

    /// Null once the cluster has been removed.
    slurm::ClusterSession *session() const { return m_session; }
    Banner &banner() const { return *m_banner; }
    void run(const ssh::Command &command);
    void write(const QByteArray &bytes);
    void clearScreen();
    /// For a channel that has ended with Error::Kind::OneChannel.
    void offerSecondLogin(const core::Error &error);

    virtual void start();
    virtual void noteEnd(const core::Result<ssh::Reply> &reply);

private:
    void logInAgain();

    QPointer<slurm::ClusterSession> m_session;
    ssh::Command m_command;
    Banner *m_banner;
    TerminalView *m_view;
    QPointer<ssh::Channel> m_channel;
};

} // namespace gui
