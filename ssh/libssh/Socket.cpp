#include "ssh/libssh/Socket.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

namespace ssh {

Socket::Socket(qintptr descriptor)
    : m_descriptor(fcntl(static_cast<int>(descriptor), F_DUPFD_CLOEXEC, 0))
{
}

Socket::~Socket()
{
    close(m_descriptor);
}

void Socket::shutDown() const
{
    shutdown(m_descriptor, SHUT_RDWR);
}

} // namespace ssh
