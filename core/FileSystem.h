#pragma once

#include "core/Result.h"

#include <QFile>

// Where Windows' files differ from the others', beyond what Qt hides.
namespace core {

#ifdef Q_OS_WIN
/// Qt would turn permissions into an access list that replaces the folder's, and OpenSSH refuses such files.
inline constexpr bool hasUnixPermissions = false;
#else
inline constexpr bool hasUnixPermissions = true;
#endif

/// Its parent must exist.
bool makeFolder(const QString &path, QFile::Permissions permissions);

/// Unlike QFile::rename(), it replaces `target` in one step. The error is only the cause.
Result<void> replaceFile(const QString &source, const QString &target);

struct FolderNames {
    QStringList names;
    /// With U+FFFD for the bytes that are not UTF-8. Qt's own listings skip these without a word.
    QStringList notUtf8;
};
Result<FolderNames> listNames(const QString &folder);

/// Whether it names its interpreter. Without Unix's permissions, that is all that marks a program.
bool startsLikeScript(const QString &path);
/// Whether it is text that a CR at the end of a line would break: a shell's file, or one with a `#!` line.
bool needsUnixLineEnds(const QString &path, const QByteArray &content);

} // namespace core
