#include "ssh/Connection.h"

#include "ssh/Prompter.h"
#include "ssh/Route.h"
#include "ssh/Shell.h"
#include "ssh/channel/Logging.h"
#include "ssh/platform/System.h"
#include "ssh/transport/SharedChannel.h"
#include "ssh/transport/libssh/LibsshTransport.h"
#include "ssh/transport/openssh/OpenSshTransport.h"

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
    m_destination = destination;
    qCDebug(lcLogin) << "opening" << destination.host << "with the system's ssh:" << destination.useSystemSsh;
    resolveRoute(destination, m_attempt, [this, attempt = m_attempt](const Result<Route> &route) {
        if (attempt != m_attempt)
            return;
        if (!route)
            return end(route.error());
        m_route = *route;
        if (m_destination.useSystemSsh)
            return startShell(
                new OpenSshTransport(m_destination, Shell::remoteCommand, m_route.last().controlPath));
        m_unmetNeed = LibsshTransport::unmetNeed(m_route);
        startShell(LibsshTransport::along(m_route, Shell::remoteCommand));
    });
}

void Connection::passPromptsOf(LoginTransport *login, QObject *parent)
{
    m_prompter = new Prompter(m_keychain, parent);
    connect(login, &Transport::prompted, m_prompter, &Prompter::take);
    connect(login, &Transport::opened, m_prompter, &Prompter::loginSucceeded);
    connect(m_prompter, &Prompter::answered, login, &Transport::answer);
}

void Connection::startShell(LoginTransport *login)
{
    m_logins = {login};
    passPromptsOf(login, m_attempt);
    connect(m_prompter, &Prompter::asked, this, &Connection::ask);
    connect(m_prompter, &Prompter::greeted, this, [this](const QString &banner) {
        m_banner = (m_banner + u"\n\n"_s + banner).trimmed();
        emit messagePosted(banner);
    });

    m_shell = new Shell(login, m_destination.setUp, m_activity, m_attempt);
    connect(login, &LoginTransport::channelReceived, m_shell, &Shell::noteTraffic);
    connect(m_shell, &Shell::closed, this, &Connection::end);
    connect(m_shell, &Shell::ready, this, [this] {
        qCDebug(lcLogin) << "open";
        m_state = State::Open;
        m_needsPerson = m_prompter->needsPerson();
        emit opened();
    });
}

void Connection::addLogin(QObject *context, const Callback<void> &done)
{
    if (m_state != State::Open)
        return QTimer::singleShot(0, context,
                                  [done] { done(failure(Error::Kind::Network, Tr::tr("Not connected."))); });
    qCDebug(lcLogin) << "adding a login";
    LoginTransport *login = nullptr;
    if (m_destination.useSystemSsh && platform::sshSharesLogins())
        login = new OpenSshTransport(m_destination, {});
    else
        login = LibsshTransport::along(m_route, {});
    login->setParent(m_attempt);
    m_attendance = Attendance::Attended;
    passPromptsOf(login, login);
    connect(m_prompter, &Prompter::asked, this, &Connection::ask);
    connect(login, &Transport::closed, m_prompter, &Prompter::loginFailed);
    connect(login, &Transport::closed, login, &QObject::deleteLater);
    connect(login, &Transport::opened, this, [this, login] { m_logins << login; });

    // Only the first outcome counts. A login is destroyed without a word when the connection ends.
    const auto isReported = std::make_shared<bool>(false);
    const auto report = [isReported, done](const Result<void> &outcome) {
        if (*isReported)
            return;
        *isReported = true;
        done(outcome);
    };
    connect(login, &Transport::opened, context, [report] { report({}); });
    connect(login, &Transport::closed, context, [report](const Error &error) { report(failure(error)); });
    connect(
        login, &QObject::destroyed, context,
        [report] { report(failure(Error::Kind::Network, Tr::tr("The connection has ended."))); },
        Qt::QueuedConnection);
}

Channel *Connection::openChannel(const ChannelRequest &request, const Command &entry, QObject *parent)
{
    QList<QPointer<LoginTransport>> logins;
    if (m_state == State::Open)
        logins = m_logins;
    auto *channel = new SharedChannel(request, logins, parent);
    const ActivityLog::Number number = m_activity.begin(entry);
    const auto closedFromHere =
        connect(channel, &QObject::destroyed, this, [this, number] { m_activity.end(number, Reply()); });
    connect(channel, &Channel::ended, this, [this, number, closedFromHere](const Result<Reply> &reply) {
        disconnect(closedFromHere);
        m_activity.end(number, reply);
    });
    return channel;
}

void Connection::ask(const Prompt &prompt)
{
    if (m_attendance == Attendance::Unattended)
        abort({Error::Kind::NeedsPerson,
               Tr::tr("%1 wants an answer from you before it lets you in again.").arg(prompt.host)});
    else if (prompt.kind == Prompt::Kind::Errand)
        emit messagePosted(prompt.instruction);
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
    qCDebug(lcLogin) << "closed; kind of error:" << static_cast<int>(error.kind);
    if (m_prompter) {
        m_prompter->disconnect();
        m_prompter->loginFailed(error);
        m_prompter = nullptr;
    }
    m_shell = nullptr;
    m_attempt->deleteLater();
    m_attempt = nullptr;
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
