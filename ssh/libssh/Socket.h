#pragma once

#include <QtGlobal>

namespace ssh {

/// An owned socket descriptor. This is the library's only platform code.
class Socket
{
public:
    /// Duplicates `descriptor`, so that its owner can let go of it.
    explicit Socket(qintptr descriptor);
    ~Socket();
    Q_DISABLE_COPY_MOVE(Socket)

    int descriptor() const { return m_descriptor; }
    /// Makes every call that waits on it return. Safe from any thread.
    void shutDown() const;

private:
    int m_descriptor;
};

} // namespace ssh
