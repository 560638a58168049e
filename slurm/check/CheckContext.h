#pragma once

#include "slurm/check/FileFacts.h"
#include "slurm/check/Finding.h"
#include "slurm/check/Silencing.h"
#include "slurm/cluster/ClusterFacts.h"
#include "slurm/script/Script.h"
#include "slurm/shell/Body.h"
#include "slurm/shell/JobSize.h"

#include <deque>
#include <functional>

namespace slurm {

/// One run of the checker: what the rules read, and what they have found so far.
///
/// A finding of a silenced rule is dropped as it is reported, so that it can hide no other. A rule
/// that skips work because of another must therefore ask what has been found, or isSilenced().
class CheckContext
{
public:
    /// `sitePartition` is where a trial has put the job; empty without one.
    CheckContext(const Script &script, const ClusterFacts &facts, const FileFacts &files,
                 QString sitePartition = {});

    const Script &script() const { return m_script; }
    const ClusterFacts &facts() const { return m_facts; }
    /// Null where no cluster is known, or the script names another.
    const Snapshot *snapshot() const;
    const Body &body() const { return m_body; }
    /// Of a sweep, that of its first run.
    const Flow &flow() const { return m_flow; }
    Flow flowOfRun(qint64 task) const;
    const Experiment &experiment() const { return m_experiment; }
    const JobSize &size() const { return m_size; }
    /// That of the step that runs the call; unset for a call of the batch script itself.
    std::optional<JobSize> stepSizeOf(const Call &call) const;
    /// Of the first component.
    const Request &request() const { return m_request; }
    const QString &sitePartition() const { return m_sitePartition; }
    const QString &folder() const { return m_files.folder; }
    const FileFacts &files() const { return m_files; }
    /// Null unless the script belongs to a project.
    const RunFacts *run() const { return m_files.run ? &*m_files.run : nullptr; }
    bool isInRun(const QString &path) const;
    /// Unset while unknown; the path is then noted as wanted.
    std::optional<PathKind> lookUp(const QString &path);

    // Each returns the finding, to add fixes to. One that is listed stays valid as long as the context.
    Finding &error(Rule rule, Verdict verdict, Range range, const QString &message);
    Finding &warning(Rule rule, Range range, const QString &message);
    Finding &note(Rule rule, Range range, const QString &message);
    /// On `part` of a setting's value, or all of it, and on its field in the form.
    Finding &error(Rule rule, Verdict verdict, const Setting &setting, const QString &message,
                   const QString &part = {});
    Finding &warning(Rule rule, const Setting &setting, const QString &message, const QString &part = {});

    /// A null setting, which the script leaves to its default, puts the finding at the top.
    Finding &error(Rule rule, Verdict verdict, const Setting *setting, const QString &message,
                   const QString &part = {});

    // The offers cost nothing for a finding that was dropped. Only #SBATCH lines are edited.

    /// "Use `replacement`" for `part` of the value, or all of it.
    void offer(Finding &finding, const Setting &setting, const QString &replacement, const QString &part = {},
               bool safe = false);
    /// "Use `replacement`" for a word of a command, if it stands in the script as it is.
    void offer(Finding &finding, const ShellText &word, const QString &replacement) const;
    void offerRemoval(Finding &finding, const Setting &setting) const;
    void offerScript(Finding &finding, const QString &title, const std::function<Script()> &makeScript);
    /// The partitions in which the request could run as it is.
    void offerPartitions(Finding &finding, const Request &request);
    /// Whether to work out a fix that takes a pass over all the directives. A run has a budget for those,
    /// which only a huge script with many faults uses up.
    bool spendOnFix(const Finding &finding);

    bool isSilenced(Rule rule) const { return m_silenced.contains(rule); }
    /// From now on, only findings that make the verdict worse are listed.
    bool isFull() const;
    /// False where the rule is silenced or the report is full. Costly guesses can then be skipped.
    bool wouldList(Rule rule) const { return !isFull() && !isSilenced(rule); }
    /// False for a finding that was dropped.
    bool isListed(const Finding &finding) const { return &finding != &m_dropped; }
    bool hasFound(Rule rule) const;
    bool hasFindingAt(Range range) const;
    bool hasErrorAt(Range range) const;
    const std::deque<Finding> &findings() const { return m_findings; }
    const QStringList &wantedPaths() const { return m_wantedPaths; }

private:
    std::optional<PathKind> lookUpOnCluster(const QString &path);
    std::optional<PathKind> lookUpInRun(const QString &relativePath);
    FlowInputs flowInputs() const;
    bool isRepeat(const Finding &finding) const;
    Finding &add(Finding finding);
    Finding &locate(Finding &finding, const Setting &setting, const QString &part) const;

    const Script &m_script;
    const ClusterFacts &m_facts;
    const FileFacts &m_files;
    QString m_sitePartition;
    Body m_body;
    Experiment m_experiment = Experiment::of(m_script);
    Request m_request;
    JobSize m_size;
    Flow m_flow;
    SilencedRules m_silenced;
    std::deque<Finding> m_findings;
    Finding m_dropped;
    Verdict m_worst = Verdict::Ok;
    qsizetype m_costlyFixesLeft;
    QStringList m_wantedPaths;
};

/// More would crowd the Problems list.
inline constexpr qsizetype mostFixes = 3;
/// Slurm's limit for a heterogeneous job.
inline constexpr int mostComponents = 128;

/// “text”, shortened when it is long.
QString quoted(const QString &text);

} // namespace slurm
