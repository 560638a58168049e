#include "slurm/check/Rules.h"

#include "slurm/check/rules/Launch.h"

#include <QRegularExpression>

// Whether the processes of a step can tell each other apart, and find each other.
namespace slurm {
namespace {

bool isEarlyRank(const Expansion &expansion)
{
    static const QRegularExpression rank(uR"(^\$\{?SLURM_(?:PROCID|NODEID|LOCALID)\b)"_s);
    return !expansion.isInStep && expansion.code.contains(rank);
}

/// Has a shell inside the step expand `variable`.
void offerLateExpansion(const CheckContext &context, Finding &finding, const Call &call, Range variable)
{
    static const QRegularExpression hardToQuote(uR"(['`]|\$[(@*]|\\[^\n]|\[@\])"_s);
    static const QRegularExpression endsWithOption(uR"((?:-[\w-]+[ =]+)(?:\\?")?$)"_s);
    const Script &script = context.script();
    const QString title = Tr::tr("Expand it in each task");
    if (call.isInChildShell) {
        const qsizetype lineStart = script.lines().range(script.lines().lineAt(variable.begin)).begin;
        if (script.text({lineStart, variable.begin}).right(100).toString().contains(endsWithOption))
            finding.fixes << Fix{title, {{{variable.begin, variable.begin}, u"\\"_s}}};
        return;
    }
    QString command = script.text(call.range).toString();
    const bool isTypedHere = command.startsWith(call.words.first().text()) && call.range.overlaps(variable);
    if (!isTypedHere || command.contains(hardToQuote))
        return;
    command.insert(variable.begin - call.range.begin, u'\\').replace(u'"', u"\\\""_s);
    finding.fixes << Fix{title, {{call.range, u"bash -c \"%1\""_s.arg(command)}}};
}

void reportEarlyRank(CheckContext &context, const Call &call, const Expansion &rank)
{
    Finding &finding = context.warning(
        Rule::SameRank, rank.range,
        Tr::tr("The batch script turns %1 into 0 before the step starts, so every task gets 0.")
            .arg(rank.code));
    if (context.isListed(finding))
        offerLateExpansion(context, finding, call, rank.range);
}

void checkNodeRank(CheckContext &context, const Call &call, const Launch &launch, qint64 nodes)
{
    if (launch.ranksThemselves || (!launch.nodes && !launch.nodeRank) || launch.nodeCount() == 1)
        return;
    if (const Expansion *rank =
            launch.nodeRank ? context.flow().findIn(launch.nodeRank->value, isEarlyRank) : nullptr) {
        reportEarlyRank(context, call, *rank);
        return;
    }
    if (launch.nodeRank && launch.nodeRank->value.text().startsWith(u'$')) {
        context.warning(Rule::SameRank, rangeOf(*launch.nodeRank),
                        Tr::tr("No shell expands this in the step, so %1 gets the text itself. Put the "
                               "command inside bash -c.")
                            .arg(call.program));
        return;
    }
    if (launch.nodeRank ? !launch.nodeRank->value.number() : launch.mayHaveMore)
        return;
    Finding &finding = context.warning(
        Rule::SameRank, launch.nodeRank ? rangeOf(*launch.nodeRank) : call.words.first().range,
        Tr::tr("All %1 get the same node rank, so they never meet. Each needs its own $SLURM_NODEID.")
            .arg(countedNodes(nodes)));
    const std::optional<Range> count = launch.nodes ? std::optional(launch.nodes->range) : std::nullopt;
    const bool isTyped = count && context.script().text(*count).startsWith(u"--nnodes");
    if (isTyped && launch.address && launch.address->name == u"rdzv-endpoint"
        && !call.option({u"rdzv-backend"}))
        finding.fixes << Fix{Tr::tr("Let torchrun give out the ranks"),
                             {{{count->begin, count->begin}, u"--rdzv_backend=c10d "_s}}};
}

void checkRankArguments(CheckContext &context, const Call &call)
{
    const qsizetype first = call.role == ProgramRole::Launcher ? call.operand.value_or(call.words.size()) : 0;
    for (const CallWord &word : call.words.sliced(first)) {
        if (const Expansion *rank = context.flow().findIn(word, isEarlyRank))
            reportEarlyRank(context, call, *rank);
    }
}

void checkAddress(CheckContext &context, const ShellText &address, Range range, qint64 nodes)
{
    static const QRegularExpression loopback(
        uR"(^(?:\w+://)?(localhost|127\.\d+\.\d+\.\d+|0\.0\.0\.0)(?::|$))"_s);
    const auto isEachNodesName = [](const Expansion &expansion) {
        return expansion.isInStep
            && (expansion.name == u"SLURMD_NODENAME" || expansion.name == u"HOSTNAME"
                || expansion.code == u"$(hostname)");
    };
    const QRegularExpressionMatch match = loopback.match(address.text());
    if (!match.hasMatch() && !context.flow().findIn(address, isEachNodesName))
        return;
    const ShellText host =
        match.hasMatch() ? address.sliced(match.capturedStart(1), match.capturedLength(1)) : ShellText();
    Finding &finding = context.warning(
        Rule::WrongAddress, host.typedRange().value_or(range),
        Tr::tr("Each of the %1 takes this address for itself, so they never meet.").arg(countedNodes(nodes)));
    // Within single quotes it would be each node's own name again.
    const Range line = context.script().lines().range(context.script().lines().lineAt(finding.range.begin));
    if (!context.script().text(line).contains(u'\''))
        context.offer(finding, host, u"$(hostname)"_s);
}

void checkMeeting(CheckContext &context, const Call &call, qint64 nodes)
{
    if (call.role != ProgramRole::Launcher) {
        const ShellVariable master = call.variables.value(u"MASTER_ADDR"_s);
        if (master.isExported && call.role == ProgramRole::Python)
            checkAddress(context, master.value(), master.range, nodes);
        return;
    }
    const Launch launch(call);
    if (context.hasFindingAt(call.words.first().range))
        return;
    checkNodeRank(context, call, launch, nodes);
    if (!launch.nodes || launch.nodeCount() == 1)
        return;
    if (const GivenOption *standalone = call.option({u"standalone"})) {
        context.warning(
            Rule::WrongAddress, standalone->range,
            Tr::tr("With --standalone each node holds a meeting of its own, so they never meet."));
    } else if (launch.address) {
        checkAddress(context, launch.address->value, rangeOf(*launch.address), nodes);
    } else if (!launch.mayHaveMore && !context.hasFindingAt(call.words.first().range)) {
        context.warning(Rule::WrongAddress, call.words.first().range,
                        Tr::tr("Without --rdzv_endpoint, each node looks for the others on itself."));
    }
}

void checkNodeList(CheckContext &context, const Call &call)
{
    const auto isNodeList = [](const Expansion &expansion) {
        return expansion.name == u"SLURM_JOB_NODELIST" || expansion.name == u"SLURM_NODELIST";
    };
    const GivenOption *hosts = call.option({u"hostfile", u"machinefile", u"H", u"host", u"hosts",
                                            u"master-addr", u"main-process-ip", u"rdzv-endpoint"});
    const ShellText value = hosts ? ShellText(hosts->value) : call.variables.value(u"MASTER_ADDR"_s).value();
    if (const Expansion *list = context.flow().findIn(value, isNodeList)) {
        context.warning(
            Rule::WrongAddress, list->range,
            Tr::tr("This is a short form such as node[1-4], which is no address and no file. “scontrol show "
                   "hostnames” writes the names out."));
    }
}

} // namespace

void checkRanks(CheckContext &context)
{
    for (const Call &call : context.flow().calls) {
        if (context.size().nodes > 1 && (call.role == ProgramRole::Mpi || call.doesWork())
            && !context.isFull())
            checkNodeList(context, call);
        if (!call.step || !call.doesWork() || call.isConditional || context.isFull())
            continue;
        const JobSize step = *context.stepSizeOf(call);
        if (step.nodes > 1)
            checkMeeting(context, call, *step.nodes);
        if (step.tasks > 1)
            checkRankArguments(context, call);
    }
}

} // namespace slurm
