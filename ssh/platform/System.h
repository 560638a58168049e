#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// With Socket, all that the libraries and programs need of the operating system beyond Qt. It uses no
// Qt itself, so a cross-compiler alone can check the side for another system.
namespace ssh::platform {

/// For the start of main(): raw standard output, memory that goes back to the system, and a full PATH.
void prepareProcess();

/// Whether the system's ssh can be a ControlMaster.
bool sshSharesLogins();
/// What runs a ProxyCommand. Unset on Windows, where OpenSSH starts the program itself. All text here is
/// UTF-8.
std::optional<std::string> proxyShell();
/// Where this system's agents listen without a variable that says so.
std::vector<std::string> standardAgents();

struct Account {
    std::string name;
    std::string id; ///< Empty where accounts have no number.
};
Account currentAccount();

using ProcessId = std::int64_t;
ProcessId parentProcess();
/// Unless it is no longer the parent.
void terminateParent(ProcessId parent);

/// On the terminal itself, wherever the standard streams lead. False if there is none.
bool printOnTerminal(const std::string &text);
/// Without its line end. Unset at the end of input.
std::optional<std::string> readFromTerminal(const std::string &prompt, bool echo);

} // namespace ssh::platform
