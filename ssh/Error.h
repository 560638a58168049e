#pragma once

#include <QCoreApplication>
#include <QString>

#include <tl/expected.hpp>

#include <functional>

namespace ssh {

using namespace Qt::StringLiterals;

struct Tr {
    Q_DECLARE_TR_FUNCTIONS(ssh)
};

struct Error {
    enum class Kind {
        Setup, ///< The configuration asks for something that cannot be done.
        Network,
        HostKey,
        Login,
        NeedsSystemSsh, ///< The server takes only what libssh cannot offer.
        NeedsPerson, ///< And the login was unattended.
        Cancelled, ///< By the user.
        OneChannel, ///< The login has no further channel; a second login would.
        Timeout, ///< Of one command; the connection lives on.
        Command, ///< It ran and failed.
    };

    Kind kind = Kind::Network;
    QString message; ///< Sentences for the user: the cause, then the next step.

    bool operator==(const Error &) const = default;
};

template <typename T>
using Result = tl::expected<T, Error>;

template <typename T>
using Callback = std::function<void(const Result<T> &)>;

inline tl::unexpected<Error> failure(Error::Kind kind, QString message)
{
    return tl::make_unexpected(Error{kind, std::move(message)});
}

} // namespace ssh
