#pragma once

#include "ssh/transport/HostConfig.h"

namespace ssh {

/// For a computer without OpenSSH. libssh tells only HostName, Port, User, IdentityFile, UserKnownHostsFile,
/// ProxyCommand and ProxyJump; all else has OpenSSH's default.
Result<HostConfig> readConfigWithLibssh(const Destination &destination);

} // namespace ssh
