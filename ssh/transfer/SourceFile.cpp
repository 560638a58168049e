#include "ssh/transfer/SourceFile.h"

#include "ssh/transfer/Transfer.h"

#include <QDateTime>
#include <QThread>

namespace ssh {
namespace {

/// Unlike the modification time, no program can set this one back.
qint64 changeTimeOf(const QFileInfo &file)
{
    return file.metadataChangeTime().toMSecsSinceEpoch();
}

/// A write in the same tick of the file system's clock would leave the time as it is.
void waitForNextTick(const QFileInfo &file, qint64 changedAt)
{
    constexpr qint64 coarseTick = 2000;
    constexpr qint64 fineTick = 20;
    const qint64 age = QDateTime::currentMSecsSinceEpoch() - changedAt;
    if (std::abs(age) >= coarseTick)
        return;
    const bool countsSeconds = changedAt % 1000 == 0 && changeTimeOf(QFileInfo(file.path())) % 1000 == 0;
    const qint64 tick = countsSeconds ? coarseTick : fineTick;
    if (age < tick)
        QThread::msleep(std::min(tick - age, tick));
}

} // namespace

SourceFile::SourceFile(const QString &path)
    : m_file(path)
{
}

Result<void> SourceFile::open()
{
    const QFileInfo file(m_file.fileName());
    // Opening a pipe would wait for ever.
    if (!file.isFile())
        return failure(Error::Kind::File,
                       Tr::tr("Cannot copy %1: it has been removed.").arg(file.filePath()));
    m_sizeOnDisk = file.size();
    m_changedAt = changeTimeOf(file);
    waitForNextTick(file, m_changedAt);
    m_source = sourceOf(file, {});
    m_bytesLeft = m_source.entry.size;
    if (!m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        return cannotRead();
    return {};
}

Result<QByteArray> SourceFile::read(qint64 most)
{
    const qint64 wanted = std::min(most, m_bytesLeft);
    const QByteArray bytes =
        m_source.content ? m_source.content->right(m_bytesLeft).left(wanted) : m_file.read(wanted);
    if (m_file.error() != QFile::NoError)
        return cannotRead();
    if (bytes.size() != wanted)
        return changedWhileRead(m_file.fileName());
    m_bytesLeft -= wanted;
    if (m_bytesLeft == 0) {
        const QFileInfo now(m_file.fileName());
        if (now.size() != m_sizeOnDisk || changeTimeOf(now) != m_changedAt)
            return changedWhileRead(m_file.fileName());
    }
    return bytes;
}

tl::unexpected<Error> SourceFile::cannotRead() const
{
    return failure(Error::Kind::File,
                   Tr::tr("Cannot copy %1: %2.").arg(m_file.fileName(), m_file.errorString()));
}

} // namespace ssh
