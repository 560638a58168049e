#pragma once

#include "ssh/HostConfig.h"
#include "ssh/Prompt.h"

#include <libssh/libssh.h>

// The two halves of a login. Both block, so they belong on the connection's own thread.
namespace ssh {

using Asker = std::function<Answer(const Prompt &)>;

/// An unknown key is shown to the user and then recorded; a changed one is refused.
Result<void> verifyHostKey(ssh_session session, const HostConfig &config, const Asker &ask);

/// Tries keys, then keyboard-interactive, then the password, for as many rounds as the server wants.
Result<void> authenticate(ssh_session session, const HostConfig &config, const Asker &ask);

} // namespace ssh
