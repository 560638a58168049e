#include "slurm/check/Rules.h"

#include "slurm/launch/Continuation.h"

#include <QRegularExpression>

// Whether the warning of --signal reaches code that can act on it.
namespace slurm {
namespace {

bool isTrapFor(const Call &call, const QString &signal)
{
    return call.program == u"trap" && !call.isInChildShell
        && std::ranges::any_of(call.words.mid(2),
                               [&](const CallWord &word) { return signalName(word.text()) == signal; });
}

void checkForegroundWork(CheckContext &context, std::span<const Call> afterTrap)
{
    const auto isWork = [](const Call &call) { return call.doesWork(); };
    const auto isBackgroundWork = [](const Call &call) { return call.doesWork() && call.isBackground; };
    const auto last = std::find_if(afterTrap.rbegin(), afterTrap.rend(), isWork);
    if (last == afterTrap.rend() || last->isInLoop || std::ranges::any_of(afterTrap, isBackgroundWork))
        return;
    Finding &finding = context.warning(Rule::SignalUnhandled, last->range,
                                       Tr::tr("bash runs a trap only once the program in the foreground has "
                                              "ended, which is too late. Start it in "
                                              "the background, and wait for it."));
    if (!last->isConditional && last->statement.overlaps(last->range))
        finding.fixes << Fix{Tr::tr("Add & and wait"),
                             {{{last->statement.end, last->statement.end}, u" &\nwait $!"_s}}};
}

} // namespace

void checkSignals(CheckContext &context)
{
    static const QRegularExpression form(uR"(^(?:([RB]*):)?(\w+))"_s,
                                         QRegularExpression::CaseInsensitiveOption);
    const Setting *setting = context.script().effective(Opt::Signal);
    const QList<Call> &calls = context.flow().calls;
    if (context.experiment().continuations > 0) {
        // The job's watcher finds the programs itself, unless the script has a trap.
        const QString signal = LimitWarning::of(context.script(), context.snapshot()).signal;
        const auto trap =
            std::ranges::find_if(calls, [&](const Call &call) { return isTrapFor(call, signal); });
        if (trap != calls.end() && trap->words[1].size() > 1)
            checkForegroundWork(context, {trap, calls.end()});
        return;
    }
    if (!setting || context.hasErrorAt(setting->range()) || context.flow().isCutShort
        || std::ranges::none_of(calls, &Call::doesWork))
        return;
    const QRegularExpressionMatch match = form.match(setting->text());
    const bool reachesScript = match.capturedView(1).contains(u'B', Qt::CaseInsensitive);
    const QString signal = signalName(match.captured(2));
    const auto trap = std::ranges::find_if(calls, [&](const Call &call) { return isTrapFor(call, signal); });
    const auto mayBeStep = [](const Call &call) {
        return call.role == ProgramRole::Step || call.role == ProgramRole::Mpi
            || call.role == ProgramRole::Shell
            || (call.role == ProgramRole::Unknown
                && (call.program.isEmpty() || call.program.endsWith(u".sh")));
    };
    const auto mayHandleIt = [](const Call &call) {
        return call.program == u"exec" || call.followsUnknownCode;
    };

    if (reachesScript && trap != calls.end()) {
        if (trap->words[1].size() > 1)
            checkForegroundWork(context, {trap, calls.end()});
    } else if (reachesScript) {
        if (std::ranges::none_of(calls, mayHandleIt) && signal != u"TERM" && signal != u"URG"
            && signal != u"CONT") {
            context.warning(
                Rule::SignalUnhandled, *setting,
                Tr::tr(
                    "With B: only the script gets %1, and it has no trap for it. Your program is not warned.")
                    .arg(signal));
        }
    } else if (std::ranges::none_of(calls, mayBeStep)
               || (trap != calls.end() && signal != u"TERM" && signal != u"INT")) {
        const bool hasTrap = trap != calls.end();
        Finding &finding = context.warning(
            Rule::SignalUnhandled, *setting,
            hasTrap
                ? Tr::tr("Without B: only srun's steps get this signal, so the script's trap never runs.")
                : Tr::tr(
                      "Only srun's steps get this signal, and there is none. Start the program with srun."));
        if (hasTrap)
            context.offer(finding, *setting, (match.hasCaptured(1) ? u"B"_s : u"B:"_s) + setting->text());
    }
}

} // namespace slurm
