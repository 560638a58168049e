#pragma once

#include "ssh/ActivityLog.h"
#include "ssh/transport/HostConfig.h"
#include "ssh/transport/Prompt.h"

#include "ssh/channel/ChannelRequest.h"

#include <QObject>
#include <QPointer>

namespace ssh {

class Channel;
class Keychain;
class LoginTransport;
class Prompter;
class Shell;

/// One kept login, and the commands that run through it. No call blocks. What is virtual is so
/// for the tests' stand-in.
class Connection : public QObject
{
    Q_OBJECT

public:
    enum class State { Closed, Opening, Open };
    /// An unattended login never prompts: it ends with Error::Kind::NeedsPerson instead.
    enum class Attendance { Attended, Unattended };

    using QObject::QObject;
    ~Connection() override;

    virtual State state() const { return m_state; }
    /// Whether the last login that succeeded would take a person again.
    bool needsPerson() const { return m_needsPerson; }
    /// What the servers said before the last login.
    const QString &banner() const { return m_banner; }
    /// What the last destination's ssh_config asks for that only the system's ssh can do, in a
    /// sentence; empty if nothing.
    const QString &unmetNeed() const { return m_unmetNeed; }
    /// Of the last login.
    const Destination &destination() const { return m_destination; }
    /// What ssh_config said about that. It is not empty while the connection is open.
    const Route &route() const { return m_route; }
    const ActivityLog &activity() const { return m_activity; }

    /// It must outlive the connection. Without one, no password can be kept.
    void setKeychain(Keychain *keychain) { m_keychain = keychain; }

    /// Ends in opened() or closed(), perhaps after prompted().
    virtual void open(const Destination &destination, Attendance attendance = Attendance::Attended);
    /// `keep` counts only where the prompt allows it.
    void answer(const Answer &reply, bool keep = false);
    virtual void close();

    /// `done` is called once, later, unless `context` is destroyed first, which stops the command.
    /// A command that ran gives a Reply, whatever its status.
    virtual void run(const Command &command, QObject *context, const Callback<Reply> &done);
    /// `entry` stands for it in the activity log. It ends with Error::Kind::OneChannel where only
    /// addLogin() can help.
    Channel *openChannel(const ChannelRequest &request, const Command &entry, QObject *parent);
    /// Logs in once more, perhaps with prompts, and keeps that login for channels.
    void addLogin(QObject *context, const Callback<void> &done);

signals:
    /// The login waits for answer().
    void prompted(const ssh::Prompt &prompt);
    /// A banner, or what the login is waiting for.
    void messagePosted(const QString &text);
    void opened();
    void closed(const core::Error &error);

private:
    void startShell(LoginTransport *login);
    void passPromptsOf(LoginTransport *login, QObject *parent);
    void ask(const Prompt &prompt);
    void abort(const Error &error);
    void end(const Error &error);

    State m_state = State::Closed;
    Attendance m_attendance = Attendance::Attended;
    Keychain *m_keychain = nullptr;
    ActivityLog m_activity;
    QString m_banner;
    QString m_unmetNeed;
    bool m_needsPerson = false;
    /// The parent of all that belongs to one attempt, so that its late answers die with it.
    QObject *m_attempt = nullptr;
    Destination m_destination;
    Route m_route;
    /// The shell's, and then those of addLogin().
    QList<QPointer<LoginTransport>> m_logins;
    /// Of the latest login.
    QPointer<Prompter> m_prompter;
    Shell *m_shell = nullptr;
};

} // namespace ssh
