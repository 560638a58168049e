#pragma once

#include "ssh/Error.h"

#include <QStringList>

#include <chrono>

namespace ssh {

/// Something to run in the login shell. Users' text travels only as arguments and input.
struct Command {
    QStringList arguments;
    /// Bash code of our own, which gets the arguments. Empty runs them as a program.
    QString script;
    QByteArray input;
    std::chrono::milliseconds deadline = std::chrono::seconds(60);
    /// What to call it in a message; by default the first argument.
    QString name;

    QString title() const { return name.isEmpty() ? arguments.value(0) : name; }
    QByteArray toBash() const;
};

struct Reply {
    int status = 0;
    QByteArray output;
    QString diagnostics;

    QString text() const { return QString::fromUtf8(output); }
};

/// One word for bash that expands to exactly `text`. NUL cannot be part of an argument and is dropped.
QString quote(QString text);

/// The text of a script that is compiled in as a resource.
QString embeddedScript(const QString &resource);

} // namespace ssh
