#include "ssh/transport/libssh/LibsshConfig.h"

#include "ssh/platform/System.h"
#include "ssh/transport/LoginLine.h"
#include "ssh/transport/libssh/Handles.h"

#include <QDir>
#include <QRegularExpression>
#include <QTemporaryFile>
#include <QTextStream>

namespace ssh {
namespace {

/// libssh refuses an alias with an underscore, so it is given another in both places.
QString withoutUnderscores(QString alias)
{
    return alias.replace(u'_', u"0underscore0"_s);
}

/// Windows' editors add a byte-order mark, which would hide the first line from libssh.
Result<QStringList> readLines(const Destination &destination)
{
    static const QRegularExpression hostLine(uR"(^host[\s=])"_s, QRegularExpression::CaseInsensitiveOption);
    QFile file(destination.configFile.isEmpty() ? userConfigFile() : destination.configFile);
    if (destination.configFile.isEmpty() && !file.exists())
        return {};
    if (!file.open(QIODevice::ReadOnly))
        return failure(
            Error::Kind::Setup,
            Tr::tr("Cannot read %1: %2.").arg(QDir::toNativeSeparators(file.fileName()), file.errorString()));
    QStringList lines;
    for (const QString &untidy : QTextStream(&file).readAll().split(u'\n')) {
        const QString line = untidy.trimmed();
        lines << (line.contains(hostLine) ? withoutUnderscores(line) : line);
    }
    return lines;
}

/// A session whose options are what `lines` say of the host.
Result<SessionHandle> parseConfig(const QStringList &lines, const QString &host)
{
    // Without this, libssh 0.11 keeps a ProxyJump to itself. With it, that becomes a ProxyCommand.
    qputenv("OPENSSH_PROXYJUMP", "1");
    SessionHandle session(ssh_new());
    const QByteArray folder = QFile::encodeName(QFileInfo(userConfigFile()).path());
    ssh_options_set(session.get(), SSH_OPTIONS_SSH_DIR, folder.constData());
    if (ssh_options_set(session.get(), SSH_OPTIONS_HOST, qUtf8Printable(withoutUnderscores(host))) != SSH_OK)
        return failure(Error::Kind::Setup, Tr::tr("“%1” is not the name of a host.").arg(host));

    QTemporaryFile copy;
    if (!copy.open() || copy.write(lines.join(u'\n').toUtf8() + '\n') < 0 || !copy.flush())
        return failure(Error::Kind::Setup,
                       Tr::tr("Cannot save %1: %2.").arg(copy.fileName(), copy.errorString()));
    if (ssh_options_parse_config(session.get(), QFile::encodeName(copy.fileName()).constData()) != 0) {
        return failure(Error::Kind::Setup,
                       Tr::tr("Your SSH configuration cannot be read: %1. Correct it, or install OpenSSH's "
                              "client, which understands more.")
                           .arg(QString::fromUtf8(ssh_get_error(session.get()))));
    }
    return session;
}

QString optionOf(const SessionHandle &session, ssh_options_e option)
{
    char *value = nullptr;
    ssh_options_get(session.get(), option, &value);
    return QString::fromUtf8(TextHandle(value).get());
}

/// libssh tells only the last that applies, so it is asked again without that line.
QStringList identityFilesIn(QStringList lines, const QString &host)
{
    static const QRegularExpression keyLine(uR"re(^identityfile[\s=]+"?(.*?)"?\s*(#.*)?\z)re"_s,
                                            QRegularExpression::CaseInsensitiveOption);
    const QString builtIn = optionOf(SessionHandle(ssh_new()), SSH_OPTIONS_IDENTITY);
    QStringList files;
    while (const Result<SessionHandle> session = parseConfig(lines, host)) {
        const QString file = optionOf(*session, SSH_OPTIONS_IDENTITY);
        if (file == builtIn || files.contains(file))
            break;
        files.prepend(file);
        lines.removeIf([&](const QString &line) { return keyLine.match(line).captured(1) == file; });
    }
    if (files.isEmpty())
        return {u"~/.ssh/id_rsa"_s, u"~/.ssh/id_ecdsa"_s, u"~/.ssh/id_ed25519"_s};
    return files;
}

/// The line that `ssh -G` would print for it.
QString describeProxy(const QString &command)
{
    static const QRegularExpression madeOfJump(
        uR"(^ssh(?: -l (\S+))?(?: -p (\d+))?(?: -J (\S+))? -W '?\[%h\]:%p'? (\S+)\z)"_s);
    const QRegularExpressionMatch jump = madeOfJump.match(command);
    if (!jump.hasMatch())
        return u"proxycommand "_s + command;
    QString hops = jump.captured(4);
    if (jump.hasCaptured(1))
        hops.prepend(jump.captured(1) + u'@');
    if (jump.hasCaptured(2))
        hops += u':' + jump.captured(2);
    if (jump.hasCaptured(3))
        hops += u',' + jump.captured(3);
    return u"proxyjump "_s + hops;
}

} // namespace

Result<HostConfig> readConfigWithLibssh(const Destination &destination)
{
    const Result<LoginLine> login = parseLoginLine(destination.host);
    if (!login)
        return failure(Error::Kind::Setup, login.error().message);
    const LoginLine &typed = *login;
    const Result<QStringList> lines = readLines(destination);
    if (!lines)
        return failure(lines.error());
    const Result<SessionHandle> session = parseConfig(*lines, typed.host);
    if (!session)
        return failure(session.error());
    unsigned int port = 0;
    ssh_options_get_port(session->get(), &port);

    // In the words of `ssh -G`, where the first value of a setting counts.
    QStringList settings;
    const auto add = [&settings](const char *name, const QStringList &values) {
        for (const QString &value : values) {
            if (!value.isEmpty())
                settings << QLatin1StringView(name) + u' ' + value;
        }
    };
    add("host", {typed.host});
    add("hostname", {optionOf(*session, SSH_OPTIONS_HOST).replace(withoutUnderscores(u"_"_s), u"_"_s)});
    add("port", {typed.port, QString::number(port)});
    add("user",
        {typed.user, optionOf(*session, SSH_OPTIONS_USER),
         QString::fromStdString(platform::currentAccount().name)});
    add("userknownhostsfile", {optionOf(*session, SSH_OPTIONS_KNOWNHOSTS), u"~/.ssh/known_hosts"_s});
    add("identityfile", QStringList(destination.keyFile) + identityFilesIn(*lines, typed.host));
    add("proxyjump", {destination.jumpHosts});
    add("stricthostkeychecking", {u"ask"_s});
    settings << describeProxy(optionOf(*session, SSH_OPTIONS_PROXYCOMMAND));
    return parseHostConfig(settings.join(u'\n'));
}

} // namespace ssh
