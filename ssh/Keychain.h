#pragma once

#include <QObject>

#include <functional>
#include <optional>

namespace ssh {

/// Where one cluster's passwords are kept, for those users who ask for it.
class Keychain
{
public:
    virtual ~Keychain() = default;

    /// Cheap, and opens no lock.
    virtual bool has(const QString &account) const = 0;
    virtual void read(const QString &account, QObject *context,
                      const std::function<void(const std::optional<QString> &)> &done) = 0;
    virtual void keep(const QString &account, const QString &password) = 0;
    /// has() is false from here on, even if the password cannot be removed.
    virtual void forget(const QString &account) = 0;
};

} // namespace ssh
