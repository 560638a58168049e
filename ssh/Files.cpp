#include "ssh/Files.h"

#include "ssh/Connection.h"

namespace ssh {
namespace {

constexpr int noSuchFile = 44;

tl::unexpected<Error> cannotRead(const QString &path, const Reply &reply)
{
    return failure(Error::Kind::Command, Tr::tr("Cannot read %1: %2.").arg(path, causeIn(reply.diagnostics)));
}

Result<FileRange> parseFileRange(const QString &path, const Reply &reply)
{
    if (reply.status == noSuchFile)
        return FileRange();
    const qsizetype headEnd = reply.output.indexOf('\n');
    const QByteArrayList head = reply.output.left(headEnd).split(' ');
    if (reply.status != 0 || headEnd < 0 || head.size() != 4)
        return cannotRead(path, reply);
    return FileRange{true,
                     head[0].toLongLong(),
                     head[1].toULongLong(),
                     head[2].toLongLong(),
                     head[3].toLongLong(),
                     reply.output.sliced(headEnd + 1)};
}

Result<FolderListing> parseFolderListing(const QString &path, const Reply &reply)
{
    const QStringList names = reply.text().split(QChar::Null, Qt::SkipEmptyParts);
    if (reply.status != 0 || names.isEmpty())
        return cannotRead(path, reply);
    return FolderListing{names.first(), names.sliced(1)};
}

} // namespace

void readFileRange(Connection &connection, const QString &path, qint64 offset, qint64 most, QObject *context,
                   const Callback<FileRange> &done)
{
    const Command command = scriptCommand(u":/ssh/remote/read-range.sh"_s, Tr::tr("The file system"),
                                          {path, QString::number(offset), QString::number(most)});
    connection.run(command, context, [path, done](const Result<Reply> &reply) {
        done(reply.and_then(std::bind_front(parseFileRange, path)));
    });
}

void listFolders(Connection &connection, const QString &path, QObject *context,
                 const Callback<FolderListing> &done)
{
    const Command command =
        scriptCommand(u":/ssh/remote/list-folders.sh"_s, Tr::tr("The file system"), {path});
    connection.run(command, context, [path, done](const Result<Reply> &reply) {
        done(reply.and_then(std::bind_front(parseFolderListing, path)));
    });
}

QString causeIn(const QString &diagnostics)
{
    return diagnostics.section(u'\n', 0, 0).section(u": "_s, -1);
}

} // namespace ssh
