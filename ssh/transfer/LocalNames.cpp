#include "ssh/transfer/LocalNames.h"

#include "core/FileSystem.h"

#include <QCryptographicHash>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace ssh {
namespace {

/// Puts a mark that only `original` gives before the ending: "log~1a2b3c4d.txt".
QString marked(QString name, const QString &original)
{
    constexpr qsizetype longestStem = 200;
    const QByteArray sum = QCryptographicHash::hash(original.toUtf8(), QCryptographicHash::Sha256);
    const QString mark = u'~' + QString::fromLatin1(sum.toHex().first(8));
    const qsizetype dot = name.indexOf(u'.', 1);
    const QString ending = dot < 0 ? QString() : name.sliced(dot);
    name.chop(ending.size());
    return name.left(longestStem) + mark + ending;
}

QString withoutCase(const QString &name)
{
    return name.normalized(QString::NormalizationForm_C).toCaseFolded();
}

} // namespace

QString allowedName(const QString &name, NameRules rules)
{
    // As in Microsoft's "Naming Files, Paths, and Namespaces". A device's name is one with any ending.
    static const QRegularExpression forbidden(uR"([<>:"/\\|?*\x00-\x1f]|[. ]\z)"_s);
    static const QRegularExpression device(
        uR"(^(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(COM|LPT)[0-9¹²³]) *(\.|\z))"_s,
        QRegularExpression::CaseInsensitiveOption);
    if (rules != NameRules::Windows || (!name.contains(forbidden) && !name.contains(device)))
        return name;
    return marked(QString(name).replace(forbidden, u"_"_s), name);
}

LocalNames::LocalNames(QString folder, NameRules rules)
    : m_folder(std::move(folder))
    , m_rules(rules)
{
}

QString LocalNames::localPathOf(const QString &remotePath)
{
    if (m_rules == NameRules::Linux)
        return remotePath;
    const qsizetype slash = remotePath.lastIndexOf(u'/');
    const QString remoteName = remotePath.sliced(slash + 1);
    QString folder;
    if (slash >= 0) {
        const QString remoteFolder = remotePath.first(slash);
        folder = m_renamedPaths.value(remoteFolder, remoteFolder) + u'/';
    }

    QHash<QString, QString> &taken = namesIn(folder);
    QString name = allowedName(remoteName, m_rules);
    while (taken.value(withoutCase(name), name) != name)
        name = marked(name, remoteName);
    taken.insert(withoutCase(name), name);
    if (folder + name != remotePath)
        m_renamedPaths.insert(remotePath, folder + name);
    return folder + name;
}

QHash<QString, QString> &LocalNames::namesIn(const QString &localFolder)
{
    const bool isKnown = m_names.contains(localFolder);
    QHash<QString, QString> &names = m_names[localFolder];
    if (isKnown)
        return names;
    if (const core::Result<core::FolderNames> listed = core::listNames(m_folder + u'/' + localFolder)) {
        for (const QString &name : listed->names)
            names.insert(withoutCase(name), name);
    }
    return names;
}

} // namespace ssh
