#pragma once

#include <QtGlobal>

#include <memory>
#include <optional>

namespace ssh {

/// An owned socket descriptor. This is the library's only platform code.
class Socket
{
public:
    explicit Socket(int descriptor);
    ~Socket();
    Q_DISABLE_COPY_MOVE(Socket)

    /// So that the descriptor's owner can let go of it.
    static std::shared_ptr<Socket> duplicate(qintptr descriptor);
    /// Two sockets joined to each other. The first is for a QLocalSocket to take over.
    static std::optional<std::pair<qintptr, std::shared_ptr<Socket>>> makePair();

    int descriptor() const { return m_descriptor; }
    /// Makes every call that waits on it return. Safe from any thread.
    void shutDown() const;

private:
    int m_descriptor;
};

} // namespace ssh
