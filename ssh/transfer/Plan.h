#pragma once

#include "ssh/Files.h"

#include <QStringList>

// Works out what a transfer has to copy.
namespace ssh {

struct TransferItem {
    FileEntry entry;
    /// On this computer: what an upload reads, or a download writes.
    QString localPath;
};

struct TransferPlan {
    QString remoteFolder;
    /// A folder comes before what it holds.
    QList<TransferItem> items;
    qint64 bytes = 0;
    qsizetype files = 0;
    /// Those that have the same size and time at both ends.
    qsizetype unchanged = 0;
    /// Links inside folders, and what is no ordinary file.
    qsizetype leftOut = 0;
    QStringList replaced;
    /// Those of `replaced` that are newer than what would take their place.
    QStringList newer;

    void keepOnly(const std::function<bool(const FileEntry &)> &isWanted);
};

/// Each of `localPaths` goes into the folder under its own name.
void planUpload(Connection &connection, const QStringList &localPaths, const QString &remoteFolder,
                QObject *context, const Callback<TransferPlan> &done);
/// `names` are entries of the remote folder.
void planDownload(Connection &connection, const QString &remoteFolder, const QStringList &names,
                  const QString &localFolder, QObject *context, const Callback<TransferPlan> &done);

} // namespace ssh
