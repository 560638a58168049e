#include "ssh/transport/HostConfig.h"

#include "ssh/platform/System.h"

#include <QCryptographicHash>
#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QSysInfo>

namespace ssh {
namespace {

constexpr int deepestInclude = 16;

QString expandStart(const QString &path)
{
    // Windows' OpenSSH prints this for the folder of its own settings.
    constexpr QLatin1StringView programData{"__PROGRAMDATA__"};
    if (path.startsWith(programData))
        return qEnvironmentVariable("ProgramData") + path.sliced(programData.size());
    if (path.startsWith(u"~/") || path.startsWith(u"~\\"))
        return QDir::homePath() + path.sliced(1);
    return path;
}

/// By their letter, as under TOKENS in ssh_config(5).
using Tokens = QHash<QChar, QString>;

Tokens tokensOf(const HostConfig &config, const QString &typedHost)
{
    const QString localHost = QSysInfo::machineHostName();
    const QString port = QString::number(config.port);
    const QByteArray connection = (localHost + config.hostName + port + config.user).toUtf8();
    const platform::Account account = platform::currentAccount();
    return {
        {u'%', u"%"_s},
        {u'C', QString::fromLatin1(QCryptographicHash::hash(connection, QCryptographicHash::Sha1).toHex())},
        {u'd', QDir::homePath()},
        {u'h', config.hostName},
        {u'i', QString::fromStdString(account.id)},
        {u'j', config.proxyJump},
        {u'k', config.hostKeyAlias.isEmpty() ? typedHost : config.hostKeyAlias},
        {u'L', localHost.section(u'.', 0, 0)},
        {u'l', localHost},
        {u'n', typedHost},
        {u'p', port},
        {u'r', config.user},
        {u'u', QString::fromStdString(account.name)}};
}

/// `ssh -G` leaves tokens and ${VARIABLES} in the paths of keys. Those without a value stay as they are.
QString expandPath(const QString &path, const Tokens &tokens)
{
    static const QRegularExpression piece(uR"(%(.)|\$\{([^}]+)\}|.)"_s);
    QString expanded;
    for (const QRegularExpressionMatch &match : piece.globalMatch(expandStart(path))) {
        if (match.hasCaptured(1))
            expanded += tokens.value(match.capturedView(1).front(), match.captured());
        else if (match.hasCaptured(2))
            expanded += qEnvironmentVariable(qPrintable(match.captured(2)), match.captured());
        else
            expanded += match.capturedView();
    }
    return expanded;
}

/// Variables are left to the shell that runs it.
QString expandCommand(QString command, Tokens tokens)
{
    tokens.insert(u'$', u"$"_s);
    return expandPath(command.replace(u"${"_s, u"%${"_s), tokens);
}

/// The list is printed without quotes, so only the start of another path ends one.
QStringList splitPaths(const QString &paths)
{
    static const QRegularExpression nextPath(u" (?=[/~]|[A-Za-z]:|__PROGRAMDATA__)"_s);
    // To ssh, this word means that no keys are kept.
    if (paths == u"none")
        return {u"/dev/null"_s};
    return paths.split(nextPath, Qt::SkipEmptyParts);
}

QString agentSocketFor(const QString &setting, const Tokens &tokens)
{
    if (setting.isEmpty() || setting == u"SSH_AUTH_SOCK")
        return qEnvironmentVariable("SSH_AUTH_SOCK");
    if (setting.startsWith(u'$'))
        return qEnvironmentVariable(qPrintable(setting.sliced(1)));
    return setting == u"none" ? QString() : expandPath(setting, tokens);
}

QMap<QString, QString> offeredEnvironment(const QStringList &sentPatterns, const QStringList &assignments)
{
    QMap<QString, QString> offered;
    const QProcessEnvironment own = QProcessEnvironment::systemEnvironment();
    for (const QString &pattern : sentPatterns) {
        for (const QString &name :
             own.keys().filter(QRegularExpression::fromWildcard(pattern, Qt::CaseSensitive)))
            offered.insert(name, own.value(name));
    }
    for (const QString &assignment : assignments)
        offered.insert(assignment.section(u'=', 0, 0), assignment.section(u'=', 1));
    return offered;
}

HostConfig::UnknownKeys unknownKeysFor(const QString &strictHostKeyChecking)
{
    if (strictHostKeyChecking == u"ask")
        return HostConfig::UnknownKeys::Ask;
    if (strictHostKeyChecking == u"true")
        return HostConfig::UnknownKeys::Refuse;
    return HostConfig::UnknownKeys::Accept;
}

void collectAliases(const QString &file, const QDir &base, int depth, QStringList &aliases)
{
    static const QRegularExpression entry(uR"(^\s*(host|include)[\s=]+([^#]*))"_s,
                                          QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression wildcard(u"[*?!]"_s);
    QFile config(file);
    if (depth > deepestInclude || !config.open(QIODevice::ReadOnly))
        return;
    const QString text = QString::fromUtf8(config.readAll());
    if (text.startsWith(generatedConfigMark))
        return;
    for (const QString &line : text.split(u'\n')) {
        const auto match = entry.match(line);
        const bool isHost = match.capturedView(1).compare(u"host", Qt::CaseInsensitive) == 0;
        for (const QString &word : QProcess::splitCommand(match.capturedView(2))) {
            if (isHost) {
                if (!word.contains(wildcard))
                    aliases << word;
                continue;
            }
            const QFileInfo pattern(base, expandStart(word));
            for (const QFileInfo &included : pattern.dir().entryInfoList({pattern.fileName()}, QDir::Files))
                collectAliases(included.filePath(), base, depth + 1, aliases);
        }
    }
}

} // namespace

QStringList Destination::sshArguments() const
{
    const bool hasPort = host.count(u':') == 1 && !host.contains(u'/');
    QStringList arguments;
    if (!configFile.isEmpty())
        arguments << u"-F"_s << configFile;
    if (!keyFile.isEmpty())
        arguments << u"-i"_s << keyFile;
    if (!jumpHosts.isEmpty())
        arguments << u"-J"_s << jumpHosts;
    arguments << u"--"_s << (hasPort ? u"ssh://"_s + host : host);
    return arguments;
}

QString HostConfig::title() const
{
    return port == 22 ? hostName : hostName + u':' + QString::number(port);
}

QStringList HostConfig::agents() const
{
    QStringList paths;
    if (!agentSocket.isEmpty())
        paths << QDir::toNativeSeparators(agentSocket);
    if (usesStandardAgents) {
        for (const std::string &path : platform::standardAgents())
            paths << QString::fromStdString(path);
    }
    paths.removeDuplicates();
    return paths;
}

bool hasSystemSsh()
{
    return !QStandardPaths::findExecutable(u"ssh"_s).isEmpty();
}

HostConfig parseHostConfig(const QString &text)
{
    QHash<QString, QStringList> values;
    for (const QString &line : text.split(u'\n'))
        values[line.section(u' ', 0, 0)] << line.section(u' ', 1).trimmed();
    const auto value = [&](const char *key) { return values.value(QLatin1StringView(key)).value(0); };
    const auto enabled = [&](const char *key) { return value(key) != u"no" && value(key) != u"false"; };

    HostConfig config{
        .hostName = value("hostname"),
        .port = value("port").toUShort(),
        .user = value("user"),
        .hostKeyAlias = value("hostkeyalias"),
        .hashesKnownHosts = value("hashknownhosts") == u"yes",
        .unknownKeys = unknownKeysFor(value("stricthostkeychecking")),
        .identitiesOnly = value("identitiesonly") == u"yes",
        .proxyJump = value("proxyjump"),
        .controlPath = value("controlpath"),
        .environment = offeredEnvironment(values.value(u"sendenv"_s), values.value(u"setenv"_s)),
        // Debian turns GSSAPIAuthentication on for every host, so that alone says nothing.
        .wantsKerberos = value("gssapidelegatecredentials") == u"yes" || value("gssapikeyexchange") == u"yes"
            || value("preferredauthentications").contains(u"gssapi"),
        .wantsSmartCard = !value("pkcs11provider").isEmpty() && value("pkcs11provider") != u"none",
    };
    const Tokens tokens = tokensOf(config, value("host"));
    for (const QString &file :
         splitPaths(value("userknownhostsfile")) + splitPaths(value("globalknownhostsfile")))
        config.knownHostsFiles << expandPath(file, tokens);
    if (const int seconds = value("connecttimeout").toInt(); seconds > 0)
        config.connectTimeout = std::chrono::seconds(seconds);

    QString preferred = value("preferredauthentications");
    if (preferred.isEmpty())
        preferred = u"publickey,keyboard-interactive,password"_s;
    for (const QString &name : preferred.split(u',')) {
        if (name == u"publickey" && enabled("pubkeyauthentication"))
            config.methods << HostConfig::Method::Key;
        else if (name == u"keyboard-interactive" && enabled("kbdinteractiveauthentication"))
            config.methods << HostConfig::Method::Interactive;
        else if (name == u"password" && enabled("passwordauthentication"))
            config.methods << HostConfig::Method::Password;
    }
    config.agentSocket = agentSocketFor(value("identityagent"), tokens);
    config.usesStandardAgents = value("identityagent").isEmpty();
    for (const QString &file : values.value(u"identityfile"_s))
        config.identityFiles << expandPath(file, tokens);
    for (const QString &file : values.value(u"certificatefile"_s))
        config.certificateFiles << expandPath(file, tokens);
    config.proxyCommand = expandCommand(value("proxycommand"), tokens);
    return config;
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
