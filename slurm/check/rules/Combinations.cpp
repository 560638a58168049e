#include "slurm/check/Rules.h"

#include "slurm/launch/LaunchPlan.h"
#include "slurm/script/ScriptEdits.h"
#include "slurm/script/Shape.h"
#include "slurm/script/options/Grammars.h"

#include <QRegularExpression>

#include <algorithm>

// Options that are each valid, and wrong together.
namespace slurm {
namespace {

QList<const Setting *> settingsAmong(const Script &script, std::span<const Opt> options, int component)
{
    QList<const Setting *> settings;
    for (const Opt option : options)
        settings << script.effective(option, component);
    settings.removeAll(nullptr);
    return settings;
}

/// A removal is offered only where it ends the conflict.
Finding &reportConflict(CheckContext &context, const QList<const Setting *> &settings, const QString &message,
                        const std::function<bool(Opt)> &removalHelps = {})
{
    Finding &finding = context.error(Rule::ConflictingOptions, Verdict::Refused, settings.value(0), message);
    for (const Setting *setting : settings) {
        if (const auto field = fieldFor(setting->id()); field && !finding.fields.contains(*field))
            finding.fields << *field;
        if (!removalHelps || removalHelps(setting->id()))
            context.offerRemoval(finding, *setting);
    }
    return finding;
}

void checkExclusions(CheckContext &context, const Request &request, int component)
{
    const Script &script = context.script();
    const auto among = [&](std::initializer_list<Opt> options) {
        return settingsAmong(script, options, component);
    };
    QList<const Setting *> memory = settingsAmong(script, memoryOptions, component);
    memory.removeIf([&](const Setting *setting) { return setting->component != component; });
    if (memory.size() > 1)
        reportConflict(context, memory,
                       Tr::tr("Memory is asked for per node, per CPU or per GPU: only one of them."),
                       [&](Opt) { return memory.size() == 2; });
    if (const auto both = among({Opt::Exclusive, Opt::Oversubscribe});
        both.size() == 2 && script.dialect().isAtLeast({23, 2}))
        reportConflict(context, both, Tr::tr("--exclusive and --oversubscribe exclude each other."));
    if (const auto both = among({Opt::GpusPerNode, Opt::Gres});
        both.size() == 2 && both[1]->text().contains(u"gpu") && script.dialect().isAtLeast({26, 5}))
        reportConflict(context, both, Tr::tr("--gres=gpu and --gpus-per-node exclude each other."));
    if (const auto both = among({Opt::TresPerTask, Opt::CpusPerTask});
        both.size() == 2 && both[0]->text().contains(u"cpu") && script.dialect().isAtLeast({24, 11}))
        reportConflict(context, both, Tr::tr("--tres-per-task=cpu and --cpus-per-task exclude each other."));
    const QSet<QString> excluded(request.excludedNodes.begin(), request.excludedNodes.end());
    if (std::ranges::any_of(request.nodeList, [&](const QString &node) { return excluded.contains(node); }))
        reportConflict(context, among({Opt::Exclude, Opt::NodeList}),
                       Tr::tr("A node is both required and excluded."));
    if (request.time && request.timeMin > request.time)
        reportConflict(context, among({Opt::TimeMin}), Tr::tr("--time-min is longer than the time limit."));
    if (const auto nice = among({Opt::Nice}); !nice.isEmpty() && nice[0]->text().toInt() < 0)
        context.offerRemoval(context.warning(Rule::BadValue, *nice[0],
                                             Tr::tr("Only administrators may give a negative --nice.")),
                             *nice[0]);
}

void checkShape(CheckContext &context, const Request &request, int component)
{
    const Script &script = context.script();
    const std::optional<Conflict> conflict = Shape::of(request).conflict;
    if (!conflict || (conflict->kind == Conflict::Kind::LooseGpuOption && script.dialect().isBefore({21, 8})))
        return;
    const auto settings = settingsAmong(script, conflict->options, component);
    const auto removalHelps = [&](Opt id) {
        return settings.size() > 1 && !Shape::of(request.without(id)).conflict;
    };
    Finding &finding = reportConflict(context, settings, conflict->message, removalHelps);
    if (conflict->kind == Conflict::Kind::NoTaskCount && component == 0)
        context.offerScript(finding, Tr::tr("Add --ntasks=1"),
                            [&] { return withOption(script, Opt::Tasks, u"1"_s); });
}

void checkTaskCounts(CheckContext &context, const Request &request, int component)
{
    const Setting *tasks = context.script().effective(Opt::Tasks, component);
    const qint64 nodes = request.nodes ? request.nodes->least : 1;
    const qint64 expected = cappedProduct(nodes, request.tasksPerNode.value_or(1));
    if (!tasks || !request.tasks || *request.tasks >= expected
        || (request.tasksPerNode && *request.tasks > *request.tasksPerNode && *request.tasks >= nodes))
        return;
    const QString message = *request.tasks < nodes
        ? Tr::tr("With only %1, Slurm lowers the number of nodes to match.").arg(countedTasks(*request.tasks))
        : Tr::tr("Only %1 will start: beside --ntasks, --ntasks-per-node is just a maximum.")
              .arg(countedTasks(*request.tasks));
    context.offer(context.warning(Rule::FewerTasks, *tasks, message), *tasks, QString::number(expected));
}

void checkArrayLogs(CheckContext &context)
{
    const Setting *array = context.script().effective(Opt::Array);
    if (!array || appendsToLogs(context.script(), context.snapshot())
        || parseArray(array->text()).value_or(ArrayIndexes()).count < 2)
        return;
    for (const Setting *log : settingsAmong(context.script(), std::array{Opt::Output, Opt::Error}, 0)) {
        const QString path = logForEachTask(log->text());
        if (path == log->text() || log->text().isEmpty() || log->text().contains(u"%b"))
            continue;
        context.offer(
            context.warning(Rule::SharedArrayLog, *log,
                            Tr::tr("Every task of the array writes over this one file. Put %a in its name.")),
            *log, path);
    }
}

} // namespace

void checkCombinations(CheckContext &context)
{
    for (int component = 0; component < std::min(context.script().componentCount(), mostComponents);
         ++component) {
        const Request request = Request::of(context.script(), component);
        checkExclusions(context, request, component);
        checkShape(context, request, component);
        checkTaskCounts(context, request, component);
    }
    checkArrayLogs(context);
}

} // namespace slurm
