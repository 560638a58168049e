#include "ssh/transfer/LocalFiles.h"

#include "core/FileSystem.h"

#include <QDateTime>
#include <QDir>
#include <QSet>

namespace ssh {
namespace {

constexpr std::pair<QFile::Permission, int> modeBits[] = {
    {QFile::ReadOwner, 0400}, {QFile::WriteOwner, 0200}, {QFile::ExeOwner, 0100},
    {QFile::ReadGroup, 040},  {QFile::WriteGroup, 020},  {QFile::ExeGroup, 010},
    {QFile::ReadOther, 04},   {QFile::WriteOther, 02},   {QFile::ExeOther, 01},
};

/// Adds a file, or a folder and all below it.
Result<void> addToTree(LocalTree &tree, const QFileInfo &file, const QString &path)
{
    if (!file.isReadable())
        return failure(Error::Kind::File, Tr::tr("You may not read %1.").arg(file.filePath()));
    tree.items << TransferItem{sourceOf(file, path).entry, file.filePath()};
    if (tree.items.size() > mostFiles)
        return tooManyFilesIn(path.section(u'/', 0, 0));
    if (!file.isDir())
        return {};

    const Result<core::FolderNames> listed = core::listNames(file.filePath());
    if (!listed)
        return failure(listed.error());
    for (const QString &name : listed->notUtf8)
        tree.leftOut.notUtf8 << path + u'/' + name;
    for (const QString &name : listed->names) {
        const QFileInfo inner(file.filePath() + u'/' + name);
        const QString innerPath = path + u'/' + name;
        if (inner.isSymLink() || (!inner.isFile() && !inner.isDir()))
            tree.leftOut.special << innerPath;
        else if (Result<void> added = addToTree(tree, inner, innerPath); !added)
            return added;
    }
    return {};
}

} // namespace

int modeOf(QFile::Permissions permissions)
{
    int mode = 0;
    for (const auto &[permission, bit] : modeBits) {
        if (permissions.testFlag(permission))
            mode |= bit;
    }
    return mode;
}

QFile::Permissions permissionsOf(int mode)
{
    QFile::Permissions permissions;
    for (const auto &[permission, bit] : modeBits)
        permissions.setFlag(permission, (mode & bit) != 0);
    return permissions;
}

FileEntry entryOf(const QFileInfo &file, const QString &path)
{
    return {path, file.isDir(), modeOf(file.permissions()), file.size(),
            file.lastModified().toSecsSinceEpoch()};
}

UploadSource sourceOf(const QFileInfo &file, const QString &path)
{
    constexpr qint64 largestScript = qint64(1024) * 1024;
    UploadSource source{entryOf(file, path)};
    if (core::hasUnixPermissions || !file.isFile())
        return source;
    QFile script(file.filePath());
    if (!script.open(QIODevice::ReadOnly) || !core::needsUnixLineEnds(file.fileName(), script.peek(2)))
        return source;
    source.entry.mode |= 0111;
    QByteArray content = script.read(largestScript);
    if (content.size() == file.size() && core::needsUnixLineEnds(file.fileName(), content)) {
        source.content = content.replace("\r\n", "\n");
        source.entry.size = content.size();
    }
    return source;
}

Result<LocalTree> scanLocalTree(const QStringList &paths)
{
    LocalTree tree;
    QSet<QString> names;
    for (const QString &path : paths) {
        const QFileInfo top(QDir::cleanPath(path));
        if (!top.isFile() && !top.isDir())
            return failure(Error::Kind::File, Tr::tr("There is no file or folder %1.").arg(path));
        if (names.contains(top.fileName())) {
            return failure(
                Error::Kind::Input,
                Tr::tr("Two of the files are named %1. Rename one, or leave it out.").arg(top.fileName()));
        }
        names << top.fileName();
        if (const Result<void> added = addToTree(tree, top, top.fileName()); !added)
            return failure(added.error());
    }
    return tree;
}

} // namespace ssh
