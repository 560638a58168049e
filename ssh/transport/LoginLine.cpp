#include "ssh/transport/LoginLine.h"

#include <QDir>
#include <QRegularExpression>

namespace ssh {
namespace {

/// Those of ssh(1)'s options that take a value.
constexpr QLatin1StringView lettersWithValue{"BbcDEeFIiJLlmOoPpQRSWw"};

/// Quotes and a placeholder's brackets keep blanks. A backslash is Windows' slash.
QStringList wordsOf(const QString &line)
{
    static const QRegularExpression word(uR"((?:"[^"]*"|'[^']*'|<[^>]*>|\[[^\]]*\]|\S)+)"_s,
                                         QRegularExpression::UseUnicodePropertiesOption);
    QStringList words;
    for (const QRegularExpressionMatch &match : word.globalMatch(line))
        words << match.captured().remove(u'"').remove(u'\'');
    return words;
}

QString absoluteFile(const QString &typed)
{
    const QString path = QDir::fromNativeSeparators(typed);
    return QDir::home().filePath(path.startsWith(u"~/") ? path.sliced(2) : path);
}

void takeOption(LoginLine &login, QChar letter, const QString &value)
{
    static const QHash<QString, QChar> letterOfSetting{
        {u"user"_s, u'l'}, {u"port"_s, u'p'}, {u"identityfile"_s, u'i'}, {u"proxyjump"_s, u'J'}};
    static const QRegularExpression separator(uR"([= ]+)"_s);
    if (letter == u'l')
        login.user = value;
    else if (letter == u'p')
        login.port = value;
    else if (letter == u'i')
        login.keyFile = absoluteFile(value);
    else if (letter == u'J')
        login.jumpHosts = value;
    else if (letter == u'F')
        login.configFile = absoluteFile(value);
    else if (letter == u'o')
        takeOption(login, letterOfSetting.value(value.section(separator, 0, 0).toLower()),
                   value.section(separator, 1));
}

/// As in `-Xp 2222`, the last of a word's letters may take the rest of it, or else the next word.
void takeOptions(LoginLine &login, const QString &word, QStringList &rest)
{
    for (qsizetype i = 1; i < word.size(); ++i) {
        if (!lettersWithValue.contains(word[i]))
            continue;
        QString value = word.sliced(i + 1);
        if (value.isEmpty() && !rest.isEmpty())
            value = rest.takeFirst();
        return takeOption(login, word[i], value);
    }
}

void takeAddress(LoginLine &login, const QString &address)
{
    static const QRegularExpression parts(
        uR"(^(?:ssh://)?(?:(.*)@)?(?|\[(.*:.*)\](?::(\d+))?|([^:]*):(\d+)|(.*?))/?\z)"_s);
    const QRegularExpressionMatch match = parts.match(address);
    login.host = match.captured(2);
    if (login.user.isEmpty())
        login.user = match.captured(1);
    if (login.port.isEmpty())
        login.port = match.captured(3);
}

Result<LoginLine> checked(LoginLine login)
{
    static const QRegularExpression placeholder(uR"(^(?:[<\[{$].*|(?:your[_-]?)?user_?name)\z)"_s,
                                                QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression hostName(uR"(^[\w:][\w.:%+-]*\z)"_s,
                                             QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression jumps(uR"(^(?:\w[\w.:@,/-]*)?\z)"_s);
    const auto refuse = [](const QString &message) { return failure(Error::Kind::Input, message); };
    if (login.user.contains(placeholder))
        login.user.clear();
    if (login.host.isEmpty())
        return refuse(Tr::tr("Type the address of your cluster's login node. Your centre's guide has it."));
    if (!login.host.contains(hostName))
        return refuse(Tr::tr("“%1” is not the name of a computer.").arg(login.host));
    if (login.user.startsWith(u'-'))
        return refuse(Tr::tr("“%1” is not a user name.").arg(login.user));
    if (!login.port.isEmpty() && login.port.toUShort() == 0)
        return refuse(Tr::tr("A port is a number from 1 to 65535, and not “%1”.").arg(login.port));
    if (!login.jumpHosts.contains(jumps))
        return refuse(Tr::tr("Put your own user name and the gateway's address in place of “%1”.")
                          .arg(login.jumpHosts));
    return login;
}

} // namespace

QString LoginLine::address() const
{
    const QString account = user.isEmpty() ? QString() : user + u'@';
    if (port.isEmpty())
        return account + host;
    if (host.contains(u':'))
        return u"ssh://%1[%2]:%3"_s.arg(account, host, port);
    return account + host + u':' + port;
}

Result<LoginLine> parseLoginLine(const QString &typed)
{
    // Guides print a prompt before the command, and word processors make a dash of a hyphen.
    static const QRegularExpression command(uR"(^(?:.*?[$>%#]\s+)?ssh(?:\.exe)?\s+)"_s);
    QString line = typed.simplified().replace(u" –"_s, u" -"_s);
    const bool isCommand = line.contains(command);
    QStringList words = wordsOf(line.remove(command));
    LoginLine login;
    QStringList operands;
    while (!words.isEmpty() && operands.size() < 2) {
        const QString word = words.takeFirst();
        if (word.startsWith(u'-'))
            takeOptions(login, word, words);
        else
            operands << word;
    }
    if (operands.size() > 1 && !isCommand)
        return failure(Error::Kind::Input,
                       Tr::tr("An address has no blank in it. It looks like login.example.org."));
    takeAddress(login, operands.value(0));
    return checked(login);
}

} // namespace ssh
