#pragma once

#include "ssh/channel/Global.h"

#include <QMap>
#include <QStringList>

#include <chrono>

namespace ssh {

/// Where to log in, as the user names it.
struct Destination {
    QString host; ///< [USER@]HOST[:PORT], or an alias.
    QString configFile; ///< Empty for the user's own ssh_config.

    bool useSystemSsh = false;
    /// Bash code to run after the profile, such as "module load slurm".
    QString setUp;
    /// As ssh's -i and -J. Empty leaves each to the configuration.
    QString keyFile;
    QString jumpHosts;

    /// What names it to OpenSSH's ssh, after any other options.
    QStringList sshArguments() const;
    bool operator==(const Destination &) const = default;
};

/// What ssh_config says about a destination.
struct HostConfig {
    enum class UnknownKeys { Ask, Refuse, Accept };
    enum class Method { Key, Interactive, Password };

    QString hostName;
    quint16 port = 22;
    QString user;
    QString hostKeyAlias;
    /// New keys go into the first.
    QStringList knownHostsFiles;
    bool hashesKnownHosts = false;
    std::chrono::seconds connectTimeout{20};
    UnknownKeys unknownKeys = UnknownKeys::Ask;
    QStringList identityFiles;
    QStringList certificateFiles;
    bool identitiesOnly = false;
    QString agentSocket; ///< Empty for none.
    /// Whether the configuration leaves the choice of an agent to the system.
    bool usesStandardAgents = false;
    QList<Method> methods; ///< Those allowed, the preferred first.
    QString proxyJump;
    QString proxyCommand; ///< With its tokens filled in.
    QString controlPath;
    QMap<QString, QString> environment; ///< What SendEnv and SetEnv offer to the server.
    bool wantsKerberos = false;
    bool wantsSmartCard = false;

    /// With the port, unless that is the usual one.
    QString title() const;
    /// The sockets or pipes at which to look for an agent.
    QStringList agents() const;
};

/// Reads what `ssh -G` prints.
HostConfig parseHostConfig(const QString &text);

/// The jump hosts in the order in which they are passed, and then the destination.
using Route = QList<HostConfig>;

/// Whether OpenSSH's ssh program is on the path.
bool hasSystemSsh();

/// Starts a file of entries that Jobsmith writes.
inline constexpr QLatin1StringView generatedConfigMark{"# Jobsmith writes this file"};

/// The names that Host lines define, patterns and Jobsmith's own entries aside, following Include.
QStringList listAliases(const QString &configFile);

QString userConfigFile();

} // namespace ssh
