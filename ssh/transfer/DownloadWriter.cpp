#include "ssh/transfer/DownloadWriter.h"

#include "core/FileSystem.h"
#include "ssh/transfer/LocalFiles.h"
#include "ssh/transfer/Transfer.h"

#include <QDir>
#include <QTimeZone>

namespace ssh {
namespace {

tl::unexpected<Error> garbledDownload()
{
    return failure(Error::Kind::Command, Tr::tr("The cluster's answer to the download makes no sense."));
}

} // namespace

QByteArray DownloadRequest::toBytes() const
{
    QByteArray verb = "rest";
    if (kind == Kind::Part)
        verb = "part";
    else if (kind == Kind::Sum)
        verb = "sum";
    const QByteArrayList words{verb, QByteArray::number(files.size()), QByteArray::number(offset),
                               QByteArray::number(size)};
    QByteArray bytes = words.join(' ') + '\n';
    for (const TransferItem &file : files)
        bytes += file.entry.path.toUtf8() + '\0';
    return bytes;
}

Result<DownloadWriter::Stamp> DownloadWriter::Stamp::parse(const QByteArray &line)
{
    const QByteArrayList fields = line.split(' ');
    bool hasSize = false;
    const qint64 size = fields.first().toLongLong(&hasSize);
    if (!hasSize || size < 0 || fields.size() < 5)
        return garbledDownload();
    return Stamp{line, size, fields[1].toInt(nullptr, 8), fields[2].toLongLong(), fields[3]};
}

DownloadWriter::DownloadWriter(QList<TransferItem> items)
    : m_items(std::move(items))
{
}

Result<DownloadWriter::Report> DownloadWriter::take(const QList<DownloadRequest> &requests,
                                                    const QByteArrayList &answers)
{
    m_requests.append(requests);
    Result<void> result = makeFolders();
    for (QByteArrayView bytes : answers) {
        while (result && !bytes.isEmpty())
            result = takeSome(bytes);
    }
    if (!result) {
        m_openFiles.clear();
        return failure(result.error());
    }
    return std::exchange(m_report, {});
}

Result<void> DownloadWriter::makeFolders()
{
    const QList<TransferItem> items = std::exchange(m_items, {});
    QString lastParent;
    for (const TransferItem &item : items) {
        const QFileInfo local(item.localPath);
        bool isMade = local.path() == lastParent || QDir().mkpath(local.path());
        lastParent = local.path();
        // Its owner must be able to fill it.
        if (isMade && item.entry.isFolder && !local.isDir())
            isMade = core::makeFolder(item.localPath, permissionsOf(item.entry.mode | 0700));
        if (!isMade) {
            return failure(Error::Kind::File,
                           Tr::tr("Cannot make the folder %1.")
                               .arg(item.entry.isFolder ? item.localPath : local.path()));
        }
    }
    return {};
}

Result<void> DownloadWriter::takeSome(QByteArrayView &bytes)
{
    constexpr qsizetype longestStamp = 1000;
    if (m_requests.isEmpty() || m_line.size() > longestStamp)
        return garbledDownload();

    if (m_awaited == Awaited::Content) {
        OpenFile &file = currentFile();
        const qint64 count = std::min<qint64>(file.due, bytes.size());
        Result<void> written = file.copy->write(bytes.first(count));
        bytes = bytes.sliced(count);
        file.due -= count;
        file.written += count;
        m_report.bytesWritten += count;
        if (file.due == 0)
            advance();
        return written;
    }

    const qsizetype lineEnd = bytes.indexOf('\n');
    if (lineEnd < 0) {
        m_line += bytes;
        bytes = {};
        return {};
    }
    m_line += bytes.first(lineEnd);
    bytes = bytes.sliced(lineEnd + 1);
    Result<void> taken = takeLine(m_line);
    m_line.clear();
    if (taken)
        advance();
    return taken;
}

Result<void> DownloadWriter::takeLine(const QByteArray &line)
{
    if (m_requests.head().kind == DownloadRequest::Kind::Sum)
        return takeSum(line);
    const Result<Stamp> stamp = Stamp::parse(line);
    if (!stamp)
        return failure(stamp.error());
    if (m_awaited == Awaited::StampBefore)
        return takeStampBefore(*stamp);
    return takeStampAfter(*stamp);
}

Result<void> DownloadWriter::takeStampBefore(const Stamp &stamp)
{
    const DownloadRequest &request = m_requests.head();
    const TransferItem &item = currentItem();
    OpenFile &file = currentFile();
    file.due = std::max<qint64>(stamp.size - request.offset, 0);
    if (request.kind == DownloadRequest::Kind::Part)
        file.due = std::min(file.due, request.size);

    if (!file.copy) {
        file.first = stamp;
        file.copy = std::make_unique<core::SafeFile>(
            item.localPath,
            core::SafeFile::Source{permissionsOf(stamp.mode & item.widestMode),
                                   QDateTime::fromSecsSinceEpoch(stamp.modifiedAt, QTimeZone::utc())});
        return file.copy->open();
    }
    if (stamp.text != file.first.text && !stamp.hasGrownFrom(file.first))
        return changedWhileRead(item.entry.path);
    return {};
}

Result<void> DownloadWriter::takeStampAfter(const Stamp &stamp)
{
    const OpenFile &file = currentFile();
    if (stamp.text == file.first.text && file.written == stamp.size)
        return keepCurrentFile();
    if (!stamp.hasGrownFrom(file.first))
        return changedWhileRead(currentItem().entry.path);
    // If it was only appended to, as a log is, it still starts with the bytes that have come.
    m_report.furtherRequests << DownloadRequest{DownloadRequest::Kind::Sum, {currentItem()}, 0, file.written};
    return {};
}

Result<void> DownloadWriter::takeSum(const QByteArray &sum)
{
    const Result<QByteArray> ownSum = currentFile().copy->sha256();
    if (!ownSum)
        return failure(ownSum.error());
    if (*ownSum != sum)
        return changedWhileRead(currentItem().entry.path);
    m_report.growingFiles << currentItem().entry.path;
    return keepCurrentFile();
}

Result<void> DownloadWriter::keepCurrentFile()
{
    Result<void> committed = currentFile().copy->commit();
    m_openFiles.erase(currentItem().entry.path);
    return committed;
}

void DownloadWriter::advance()
{
    using enum DownloadRequest::Kind;
    do {
        const DownloadRequest &request = m_requests.head();
        ++m_fileIndex;
        if (m_fileIndex < request.files.size())
            continue;
        m_fileIndex = 0;
        if (m_awaited == Awaited::StampBefore && request.kind != Sum) {
            m_awaited = Awaited::Content;
        } else if (m_awaited == Awaited::Content && request.kind == Rest) {
            m_awaited = Awaited::StampAfter;
        } else {
            m_awaited = Awaited::StampBefore;
            m_requests.dequeue();
            ++m_report.requestsAnswered;
        }
    } while (m_awaited == Awaited::Content && currentFile().due == 0);
}

} // namespace ssh
