#pragma once

#include "ssh/HostEntry.h"

namespace ssh {

/// A file of ssh_config entries that is Jobsmith's alone.
class HostFile
{
public:
    explicit HostFile(const QString &path);

    const QString &path() const { return m_path; }
    /// In place of any entry of that name.
    Result<void> add(const HostEntry &entry) const;
    /// It writes only if there is something to remove.
    Result<void> removeIf(const std::function<bool(const QStringList &labels)> &isStale) const;

    /// What makes another ssh_config read this one.
    Result<QString> includeLine() const;
    /// Puts that at the top of a file of the user's, where no Host line limits it. Ask first. The file
    /// keeps its other bytes and its permissions, and a link stays a link.
    Result<void> includeIn(const QString &configFile) const;

private:
    /// Each is a comment with the labels, and then a Host block.
    Result<QStringList> readEntries() const;
    Result<void> writeEntries(const QStringList &entries) const;

    QString m_path;
};

} // namespace ssh
