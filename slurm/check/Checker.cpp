#include "slurm/check/Checker.h"

#include "slurm/check/Rules.h"
#include "slurm/check/Silencing.h"
#include "slurm/check/StageCheck.h"
#include "slurm/cluster/SnapshotParts.h"
#include "slurm/shell/ModuleLines.h"

#include <algorithm>
#include <array>

namespace slurm {
namespace {

constexpr int mostFixRounds = 20;

constexpr std::array ruleGroups{checkTypography,  checkPlaceholders, checkDirectives, checkIgnoredDirectives,
                                checkValues,      checkCombinations, checkCluster,    checkDependencies,
                                checkLogin,       checkInterpreter,  checkPaths,      checkProject,
                                checkModules,     checkShellSlips,   checkLaunchers,  checkSteps,
                                checkGpuUse,      checkGpuTools,     checkRanks,      checkVariables,
                                checkEnvironment, checkContainers,   checkSignals,    checkParallelSteps,
                                checkNamedFiles,  checkExperiment,   checkSweep};

/// Whether `later` only says again what `earlier` does.
bool echoes(const Finding &later, const Finding &earlier)
{
    if (earlier.severity != Severity::Error || !earlier.range.overlaps(later.range))
        return false;
    // An obstacle with no option of its own stands on the partition, beside others.
    if (scopeOf(earlier.rule) != RuleScope::Directives && scopeOf(later.rule) != RuleScope::Directives)
        return earlier.rule == later.rule && earlier.subject == later.subject;
    return true;
}

/// One mistake often trips several rules. The rule that ran first names it best, and takes over
/// the others' effect on the job.
QList<Finding> mergeOverlapping(const QList<Finding> &all)
{
    QList<Finding> kept;
    for (const Finding &finding : all) {
        const auto cause =
            std::ranges::find_if(kept, [&](const Finding &earlier) { return echoes(finding, earlier); });
        if (cause == kept.end()) {
            kept << finding;
        } else {
            cause->verdict = worseOf(cause->verdict, finding.verdict);
            if (cause->fields.isEmpty())
                cause->fields = finding.fields;
        }
    }
    return kept;
}

void addCaveats(Report &report, const CheckContext &context)
{
    const Script &script = context.script();
    const ClusterFacts &facts = context.facts();
    if (!facts.snapshot) {
        report.lacksFacts = true;
        report.caveat = Tr::tr("No cluster is known, so partitions, GPUs and limits were not checked.");
        return;
    }
    if (!context.snapshot()) {
        report.lacksFacts = true;
        report.caveat =
            Tr::tr("The script chooses its own cluster, so partitions, GPUs and limits were not checked.");
        return;
    }
    const Snapshot &snapshot = *facts.snapshot;
    QList<SnapshotPart> needed{SnapshotPart::Nodes, SnapshotPart::Accounting};
    if (script.effective(Opt::Reservation))
        needed << SnapshotPart::Reservations;
    QStringList caveats;
    for (const SnapshotPart part : std::as_const(needed)) {
        caveats << describeGap(snapshot, part);
        if (!hasPart(snapshot, part))
            report.lacksFacts = true;
    }
    if (!facts.modules && !modulesOf(script).isEmpty()) {
        report.lacksFacts = true;
        caveats << Tr::tr(
            "The cluster's modules are not known, so those that the script loads were not checked.");
    }
    caveats << report.caveat;
    caveats.removeAll(QString());
    report.caveat = caveats.join(u' ');
}

/// Not while sbatch would stumble over the text itself, or it has blanks to fill in.
bool isWorthATrial(const Report &report)
{
    return std::ranges::none_of(report.findings, [](const Finding &finding) {
        const bool isRefused =
            scopeOf(finding.rule) == RuleScope::Directives && finding.verdict == Verdict::Refused;
        return isRefused || finding.rule == Rule::Placeholder;
    });
}

void sortByPosition(QList<Finding> &findings)
{
    std::ranges::stable_sort(findings, {}, [](const Finding &finding) { return finding.range.begin; });
}

} // namespace

Report check(const Script &script, const ClusterFacts &facts, const FileFacts &files, const Trials &trials)
{
    const bool hasSiteRules = facts.snapshot && facts.snapshot->hasSiteRules();
    const QString key = hasSiteRules ? trialKey(script, files.folder) : QString();
    const TestOnlyReply trial = trials.value(key);
    CheckContext context(script, facts, files, trial.partition);
    if (checkFile(context)) {
        for (const auto rules : ruleGroups)
            rules(context);
    }
    Report report{{context.findings().begin(), context.findings().end()}, {}, context.wantedPaths()};
    if (context.snapshot() && hasSiteRules) {
        if (isWorthATrial(report))
            report.wantedTrial = key;
        report.sitePartition = trial.partition;
        report.caveat = deferToSite(report.findings, script, *context.snapshot(), facts.load, trial);
        report.lacksFacts = !report.caveat.isEmpty();
    }
    report.findings = mergeOverlapping(report.findings);
    checkStages(report, script, facts, files);
    addCaveats(report, context);
    sortByPosition(report.findings);
    return report;
}

void addFindings(Report &report, const Script &script, const QList<Finding> &more)
{
    const SilencedRules silenced(script);
    QSet<qsizetype> faultyLines;
    QSet<qsizetype> warnedLines;
    for (const Finding &finding : std::as_const(report.findings)) {
        // After these, whatever else reads the file stumbles on every line.
        if (finding.rule == Rule::LineEnds || finding.rule == Rule::LostHashes)
            return;
        if (finding.severity == Severity::Error)
            faultyLines << script.lines().lineAt(finding.range.begin);
        if (finding.severity == Severity::Warning)
            warnedLines << script.lines().lineAt(finding.range.begin);
    }
    for (const Finding &finding : more) {
        const qsizetype line = script.lines().lineAt(finding.range.begin);
        const bool isEcho =
            faultyLines.contains(line) || (finding.rule == Rule::ShellCheck && warnedLines.contains(line));
        if (silenced.contains(finding.rule) || isEcho)
            continue;
        // A rehearsal has looked at the very file that the checker suspects.
        report.findings.removeIf([&](const Finding &own) {
            return own.rule == Rule::MissingFile && finding.rule == Rule::MissingFile
                && own.range.overlaps(finding.range);
        });
        report.findings << finding;
    }
    sortByPosition(report.findings);
}

Script withSafeFixes(Script script, const ClusterFacts &facts, const FileFacts &files)
{
    for (int round = 0; round < mostFixRounds; ++round) {
        QList<TextEdit> edits;
        const auto collides = [&](const TextEdit &edit) {
            return std::ranges::any_of(
                edits, [&](const TextEdit &other) { return other.range.overlaps(edit.range); });
        };
        for (const Finding &finding : check(script, facts, files).findings) {
            const auto fix = std::ranges::find(finding.fixes, true, &Fix::safe);
            if (fix != finding.fixes.end() && std::ranges::none_of(fix->edits, collides))
                edits << fix->edits;
        }
        if (edits.isEmpty())
            break;
        script = script.edited(edits);
    }
    return script;
}

} // namespace slurm
