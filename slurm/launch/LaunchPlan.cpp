#include "slurm/launch/LaunchPlan.h"

#include "slurm/launch/Cost.h"
#include "slurm/launch/GeneratedScript.h"
#include "slurm/shell/Body.h"
#include "slurm/text/Paths.h"

#include <QRegularExpression>

namespace slurm {
namespace {

using Kind = ExperimentComment::Kind;

QString valueOf(const Script &script, Opt id)
{
    const Setting *setting = script.effective(id);
    return setting ? setting->text() : QString();
}

/// Replaces Slurm's symbols with these letters, and their padding.
QString withSymbols(const QString &pattern, QStringView letters, const QString &replacement)
{
    static const QRegularExpression symbol(uR"(%\d*(.))"_s);
    QList<TextEdit> edits;
    for (const QRegularExpressionMatch &match : symbol.globalMatch(pattern)) {
        if (letters.contains(match.capturedView(1)))
            edits << TextEdit{{match.capturedStart(), match.capturedEnd()}, replacement};
    }
    return applyEdits(pattern, edits);
}

/// A name that stays the same through all turns, on whichever node and as whichever job they run.
QString logForAllTurns(const QString &pattern, bool isArray)
{
    const QString byNumber =
        withSymbols(withSymbols(pattern, u"A", u"%A"_s), u"jJS", isArray ? u"%A_%a"_s : u"%j"_s);
    return withSymbols(withSymbols(byNumber, u"N", u"node"_s), u"r", u"0"_s);
}

void planLogs(StageLaunch &launch, const Script &script)
{
    const bool isArray = !launch.arrayTasks.isEmpty();
    const bool continues = launch.role.continuations > 0;
    launch.outputPattern = valueOf(script, Opt::Output);
    launch.errorPattern = valueOf(script, Opt::Error);
    if (launch.outputPattern.isEmpty() && continues)
        launch.outputPattern = isArray ? u"slurm-%A_%a.out"_s : u"slurm-%j.out"_s;
    for (const auto &[option, pattern] :
         {std::pair(u"--output="_s, &launch.outputPattern), std::pair(u"--error="_s, &launch.errorPattern)}) {
        if (pattern->isEmpty())
            continue;
        if (!launch.role.sweep.isEmpty())
            *pattern = logForEachTask(*pattern);
        if (continues)
            *pattern = logForAllTurns(*pattern, isArray);
        launch.options << option + *pattern;
        launch.laterOptions << option + logOfLaterPart(*pattern, StageLaunch::firstPartMark);
    }
}

QList<int> staleLogsOf(const StageLaunch &launch)
{
    QList<int> streams;
    const bool tasksShareLog =
        !launch.arrayTasks.isEmpty() && logForEachTask(launch.outputPattern) != launch.outputPattern;
    for (const auto &[stream, pattern] :
         {std::pair(1, launch.outputPattern), std::pair(2, launch.errorPattern)}) {
        if (!pattern.isEmpty() && withSymbols(pattern, u"Aj", {}) == pattern && !tasksShareLog)
            streams << stream;
    }
    return streams;
}

/// Beside the user's script, unless that lies outside the folder.
QString generatedPathOf(const LaunchOrder &order, const QString &stagePath)
{
    const QString path = cleanedPath(joinedPath(order.firstFolder, stagePath));
    return (isWithin(path, u"..") ? lastPartOf(path) : path) + generatedSuffix;
}

StageLaunch planStage(const LaunchOrder &order, const StageScript &source, const Script &script, int stage,
                      const QString &tasks, const Snapshot &snapshot)
{
    const Experiment experiment = Experiment::of(script);
    StageLaunch launch{.source = {source.path, script.text()},
                       .role = {.stagePath = source.path,
                                .stage = stage,
                                .sweep = experiment.sweep,
                                .continuations = experiment.continuations},
                       .file = {generatedPathOf(order, source.path), script.text()},
                       .arrayTasks = valueOf(script, Opt::Array)};
    if (order.resumption)
        launch.role.group = order.resumption->role.group;
    if (source.path == order.scripts.first().path)
        launch.arguments = order.arguments;
    if (!script.effective(Opt::JobName))
        launch.options << u"--job-name="_s + lastPartOf(source.path);
    if (!experiment.sweep.isEmpty())
        launch.arrayTasks = u"0-%1%"_s.arg(experiment.sweep.runs() - 1) + QString::number(experiment.atOnce);
    if (const qsizetype throttle = launch.arrayTasks.indexOf(u'%'); !tasks.isEmpty())
        launch.arrayTasks = throttle < 0 ? tasks : tasks + launch.arrayTasks.sliced(throttle);
    if (!launch.arrayTasks.isEmpty())
        launch.options << u"--array="_s + launch.arrayTasks;
    if (experiment.sweep.isEmpty() && experiment.continuations == 0)
        return launch;

    planLogs(launch, script);
    GenerationOrder generation{.token = order.token};
    if (experiment.continuations > 0) {
        launch.isChain = forbidsRequeueing(script, &snapshot);
        launch.turnsFolder = u".jobsmith-turns/%1-%2"_s.arg(order.token).arg(stage);
        generation.warning = LimitWarning::of(script, &snapshot);
        generation.turnsFolder = joinedPath(order.folder, launch.turnsFolder);
        if (!appendsToLogs(script, &snapshot))
            generation.staleLogs = staleLogsOf(launch);
        launch.options << generation.warning.option() << u"--open-mode=append"_s
                       << (launch.isChain ? u"--no-requeue"_s : u"--requeue"_s);
    }
    generation.options = launch.options;
    launch.file.text = generateScript(script, experiment, generation);
    return launch;
}

/// Why the cluster would not queue the stage; empty if it would. `earlier` has the jobs of the stages before
/// it.
QString queueObjection(const Script &script, const StageLaunch &launch, QList<Job> &earlier,
                       const Snapshot &snapshot)
{
    if (QString objection = arrayObjection(launch.role.sweep.runs(), snapshot);
        !launch.role.sweep.isEmpty() && !objection.isEmpty())
        return objection;
    const std::optional<SubmitLimit> limit = submitLimitOf(script, snapshot);
    // A site's own rules may choose another QOS.
    if (!limit || snapshot.hasSiteRules())
        return {};
    // Other jobs may count against another limit.
    qint64 queued = 0;
    for (const Job &job : std::as_const(earlier)) {
        if (job.phase() != Phase::Ended && job.partition == limit->partition && job.account == limit->account
            && job.qos == limit->qos)
            queued += job.taskCount();
    }
    const Job part{.arrayTasks = launch.arrayTasks,
                   .partition = limit->partition,
                   .state = u"PENDING"_s,
                   .account = limit->account,
                   .qos = limit->qos};
    const int parts = launch.isChain ? launch.role.continuations + 1 : 1;
    earlier << QList<Job>(parts, part);
    return limit->objectionTo(part.taskCount() * parts, queued);
}

} // namespace

bool appendsToLogs(const Script &script, const Snapshot *snapshot)
{
    bool appends = snapshot && snapshot->setting("JobFileAppend"_L1) == u"1";
    for (const Setting &setting : script.settings()) {
        if (setting.option->grammar == Grammar::OpenMode)
            appends = setting.text().startsWith(u'a', Qt::CaseInsensitive);
    }
    return appends;
}

QString logForEachTask(QString pattern)
{
    if (withSymbols(pattern, u"ajJS", {}) != pattern || pattern.startsWith(u"/dev/") || pattern == u"none")
        return pattern;
    const qsizetype dot = pattern.lastIndexOf(u'.');
    return pattern.insert(dot > pattern.lastIndexOf(u'/') + 1 ? dot : pattern.size(), u"_%a"_s);
}

QString logOfLaterPart(const QString &pattern, const QString &first)
{
    return withSymbols(pattern, u"Aj", first);
}

std::pair<QString, Range> launchObjection(const Script &script, const Experiment &experiment)
{
    for (const ExperimentComment &comment : experiment.comments) {
        if (!comment.fault.isEmpty())
            return {comment.fault, comment.range};
    }
    if (experiment.isPlain())
        return {};
    const bool sweeps = !experiment.sweep.isEmpty();
    const bool continues = experiment.continuations > 0;
    if (const Setting *array = script.effective(Opt::Array); array && sweeps)
        return {Tr::tr("A sweep is an array already, so the script cannot have --array too."),
                array->range()};
    if (const Setting *clusters = script.effective(Opt::Clusters))
        return {Tr::tr("Sweeps, stages and continuing do not work with --clusters. Connect to that cluster "
                       "instead."),
                clusters->range()};
    const Range place = experiment.rangeOf(sweeps ? Kind::Sweep : Kind::Continue);
    if ((sweeps || continues) && script.componentCount() > 1)
        return {Tr::tr("A heterogeneous job can neither sweep nor continue."), place};
    if (sweeps && !isForBourneShell(script))
        return {Tr::tr("A sweep needs a shell script. Start your program from one."), place};
    if (continues && !QStringList{QString(), u"bash"_s, u"sh"_s, u"dash"_s}.contains(interpreterOf(script)))
        return {Tr::tr("Only a script for bash or sh can continue. Start your program from one."),
                experiment.rangeOf(Kind::Continue)};
    return {};
}

Result<QList<StageLaunch>> planLaunch(const LaunchOrder &order, const Snapshot &snapshot)
{
    const std::optional<Resumption> &resumption = order.resumption;
    QList<StageLaunch> stages;
    QList<Job> jobs = order.jobs;
    for (const StageScript &source : order.scripts) {
        const bool resumesHere = resumption && source.path == resumption->role.stagePath;
        if (resumption && !resumesHere && stages.isEmpty())
            continue;
        Script script(source.text, snapshot.dialect());
        // The tasks' numbers must mean the values that they meant before.
        if (resumesHere && !resumption->role.sweep.isEmpty())
            script = withSweep(script, resumption->role.sweep);
        const Experiment experiment = Experiment::of(script);
        QString objection = launchObjection(script, experiment).first;
        if (objection.isEmpty() && experiment.isPlain() && order.scripts.size() == 1 && !resumption)
            return stages;
        if (objection.isEmpty()) {
            const int stage = static_cast<int>(stages.size()) + (resumption ? resumption->role.stage : 0);
            stages << planStage(order, source, script, stage, resumesHere ? resumption->tasks : QString(),
                                snapshot);
            objection = queueObjection(script, stages.last(), jobs, snapshot);
        }
        if (!objection.isEmpty())
            return failure(Error::Kind::Input, Tr::tr("%1: %2").arg(source.path, objection));
    }
    if (stages.isEmpty() && resumption)
        return failure(Error::Kind::Input,
                       Tr::tr("%1 is no longer a stage of %2.")
                           .arg(resumption->role.stagePath, order.scripts.first().path));
    return stages;
}

} // namespace slurm
