#include "slurm/check/CheckContext.h"

#include "slurm/form/GpuSelection.h"
#include "slurm/script/ScriptEdits.h"
#include "slurm/text/Paths.h"

#include <algorithm>

namespace slurm {
namespace {

constexpr qsizetype mostFindings = 200;
constexpr qsizetype longestQuotation = 48;

/// How many fixes may each read the script again. It keeps the work of a whole run linear.
qsizetype costlyFixBudget(const Script &script)
{
    constexpr qsizetype characters = 200'000;
    // To read a changed script again is to parse its directives, but only to copy its commands.
    qsizetype cost = script.text().size() / 64 + 1;
    if (!script.directiveLines().isEmpty())
        cost += script.lines().range(script.directiveLines().last().line).end;
    return characters / cost;
}

} // namespace

QString quoted(const QString &text)
{
    return Tr::tr("“%1”").arg(text.size() > longestQuotation ? text.first(longestQuotation) + u'…' : text);
}

CheckContext::CheckContext(const Script &script, const ClusterFacts &facts, const FileFacts &files,
                           QString sitePartition)
    : m_script(script)
    , m_facts(facts)
    , m_files(files)
    , m_sitePartition(std::move(sitePartition))
    , m_body(bodyOf(script))
    , m_request(Request::of(script))
    , m_size(JobSize::of(script))
    , m_flow(traceFlow(script, m_body, flowInputs()))
    , m_silenced(script)
    , m_costlyFixesLeft(costlyFixBudget(script))
{
}

FlowInputs CheckContext::flowInputs() const
{
    FlowInputs inputs{slurmEnvironment(m_script, m_size)};
    if (const Snapshot *cluster = snapshot()) {
        inputs.environment.insert(u"HOME"_s, cluster->home);
        inputs.environment.insert(u"USER"_s, cluster->user);
    }
    if (folder().startsWith(u'/')) {
        const Setting *chdir = m_script.effective(Opt::Chdir);
        const QString start = chdir ? chdir->text() : QString();
        inputs.environment.insert(u"SLURM_SUBMIT_DIR"_s, folder());
        inputs.environment.insert(u"PWD"_s, start.startsWith(u'/') ? start : joinedPath(folder(), start));
    }
    inputs.environment.removeIf([](auto entry) { return entry.value().isEmpty(); });
    return inputs;
}

Flow CheckContext::flowOfRun(qint64 task) const
{
    FlowInputs inputs = flowInputs();
    inputs.sweepTask = task;
    return traceFlow(m_script, m_body, inputs);
}

std::optional<JobSize> CheckContext::stepSizeOf(const Call &call) const
{
    if (!call.step)
        return std::nullopt;
    return m_size.ofStep(m_flow.calls[*call.step]);
}

const Snapshot *CheckContext::snapshot() const
{
    if (!m_facts.snapshot)
        return nullptr;
    const Setting *clusters = m_script.effective(Opt::Clusters);
    if (clusters && clusters->text() != m_facts.snapshot->setting("ClusterName"_L1))
        return nullptr;
    return &*m_facts.snapshot;
}

bool CheckContext::isInRun(const QString &path) const
{
    return run() && isWithin(path, run()->folder());
}

std::optional<PathKind> CheckContext::lookUp(const QString &path)
{
    if (!isInRun(path))
        return lookUpOnCluster(path);
    if (!run()->isKnown)
        return std::nullopt;
    if (path == run()->folder())
        return lookUpOnCluster(run()->projectFolder);
    return lookUpInRun(path.sliced(run()->folder().size() + 1));
}

std::optional<PathKind> CheckContext::lookUpInRun(const QString &relativePath)
{
    bool isCertain = true;
    for (const QString &above : pathsDownTo(relativePath)) {
        const std::optional<PathKind> shared = lookUpOnCluster(run()->sharedPath(above));
        if (shared && shared != PathKind::Missing && shared != PathKind::Unreachable)
            return lookUpOnCluster(run()->sharedPath(above) + relativePath.sliced(above.size()));
        const bool isLink = !run()->code.value(above, PathKind::Missing);
        if (!shared || isLink)
            isCertain = false;
    }
    if (isCertain)
        return run()->code.value(relativePath, PathKind::Missing);
    return run()->code.value(relativePath);
}

std::optional<PathKind> CheckContext::lookUpOnCluster(const QString &path)
{
    if (const auto known = m_files.paths.constFind(path); known != m_files.paths.cend())
        return *known;
    if (path.startsWith(u'/') && !m_wantedPaths.contains(path))
        m_wantedPaths << path;
    return std::nullopt;
}

bool CheckContext::isFull() const
{
    return std::ssize(m_findings) >= mostFindings;
}

bool CheckContext::hasFound(Rule rule) const
{
    return std::ranges::find(m_findings, rule, &Finding::rule) != m_findings.end();
}

bool CheckContext::hasFindingAt(Range range) const
{
    return std::ranges::any_of(m_findings,
                               [&](const Finding &finding) { return finding.range.overlaps(range); });
}

bool CheckContext::hasErrorAt(Range range) const
{
    return std::ranges::any_of(m_findings, [&](const Finding &finding) {
        return finding.severity == Severity::Error && finding.range.overlaps(range);
    });
}

/// A function's commands, and a variable's text, are met once for each use.
bool CheckContext::isRepeat(const Finding &finding) const
{
    return scopeOf(finding.rule) == RuleScope::Job && !finding.range.isEmpty()
        && std::ranges::any_of(m_findings, [&](const Finding &earlier) {
               return earlier.rule == finding.rule && earlier.range == finding.range;
           });
}

Finding &CheckContext::add(Finding finding)
{
    if (isSilenced(finding.rule) || (isFull() && !isWorse(finding.verdict, m_worst)) || isRepeat(finding)) {
        m_dropped = std::move(finding);
        return m_dropped;
    }
    m_worst = worseOf(m_worst, finding.verdict);
    return m_findings.emplace_back(std::move(finding));
}

Finding &CheckContext::error(Rule rule, Verdict verdict, Range range, const QString &message)
{
    return add({rule, Severity::Error, verdict, range, message});
}

Finding &CheckContext::warning(Rule rule, Range range, const QString &message)
{
    return add({rule, Severity::Warning, Verdict::Ok, range, message});
}

Finding &CheckContext::note(Rule rule, Range range, const QString &message)
{
    return add({rule, Severity::Note, Verdict::Ok, range, message});
}

Finding &CheckContext::locate(Finding &finding, const Setting &setting, const QString &part) const
{
    if (!isListed(finding))
        return finding;
    finding.range = setting.valueRange.isEmpty() ? setting.range() : m_script.rangeOf(setting, part);
    finding.subject = setting.option->name + u'=' + part;
    if (setting.origin == Origin::Environment) {
        const Setting *overridden = m_script.written(setting.id());
        finding.range = overridden ? overridden->valueRange : Range();
        finding.message += u' '
            + Tr::tr("The value comes from %1 in your login environment.")
                  .arg(variableFor(setting, m_script.dialect()));
    }
    if (const auto field = fieldFor(setting.id()); field && setting.component == 0)
        finding.fields << *field;
    return finding;
}

Finding &CheckContext::error(Rule rule, Verdict verdict, const Setting &setting, const QString &message,
                             const QString &part)
{
    return locate(error(rule, verdict, Range(), message), setting, part);
}

Finding &CheckContext::error(Rule rule, Verdict verdict, const Setting *setting, const QString &message,
                             const QString &part)
{
    if (!setting)
        return error(rule, verdict, Range(), message);
    return error(rule, verdict, *setting, message, part);
}

Finding &CheckContext::warning(Rule rule, const Setting &setting, const QString &message, const QString &part)
{
    return locate(warning(rule, Range(), message), setting, part);
}

bool CheckContext::spendOnFix(const Finding &finding)
{
    if (!isListed(finding) || finding.fixes.size() >= mostFixes || m_costlyFixesLeft == 0)
        return false;
    --m_costlyFixesLeft;
    return true;
}

void CheckContext::offer(Finding &finding, const Setting &setting, const QString &replacement,
                         const QString &part, bool safe)
{
    if (!isListed(finding) || setting.origin != Origin::Sbatch || finding.fixes.size() >= mostFixes)
        return;
    const Range range = m_script.rangeOf(setting, part);
    TextEdit edit;
    if (part.isEmpty())
        edit = replaceValue(m_script, setting, replacement);
    else if (m_script.text(range) == part && quoteForDirective(replacement) == replacement)
        edit = {range, replacement};
    else if (spendOnFix(finding))
        edit = replaceValue(m_script, setting, setting.text().replace(part, replacement));
    if (m_script.text(edit.range) == edit.text)
        return;
    const QString shown =
        parseNumber(replacement) ? setting.option->longForm() + u'=' + replacement : replacement;
    finding.fixes << Fix{Tr::tr("Use %1").arg(shown), {edit}, safe};
}

void CheckContext::offer(Finding &finding, const ShellText &word, const QString &replacement) const
{
    if (const std::optional<Range> range = word.typedRange(); range && isListed(finding))
        finding.fixes << Fix{Tr::tr("Use %1").arg(replacement), {{*range, replacement}}};
}

void CheckContext::offerRemoval(Finding &finding, const Setting &setting) const
{
    if (!isListed(finding) || setting.origin != Origin::Sbatch)
        return;
    const QStringView name = m_script.text(setting.nameRange).left(longestQuotation);
    finding.fixes << Fix{Tr::tr("Remove %1").arg(name), {removeSetting(m_script, setting)}};
}

void CheckContext::offerScript(Finding &finding, const QString &title,
                               const std::function<Script()> &makeScript)
{
    // The user could not tell two fixes with one title apart.
    const bool isNew = std::ranges::count(finding.fixes, title, &Fix::title) == 0;
    if (!isNew || !spendOnFix(finding))
        return;
    if (const Script changed = makeScript(); changed.text() != m_script.text())
        finding.fixes << Fix{title, {difference(m_script.text(), changed.text())}};
}

void CheckContext::offerPartitions(Finding &finding, const Request &request)
{
    const Setting *named = m_script.effective(Opt::Partition);
    if (!snapshot() || m_script.componentCount() > 1 || (named && named->origin != Origin::Sbatch))
        return;
    if (!spendOnFix(finding))
        return;
    for (const Partition *partition : partitionsThatRun(request, *snapshot())) {
        offerScript(finding, Tr::tr("Use partition %1").arg(partition->name),
                    [&] { return withOption(m_script, Opt::Partition, partition->name); });
    }
}

} // namespace slurm
