#include "ssh/libssh/Socket.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

namespace ssh {

Socket::Socket(int descriptor)
    : m_descriptor(descriptor)
{
}

Socket::~Socket()
{
    close(m_descriptor);
}

std::shared_ptr<Socket> Socket::duplicate(qintptr descriptor)
{
    return std::make_shared<Socket>(fcntl(static_cast<int>(descriptor), F_DUPFD_CLOEXEC, 0));
}

std::optional<std::pair<qintptr, std::shared_ptr<Socket>>> Socket::makePair()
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

void Socket::shutDown() const
{
    shutdown(m_descriptor, SHUT_RDWR);
}

} // namespace ssh
