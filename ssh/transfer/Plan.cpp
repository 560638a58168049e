#include "ssh/transfer/Plan.h"

#include "core/FileSystem.h"
#include "ssh/Connection.h"
#include "ssh/transfer/LocalFiles.h"
#include "ssh/transfer/LocalNames.h"

#include <QDir>
#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace ssh {
namespace {

/// The group and others get no more than they had, but may run what they could read.
int widestModeAfter(const FileEntry &replaced)
{
    return 0700 | replaced.mode | ((replaced.mode & 044) >> 2);
}

/// `there` is what the item would replace.
void consider(TransferPlan &plan, TransferItem item, const std::optional<FileEntry> &there)
{
    const FileEntry &entry = item.entry;
    if (there && entry.isFolder) {
        item.isExistingFolder = there->isFolder;
    } else if (there) {
        if (!there->isFolder && there->size == entry.size && there->modifiedAt == entry.modifiedAt
            && there->isExecutable() == entry.isExecutable()) {
            ++plan.unchanged;
            return;
        }
        item.widestMode = widestModeAfter(*there);
        plan.replaced << entry.path;
        if (there->modifiedAt > entry.modifiedAt)
            plan.newer << entry.path;
    }
    plan.add(item);
}

Result<TransferPlan> compareWithDisk(const FolderListing &remote, const QString &localFolder)
{
    const QDir folder(localFolder);
    const QString root = folder.isRoot() ? folder.absolutePath() : folder.absolutePath() + u'/';
    TransferPlan plan{.remoteFolder = remote.path, .leftOut = remote.leftOut};
    LocalNames names(folder.absolutePath());
    for (const FileEntry &entry : remote.entries) {
        const QString localPath = names.localPathOf(entry.path);
        if (localPath.section(u'/', -1) != entry.path.section(u'/', -1))
            plan.renamed.insert(entry.path, localPath);
        const QFileInfo local(QDir::cleanPath(root + localPath));
        // Each parent folder was an earlier entry, so it has passed this test too.
        if (!local.filePath().startsWith(root) || local.isSymLink()) {
            return failure(
                Error::Kind::File,
                Tr::tr("%1 could lead out of %2, so nothing was copied.").arg(entry.path, localFolder));
        }
        std::optional<FileEntry> there;
        if (local.exists())
            there = entryOf(local, entry.path);
        if (there && !core::hasUnixPermissions)
            there->mode = entry.mode;
        consider(plan, {entry, local.filePath()}, there);
    }
    return plan;
}

TransferPlan compareWithCluster(const LocalTree &local, const FolderListing &remote)
{
    QHash<QString, std::optional<FileEntry>> there;
    for (const FileEntry &entry : remote.entries)
        there.insert(entry.path, entry);
    TransferPlan plan{.remoteFolder = remote.path, .remoteUmask = remote.umask, .leftOut = local.leftOut};
    const QSet<QString> links(remote.leftOut.special.cbegin(), remote.leftOut.special.cend());
    for (TransferItem item : local.items) {
        // A file replaces a link only after the usual question. A folder is checked there, and so refused.
        if (links.contains(item.entry.path) && item.entry.isFolder)
            item.isExistingFolder = true;
        else if (links.contains(item.entry.path))
            plan.replaced << item.entry.path;
        consider(plan, item, there.value(item.entry.path));
    }
    return plan;
}

/// Accounts for each of the chosen `names` that the listing lacks.
Result<FolderListing> withEveryName(FolderListing listing, const QStringList &names)
{
    QSet<QString> listed(listing.leftOut.special.cbegin(), listing.leftOut.special.cend());
    for (const FileEntry &entry : std::as_const(listing.entries))
        listed << entry.path;
    for (const QString &name : names) {
        if (listed.contains(name))
            continue;
        // listFolder() shows a name that is not UTF-8 with U+FFFD, and no file has that name.
        if (!name.contains(QChar::ReplacementCharacter))
            return failure(Error::Kind::File, Tr::tr("%1 has no %2.").arg(listing.path, name));
        listing.leftOut.notUtf8 << name;
    }
    return listing;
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

} // namespace

void TransferPlan::add(const TransferItem &item)
{
    items << item;
    if (!item.entry.isFolder) {
        ++files;
        bytes += item.entry.size;
    }
}

void TransferPlan::keepOnly(const std::function<bool(const FileEntry &)> &isWanted)
{
    const QList<TransferItem> all = std::exchange(items, {});
    files = 0;
    bytes = 0;
    for (const TransferItem &item : all) {
        if (isWanted(item.entry))
            add(item);
        else
            renamed.remove(item.entry.path);
    }
}

void planUpload(Connection &connection, const QStringList &localPaths, const QString &remoteFolder,
                QObject *context, const Callback<TransferPlan> &done)
{
    QStringList names;
    for (const QString &path : localPaths)
        names << QFileInfo(QDir::cleanPath(path)).fileName();

    listTree(connection, remoteFolder, names, context, [=](const Result<FolderListing> &remote) {
        if (!remote)
            return done(failure(remote.error()));
        const auto compare = [localPaths, listing = *remote] {
            return scanLocalTree(localPaths).map([&](const LocalTree &local) {
                return compareWithCluster(local, listing);
            });
        };
        offThread<TransferPlan>(compare, context, done);
    });
}

void planDownload(Connection &connection, const QString &remoteFolder, const QStringList &names,
                  const QString &localFolder, QObject *context, const Callback<TransferPlan> &done)
{
    listTree(connection, remoteFolder, names, context, [=](const Result<FolderListing> &remote) {
        if (!remote)
            return done(failure(remote.error()));
        const auto compare = [names, localFolder, listing = *remote] {
            return withEveryName(listing, names).and_then([&](const FolderListing &complete) {
                return compareWithDisk(complete, localFolder);
            });
        };
        offThread<TransferPlan>(compare, context, done);
    });
}

void planDownloadAs(Connection &connection, const QString &remotePath, const QString &localPath,
                    QObject *context, const Callback<TransferPlan> &done)
{
    const qsizetype nameStart = remotePath.lastIndexOf(u'/') + 1;
    const QString folder = nameStart > 0 ? remotePath.first(nameStart) : u"."_s;
    const QString name = remotePath.sliced(nameStart);
    listTree(connection, folder, {name}, context, [=](const Result<FolderListing> &remote) {
        if (!remote)
            return done(failure(remote.error()));
        if (remote->entries.isEmpty() || remote->entries.first().isFolder)
            return done(failure(Error::Kind::File, Tr::tr("There is no file %1.").arg(remotePath)));
        TransferItem item{remote->entries.first(), localPath};
        if (const QFileInfo local(localPath); local.exists())
            item.widestMode = widestModeAfter(entryOf(local, name));
        TransferPlan plan{.remoteFolder = remote->path};
        plan.add(item);
        done(plan);
    });
}

} // namespace ssh
