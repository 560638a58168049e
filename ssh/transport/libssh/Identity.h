#pragma once

#include "ssh/transport/HostConfig.h"

#include <QDateTime>

namespace ssh {

/// A key that ssh_config names, alone or with a certificate.
struct Identity {
    /// It may be missing, or be a public key, when the agent holds the private one.
    QString keyFile;
    QString certificateFile; ///< Empty for the bare key.
    /// Both are in SSH's wire format, and empty if there is no such file.
    QByteArray publicKey;
    QByteArray certificate;

    /// What the server is shown.
    const QByteArray &offer() const { return certificateFile.isEmpty() ? publicKey : certificate; }
    /// When the certificate ends. Invalid if it never does.
    QDateTime expiry() const;
    bool isOnSecurityKey() const;
};

/// In SSH's wire format, from a public key's file or from an OpenSSH private key, even a locked one.
/// Empty for any other file.
QByteArray publicBlobIn(const QString &path);
bool isPuttyKey(const QString &path);
/// How to make that key usable.
QString advisePuttyKey(const QString &path);

/// Each key with its certificates, and then alone, as they are on disk now.
QList<Identity> readIdentities(const HostConfig &config);

} // namespace ssh
