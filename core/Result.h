#pragma once

#include <QString>

#include <tl/expected.hpp>

#include <functional>

namespace core {

/// Logic looks at the kind, and people at the message.
struct Error {
    enum class Kind {
        Input, ///< What the user gave cannot be used.
        NotUtf8, ///< It is text, in another encoding.

        // Files, on either computer.
        File, ///< It cannot be read or written just now.
        Damaged, ///< A stored file was read, and makes no sense.
        NewerFormat, ///< A later release wrote it.

        // The login.
        Setup, ///< The configuration asks for something that cannot be done.
        Network,
        HostKey,
        Login,
        NeedsKey, ///< The server takes only keys, and none of those that were offered.
        NeedsSystemSsh, ///< The server takes only what libssh cannot offer.
        NeedsPerson, ///< And the login was unattended.
        Cancelled, ///< By the user.
        OneChannel, ///< The login has no further channel; a second login would.

        // One command. The connection lives on.
        Timeout,
        Command, ///< It ran and failed.
        ControllerDown, ///< Slurm's controller does not answer.
    };

    Kind kind = Kind::Network;
    QString message; ///< Sentences for the user: the cause, then the next step.

    bool operator==(const Error &) const = default;
};

template <typename T>
using Result = tl::expected<T, Error>;

template <typename T>
using Callback = std::function<void(const Result<T> &)>;

inline tl::unexpected<Error> failure(Error error)
{
    return tl::make_unexpected(std::move(error));
}

inline tl::unexpected<Error> failure(Error::Kind kind, QString message)
{
    return failure(Error{kind, std::move(message)});
}

/// The error's message, or nothing for a success.
template <typename T>
QString errorMessage(const Result<T> &result)
{
    return result ? QString() : result.error().message;
}

} // namespace core
