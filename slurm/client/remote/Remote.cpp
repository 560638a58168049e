#include "slurm/client/remote/Remote.h"

#include "slurm/text/Paths.h"
#include "ssh/Connection.h"

#include <memory>

namespace slurm {

ssh::Command remoteScript(QLatin1StringView name, const QString &title, const QStringList &arguments)
{
    return ssh::scriptCommand(u":/slurm/client/remote/%1.sh"_s.arg(name), title, arguments);
}

ssh::Command slurmQuery(const QStringList &arguments)
{
    ssh::Command command = remoteScript("query"_L1, arguments.first(), arguments);
    command.scriptName.clear();
    return command;
}

Error controllerIsDown()
{
    return {Error::Kind::ControllerDown,
            Tr::tr("Slurm's controller is not answering. Running jobs carry on; try again later.")};
}

Result<QString> outputOf(const QString &title, const Result<ssh::Reply> &reply)
{
    return bytesOf(title, reply).map([](const QByteArray &bytes) { return QString::fromUtf8(bytes); });
}

Result<QByteArray> bytesOf(const QString &title, const Result<ssh::Reply> &reply)
{
    constexpr int commandNotFound = 127;
    const bool isLate = !reply && reply.error().kind == Error::Kind::Timeout;
    if (isLate && QStringList{u"squeue"_s, u"sinfo"_s, u"scontrol"_s, u"scancel"_s}.contains(title))
        return failure(controllerIsDown());
    if (isLate)
        return failure(Error::Kind::Timeout,
                       reply.error().message + u' '
                           + Tr::tr("The cluster may be overloaded; try again later."));
    if (!reply)
        return failure(reply.error());
    if (reply->status == commandNotFound) {
        return failure(Error::Kind::Setup,
                       Tr::tr("%1 was not found on this host. Check that it is the cluster's login node; if "
                              "Slurm is a module there, give a set-up line such as “module load slurm”.")
                           .arg(title));
    }
    if (reply->status != 0
        && (reply->standardError.contains(u"Unable to contact slurm controller")
            || reply->standardError.contains(u"Socket timed out")))
        return failure(controllerIsDown());
    if (reply->status != 0) {
        QString cause = reply->standardError.left(400).trimmed();
        if (cause.isEmpty())
            cause = Tr::tr("exit status %1").arg(reply->status);
        // Other sentences may follow.
        if (cause.endsWith(u'.'))
            cause.chop(1);
        return failure(Error::Kind::Command, Tr::tr("%1 failed: %2.").arg(title, cause));
    }
    return reply->output;
}

void runAll(ssh::Connection &connection, const QList<ssh::Command> &commands, QObject *context,
            const std::function<void(const Outputs &)> &done)
{
    struct Collected {
        Outputs outputs;
        qsizetype open = 0;
    };
    const auto progress = std::make_shared<Collected>(Collected{Outputs(commands.size()), commands.size()});
    for (qsizetype i = 0; i < commands.size(); ++i) {
        connection.run(commands[i], context,
                       [progress, i, done, title = commands[i].title()](const Result<ssh::Reply> &reply) {
                           progress->outputs[i] = outputOf(title, reply);
                           if (--progress->open == 0)
                               done(progress->outputs);
                       });
    }
}

QString describeUnreadable(const QString &program, const QStringList &rows)
{
    if (rows.isEmpty())
        return {};
    return Tr::tr("%1 of %2 could not be read, such as “%3”.")
        .arg(Tr::tr("%n row(s)", nullptr, pluralCount(rows.size())), program, rows.first());
}

QString absoluteFolder(const QString &typed, const QString &home)
{
    for (const QLatin1StringView prefix : {"~"_L1, "$HOME"_L1, "${HOME}"_L1}) {
        if (typed == prefix || typed.startsWith(prefix + u'/'))
            return cleanedPath(home + typed.sliced(prefix.size()));
    }
    return cleanedPath(typed.startsWith(u'/') ? typed : home + u'/' + typed);
}

QString abbreviatedPath(const QString &path, const QString &home)
{
    return home.size() > 1 && (path + u'/').startsWith(home + u'/') ? u'~' + path.sliced(home.size()) : path;
}

} // namespace slurm
