#pragma once

#include <cstdint>
#include <memory>
#include <optional>

namespace ssh {

/// An owned socket descriptor.
class Socket
{
public:
    using Descriptor = std::intptr_t;

    explicit Socket(Descriptor descriptor)
        : m_descriptor(descriptor)
    {
    }
    ~Socket();
    Socket(const Socket &) = delete;
    Socket &operator=(const Socket &) = delete;

    /// So that the descriptor's owner can let go of it.
    static std::shared_ptr<Socket> duplicate(Descriptor descriptor);
    /// Two sockets joined to each other. The first is for a QTcpSocket to take over.
    static std::optional<std::pair<Descriptor, std::shared_ptr<Socket>>> makePair();

    /// For a library that closes it, and that waits in its calls. This one then waits too.
    Descriptor blockingCopy() const;

    Descriptor descriptor() const { return m_descriptor; }
    /// For when another has come to close it.
    void release() { m_descriptor = -1; }
    /// Makes every call that waits on it return. Safe from any thread.
    void shutDown() const;

private:
    Descriptor m_descriptor;
};

} // namespace ssh
