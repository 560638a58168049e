#include "slurm/client/jobs/Interactive.h"

#include "slurm/client/jobs/JobHosts.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/client/session/ClusterSession.h"
#include "slurm/shell/ModuleLines.h"
#include "slurm/shell/SrunOptions.h"

#include <QRegularExpression>
#include <QUuid>

using namespace Qt::StringLiterals;

namespace slurm {
namespace {

ssh::Command inTerminal(const ClusterSession &session, const QString &folder, const QStringList &command)
{
    ssh::Command script = remoteScript("in-terminal"_L1, command.value(0),
                                       QStringList{session.profile().destination.setUp, folder} + command);
    if (!command.isEmpty())
        script.script.prepend(ssh::embeddedScript(u":/ssh/remote/login.sh"_s));
    return script;
}

/// Those of the first component that say what to allocate.
QStringList resourceOptions(const Script &script)
{
    static const QStringList forBatchOnly =
        u"begin chdir dependency error export hold input job-name mail-type mail-user open-mode output signal test-only wait"_s
            .split(u' ');
    QStringList options;
    for (const Setting &setting : script.settings()) {
        const QLatin1StringView name = setting.option->name;
        if (setting.component == 0 && !forBatchOnly.contains(name)
            && std::ranges::count(srunOptions(), name, &Option::name) > 0)
            options << setting.option->longForm() + (setting.value ? u'=' + setting.text() : QString());
    }
    return options;
}

/// An srun for one task with a terminal, beside whatever the job runs.
QStringList stepIn(const ClusterSession &session, const Job &job)
{
    QStringList srun{u"srun"_s,      u"--pty"_s,      u"--jobid="_s + QString::number(job.number),
                     u"--nodes=1"_s, u"--ntasks=1"_s, u"--mpi=none"_s};
    // Before 20.11, steps overlap without being told.
    if (!session.facts().dialect().isBefore({20, 11}))
        srun << u"--overlap"_s;
    // As in query.sh. Given several clusters, srun would choose one, and enter its job of this number.
    const QString clusters = session.facts().dialect().environment.value(u"SLURM_CLUSTERS"_s);
    if (clusters.contains(u',') || clusters == u"all")
        return QStringList{u"env"_s, u"--unset=SLURM_CLUSTERS"_s} + srun;
    return srun;
}

/// Not under TMPDIR, which a site may set for each step.
QString folderOnNode(const QString &jobName)
{
    return u"/tmp/jobsmith-"_s + jobName;
}

} // namespace

QString newInteractiveName()
{
    return interactivePrefix + QUuid::createUuid().toString(QUuid::Id128).first(8);
}

bool isInteractive(const Job &job)
{
    // Earlier releases wrote six digits, and kept no shell.
    static const QRegularExpression name(u'^' + interactivePrefix + uR"([0-9a-f]{8}\z)"_s);
    return job.name.startsWith(interactivePrefix) && job.name.contains(name);
}

TerminalTask loginShell(const ClusterSession &session)
{
    return {Tr::tr("Login node"), inTerminal(session, session.home(), {})};
}

TerminalTask interactiveJob(const Script &script, const QString &folder)
{
    const QString name = newInteractiveName();
    const QStringList options = resourceOptions(script);
    return {.title = name,
            .jobName = name,
            .request = InteractiveRequest{folder, options, modulesOf(script)},
            .plainCommand = QStringList(u"srun"_s) << options << u"--pty"_s << u"bash"_s};
}

TerminalTask shellInJob(const ClusterSession &session, const Job &job)
{
    return isInteractive(job) ? TerminalTask{job.name, {}, job.name} : newShellInJob(session, job);
}

TerminalTask newShellInJob(const ClusterSession &session, const Job &job)
{
    QStringList srun = stepIn(session, job);
    // Else the step inherits the job's request, which may be for one task or for all nodes. Before 22.05 it
    // would keep these cards from the job's own steps.
    if (const int gpus = job.gpus / std::max(job.nodes, 1);
        gpus > 0 && !session.facts().dialect().isBefore({22, 5}))
        srun << u"--gres=gpu:%1"_s.arg(gpus);
    srun << u"bash"_s << u"-i"_s;
    return {.title = Tr::tr("In job %1").arg(job.id),
            .command = inTerminal(session, job.workDir, srun),
            .plainCommand = srun};
}

ssh::Command startCommand(const ClusterSession &session, const QString &jobName,
                          const InteractiveRequest &request, std::chrono::seconds idleLimit)
{
    QStringList setUp;
    // Before 22.05, the step that attaches would keep its CPUs from an srun in the shell.
    if (session.facts().dialect().isBefore({22, 5}))
        setUp << u"export SLURM_OVERLAP=1"_s;
    if (!request.modules.isEmpty()) {
        QString load = u"module load"_s;
        for (const QString &module : request.modules)
            load += u' ' + ssh::quote(module);
        setUp << load;
    }
    const QStringList arguments{folderOnNode(jobName), QString::number(idleLimit.count()), setUp.join(u'\n')};
    ssh::Command start =
        remoteScript("start-interactive"_L1, u"sbatch"_s,
                     QStringList{request.folder, u"--job-name="_s + jobName} + request.options);
    start.input = remoteScript("keep-shell"_L1, {}, arguments).toBash();
    return start;
}

ssh::Command attachCommand(const ClusterSession &session, const Job &job, std::chrono::seconds idleLimit)
{
    const ssh::Command relay =
        remoteScript("attach-shell"_L1, {}, {folderOnNode(job.name), QString::number(idleLimit.count())});
    // Before 22.05, overlapping steps share only CPUs. So this one takes no cards, and counts for no memory.
    const QStringList options{u"--gres=none"_s, u"--mem=0"_s, u"--nodelist="_s + headNodeOf(job),
                              u"--job-name=jobsmith-attach"_s};
    return inTerminal(session, session.home(),
                      stepIn(session, job) + options
                          + QStringList{u"bash"_s, u"-c"_s, QString::fromUtf8(relay.toBash())});
}

} // namespace slurm
