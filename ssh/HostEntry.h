#pragma once

#include "ssh/transport/HostConfig.h"

namespace ssh {

/// A Host block of ssh_config, for a machine that is reached through a login.
struct HostEntry {
    QString name;
    QString hostName;
    quint16 port = 22;
    QString user;
    /// Under which its key is remembered; empty for its own name.
    QString hostKeyAlias;
    /// The jump goes there as the user's own ssh would, with any further jumps.
    Destination login;
    /// Its keys and its lists of known hosts serve the machine too.
    HostConfig loginConfig;
    /// Any text, by which the owner knows the entry again.
    QStringList labels;
};

/// Without the labels. It fails where ssh or a shell might read a value as more than text.
Result<QString> toConfigText(const HostEntry &entry);

/// One argument of a line of ssh_config, or a failure as above.
Result<QString> configWord(const QString &text);

/// Asks OpenSSH whether `configFile`, which need not exist, leads to that entry.
void checkReachedFrom(const QString &configFile, const HostEntry &entry, QObject *context,
                      const Callback<bool> &done);

} // namespace ssh
