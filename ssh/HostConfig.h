#pragma once

#include "ssh/Error.h"

#include <QStringList>

namespace ssh {

/// Where to log in, as the user names it.
struct Destination {
    QString host; ///< [USER@]HOST[:PORT], or an alias.
    QString configFile; ///< Empty for the user's own ssh_config.

    bool operator==(const Destination &) const = default;
};

/// What ssh_config says about a destination.
struct HostConfig {
    enum class UnknownKeys { Ask, Refuse, Accept };

    QString hostName;
    quint16 port = 22;
    QString user;
    QString hostKeyAlias;
    QString knownHostsFile;
    QString globalKnownHostsFile;
    UnknownKeys unknownKeys = UnknownKeys::Ask;
    QStringList identityFiles;
    bool identitiesOnly = false;
    QString agentSocket; ///< Empty for none.
    bool useKeys = true;
    bool usePassword = true;
    bool useInteractive = true;
    QString proxyJump;
    QString proxyCommand;
};

/// Reads what `ssh -G` prints.
HostConfig parseHostConfig(const QString &text);

/// Asks OpenSSH, so that the file means here what it means in the user's terminal. libssh's own
/// reader differs in many details.
void resolveHost(const Destination &destination, QObject *context, const Callback<HostConfig> &done);

/// The names that Host lines define, patterns aside, following Include.
QStringList listAliases(const QString &configFile);

QString userConfigFile();

} // namespace ssh
