#pragma once

#include <QList>
#include <QString>

#include <optional>

namespace ssh {

/// Something that only a person can answer. Its text may come from the server: show it as plain text.
struct Prompt {
    enum class Kind { UnknownHostKey, Secret };

    struct Question {
        QString text;
        bool echo = false;
    };

    Kind kind = Kind::Secret;
    QString host;
    QString instruction;
    QList<Question> questions;
};

/// A reply for each question; an empty list trusts a host key. Unset cancels the login.
using Answer = std::optional<QStringList>;

} // namespace ssh
