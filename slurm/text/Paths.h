#pragma once

#include <QStringList>

// Paths as text, with slashes and without "." or "..".
namespace slurm {

/// Whether `path` is `folder` or lies in it.
bool isWithin(QStringView path, QStringView folder);
bool isWithinAny(QStringView path, const QStringList &folders);

/// "a", "a/b" and "a/b/c" for "a/b/c". Of a very deep path, only the first 100.
QStringList pathsDownTo(const QString &relativePath);

/// Resolves "." and "..", and drops needless slashes. QDir::cleanPath() would read a cluster's path by this
/// computer's rules.
QString cleanedPath(const QString &path);

/// Empty for a path without a slash.
QString parentOf(const QString &path);
QString lastPartOf(const QString &path);
/// Either may be empty.
QString joinedPath(const QString &folder, const QString &relativePath);

} // namespace slurm
