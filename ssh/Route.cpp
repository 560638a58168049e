#include "ssh/Route.h"

#include "ssh/transport/ConfigError.h"
#include "ssh/transport/libssh/LibsshConfig.h"

#include <QProcess>
#include <QTimer>

namespace ssh {
namespace {

constexpr qsizetype longestRoute = 10;

void resolveHost(const Destination &destination, QObject *context, const Callback<HostConfig> &done)
{
    if (!hasSystemSsh()) {
        QTimer::singleShot(0, context, [destination, done] { done(readConfigWithLibssh(destination)); });
        return;
    }
    auto *process = new QProcess(context);
    QObject::connect(
        process, &QProcess::errorOccurred, context,
        [process, done](QProcess::ProcessError error) {
            if (error != QProcess::FailedToStart)
                return;
            process->deleteLater();
            done(failure(Error::Kind::Setup,
                         Tr::tr("Jobsmith reads your SSH settings with OpenSSH's ssh program, which could "
                                "not be started: %1.")
                             .arg(process->errorString())));
        },
        Qt::QueuedConnection);
    QObject::connect(
        process, &QProcess::finished, context,
        [process, destination, done](int status) {
            process->deleteLater();
            if (status == 0) {
                done(parseHostConfig(QString::fromUtf8(process->readAllStandardOutput())));
                return;
            }
            done(failure(configError(destination.host, QString::fromUtf8(process->readAllStandardError()))));
        },
        Qt::QueuedConnection);
    process->start(u"ssh"_s, QStringList{u"-G"_s, u"-T"_s} + destination.sshArguments());
}

/// Resolves `hops` from the last to the first. Only the first may bring jumps of its own.
void extendRoute(QStringList hops, const Destination &destination, const Route &beyond, QObject *context,
                 const Callback<Route> &done)
{
    if (hops.isEmpty())
        return done(beyond);
    if (beyond.size() == longestRoute)
        return done(
            failure(Error::Kind::Setup, Tr::tr("The ProxyJump lines of your ssh_config lead in a circle.")));
    const QString host = hops.takeLast();
    // As with ssh, a key that is given for the destination is not one for its jump hosts.
    const Destination hop = beyond.isEmpty() ? destination : Destination{host, destination.configFile};
    resolveHost(hop, context, [=](const Result<HostConfig> &config) {
        if (!config)
            return done(tl::make_unexpected(config.error()));
        QStringList before = hops;
        if (hops.isEmpty()) {
            for (const QString &jump : config->proxyJump.split(u',', Qt::SkipEmptyParts))
                before << (jump.startsWith(u"ssh://") ? jump : u"ssh://"_s + jump);
        }
        extendRoute(before, destination, Route{*config} + beyond, context, done);
    });
}

} // namespace

void resolveRoute(const Destination &destination, QObject *context, const Callback<Route> &done)
{
    extendRoute({destination.host}, destination, {}, context, done);
}

} // namespace ssh
