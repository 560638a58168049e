#include "slurm/text/Paths.h"

#include <algorithm>

namespace slurm {

bool isWithin(QStringView path, QStringView folder)
{
    return path.startsWith(folder) && (path.size() == folder.size() || path[folder.size()] == u'/');
}

bool isWithinAny(QStringView path, const QStringList &folders)
{
    return std::ranges::any_of(folders, [path](const QString &folder) { return isWithin(path, folder); });
}

QStringList pathsDownTo(const QString &relativePath)
{
    constexpr qsizetype mostLevels = 100;
    QStringList paths;
    qsizetype slash = 0;
    while (slash >= 0 && paths.size() < mostLevels) {
        slash = relativePath.indexOf(u'/', slash + 1);
        paths << (slash < 0 ? relativePath : relativePath.first(slash));
    }
    return paths;
}

QString cleanedPath(const QString &path)
{
    const bool isAbsolute = path.startsWith(u'/');
    QStringList parts;
    for (const QString &part : path.split(u'/', Qt::SkipEmptyParts)) {
        if (part == u".." && !parts.isEmpty() && parts.last() != u"..")
            parts.removeLast();
        else if (part != u"." && !(part == u".." && isAbsolute))
            parts << part;
    }
    if (isAbsolute)
        return u'/' + parts.join(u'/');
    return parts.isEmpty() && !path.isEmpty() ? QStringLiteral(".") : parts.join(u'/');
}

QString parentOf(const QString &path)
{
    return path.first(std::max<qsizetype>(path.lastIndexOf(u'/'), 0));
}

QString lastPartOf(const QString &path)
{
    return path.sliced(path.lastIndexOf(u'/') + 1);
}

QString joinedPath(const QString &folder, const QString &relativePath)
{
    if (folder.isEmpty() || relativePath.isEmpty())
        return folder + relativePath;
    return folder + u'/' + relativePath;
}

} // namespace slurm
