#include "slurm/check/Rules.h"

#include "slurm/launch/Cost.h"
#include "slurm/launch/LaunchPlan.h"
#include "slurm/script/ScriptEdits.h"

// The comments that Jobsmith reads, apart from what only a sweep has.
namespace slurm {
namespace {

using Kind = ExperimentComment::Kind;

void checkComments(CheckContext &context)
{
    const Experiment &experiment = context.experiment();
    for (const ExperimentComment &comment : experiment.comments) {
        if (!comment.fault.isEmpty())
            context.error(Rule::BadComment, Verdict::Ok, comment.range, comment.fault);
        const QString verb = context.script().text(comment.verbRange).toString();
        const QString meant = nearest(verb, Experiment::verbs()).value(0);
        if (comment.kind == Kind::Unknown && !meant.isEmpty()) {
            context.warning(Rule::BadComment, comment.verbRange,
                            Tr::tr("Jobsmith does not know %1, so this is only a comment.").arg(quoted(verb)))
                    .fixes
                << Fix{Tr::tr("Use %1").arg(meant), {{comment.verbRange, meant}}};
        }
    }
    const auto [objection, range] = launchObjection(context.script(), experiment);
    if (objection.isEmpty() || context.hasErrorAt(range))
        return;
    Finding &finding = context.error(Rule::BadComment, Verdict::Ok, range, objection);
    if (const Setting *array = context.script().effective(Opt::Array); array && array->range() == range)
        context.offerRemoval(finding, *array);
}

void checkQueueLimits(CheckContext &context)
{
    const Experiment &experiment = context.experiment();
    const Script &script = context.script();
    const qint64 jobs = queuedJobsOf(script, experiment, context.snapshot());
    if (!context.snapshot() || jobs < 2)
        return;
    Range range = experiment.rangeOf(experiment.sweep.isEmpty() ? Kind::Continue : Kind::Sweep);
    if (const Setting *array = script.effective(Opt::Array))
        range = array->range();
    const QString tooLarge = arrayObjection(experiment.sweep.runs(), *context.snapshot());
    if (!experiment.sweep.isEmpty() && !tooLarge.isEmpty()) {
        context.error(Rule::ArrayTooLarge, Verdict::Refused, range, tooLarge);
        return;
    }
    const std::optional<SubmitLimit> limit = submitLimitOf(script, *context.snapshot());
    if (limit && jobs > limit->jobs && !context.hasErrorAt(range))
        context.error(Rule::SubmitLimit, Verdict::Refused, range, limit->objectionTo(jobs, 0));
}

void checkOwnRequeue(CheckContext &context)
{
    for (const ShellCommand &command : context.body().commands) {
        // It may stand in a trap's quoted code.
        const bool requeues = !command.words.isEmpty() && command.program() != u"echo"
            && context.script().text(command.range()).contains(u"scontrol requeue");
        const bool resubmits =
            command.program() == u"sbatch" && context.script().text(command.range()).contains(u"$0");
        if (!requeues && !resubmits)
            continue;
        Finding &finding = context.warning(Rule::RequeuesItself, command.range(),
                                           Tr::tr("The script goes back into the queue by itself, and "
                                                  "“continue” does that too. Keep one of them."));
        context.offerScript(finding, Tr::tr("Remove “continue”"),
                            [&] { return withoutComments(context.script(), Kind::Continue); });
        return;
    }
}

} // namespace

void offerContinuing(CheckContext &context, Finding &finding, Minutes wanted, Minutes allowed)
{
    if (wanted == unlimitedTime || allowed >= wanted
        || !context.experiment().commentsOf(Kind::Continue).isEmpty())
        return;
    // Each turn loses some time to its warning.
    const auto more = static_cast<int>(std::min<qint64>(wanted / allowed, Experiment::mostContinuations));
    const QString title =
        Tr::tr("Use %1, and continue up to %n time(s)", nullptr, more).arg(describeDuration(allowed));
    context.offerScript(finding, title, [&] {
        return withComment(withOption(context.script(), Opt::Time, formatTimeLimit(allowed)), Kind::Continue,
                           0, QString::number(more));
    });
}

void checkExperiment(CheckContext &context)
{
    checkComments(context);
    checkQueueLimits(context);
    if (context.experiment().continuations > 0)
        checkOwnRequeue(context);
}

} // namespace slurm
