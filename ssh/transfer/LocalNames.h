#pragma once

#include <QHash>
#include <QString>

namespace ssh {

/// Which names a file system cannot keep apart, or at all.
enum class NameRules { Linux, MacOS, Windows };

#if defined(Q_OS_WIN)
inline constexpr NameRules ownNameRules = NameRules::Windows;
#elif defined(Q_OS_MACOS)
inline constexpr NameRules ownNameRules = NameRules::MacOS;
#else
inline constexpr NameRules ownNameRules = NameRules::Linux;
#endif

/// `name` itself if the rules allow it. Else one that they do, which is the same every time.
QString allowedName(const QString &name, NameRules rules = ownNameRules);

/// Finds each file of a download a path of its own below one folder. It waits for the disk.
class LocalNames
{
public:
    explicit LocalNames(QString folder, NameRules rules = ownNameRules);

    /// Both are relative. Ask for a folder before what it holds.
    QString localPathOf(const QString &remotePath);

private:
    /// What is in that folder or will be, by the name without its case.
    QHash<QString, QString> &namesIn(const QString &localFolder);

    QString m_folder;
    NameRules m_rules;
    QHash<QString, QString> m_renamedPaths;
    QHash<QString, QHash<QString, QString>> m_names;
};

} // namespace ssh
