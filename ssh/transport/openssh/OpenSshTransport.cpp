#include "ssh/transport/openssh/OpenSshTransport.h"

#include "ssh/platform/System.h"
#include "ssh/transport/openssh/Askpass.h"
#include "ssh/transport/openssh/MuxChannel.h"

#include <QLocalServer>
#include <QLocalSocket>
#include <QRegularExpression>
#include <QUuid>

namespace ssh {

OpenSshTransport::OpenSshTransport(const Destination &destination, const QString &command,
                                   const QString &controlPath)
    : m_destination(destination)
    , m_controlPath(QFile::exists(controlPath) ? controlPath : m_folder.filePath(u"ssh"_s))
    , m_ssh(Tr::tr("The system's ssh"))
    , m_helpers(new QLocalServer(this))
{
    m_helpers->setSocketOptions(QLocalServer::UserAccessOption);
    m_helpers->listen(u"jobsmith-"_s + QUuid::createUuid().toString(QUuid::Id128));
    connect(m_helpers, &QLocalServer::newConnection, this,
            [this] { listenTo(m_helpers->nextPendingConnection()); });
    connect(&m_ssh, &Transport::received, this, &OpenSshTransport::receive);
    connect(&m_ssh, &Transport::closed, this, &OpenSshTransport::end);

    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(u"SSH_ASKPASS"_s, QCoreApplication::applicationDirPath() + u'/' + askpass::program);
    environment.insert(u"SSH_ASKPASS_REQUIRE"_s, u"force"_s);
    environment.insert(QLatin1StringView(askpass::socketVariable), m_helpers->fullServerName());
    // These undo what is meant for the user's terminal. It never becomes the master of the user's own
    // path, since its end would take the user's terminals along.
    QStringList arguments{
        u"-T"_s, u"-x"_s, u"-oClearAllForwardings=yes"_s, u"-oControlPersist=no"_s, u"-oRemoteCommand=none"_s,
    };
    if (platform::sshSharesLogins())
        arguments << (m_controlPath == controlPath ? u"-oControlMaster=no"_s : u"-oControlMaster=yes"_s)
                  << u"-S"_s << QString(m_controlPath).replace(u'%', u"%%"_s);
    // The first output is how we learn that the login is over, however slow the profile.
    if (command.isEmpty())
        arguments << u"-N"_s << u"-oPermitLocalCommand=yes"_s << u"-oLocalCommand=echo"_s
                  << destination.sshArguments();
    else
        arguments << u"-oPermitLocalCommand=no"_s << destination.sshArguments() << u"echo; "_s + command;
    m_ssh.start(u"ssh"_s, arguments, environment);
    // A start-up file may first read its input, or become another shell, which then prints for it.
    if (!command.isEmpty())
        m_ssh.write("\n\n\n\necho\n");
}

Channel *OpenSshTransport::openChannel(const ChannelRequest &request)
{
    if (!platform::sshSharesLogins())
        return nullptr;
    return new MuxChannel(request, m_destination, m_controlPath);
}

void OpenSshTransport::listenTo(QLocalSocket *helper)
{
    connect(helper, &QLocalSocket::disconnected, helper, &QObject::deleteLater);
    connect(helper, &QLocalSocket::readyRead, this, [this, helper] {
        if (!helper->peek(helper->bytesAvailable()).endsWith('\0'))
            return;
        const QString message = QString::fromUtf8(helper->readAll().chopped(1));
        m_asker = helper;
        ask(message.section(u'\n', 0, 0), message.section(u'\n', 1).trimmed());
    });
}

void OpenSshTransport::ask(const QString &hint, const QString &text)
{
    // ssh itself puts the account in front of a server's words: "(me@host) …" or "me@host's password:".
    static const QRegularExpression ofAccount(uR"(^(?|\((\S+@\S+)\) (.*)|(\S+@\S+)'s (password:))\z)"_s,
                                              QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression ofHostKey(uR"(host '([^' ]+).*(?=Are you sure))"_s,
                                              QRegularExpression::DotMatchesEverythingOption);
    using enum Prompt::Kind;
    const QString banner = takeBanner();
    if (hint == u"none") {
        emit prompted({Errand, m_destination.host, text});
    } else if (hint == u"confirm") {
        emit prompted({Secret, m_destination.host, text});
    } else if (const auto account = ofAccount.match(text); account.hasMatch()) {
        QString question = account.captured(2);
        if (question == u"password:")
            question[0] = u'P';
        emit prompted({Secret, account.captured(1), banner, {{question}}});
    } else if (const auto hostKey = ofHostKey.match(text); hostKey.hasMatch()) {
        emit prompted({UnknownHostKey, hostKey.captured(1), text.first(hostKey.capturedEnd()).trimmed()});
    } else {
        emit prompted({Secret, m_destination.host, banner, {{text}}});
    }
}

QString OpenSshTransport::takeBanner()
{
    const QString banner = m_ssh.takeStandardError();
    if (!banner.isEmpty())
        emit prompted({Prompt::Kind::Banner, m_destination.host, banner});
    return banner;
}

void OpenSshTransport::answer(const Answer &reply)
{
    if (!reply)
        end({Error::Kind::Cancelled, Tr::tr("The login was cancelled.")});
    else if (m_asker)
        m_asker->write(reply->value(0, u"yes"_s).toUtf8() + '\n');
}

void OpenSshTransport::receive(const QByteArray &bytes)
{
    if (!m_opened) {
        m_opened = true;
        m_helpers->close();
        takeBanner();
        emit opened();
    }
    emit received(bytes);
}

void OpenSshTransport::write(const QByteArray &bytes)
{
    m_ssh.write(bytes);
}

// ssh exits with 255 for every failure of its own, and does not translate its messages.
void OpenSshTransport::end(Error error)
{
    static const QRegularExpression ofLogin(u"Permission denied|Too many authentication failures"_s);
    static const QRegularExpression ofKey(uR"(Permission denied \(publickey\))"_s);
    static const QRegularExpression ofHostKey(u"Host key verification failed"_s);
    static const QRegularExpression ofSetup(
        u"[Bb]ad configuration|Can't open user config|Unable to negotiate"_s);
    for (const auto &[words, kind] : {std::pair(ofLogin, Error::Kind::Login),
                                      {ofKey, Error::Kind::NeedsKey},
                                      {ofHostKey, Error::Kind::HostKey},
                                      {ofSetup, Error::Kind::Setup}}) {
        if (!m_opened && error.message.contains(words))
            error.kind = kind;
    }
    m_ssh.disconnect(this);
    emit closed(error);
}

} // namespace ssh
