#include "slurm/check/SiteRules.h"

#include "slurm/admission/Trial.h"
#include "slurm/check/Silencing.h"
#include "slurm/script/ScriptEdits.h"

#include <QCryptographicHash>
#include <QRegularExpression>

#include <algorithm>

namespace slurm {
namespace {

using Kind = TestOnlyReply::Kind;

bool isAboutTheCluster(const Finding &finding)
{
    return scopeOf(finding.rule) == RuleScope::Cluster;
}

/// What the job is given may differ from what it asks for, so its steps may fit after all.
bool mayBeOverruled(const Finding &finding)
{
    return finding.severity == Severity::Error
        && (isAboutTheCluster(finding) || finding.rule == Rule::StepTooLarge);
}

void makeDoubt(Finding &finding)
{
    finding.severity = Severity::Warning;
    finding.verdict = Verdict::Ok;
    finding.message += u' ' + Tr::tr("This site's own rules may change that.");
    for (Fix &fix : finding.fixes)
        fix.safe = false;
}

/// Whether the model looked at the partition in which the job would run.
bool foresaw(const QString &partition, const Request &request, const Snapshot &snapshot)
{
    return std::ranges::count(snapshot.partitionsFor(request.partitions), partition, &Partition::name) > 0;
}

/// A name that the cluster lacks may be an alias of the site's.
bool hasUnknownName(const QList<Finding> &findings)
{
    return std::ranges::any_of(findings, [](const Finding &finding) {
        return finding.rule == Rule::UnknownFeature || finding.rule == Rule::UnknownResource
            || finding.rule == Rule::UnknownNode;
    });
}

bool condemns(const Finding &finding)
{
    return isAboutTheCluster(finding) && finding.verdict != Verdict::Ok;
}

/// Drops the refusals that an accepted trial has disproved. Returns the verdict that is sure all the same.
Verdict applyAcceptance(QList<Finding> &findings, const Request &request, const Partition *chosen,
                        const Snapshot &snapshot)
{
    const bool hasOverlooked = chosen && overlooksNoNodeFits(request, *chosen, snapshot);
    findings.removeIf([&](const Finding &finding) {
        // A trial does not hold what a job is given by default against its partition.
        const bool isUntried = (finding.rule == Rule::TimeLimit && !request.time)
            || (finding.rule == Rule::MemoryLimit && !request.memory)
            || (finding.rule == Rule::NoNodeFits && hasOverlooked);
        return isAboutTheCluster(finding) && finding.verdict == Verdict::Refused && !isUntried;
    });
    if (!chosen || std::ranges::none_of(findings, condemns))
        return Verdict::Ok;
    const Verdict best = bestOutcome(request, *chosen, snapshot);
    if (best != Verdict::Ok && hasOverlooked)
        return Verdict::Refused;
    return best == Verdict::Stuck ? best : Verdict::Ok;
}

QList<Finding> findingsOf(const TestOnlyReply &trial, Kind kind, bool isElsewhere)
{
    const QString words = trial.words.split(u'\n').join(u" · ").simplified();
    QList<Finding> found;
    if (kind == Kind::Refused) {
        found << Finding{Rule::SiteRefusal,
                         Severity::Error,
                         Verdict::Refused,
                         {},
                         Tr::tr("Asked about this request, sbatch says: %1").arg(words)};
    } else if (kind == Kind::NoNodesNow) {
        const QString message =
            Tr::tr("sbatch finds no nodes for this just now. Some may be down or reserved. It says: %1");
        found << Finding{Rule::SiteRefusal, Severity::Warning, Verdict::Ok, {}, message.arg(words)};
    } else if (kind == Kind::Accepted) {
        QStringList remarks;
        if (isElsewhere)
            remarks << Tr::tr("The site puts this in %1.").arg(trial.partition);
        if (!words.isEmpty())
            remarks << Tr::tr("The site says: %1").arg(words);
        for (const QString &remark : std::as_const(remarks))
            found << Finding{Rule::SiteRemark, Severity::Note, Verdict::Ok, {}, remark};
    }
    return found;
}

/// Some sites refuse any job that names a partition.
void offerToLeavePartition(Finding &finding, const Script &script, const TestOnlyReply &trial)
{
    static const QRegularExpression forbids(
        uR"((?:n't|\b(?:not|no need to|never|remove|omit))\b[^.]*\bpartition)"_s,
        QRegularExpression::CaseInsensitiveOption);
    const Setting *named = script.written(Opt::Partition);
    if (named && named->origin == Origin::Sbatch && trial.words.contains(forbids))
        finding.fixes << Fix{Tr::tr("Leave the partition to the site"), {removeSetting(script, *named)}};
}

} // namespace

QString trialKey(const Script &script, const QString &folder)
{
    QStringList parts{folder};
    for (const Setting &setting : script.settings())
        parts << QString::number(setting.component) << setting.option->name << setting.text();
    const QByteArray sum =
        QCryptographicHash::hash(parts.join(QChar::Null).toUtf8(), QCryptographicHash::Sha256);
    return QString::fromLatin1(sum.toHex());
}

QString deferToSite(QList<Finding> &findings, const Script &script, const Snapshot &snapshot,
                    const Load &load, const TestOnlyReply &trial)
{
    const Request request = Request::of(script);
    Kind kind = trial.kind;
    if (kind == Kind::NoNodesNow && !hasUnknownName(findings) && provesRefusal(request, snapshot, load))
        kind = Kind::Refused;

    // sbatch would have complained of a missing partition before anything else.
    if (kind != Kind::Unanswered && request.partitions.isEmpty()
        && !trial.words.contains(u"partition", Qt::CaseInsensitive))
        findings.removeIf([](const Finding &finding) { return finding.rule == Rule::UnknownPartition; });

    const bool isElsewhere = kind == Kind::Accepted && !foresaw(trial.partition, request, snapshot);
    Verdict sure = Verdict::Ok;
    if (kind == Kind::Accepted)
        sure = applyAcceptance(findings, request, snapshot.partition(trial.partition), snapshot);
    const bool isInDoubt = sure == Verdict::Ok && std::ranges::any_of(findings, condemns);
    for (Finding &finding : findings) {
        const bool isSure =
            sure != Verdict::Ok && (finding.verdict == sure || finding.verdict == Verdict::Stuck);
        if (mayBeOverruled(finding) && !isSure)
            makeDoubt(finding);
    }

    const SilencedRules silenced(script);
    for (Finding &finding : findingsOf(trial, kind, isElsewhere)) {
        if (finding.verdict == Verdict::Refused)
            offerToLeavePartition(finding, script, trial);
        if (!silenced.contains(finding.rule))
            findings << finding;
    }

    if (kind == Kind::Refused || (kind == Kind::Accepted && !isInDoubt))
        return {};
    if (kind == Kind::Accepted)
        return Tr::tr("sbatch would accept this, but cannot tell whether it would ever start.");
    return Tr::tr(
        "This site has rules of its own that Jobsmith cannot read. They may overrule this verdict.");
}

} // namespace slurm
