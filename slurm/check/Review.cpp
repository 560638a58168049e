#include "slurm/check/Review.h"

#include "slurm/form/Form.h"
#include "slurm/launch/Continuation.h"
#include "slurm/launch/Cost.h"
#include "slurm/shell/Body.h"

namespace slurm {
namespace {

/// In characters. Laying text out takes a millisecond for every few thousand.
constexpr qsizetype longestLabel = 2000;

void shorten(QString &text)
{
    if (text.size() > longestLabel)
        text = text.first(longestLabel) + u'…';
}

FieldState stateToShow(const Form &form, Field field)
{
    FieldState state = form.state(field);
    if (state.display.size() > longestLabel)
        state.lock = Tr::tr("It is too long for the form. Change it in the script.");
    state.help = form.help(field);
    shorten(state.display);
    shorten(state.placeholder);
    shorten(state.hint);
    shorten(state.lock);
    return state;
}

} // namespace

Review reviewScript(const QString &text, const ClusterFacts &facts, const FileFacts &files,
                    const Trials &trials, const QList<Finding> &more)
{
    Review review;
    review.script = Script(text, facts.dialect());
    review.report = check(review.script, facts, files, trials);
    addFindings(review.report, review.script, more);
    for (Finding &finding : review.report.findings) {
        shorten(finding.message);
        for (Fix &fix : finding.fixes)
            shorten(fix.title);
    }
    review.blanks = blanksIn(review.script, review.report.findings);

    const Form form(review.script, facts, review.report.sitePartition);
    const Snapshot *snapshot = facts.snapshot ? &*facts.snapshot : nullptr;
    review.experiment = Experiment::of(review.script);
    review.cost = describeCost(review.script, review.experiment, snapshot);
    if (review.experiment.continuations > 0)
        review.limitWarning = LimitWarning::of(review.script, snapshot).describe();
    review.summary =
        review.cost.isEmpty() ? form.summary() : Tr::tr("%1 · each %2").arg(review.cost, form.summary());
    if (!review.experiment.stages.isEmpty())
        review.summary = Tr::tr("%1 · the later stages come on top").arg(review.summary);
    shorten(review.summary);
    for (const Field field : allFields)
        review.fields.insert(field, stateToShow(form, field));

    for (const ShellCommand &command : bodyOf(review.script).commands) {
        if (command.program() == u"module" || command.program() == u"ml" || command.program() == u"srun")
            review.knownCommands << command.words.first().range;
    }
    return review;
}

} // namespace slurm
