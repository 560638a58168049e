#include "slurm/check/StageCheck.h"

#include "slurm/check/Silencing.h"

namespace slurm {
namespace {

/// What an earlier stage writes is not there yet.
bool mayBeMendedByThen(const Finding &finding)
{
    return finding.rule == Rule::MissingFile || finding.rule == Rule::NotSent
        || finding.rule == Rule::MissingInput;
}

std::optional<Finding> worstFindingOf(const Report &report)
{
    std::optional<Finding> worst;
    for (const Finding &finding : report.findings) {
        if (finding.severity == Severity::Note || mayBeMendedByThen(finding))
            continue;
        if (!worst || isWorse(finding.verdict, worst->verdict)
            || (finding.verdict == worst->verdict && finding.severity == Severity::Error
                && worst->severity != Severity::Error))
            worst = finding;
    }
    return worst;
}

} // namespace

void checkStages(Report &report, const Script &script, const ClusterFacts &facts, const FileFacts &files)
{
    QList<ExperimentComment> comments = Experiment::of(script).commentsOf(ExperimentComment::Kind::Then);
    comments.removeIf([](const ExperimentComment &comment) { return !comment.fault.isEmpty(); });
    if (comments.isEmpty() || files.isLaterStage || SilencedRules(script).contains(Rule::BadStage))
        return;
    const StageList list = listStages({files.fileName, script.text()}, files.stages);
    FileFacts later = files;
    later.isLaterStage = true;
    for (qsizetype i = 1; i < list.scripts.size(); ++i) {
        const Script stage(list.scripts[i].text, script.dialect());
        const Range range = comments[list.causes[i]].range;
        const Report own = check(stage, facts, later);
        report.wantedPaths << own.wantedPaths;
        if (const std::optional<Finding> worst = worstFindingOf(own)) {
            const QString line = QString::number(stage.lines().lineAt(worst->range.begin) + 1);
            report.findings << Finding{
                Rule::BadStage, worst->severity, worst->verdict, range,
                Tr::tr("%1, line %2: %3").arg(list.scripts[i].path, line, worst->message)};
        } else if (stage.effective(Opt::Dependency)) {
            report.findings << Finding{
                Rule::BadStage, Severity::Warning, Verdict::Ok, range,
                Tr::tr("%1 will wait for the stage before it, and not for its own --dependency.")
                    .arg(list.scripts[i].path)};
        }
    }
    if (!list.fault)
        return;
    const Range range = comments[list.causes.last()].range;
    if (list.fault->isUnread) {
        report.findings << Finding{
            Rule::BadStage, Severity::Note, Verdict::Ok, range,
            Tr::tr("%1 is read when you submit, and has not been checked.").arg(list.fault->path)};
    } else {
        report.findings << Finding{Rule::BadStage, Severity::Error, Verdict::Ok, range, list.fault->message};
    }
}

} // namespace slurm
