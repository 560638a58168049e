#include "core/SafeFile.h"

#include "core/FileSystem.h"
#include "core/Global.h"

#include <QCryptographicHash>
#include <QDir>
#include <QUuid>

#include <cerrno>
#include <system_error>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <unistd.h>
#endif

// Not QSaveFile: Qt 6.4's overlooks a failed flush or sync, and cannot make a file private from the start.
namespace core {
namespace {

/// These say what this process may do, and Qt would store them as the owner's.
constexpr QFile::Permissions effectivePermissions = QFile::ReadUser | QFile::WriteUser | QFile::ExeUser;

/// False, with errno set, if the disk did not take the bytes. A file system need not support it.
bool syncToDisk(const QFile &file)
{
#ifdef Q_OS_WIN
    return _commit(file.handle()) == 0;
#else
    return fsync(file.handle()) == 0 || errno == EINVAL || errno == ENOTSUP;
#endif
}

/// Also where the last link leads to nothing yet.
QFileInfo followLinks(const QString &path)
{
    constexpr int longestChain = 40;
    QFileInfo file(path);
    if (file.isSymbolicLink() && file.exists())
        return QFileInfo(file.canonicalFilePath());
    for (int step = 0; step < longestChain && file.isSymbolicLink(); ++step)
        file.setFile(file.symLinkTarget());
    return file;
}

} // namespace

SafeFile::SafeFile(QString path)
    : m_path(std::move(path))
{
}

SafeFile::SafeFile(QString path, Source source)
    : m_path(std::move(path))
    , m_source(std::move(source))
{
}

SafeFile::~SafeFile()
{
    discard();
}

Result<void> SafeFile::open()
{
    if (m_path.isEmpty())
        return fail(Tr::tr("it has no name"));
    const QFileInfo target = followLinks(m_path);
    if (target.isSymbolicLink() || (target.exists() && !target.isFile()))
        return fail(Tr::tr("it is not a regular file"));
    const bool keepsPermissions = target.exists() && !m_source;
    if (keepsPermissions && !target.isWritable())
        return fail(Tr::tr("it is not writable"));

    QFile::Permissions permissions = QFile::ReadOwner | QFile::WriteOwner;
    if (m_source)
        permissions = m_source->permissions & ~effectivePermissions;
    else if (!keepsPermissions)
        permissions |= QFile::ReadGroup | QFile::WriteGroup | QFile::ReadOther | QFile::WriteOther;

    m_target = target.filePath();
    m_part.setFileName(
        target.dir().filePath(u".jobsmith-part-"_s + QUuid::createUuid().toString(QUuid::Id128)));
    const QIODevice::OpenMode mode = QIODevice::ReadWrite | QIODevice::NewOnly | QIODevice::Unbuffered;
    const bool isOpen = hasUnixPermissions ? m_part.open(mode, permissions) : m_part.open(mode);
    if (!isOpen)
        return fail(m_part.errorString());
    m_hasPart = true;
    // It fails where the file system has no permissions to keep.
    if (keepsPermissions)
        m_part.setPermissions(target.permissions() & ~effectivePermissions);
    return {};
}

Result<void> SafeFile::write(QByteArrayView bytes)
{
    if (m_error)
        return failure(*m_error);
    // A disk that fills up takes a part without complaint, and names the cause at the next write.
    while (!bytes.isEmpty()) {
        const qint64 written = m_part.write(bytes.data(), bytes.size());
        if (written <= 0)
            return fail(m_part.errorString());
        bytes = bytes.sliced(written);
    }
    return {};
}

Result<QByteArray> SafeFile::sha256()
{
    if (m_error)
        return failure(*m_error);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    if (!m_part.seek(0) || !hash.addData(&m_part))
        return fail(m_part.errorString());
    return hash.result().toHex();
}

Result<void> SafeFile::commit()
{
    if (m_error)
        return failure(*m_error);
    if (!m_part.isOpen())
        return fail(Tr::tr("it is not open"));
    if (m_source && m_source->modifiedAt.isValid())
        m_part.setFileTime(m_source->modifiedAt, QFile::FileModificationTime);
    const bool mustSync = !m_source || QFile::exists(m_target);
    if (mustSync && !syncToDisk(m_part))
        return fail(QString::fromStdString(std::generic_category().message(errno)));

    // A network file system may report a full disk only now.
    m_part.unsetError();
    m_part.close();
    if (m_part.error() != QFile::NoError)
        return fail(m_part.errorString());

    if (const Result<void> replaced = replaceFile(m_part.fileName(), m_target); !replaced)
        return fail(replaced.error().message);
    m_hasPart = false;
    return {};
}

tl::unexpected<Error> SafeFile::fail(const QString &cause)
{
    m_error =
        Error{Error::Kind::File, Tr::tr("Cannot save %1: %2.").arg(QDir::toNativeSeparators(m_path), cause)};
    discard();
    return failure(*m_error);
}

void SafeFile::discard()
{
    if (m_hasPart)
        m_part.remove();
    m_hasPart = false;
}

Result<void> saveFile(const QString &path, QByteArrayView bytes)
{
    SafeFile file(path);
    if (Result<void> opened = file.open(); !opened)
        return opened;
    if (Result<void> written = file.write(bytes); !written)
        return written;
    return file.commit();
}

} // namespace core
