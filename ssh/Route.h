#pragma once

#include "ssh/transport/HostConfig.h"

namespace ssh {

/// Asks OpenSSH, so that the file means here what it means in the user's terminal. libssh's own
/// reader differs in many details, and serves only where there is no ssh program.
void resolveRoute(const Destination &destination, QObject *context, const Callback<Route> &done);

} // namespace ssh
