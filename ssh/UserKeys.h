#pragma once

#include "ssh/channel/Global.h"

#include <QList>

// The user's own SSH keys. Nothing here gives out a private half, or changes a file that exists.
namespace ssh {

class Connection;

struct UserKey {
    QString path; ///< Of the private half.
    /// "TYPE BASE64", as a portal or authorized_keys takes it.
    QString publicLine;
};

/// ~/.ssh
QString userKeyFolder();
/// `path` may be that of either half.
Result<UserKey> readKey(const QString &path);
/// Those that readKey() takes.
QList<UserKey> listKeys(const QString &folder);
/// An Ed25519 key under a free name. It takes a moment if there is a passphrase.
Result<UserKey> makeKey(const QString &folder, const QString &passphrase);
/// Adds it to ~/.ssh/authorized_keys on the server, unless it is there.
void installKey(Connection &connection, const UserKey &key, QObject *context, const Callback<void> &done);

} // namespace ssh
