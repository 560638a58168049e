#pragma once

#include "ssh/transfer/Plan.h"

#include <QFileInfo>

// This computer's files, as a transfer sees them.
namespace ssh {

/// As chmod takes it.
int modeOf(QFile::Permissions permissions);
QFile::Permissions permissionsOf(int mode);

/// `path` is what to call it.
FileEntry entryOf(const QFileInfo &file, const QString &path);

/// A file as the cluster is to have it. From Windows, a script becomes executable and gets Unix's line ends.
struct UploadSource {
    FileEntry entry;
    /// Unset if it goes as it is.
    std::optional<QByteArray> content;
};
UploadSource sourceOf(const QFileInfo &file, const QString &path);

struct LocalTree {
    /// A folder comes before what it holds.
    QList<TransferItem> items;
    LeftOut leftOut;
};

/// Each of `paths` under its own name, and all below them. It waits for the disk.
Result<LocalTree> scanLocalTree(const QStringList &paths);

} // namespace ssh
