#include "core/FileSystem.h"

#include "core/Global.h"

#include <QDir>
#include <QThread>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#else
#include <filesystem>
#endif

namespace core {
namespace {

tl::unexpected<Error> cannotList(const QString &folder, const QString &cause)
{
    return failure(Error::Kind::File,
                   Tr::tr("Cannot read %1: %2.").arg(QDir::toNativeSeparators(folder), cause));
}

#ifdef Q_OS_WIN
/// In the form that may be longer than 260 characters. std::filesystem does not use it.
std::wstring longPath(const QString &path)
{
    const QString native = QDir::toNativeSeparators(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    if (native.startsWith(uR"(\\)"))
        return (uR"(\\?\UNC)"_s + native.sliced(1)).toStdWString();
    return (uR"(\\?\)"_s + native).toStdWString();
}
#endif

} // namespace

bool makeFolder(const QString &path, QFile::Permissions permissions)
{
    return hasUnixPermissions ? QDir().mkdir(path, permissions) : QDir().mkdir(path);
}

#ifdef Q_OS_WIN

Result<void> replaceFile(const QString &source, const QString &target)
{
    // A virus scanner or an indexer holds a new file open for a moment.
    constexpr int mostAttempts = 10;
    for (int attempt = 1;; ++attempt) {
        if (MoveFileExW(longPath(source).c_str(), longPath(target).c_str(), MOVEFILE_REPLACE_EXISTING))
            return {};
        const DWORD error = GetLastError();
        if (attempt == mostAttempts || (error != ERROR_SHARING_VIOLATION && error != ERROR_ACCESS_DENIED))
            return failure(Error::Kind::File, qt_error_string(static_cast<int>(error)));
        QThread::msleep(30);
    }
}

Result<FolderNames> listNames(const QString &folder)
{
    WIN32_FIND_DATAW entry{};
    const HANDLE search = FindFirstFileW(longPath(folder + u"/*"_s).c_str(), &entry);
    if (search == INVALID_HANDLE_VALUE)
        return cannotList(folder, qt_error_string());
    FolderNames found;
    do {
        const QString name = QString::fromWCharArray(entry.cFileName);
        if (name != u"." && name != u"..")
            found.names << name;
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return found;
}

#else

Result<void> replaceFile(const QString &source, const QString &target)
{
    std::error_code error;
    std::filesystem::rename(QFileInfo(source).filesystemFilePath(), QFileInfo(target).filesystemFilePath(),
                            error);
    if (error)
        return failure(Error::Kind::File, QString::fromStdString(error.message()));
    return {};
}

Result<FolderNames> listNames(const QString &folder)
{
    FolderNames found;
    std::error_code error;
    for (std::filesystem::directory_iterator next(QFileInfo(folder).filesystemFilePath(), error), end;
         !error && next != end; next.increment(error)) {
        const QByteArray name = QByteArray::fromStdString(next->path().filename().native());
        if (name.isValidUtf8())
            found.names << QFile::decodeName(name);
        else
            found.notUtf8 << QFile::decodeName(name);
    }
    if (error)
        return cannotList(folder, QString::fromStdString(error.message()));
    return found;
}

#endif

bool startsLikeScript(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) && file.read(2) == "#!";
}

bool needsUnixLineEnds(const QString &path, const QByteArray &content)
{
    static const QStringList endings = u"sh bash zsh csh tcsh slurm sbatch"_s.split(u' ');
    const bool isScript = content.startsWith("#!") || endings.contains(QFileInfo(path).suffix().toLower());
    // An installer is a script with an archive after it.
    return isScript && !content.contains('\0');
}

} // namespace core
