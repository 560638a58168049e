#pragma once

#include "ssh/channel/Global.h"

namespace ssh {

/// A login as a centre's guide prints it.
struct LoginLine {
    QString user; ///< Empty if it names none, or has only a placeholder such as <username>.
    QString host;
    QString port;
    QString keyFile;
    QString jumpHosts;
    QString configFile;

    /// [USER@]HOST[:PORT]
    QString address() const;
    bool operator==(const LoginLine &) const = default;
};

/// Takes "host", "user@host:2222", "ssh://user@host" and a whole ssh command. Options that matter only to a
/// terminal, such as -X, are passed over.
Result<LoginLine> parseLoginLine(const QString &typed);

} // namespace ssh
