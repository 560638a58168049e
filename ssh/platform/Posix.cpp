#include "ssh/platform/Socket.h"
#include "ssh/platform/System.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <pwd.h>
#include <sys/socket.h>
#include <termios.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace ssh {

Socket::~Socket()
{
    close(static_cast<int>(m_descriptor));
}

std::shared_ptr<Socket> Socket::duplicate(Descriptor descriptor)
{
    return std::make_shared<Socket>(fcntl(static_cast<int>(descriptor), F_DUPFD_CLOEXEC, 0));
}

std::optional<std::pair<Socket::Descriptor, std::shared_ptr<Socket>>> Socket::makePair()
{
    int ends[2] = {};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return std::nullopt;
    for (const int end : ends) {
        fcntl(end, F_SETFD, FD_CLOEXEC);
        fcntl(end, F_SETFL, O_NONBLOCK);
    }
    return std::pair(ends[0], std::make_shared<Socket>(ends[1]));
}

Socket::Descriptor Socket::blockingCopy() const
{
    fcntl(static_cast<int>(m_descriptor), F_SETFL, 0);
    return fcntl(static_cast<int>(m_descriptor), F_DUPFD_CLOEXEC, 0);
}

void Socket::shutDown() const
{
    shutdown(static_cast<int>(m_descriptor), SHUT_RDWR);
}

} // namespace ssh

namespace ssh::platform {
namespace {

struct CloseFile {
    void operator()(std::FILE *file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

} // namespace

void prepareProcess()
{
#ifdef __GLIBC__
    // Left alone, glibc raises this limit to the largest reply so far, and keeps that much for each thread.
    mallopt(M_MMAP_THRESHOLD, 1024 * 1024);
#endif
#ifdef __APPLE__
    // An app that Finder starts has no shell's profile, and so would miss Homebrew's ssh and ShellCheck.
    const char *inherited = std::getenv("PATH");
    const std::string path = inherited ? inherited : "/usr/bin:/bin";
    if (path.find("/usr/local/bin") == std::string::npos)
        setenv("PATH", ("/opt/homebrew/bin:/usr/local/bin:" + path).c_str(), 1);
#endif
}

bool sshSharesLogins()
{
    return true;
}

std::optional<std::string> proxyShell()
{
    const char *shell = std::getenv("SHELL");
    return shell ? shell : "/bin/sh";
}

std::vector<std::string> standardAgents()
{
    return {};
}

Account currentAccount()
{
    const passwd *entry = getpwuid(getuid());
    return {entry ? entry->pw_name : "", std::to_string(getuid())};
}

ProcessId parentProcess()
{
    return getppid();
}

void terminateParent(ProcessId parent)
{
    if (parentProcess() == parent)
        kill(static_cast<pid_t>(parent), SIGTERM);
}

bool printOnTerminal(const std::string &text)
{
    const File terminal(std::fopen("/dev/tty", "r+"));
    return terminal && std::fputs(text.c_str(), terminal.get()) >= 0;
}

std::optional<std::string> readFromTerminal(const std::string &prompt, bool echo)
{
    const File terminal(std::fopen("/dev/tty", "r"));
    if (!terminal)
        return std::nullopt;
    termios normal{};
    tcgetattr(fileno(terminal.get()), &normal);
    termios quiet = normal;
    if (!echo)
        quiet.c_lflag = (normal.c_lflag & ~ECHO) | ECHONL;
    tcsetattr(fileno(terminal.get()), TCSAFLUSH, &quiet);
    printOnTerminal(prompt);
    std::string line;
    int next = 0;
    while ((next = std::fgetc(terminal.get())) != EOF && next != '\n')
        line += static_cast<char>(next);
    tcsetattr(fileno(terminal.get()), TCSANOW, &normal);
    return next == EOF ? std::nullopt : std::optional(line);
}

} // namespace ssh::platform
