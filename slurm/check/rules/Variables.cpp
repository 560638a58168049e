#include "slurm/check/Rules.h"

#include "slurm/script/ScriptEdits.h"

#include <QRegularExpression>

// Variables that are empty where a command needs them.
namespace slurm {
namespace {

void offerExport(const CheckContext &context, Finding &finding, const QString &name, Range assignment)
{
    const Script &script = context.script();
    const qsizetype lineStart = script.lines().range(script.lines().lineAt(assignment.begin)).begin;
    if (script.text({lineStart, assignment.begin}).trimmed().isEmpty()
        && script.text(assignment).startsWith(name + u'='))
        finding.fixes << Fix{Tr::tr("Export %1").arg(name),
                             {{{assignment.begin, assignment.begin}, u"export "_s}}};
}

void checkChildShells(CheckContext &context)
{
    const Flow &flow = context.flow();
    for (const Expansion &expansion : flow.expansions) {
        if (!expansion.unexported || expansion.call >= flow.calls.size()
            || flow.calls[expansion.call].followsUnknownCode || !context.wouldList(Rule::NotExported))
            continue;
        Finding &finding = context.warning(
            Rule::NotExported, expansion.range,
            Tr::tr("%1 is not exported, so the shell that runs this finds it empty.").arg(expansion.name));
        offerExport(context, finding, expansion.name, *expansion.unexported);
    }
}

/// Anywhere but in a message.
bool isEverRead(const CheckContext &context, const QString &name)
{
    const QRegularExpression use(uR"(\$\{?%1\b|\(\(.*\b%1\b)"_s.arg(name));
    const Script &script = context.script();
    for (const QRegularExpressionMatch &match : use.globalMatch(script.text())) {
        const Range line = script.lines().range(script.lines().lineAt(match.capturedStart()));
        const QStringView text = script.text(line).trimmed();
        if (!text.startsWith(u"echo ") && !text.startsWith(u"printf ") && !text.startsWith(u'#'))
            return true;
    }
    return false;
}

void checkSettingsForPrograms(CheckContext &context)
{
    constexpr qsizetype mostJudged = 20;
    static const QRegularExpression readByPrograms(
        u"^(?:MASTER_ADDR|MASTER_PORT|WORLD_SIZE|(?:OMP|MKL)_NUM_THREADS|HF_(?:HOME|TOKEN|HUB_OFFLINE)"
        u"|TORCH_HOME|PYTHONUNBUFFERED|SRUN_CPUS_PER_TASK"
        u"|(?:NCCL|WANDB|PYTORCH|XLA|APPTAINERENV|SINGULARITYENV)_\\w+)$"_s);
    const Flow &flow = context.flow();
    const auto last = std::find_if(flow.calls.rbegin(), flow.calls.rend(),
                                   [](const Call &call) { return call.doesWork() && !call.isInChildShell; });
    if (last == flow.calls.rend() || flow.isCutShort)
        return;
    QStringList names = last->variables.keys().filter(readByPrograms);
    names.sort();
    for (const QString &name : names.mid(0, mostJudged)) {
        const ShellVariable variable = last->variables.value(name);
        if (variable.isExported || variable.range.isEmpty() || context.hasFindingAt(variable.range)
            || isEverRead(context, name))
            continue;
        Finding &finding =
            context.warning(Rule::NotExported, variable.range,
                            Tr::tr("%1 is neither exported nor passed on, so no program sees it.").arg(name));
        offerExport(context, finding, name, variable.range);
    }
}

void checkStepExport(CheckContext &context, const Call &step)
{
    const GivenOption *option = step.option({u"export"});
    const QStringList items = option ? option->value.text().toUpper().split(u',') : QStringList();
    const auto keepsPath = [](const QString &item) {
        return item == u"ALL" || item == u"NONE" || item.section(u'=', 0, 0) == u"PATH";
    };
    if (items.isEmpty() || option->value.text().startsWith(ShellText::unknownMark)
        || std::ranges::any_of(items, keepsPath))
        return;
    Finding &finding = context.warning(Rule::NotExported, option->range,
                                       Tr::tr("Without ALL, the step gets only these variables. It loses the "
                                              "PATH, the modules and the environment."));
    if (const std::optional<Range> start =
            option->value.sliced(0, std::min<qsizetype>(option->value.size(), 1)).typedRange())
        finding.fixes << Fix{Tr::tr("Add ALL"), {{{start->begin, start->begin}, u"ALL,"_s}}};
}

/// The option without which Slurm does not set the variable; unset if the job has it, or none is needed.
std::optional<Opt> optionLackingFor(const QString &name, const CheckContext &context)
{
    static const QHash<QString, Opt> options{{u"SLURM_ARRAY_TASK_ID"_s, Opt::Array},
                                             {u"SLURM_CPUS_PER_TASK"_s, Opt::CpusPerTask},
                                             {u"SLURM_GPUS"_s, Opt::Gpus},
                                             {u"SLURM_GPUS_PER_NODE"_s, Opt::GpusPerNode},
                                             {u"SLURM_GPUS_PER_TASK"_s, Opt::GpusPerTask}};
    const Script &script = context.script();
    const Opt id = options.value(name, Opt::Other);
    if (id == Opt::Other || script.effective(id)
        || (id == Opt::Array && !context.experiment().sweep.isEmpty()))
        return std::nullopt;
    const bool mayBeDerived = script.effective(Opt::TresPerTask)
        || (id == Opt::CpusPerTask && script.effective(Opt::CpusPerGpu))
        || (context.snapshot() && context.snapshot()->hasSiteRules());
    return id != Opt::Array && mayBeDerived ? std::nullopt : std::optional(id);
}

void checkSlurmVariables(CheckContext &context, const Call &call)
{
    const auto isUnset = [&](const Expansion &expansion) {
        return optionLackingFor(expansion.name, context) && !call.variables.contains(expansion.name);
    };
    for (const CallWord &word : call.words) {
        const Expansion *unset = context.flow().findIn(word, isUnset);
        if (!unset)
            continue;
        const Opt id = *optionLackingFor(unset->name, context);
        Finding &finding =
            context.warning(Rule::UnsetVariable, unset->range,
                            Tr::tr("Slurm sets %1 only for a job with %2, so it is empty here.")
                                .arg(unset->name, optionFor(id).longForm()));
        const bool isTyped = context.script().text(unset->range) == unset->code;
        if (id == Opt::CpusPerTask)
            context.offerScript(finding, Tr::tr("Use --cpus-per-task=1"),
                                [&] { return withOption(context.script(), id, u"1"_s); });
        else if (id == Opt::GpusPerNode && isTyped)
            finding.fixes << Fix{Tr::tr("Use $SLURM_GPUS_ON_NODE"),
                                 {{unset->range, u"${SLURM_GPUS_ON_NODE}"_s}}};
    }
}

bool isNeverSet(const Expansion &expansion, const Call &call, const Script &script)
{
    static const QRegularExpression ofSites(
        u"^SLURM|HOME|USER|PWD|TMP|TEMP|SCRATCH|WORK$|PROJECT|LOCAL|JOB|STORE"_s);
    if (expansion.kind != Expansion::Kind::Variable || !expansion.name[0].isLetter()
        || call.followsUnknownCode || call.variables.contains(expansion.name) || expansion.unexported
        || expansion.name.contains(ofSites))
        return false;
    // `read NAME` and --export=NAME=… have the name without a $.
    return !script.text().contains(QRegularExpression(uR"((?<![\w${])%1\b)"_s.arg(expansion.name)));
}

/// A variable that the script sets and never reads, and that `name` is a slip for; empty if there is none.
QString variableMeantBy(const QString &name, const Call &call, const CheckContext &context)
{
    const auto bare = [](const QString &text) { return text.toUpper().remove(u'_'); };
    for (const auto &[other, variable] : call.variables.asKeyValueRange()) {
        const bool isSwapped = name.size() > 4 && std::ranges::is_permutation(name, other);
        if ((bare(other) == bare(name) || isSwapped) && !variable.isExported && !isEverRead(context, other))
            return other;
    }
    return {};
}

void checkOwnVariables(CheckContext &context, const Call &call, QSet<QString> &judged)
{
    // Each costs a pass over the script.
    constexpr qsizetype mostJudged = 40;
    for (const CallWord &word : call.words) {
        if (word.isKnown())
            continue;
        const bool emptiesRoot =
            call.program == u"rm" && word.text().startsWith(ShellText::unknownMark + u"/"_s);
        const Expansion *unset =
            context.flow().findIn(word, [](const Expansion &one) { return !one.name.isEmpty(); });
        if (!unset || judged.size() >= mostJudged || (judged.contains(unset->name) && !emptiesRoot))
            continue;
        judged << unset->name + (emptiesRoot ? QString::number(judged.size()) : QString());
        const QString meant = variableMeantBy(unset->name, call, context);
        if ((meant.isEmpty() && !emptiesRoot) || !isNeverSet(*unset, call, context.script()))
            continue;
        const QString message = meant.isEmpty()
            ? Tr::tr("The script never sets %1. If it is empty, this removes files from / down.")
                  .arg(unset->name)
            : Tr::tr("The script never sets %1, but it sets %2.").arg(unset->name, meant);
        Finding &finding = context.warning(Rule::UnsetVariable, unset->range, message);
        if (context.script().text(unset->range) != unset->code)
            continue;
        const QString replacement = meant.isEmpty() ? u"${%1:?}"_s.arg(unset->name)
                                                    : QString(unset->code).replace(unset->name, meant);
        finding.fixes << Fix{Tr::tr("Use %1").arg(replacement), {{unset->range, replacement}}};
    }
}

} // namespace

void checkVariables(CheckContext &context)
{
    checkChildShells(context);
    checkSettingsForPrograms(context);
    QSet<QString> judged;
    for (const Call &call : context.flow().calls) {
        if (call.isConditional || context.isFull())
            continue;
        if (call.doesWork() || call.role == ProgramRole::Step)
            checkSlurmVariables(context, call);
        if (call.role == ProgramRole::Step)
            checkStepExport(context, call);
        checkOwnVariables(context, call, judged);
    }
}

} // namespace slurm
