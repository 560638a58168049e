#pragma once

#include "ssh/Connection.h"

#include <QProcess>
#include <QTemporaryDir>

namespace test {

/// A real sshd without Slurm, with a known_hosts and an ssh_config of its own.
class Sshd
{
public:
    explicit Sshd(const QByteArray &serverConfig = {}, const QByteArray &profile = {});
    ~Sshd();
    Q_DISABLE_COPY_MOVE(Sshd)

    QString path(const QString &name) const { return m_folder.filePath(name); }
    /// Makes a key pair, and returns the private key's path.
    QString makeKey(const QString &name, const QString &passphrase = {}, bool authorized = true);
    void trustHostKey(const QString &publicKeyFile = {});
    /// The alias "server", with these lines first.
    ssh::Destination destination(const QString &options) const;

private:
    QTemporaryDir m_folder;
    QProcess m_process;
    quint16 m_port;
    QString m_account;
};

quint16 freePort();

/// Opens a connection, giving the answers in turn and cancelling when they run out.
struct Attempt {
    explicit Attempt(const ssh::Destination &destination, QList<QStringList> answers = {});

    bool isOpen() const { return connection.state() == ssh::Connection::State::Open; }

    ssh::Connection connection;
    QList<ssh::Prompt> prompts;
    ssh::Error error;
};

} // namespace test
