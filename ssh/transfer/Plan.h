#pragma once

#include "ssh/Files.h"

#include <QMap>
#include <QStringList>

// Works out what a transfer has to copy.
namespace ssh {

struct TransferItem {
    FileEntry entry;
    /// On this computer: what an upload reads, or a download writes.
    QString localPath;
    /// Whether the destination has this folder already.
    bool isExistingFolder = false;
    /// The permissions that the copy may have, so that it is no more open than what it replaces.
    int widestMode = 0777;
};

struct TransferPlan {
    QString remoteFolder;
    /// The login shell's. A channel runs no profile, and so may have another.
    int remoteUmask = 077;
    /// A folder comes before what it holds.
    QList<TransferItem> items;
    qint64 bytes = 0;
    qsizetype files = 0;
    /// Those that have the same size and time at both ends.
    qsizetype unchanged = 0;
    LeftOut leftOut;
    /// The paths on this computer, by those on the cluster, of what could not keep its name.
    QMap<QString, QString> renamed;
    QStringList replaced;
    /// Those of `replaced` that are newer than what would take their place.
    QStringList newer;

    void add(const TransferItem &item);
    void keepOnly(const std::function<bool(const FileEntry &)> &isWanted);
};

/// Each of `localPaths` goes into the folder under its own name.
void planUpload(Connection &connection, const QStringList &localPaths, const QString &remoteFolder,
                QObject *context, const Callback<TransferPlan> &done);
/// `names` are entries of the remote folder.
void planDownload(Connection &connection, const QString &remoteFolder, const QStringList &names,
                  const QString &localFolder, QObject *context, const Callback<TransferPlan> &done);
/// One file under a name that the user has chosen. It replaces whatever is there.
void planDownloadAs(Connection &connection, const QString &remotePath, const QString &localPath,
                    QObject *context, const Callback<TransferPlan> &done);

} // namespace ssh
