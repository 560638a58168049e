#include "ssh/HostConfig.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

namespace ssh {
namespace {

constexpr int deepestInclude = 16;

QString expandTilde(const QString &path)
{
    return path.startsWith(u"~/") ? QDir::homePath() + path.sliced(1) : path;
}

/// `ssh -G` leaves these tokens in the paths of keys.
QString expandPath(const QString &path, const HostConfig &config)
{
    QStringList pieces = expandTilde(path).split(u"%%"_s);
    for (QString &piece : pieces) {
        piece.replace(u"%d"_s, QDir::homePath())
            .replace(u"%h"_s, config.hostName)
            .replace(u"%r"_s, config.user);
        piece.replace(u"%p"_s, QString::number(config.port)).replace(u"%u"_s, qEnvironmentVariable("USER"));
    }
    return pieces.join(u'%');
}

/// The list is printed without quotes, so only the start of another path ends the first.
QString firstPath(const QString &paths)
{
    static const QRegularExpression nextPath(u" (?=[/~]|[A-Za-z]:)"_s);
    return paths.section(nextPath, 0, 0);
}

QString agentSocketFor(const QString &setting, const HostConfig &config)
{
    if (setting.isEmpty() || setting == u"SSH_AUTH_SOCK")
        return qEnvironmentVariable("SSH_AUTH_SOCK");
    if (setting.startsWith(u'$'))
        return qEnvironmentVariable(qPrintable(setting.sliced(1)));
    return setting == u"none" ? QString() : expandPath(setting, config);
}

void collectAliases(const QString &file, const QDir &base, int depth, QStringList &aliases)
{
    static const QRegularExpression entry(uR"(^\s*(host|include)[\s=]+([^#]*))"_s,
                                          QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression wildcard(u"[*?!]"_s);
    QFile config(file);
    if (depth > deepestInclude || !config.open(QIODevice::ReadOnly))
        return;
    for (const QString &line : QString::fromUtf8(config.readAll()).split(u'\n')) {
        const auto match = entry.match(line);
        const bool isHost = match.capturedView(1).compare(u"host", Qt::CaseInsensitive) == 0;
        for (const QString &word : QProcess::splitCommand(match.capturedView(2))) {
            if (isHost && !word.contains(wildcard))
                aliases << word;
            const QFileInfo pattern(base, expandTilde(word));
            for (const QFileInfo &included :
                 isHost ? QFileInfoList() : pattern.dir().entryInfoList({pattern.fileName()}, QDir::Files))
                collectAliases(included.filePath(), base, depth + 1, aliases);
        }
    }
}

} // namespace

HostConfig parseHostConfig(const QString &text)
{
    QHash<QString, QStringList> values;
    for (const QString &line : text.split(u'\n'))
        values[line.section(u' ', 0, 0)] << line.section(u' ', 1).trimmed();
    const auto value = [&](const char *key) { return values.value(QLatin1StringView(key)).value(0); };
    const auto enabled = [&](const char *key) { return value(key) != u"no" && value(key) != u"false"; };

    using enum HostConfig::UnknownKeys;
    const QString strict = value("stricthostkeychecking");
    HostConfig config{
        .hostName = value("hostname"),
        .port = value("port").toUShort(),
        .user = value("user"),
        .hostKeyAlias = value("hostkeyalias"),
        .globalKnownHostsFile = firstPath(value("globalknownhostsfile")),
        .unknownKeys = strict == u"ask" ? Ask
            : strict == u"true"         ? Refuse
                                        : Accept,
        .identitiesOnly = value("identitiesonly") == u"yes",
        .useKeys = enabled("pubkeyauthentication"),
        .usePassword = enabled("passwordauthentication"),
        .useInteractive = enabled("kbdinteractiveauthentication"),
        .proxyJump = value("proxyjump"),
        .proxyCommand = value("proxycommand"),
    };
    config.knownHostsFile = expandPath(firstPath(value("userknownhostsfile")), config);
    config.agentSocket = agentSocketFor(value("identityagent"), config);
    for (const QString &file : values.value(u"identityfile"_s))
        config.identityFiles << expandPath(file, config);
    return config;
}

void resolveHost(const Destination &destination, QObject *context, const Callback<HostConfig> &done)
{
    QStringList arguments{u"-G"_s, u"-T"_s};
    if (!destination.configFile.isEmpty())
        arguments << u"-F"_s << destination.configFile;
    const bool hasPort = destination.host.count(u':') == 1 && !destination.host.contains(u'/');
    arguments << u"--"_s << (hasPort ? u"ssh://"_s + destination.host : destination.host);

    auto *process = new QProcess(context);
    QObject::connect(
        process, &QProcess::errorOccurred, context,
        [process, done](QProcess::ProcessError error) {
            if (error != QProcess::FailedToStart)
                return;
            process->deleteLater();
            done(failure(Error::Kind::Setup,
                         Tr::tr("Jobsmith reads your SSH settings with OpenSSH's ssh program, which was not "
                                "found. Install the OpenSSH client.")));
        },
        Qt::QueuedConnection);
    QObject::connect(
        process, &QProcess::finished, context,
        [process, destination, done](int status) {
            process->deleteLater();
            if (status == 0) {
                done(parseHostConfig(QString::fromUtf8(process->readAllStandardOutput())));
                return;
            }
            const QString said =
                QString::fromUtf8(process->readAllStandardError()).section(u"usage:"_s, 0, 0).trimmed();
            done(failure(Error::Kind::Setup,
                         Tr::tr("OpenSSH cannot use “%1”. Check the name and your ssh_config. %2")
                             .arg(destination.host, said)
                             .trimmed()));
        },
        Qt::QueuedConnection);
    process->start(u"ssh"_s, arguments);
}

QStringList listAliases(const QString &configFile)
{
    QStringList aliases;
    collectAliases(configFile, QFileInfo(configFile).dir(), 0, aliases);
    aliases.removeDuplicates();
    return aliases;
}

QString userConfigFile()
{
    return QDir::home().filePath(u".ssh/config"_s);
}

} // namespace ssh
