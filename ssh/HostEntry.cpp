#include "ssh/HostEntry.h"

#include "ssh/Route.h"

#include <QDir>
#include <QFile>
#include <QRegularExpression>
#include <QTimer>

namespace ssh {
namespace {

tl::unexpected<Error> notPlain(const QString &text)
{
    return failure(Error::Kind::Input,
                   Tr::tr("“%1” cannot be written into an SSH configuration, which might take some of its "
                          "characters for instructions.")
                       .arg(text.simplified()));
}

/// For the options in which ssh replaces %h and the like.
QStringList withoutTokens(QStringList words)
{
    return words.replaceInStrings(u"%"_s, u"%%"_s);
}

/// Windows' ssh prints paths with backslashes, which configWord() refuses. It reads slashes too.
QStringList pathOption(const QString &name, const QStringList &paths)
{
    QStringList words{name};
    for (const QString &path : paths)
        words << QDir::fromNativeSeparators(path);
    return withoutTokens(words);
}

QList<QStringList> keyOptions(const HostConfig &login)
{
    QList<QStringList> options;
    for (const QString &file : login.identityFiles) {
        // Where the agent has the key, the public half is enough.
        if (QFile::exists(file) || QFile::exists(file + u".pub"_s))
            options << pathOption(u"IdentityFile"_s, {file});
    }
    for (const QString &file : login.certificateFiles)
        options << pathOption(u"CertificateFile"_s, {file});
    if (login.identitiesOnly)
        options << QStringList{u"IdentitiesOnly"_s, u"yes"_s};
    if (login.agentSocket != qEnvironmentVariable("SSH_AUTH_SOCK"))
        options << pathOption(u"IdentityAgent"_s,
                              {login.agentSocket.isEmpty() ? u"none"_s : login.agentSocket});
    if (!login.knownHostsFiles.isEmpty())
        options << pathOption(u"UserKnownHostsFile"_s, login.knownHostsFiles);
    return options;
}

} // namespace

Result<QString> configWord(const QString &text)
{
    static const QRegularExpression plain(uR"(^[\w@%+:,./-]+\z)"_s);
    // Within double quotes, all else is text to ssh and to every shell.
    static const QRegularExpression active(uR"(["$`\\!\p{Cc}])"_s);
    if (text.isEmpty() || text.contains(active))
        return notPlain(text);
    return text.contains(plain) ? text : u'"' + text + u'"';
}

Result<QString> toConfigText(const HostEntry &entry)
{
    // These may reach a shell as %h or %r, in commands of the user's own.
    static const QRegularExpression name(uR"(^\w[\w.@:-]*\z)"_s);
    for (const QString &text : {entry.name, entry.hostName, entry.user}) {
        if (!text.contains(name))
            return notPlain(text);
    }

    const QString port = QString::number(entry.port);
    QList<QStringList> options{{u"HostName"_s, entry.hostName}, {u"Port"_s, port}, {u"User"_s, entry.user}};
    if (!entry.hostKeyAlias.isEmpty())
        options << QStringList{u"HostKeyAlias"_s, entry.hostKeyAlias};
    // Not ProxyJump: that looks for the login in the file that names this entry, which may be another.
    options << withoutTokens(
        QStringList{u"ProxyCommand"_s, u"ssh"_s, u"-W"_s, u"[%1]:%2"_s.arg(entry.hostName, port)}
        + entry.login.sshArguments());
    options << keyOptions(entry.loginConfig);

    QString text = u"Host %1\n"_s.arg(entry.name);
    for (const QStringList &option : std::as_const(options)) {
        text += u"   "_s;
        for (const QString &part : option) {
            const Result<QString> word = configWord(part);
            if (!word)
                return word;
            text += u' ' + *word;
        }
        text += u'\n';
    }
    return text;
}

void checkReachedFrom(const QString &configFile, const HostEntry &entry, QObject *context,
                      const Callback<bool> &done)
{
    if (!QFile::exists(configFile))
        return QTimer::singleShot(0, context, [done] { done(false); });
    resolveRoute({entry.name, configFile}, context, [entry, done](const Result<Route> &route) {
        done(route.map([&](const Route &hops) {
            return hops.last().hostName.compare(entry.hostName, Qt::CaseInsensitive) == 0
                && hops.last().proxyCommand.startsWith(u"ssh -W \"[");
        }));
    });
}

} // namespace ssh
