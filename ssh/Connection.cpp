#include "ssh/Connection.h"

#include "ssh/Prompter.h"
#include "ssh/Shell.h"
#include "ssh/libssh/LibsshTransport.h"
#include "ssh/openssh/OpenSshTransport.h"

#include <QTimer>

namespace ssh {
namespace {

/// Nobody is there to cancel a login that hangs.
constexpr std::chrono::minutes unattendedDeadline{2};

} // namespace

Connection::~Connection()
{
    // Before the activity log, which the shells write to.
    qDeleteAll(QObjectList(children()));
}

void Connection::open(const Destination &destination, Attendance attendance)
{
    close();
    m_state = State::Opening;
    m_attendance = attendance;
    m_banner.clear();
    m_unmetNeed.clear();
    m_attempt = new QObject(this);
    QTimer::singleShot(unattendedDeadline, m_attempt, [this] {
        if (m_state == State::Opening && m_attendance == Attendance::Unattended)
            abort({Error::Kind::Network, Tr::tr("The login got no answer.")});
    });
    if (destination.useSystemSsh)
        return logInThrough(new OpenSshTransport(destination, Shell::remoteCommand), destination.setUp);
    resolveRoute(destination, m_attempt,
                 [this, destination, attempt = m_attempt](const Result<Route> &route) {
                     if (attempt != m_attempt)
                         return;
                     if (!route)
                         return end(route.error());
                     m_unmetNeed = LibsshTransport::unmetNeed(*route);
                     logInThrough(LibsshTransport::along(*route, Shell::remoteCommand), destination.setUp);
                 });
}

void Connection::logInThrough(Transport *transport, const QString &setUp)
{
    m_prompter = new Prompter(m_keychain, m_attempt);
    connect(transport, &Transport::prompted, m_prompter, &Prompter::take);
    connect(m_prompter, &Prompter::answered, transport, &Transport::answer);
    connect(m_prompter, &Prompter::asked, this, &Connection::ask);
    connect(m_prompter, &Prompter::greeted, this, [this](const QString &banner) {
        m_banner = (m_banner + u"\n\n"_s + banner).trimmed();
        emit noticed(banner);
    });
    m_shell = new Shell(transport, setUp, m_activity, m_attempt);
    connect(transport, &Transport::opened, m_prompter, &Prompter::loginSucceeded);
    connect(m_shell, &Shell::closed, this, &Connection::end);
    connect(m_shell, &Shell::ready, this, [this] {
        m_state = State::Open;
        m_needsPerson = m_prompter->needsPerson();
        emit opened();
    });
}

void Connection::ask(const Prompt &prompt)
{
    if (m_attendance == Attendance::Unattended)
        abort({Error::Kind::NeedsPerson,
               Tr::tr("%1 wants an answer from you before it lets you in again.").arg(prompt.host)});
    else if (prompt.kind == Prompt::Kind::Errand)
        emit noticed(prompt.instruction);
    else
        emit prompted(prompt);
}

void Connection::answer(const Answer &reply, bool keep)
{
    if (m_prompter)
        m_prompter->answer(reply, keep);
}

void Connection::close()
{
    abort({Error::Kind::Cancelled, Tr::tr("Disconnected.")});
}

void Connection::abort(const Error &error)
{
    if (m_shell)
        m_shell->close(error);
    else if (m_state != State::Closed)
        end(error);
}

void Connection::end(const Error &error)
{
    if (m_prompter) {
        m_prompter->disconnect();
        std::exchange(m_prompter, nullptr)->loginFailed(error);
    }
    m_shell = nullptr;
    std::exchange(m_attempt, nullptr)->deleteLater();
    m_state = State::Closed;
    emit closed(error);
}

void Connection::run(const Command &command, QObject *context, const Callback<Reply> &done)
{
    if (m_state == State::Open)
        m_shell->run(command, context, done);
    else
        QTimer::singleShot(0, context,
                           [done] { done(failure(Error::Kind::Network, Tr::tr("Not connected."))); });
}

} // namespace ssh
