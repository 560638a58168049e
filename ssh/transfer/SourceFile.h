#pragma once

#include "ssh/transfer/LocalFiles.h"

#include <QFile>

namespace ssh {

/// A file of this computer that is read from start to end, and must not change meanwhile.
class SourceFile
{
public:
    explicit SourceFile(const QString &path);

    /// It may wait for up to two seconds.
    Result<void> open();
    /// As it was when it was opened.
    const FileEntry &entry() const { return m_source.entry; }
    qint64 bytesLeft() const { return m_bytesLeft; }
    /// The read that reaches the end fails if the file has been written to since open().
    Result<QByteArray> read(qint64 most);

private:
    tl::unexpected<Error> cannotRead() const;

    QFile m_file;
    UploadSource m_source;
    qint64 m_sizeOnDisk = 0;
    /// Milliseconds since the epoch.
    qint64 m_changedAt = 0;
    qint64 m_bytesLeft = 0;
};

} // namespace ssh
