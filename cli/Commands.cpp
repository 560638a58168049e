#include "cli/Commands.h"

#include "core/Storage.h"
#include "slurm/check/Checker.h"
#include "slurm/check/ShellCheck.h"

#include <QFileInfo>
#include <QJsonDocument>

namespace cli {

using slurm::ClusterSession;

namespace {

void quitOffline(ClusterSession &session, bool wasLoggedIn)
{
    printNotice(session.problem().isEmpty() ? Tr::tr("The login was cancelled.") : session.problem());
    const QString need = session.connection().unmetNeed();
    if (!wasLoggedIn && (!need.isEmpty() || session.failure() == core::Error::Kind::NeedsSystemSsh))
        printNotice(Tr::tr("%1 Try --system-ssh.").arg(need).trimmed());
    quit(Exit::Trouble);
}

} // namespace

void dispatch(QStringList arguments, QObject *owner)
{
    const QString usage = Tr::tr(
        "Usage:\n"
        "  jobsmith-cli check [CLUSTER | --snapshot FILE | --slurm-version X.Y] [--format text|json] "
        "[--fix] SCRIPT...\n"
        "  jobsmith-cli check CLUSTER [--project FOLDER] [--dir REMOTE_FOLDER] [--rehearse] SCRIPT...\n"
        "  jobsmith-cli explain [--format text|json] LOG...\n"
        "  jobsmith-cli metrics [--format csv|json] LOG...\n"
        "  jobsmith-cli snapshot CLUSTER\n"
        "  jobsmith-cli submit CLUSTER [--project FOLDER] [--dir REMOTE_FOLDER] [--follow] [--force] "
        "SCRIPT [ARG...]\n"
        "CLUSTER is --host [USER@]HOST_OR_ALIAS [--ssh-config FILE] [--system-ssh] [--setup LINE].\n"
        "Each command has --help.");
    const QString command = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    arguments[0] += u' ' + command;
    if (command == u"check") {
        runCheck(arguments, owner);
    } else if (command == u"explain") {
        runExplain(arguments);
    } else if (command == u"metrics") {
        runMetrics(arguments);
    } else if (command == u"snapshot") {
        runSnapshot(arguments, owner);
    } else if (command == u"submit") {
        runSubmit(arguments, owner);
    } else if (command == u"--help" || command == u"-h") {
        printOutput(usage.toUtf8() + '\n');
        quit(Exit::Success);
    } else if (command == u"--version") {
        printOutput("jobsmith-cli " + QCoreApplication::applicationVersion().toUtf8() + '\n');
        quit(Exit::Success);
    } else {
        quit(Exit::Trouble, usage);
    }
}

bool parseArguments(QCommandLineParser &parser, const QStringList &arguments)
{
    parser.addOptions({
        {u"host"_s, Tr::tr("The cluster's login node, or its alias in ssh_config."), u"[USER@]HOST"_s},
        {u"ssh-config"_s, Tr::tr("Read this file instead of ~/.ssh/config."), u"FILE"_s},
        {u"system-ssh"_s, Tr::tr("Log in with the system's ssh, as security keys and Kerberos need.")},
        {u"setup"_s, Tr::tr("Run this after the profile, such as “module load slurm”."), u"LINE"_s},
    });
    return parseOwnArguments(parser, arguments);
}

bool parseOwnArguments(QCommandLineParser &parser, const QStringList &arguments)
{
    parser.addOption({{u"h"_s, u"help"_s}, Tr::tr("Show this help.")});
    if (!parser.parse(arguments)) {
        quit(Exit::Trouble, parser.errorText());
        return false;
    }
    if (parser.isSet(u"help"_s)) {
        printOutput(parser.helpText().toUtf8());
        quit(Exit::Success);
        return false;
    }
    return true;
}

void withCluster(const QCommandLineParser &parser, QObject *owner,
                 const std::function<void(ClusterSession &)> &ready)
{
    if (parser.value(u"host"_s).isEmpty())
        return quit(Exit::Trouble, Tr::tr("Name the cluster with --host."));
    const QString config = parser.isSet(u"ssh-config"_s)
        ? QFileInfo(parser.value(u"ssh-config"_s)).absoluteFilePath()
        : QString();
    core::makePrivateFolder(core::defaultDataFolder());
    auto *session = new ClusterSession(
        {{parser.value(u"host"_s), config, parser.isSet(u"system-ssh"_s), parser.value(u"setup"_s)}},
        core::defaultDataFolder(), owner);
    session->trials().setRation({3, std::chrono::seconds(1)});
    printNotice(session->record().notice());
    QObject::connect(&session->connection(), &ssh::Connection::messagePosted, owner, printNotice);
    QObject::connect(
        &session->connection(), &ssh::Connection::prompted, owner,
        [session](const ssh::Prompt &prompt) { session->connection().answer(askOnTerminal(prompt)); });

    const auto proceed = [session, ready, started = std::make_shared<bool>(false)] {
        if (isQuitting())
            return;
        if (session->nextAttemptIn() && *started) {
            printNotice(Tr::tr("%1 Trying again in %2 s.")
                            .arg(session->problem(), QString::number(session->nextAttemptIn()->count())));
        } else if (session->state() == ClusterSession::State::Offline) {
            quitOffline(*session, *started);
        } else if (session->state() == ClusterSession::State::Ready && !session->awaitsModules()
                   && !*started) {
            *started = true;
            printNotice(session->problem());
            ready(*session);
        }
    };
    QObject::connect(session, &ClusterSession::statusChanged, owner, proceed);
    QObject::connect(session, &ClusterSession::factsChanged, owner, proceed);
    session->open();
}

void checkFully(const slurm::Script &script, const slurm::ClusterFacts &facts, ClusterSession *session,
                const slurm::FileFacts &files, QObject *owner,
                const std::function<void(const slurm::Report &)> &done)
{
    slurm::FileFacts known = files;
    if (session)
        known.paths = session->files().facts(files.folder).paths;
    const slurm::Report report =
        slurm::check(script, facts, known, session ? session->trials().trials() : slurm::Trials());
    const auto checkAgain = [=, &facts] { checkFully(script, facts, session, files, owner, done); };
    if (session && !report.wantedPaths.isEmpty()) {
        const auto goOn = [checkAgain](bool changed) {
            if (changed)
                checkAgain();
            else
                quit(Exit::Trouble, Tr::tr("The cluster's file system did not answer."));
        };
        QObject::connect(&session->files(), &slurm::FileLookup::answered, owner, goOn,
                         Qt::SingleShotConnection);
        session->files().lookUp(report.wantedPaths);
        return;
    }
    if (session && !report.wantedTrial.isEmpty()
        && !session->trials().trials().contains(report.wantedTrial)) {
        QObject::connect(&session->trials(), &slurm::TrialLookup::answered, owner, checkAgain,
                         Qt::SingleShotConnection);
        session->trials().ask(script, files.folder);
        return;
    }
    slurm::runShellCheck(script, owner, [=](const QList<slurm::Finding> &more) {
        slurm::Report whole = report;
        slurm::addFindings(whole, script, more);
        done(whole);
    });
}

void runSnapshot(const QStringList &arguments, QObject *owner)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        Tr::tr("Prints what Jobsmith knows of a cluster, as JSON for “check --snapshot”."));
    if (!parseArguments(parser, arguments))
        return;
    if (!parser.positionalArguments().isEmpty())
        return quit(Exit::Trouble, Tr::tr("snapshot takes no argument. Name the cluster with --host."));
    withCluster(parser, owner, [](ClusterSession &session) {
        printOutput(QJsonDocument(toJson(session.facts())).toJson());
        quit(Exit::Success);
    });
}

} // namespace cli
