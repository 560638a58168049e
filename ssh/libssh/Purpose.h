#pragma once

#include <QString>

#include <variant>

namespace ssh {

struct RunCommand {
    QString command;
};

/// Reach another server from this one, as a jump host does.
struct ForwardTo {
    QString host;
    quint16 port = 22;
};

/// What a login's one channel is for.
using Purpose = std::variant<RunCommand, ForwardTo>;

} // namespace ssh
