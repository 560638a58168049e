#include "ssh/transfer/Plan.h"

#include "ssh/Connection.h"

#include <QDirIterator>
#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace ssh {
namespace {

TransferItem itemFor(const QFileInfo &file, const QString &path)
{
    return {{path, file.isDir(), file.isFile() && file.permission(QFile::ExeOwner), file.size(),
             file.lastModified().toSecsSinceEpoch()},
            file.filePath()};
}

/// `there` is what the item would replace.
void consider(TransferPlan &plan, const TransferItem &item, const std::optional<FileEntry> &there)
{
    const FileEntry &entry = item.entry;
    if (there && !entry.isFolder) {
        if (there->size == entry.size && there->modifiedAt == entry.modifiedAt
            && there->isExecutable == entry.isExecutable) {
            ++plan.unchanged;
            return;
        }
        plan.replaced << entry.path;
        if (there->modifiedAt > entry.modifiedAt)
            plan.newer << entry.path;
    }
    plan.items << item;
    plan.files += entry.isFolder ? 0 : 1;
    plan.bytes += entry.isFolder ? 0 : entry.size;
}

Result<TransferPlan> compareWithDisk(const FolderListing &remote, const QString &localFolder)
{
    const QDir folder(localFolder);
    const QString root = folder.isRoot() ? folder.absolutePath() : folder.absolutePath() + u'/';
    TransferPlan plan{.remoteFolder = remote.path, .leftOut = remote.leftOut};
    for (const FileEntry &entry : remote.entries) {
        const QFileInfo local(QDir::cleanPath(root + entry.path));
        // Every folder on the way has been an entry itself.
        if (!local.filePath().startsWith(root) || local.isSymLink())
            return failure(
                Error::Kind::Command,
                Tr::tr("%1 could lead out of %2, so nothing was copied.").arg(entry.path, localFolder));
        consider(plan, {entry, local.filePath()},
                 local.exists() ? std::optional(itemFor(local, entry.path).entry) : std::nullopt);
    }
    return plan;
}

/// Runs `work` on another thread.
template <typename T>
void offThread(const std::function<Result<T>()> &work, QObject *context, const Callback<T> &done)
{
    auto *watcher = new QFutureWatcher<Result<T>>(context);
    QObject::connect(
        watcher, &QFutureWatcherBase::finished, context,
        [watcher, done] {
            watcher->deleteLater();
            done(watcher->result());
        },
        Qt::QueuedConnection);
    watcher->setFuture(QtConcurrent::run(work));
}

/// Each path starts at its own name. `leftOut` counts links inside the folders.
Result<QList<TransferItem>> scanLocal(const QStringList &paths, qsizetype &leftOut)
{
    QList<TransferItem> items;
    QSet<QString> names;
    for (const QString &path : paths) {
        const QFileInfo top(QDir::cleanPath(path));
        if (!top.isFile() && !top.isDir())
            return failure(Error::Kind::Command, Tr::tr("There is no file or folder %1.").arg(path));
        if (names.contains(top.fileName()))
            return failure(
                Error::Kind::Command,
                Tr::tr("Two of the files are named %1. Rename one, or leave it out.").arg(top.fileName()));
        names << top.fileName();
        items << itemFor(top, top.fileName());
        QDirIterator below(top.filePath(),
                           QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot,
                           QDirIterator::Subdirectories);
        while (below.hasNext() && items.size() <= mostFiles) {
            const QFileInfo file = below.nextFileInfo();
            if (file.isSymLink() || (!file.isFile() && !file.isDir()))
                ++leftOut;
            else
                items << itemFor(file, top.fileName() + file.filePath().sliced(top.filePath().size()));
        }
        if (items.size() > mostFiles)
            return failure(Error::Kind::Command,
                           Tr::tr("%1 holds more than %2 files. Choose fewer, or pack them with tar.")
                               .arg(path, QLocale().toString(mostFiles)));
    }
    for (const TransferItem &item : std::as_const(items)) {
        if (!QFileInfo(item.localPath).isReadable())
            return failure(Error::Kind::Command, Tr::tr("You may not read %1.").arg(item.localPath));
    }
    return items;
}

} // namespace

void TransferPlan::keepOnly(const std::function<bool(const FileEntry &)> &isWanted)
{
    files = bytes = 0;
    for (const TransferItem &item : std::exchange(items, {})) {
        if (isWanted(item.entry))
            consider(*this, item, std::nullopt);
    }
}

void planUpload(Connection &connection, const QStringList &localPaths, const QString &remoteFolder,
                QObject *context, const Callback<TransferPlan> &done)
{
    const auto scan = [localPaths] {
        qsizetype leftOut = 0;
        return scanLocal(localPaths, leftOut).map([&](const QList<TransferItem> &items) {
            return TransferPlan{.items = items, .leftOut = leftOut};
        });
    };
    QStringList names;
    for (const QString &path : localPaths)
        names << QFileInfo(QDir::cleanPath(path)).fileName();

    listTree(connection, remoteFolder, names, context, [=](const Result<FolderListing> &remote) {
        if (!remote)
            return done(tl::make_unexpected(remote.error()));
        const auto compare = [remote = *remote](const TransferPlan &local) {
            QHash<QString, std::optional<FileEntry>> there;
            for (const FileEntry &entry : remote.entries)
                there.insert(entry.path, entry);
            TransferPlan plan{.remoteFolder = remote.path, .leftOut = local.leftOut};
            for (const TransferItem &item : local.items)
                consider(plan, item, there.value(item.entry.path));
            return plan;
        };
        offThread<TransferPlan>([=] { return scan().map(compare); }, context, done);
    });
}

void planDownload(Connection &connection, const QString &remoteFolder, const QStringList &names,
                  const QString &localFolder, QObject *context, const Callback<TransferPlan> &done)
{
    listTree(connection, remoteFolder, names, context, [=](const Result<FolderListing> &remote) {
        if (!remote)
            return done(tl::make_unexpected(remote.error()));
        if (remote->entries.isEmpty())
            return done(
                failure(Error::Kind::Command, Tr::tr("%1 has no %2.").arg(remoteFolder, names.value(0))));
        offThread<TransferPlan>([=] { return compareWithDisk(*remote, localFolder); }, context, done);
    });
}

} // namespace ssh
