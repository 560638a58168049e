#pragma once

#include <QProcess>

namespace test {

/// A program that runs for as long as this object lives.
class Daemon
{
public:
    /// Returns once `readyFile` exists, which the program must make. `input` is all that it can read.
    Daemon(const QString &program, const QStringList &arguments, const QString &readyFile,
           const QByteArray &input = {});
    ~Daemon();
    Q_DISABLE_COPY_MOVE(Daemon)

private:
    QProcess m_process;
};

} // namespace test
