#pragma once

#include "ssh/Error.h"

#include <QStringList>

// Reads remote files through the login shell, so that no SFTP is needed.
namespace ssh {

class Connection;

struct FileRange {
    bool exists = false;
    qint64 fileSize = 0;
    quint64 inode = 0;
    qint64 modifiedAt = 0; ///< Seconds since the epoch.
    qint64 offset = 0;
    QByteArray bytes;
};

struct FolderListing {
    QString path; ///< Absolute.
    QStringList folders;
};

/// A negative offset counts from the end of the file.
void readFileRange(Connection &connection, const QString &path, qint64 offset, qint64 most, QObject *context,
                   const Callback<FileRange> &done);

/// A relative path starts at the home folder.
void listFolders(Connection &connection, const QString &path, QObject *context,
                 const Callback<FolderListing> &done);

/// From a shell's "bash: line 3: cd: x: Permission denied", the last part.
QString causeIn(const QString &diagnostics);

} // namespace ssh
