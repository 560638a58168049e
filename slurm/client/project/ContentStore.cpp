#include "slurm/client/project/ContentStore.h"

#include "core/SafeFile.h"

#include <QCryptographicHash>
#include <QDir>

namespace slurm {
namespace {

/// The data folder keeps other users out. The copy on the cluster starts from these.
const core::SafeFile::Source storedContent{QFile::ReadOwner | QFile::WriteOwner | QFile::ReadGroup
                                           | QFile::WriteGroup | QFile::ReadOther};

tl::unexpected<Error> cannotRead(const QFile &file)
{
    return failure(
        Error::Kind::File,
        Tr::tr("Cannot read %1: %2.").arg(QDir::toNativeSeparators(file.fileName()), file.errorString()));
}

Result<QByteArray> sumOfFile(const QString &path)
{
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    if (!file.open(QIODevice::ReadOnly) || !hash.addData(&file))
        return cannotRead(file);
    return hash.result().toHex();
}

Result<void> copyContent(const QString &path, core::SafeFile &copy)
{
    constexpr qint64 blockBytes = qint64(1024) * 1024;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return cannotRead(file);
    Result<void> written = copy.open();
    while (written && !file.atEnd()) {
        const QByteArray block = file.read(blockBytes);
        if (file.error() != QFile::NoError)
            return cannotRead(file);
        written = copy.write(block);
    }
    return written;
}

} // namespace

QByteArray sumOf(QByteArrayView bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
}

ContentStore::ContentStore(const QString &dataFolder)
    : m_folder(dataFolder + u"/contents/"_s)
{
}

QString ContentStore::pathOf(const QByteArray &sum) const
{
    return m_folder + QLatin1StringView(sum.left(2)) + u'/' + QLatin1StringView(sum);
}

bool ContentStore::has(const QByteArray &sum, qint64 size) const
{
    const QFileInfo stored(pathOf(sum));
    return stored.size() == size && stored.exists();
}

Result<void> ContentStore::add(const QByteArray &sum, const QByteArray &bytes) const
{
    if (has(sum, bytes.size()))
        return {};
    QDir().mkpath(QFileInfo(pathOf(sum)).path());
    core::SafeFile file(pathOf(sum), storedContent);
    return file.open().and_then([&] { return file.write(bytes); }).and_then([&] { return file.commit(); });
}

Result<CodeFile> ContentStore::addFile(const QString &path) const
{
    const Result<QByteArray> sum = sumOfFile(path);
    if (!sum)
        return failure(sum.error());
    if (!has(*sum, QFileInfo(path).size())) {
        QDir().mkpath(QFileInfo(pathOf(*sum)).path());
        core::SafeFile copy(pathOf(*sum), storedContent);
        const Result<QByteArray> copied = copyContent(path, copy).and_then([&] { return copy.sha256(); });
        if (!copied)
            return failure(copied.error());
        if (*copied != *sum) {
            return failure(Error::Kind::File,
                           Tr::tr("%1 changed while it was read. Try again once nothing writes to it.")
                               .arg(QDir::toNativeSeparators(path)));
        }
        if (const Result<void> kept = copy.commit(); !kept)
            return failure(kept.error());
    }
    return CodeFile{.sum = *sum, .size = QFileInfo(pathOf(*sum)).size()};
}

Result<QByteArray> ContentStore::read(const QByteArray &sum) const
{
    QFile file(pathOf(sum));
    if (!file.open(QIODevice::ReadOnly))
        return cannotRead(file);
    const QByteArray bytes = file.readAll();
    if (file.error() != QFile::NoError)
        return cannotRead(file);
    if (sumOf(bytes) == sum)
        return bytes;
    file.remove();
    return failure(Error::Kind::Damaged, Tr::tr("This computer's copy of the run's code is damaged."));
}

void ContentStore::removeDamaged(const QByteArrayList &sums) const
{
    for (const QByteArray &sum : sums) {
        if (sumOfFile(pathOf(sum)).value_or(sum) != sum)
            QFile::remove(pathOf(sum));
    }
}

Result<QString> ContentStore::addText(const QByteArray &bytes) const
{
    const QByteArray sum = sumOf(bytes);
    return add(sum, bytes).map([&] { return QString::fromLatin1(sum); });
}

Result<Manifest> ContentStore::manifest(const QString &id) const
{
    return read(id.toLatin1()).and_then(decodeManifest);
}

Result<QByteArray> ContentStore::readFileOf(const QString &id, const QString &path) const
{
    return manifest(id).and_then([&](const Manifest &code) -> Result<QByteArray> {
        const QByteArray sum = code.value(path).sum;
        if (sum.isEmpty())
            return failure(Error::Kind::Input, Tr::tr("The project's code has no file %1.").arg(path));
        return read(sum);
    });
}

} // namespace slurm
