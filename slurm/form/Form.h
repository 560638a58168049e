#pragma once

#include "slurm/admission/Admission.h"
#include "slurm/cluster/ClusterFacts.h"
#include "slurm/form/Field.h"
#include "slurm/form/GpuSelection.h"
#include "slurm/jobs/Job.h"
#include "slurm/script/Request.h"

namespace slurm {

/// A script seen as fields. It holds no values of its own: the script is the only truth.
class Form
{
public:
    /// `facts` must outlive this. `sitePartition` is where a trial has put the job, if one has.
    Form(const Script &script, const ClusterFacts &facts, QString sitePartition = {});

    FieldState state(Field field) const;
    /// For FieldState::help.
    QString help(Field field) const;
    /// What the cluster offers, given the other fields. None where the value is free or the cluster unknown.
    QList<Choice> choices(Field field) const;
    /// The script with this one value changed. It takes what people type: "1.5 GB", "90 min".
    Script with(Field field, const QString &typed) const;
    /// "2 nodes × 2 V100 = 4 GPUs on gpu · 16 CPUs · 48 GB per node · up to 2 h": the least that Slurm
    /// would give, with the partition's defaults and minimums. Where that is not known, what is asked for.
    QString summary() const;

private:
    const Snapshot *snapshot() const { return m_facts.snapshot ? &*m_facts.snapshot : nullptr; }
    QList<const Partition *> partitions() const;
    /// Those of the partitions that have the chosen GPUs.
    QList<const NodeGroup *> likelyNodes() const;
    Opt optionOf(Field field) const;

    FieldState gpuCountState() const;
    FieldState gpuMemoryState() const;
    FieldState flavourState() const;
    QString hint(Field field) const;
    QString placeholder(Field field) const;

    QList<Choice> partitionChoices() const;
    QList<Choice> flavourChoices() const;
    QList<Choice> gpuMemoryChoices() const;
    QList<Choice> featureChoices() const;
    QList<Choice> accountChoices() const;
    QList<Choice> qosChoices() const;
    QList<Choice> moduleChoices() const;
    QString objectionIn(const QList<const Partition *> &candidates) const;
    QString describePartition(const Partition &partition) const;
    QString describeFree(const QList<GpuOffer> &offers) const;
    QString describeGpus(qint64 nodes, qint64 gpus) const;
    /// Null if it is not known, or the job would run in none.
    const Partition *likelyPartition() const;

    Script m_script;
    const ClusterFacts &m_facts;
    QString m_sitePartition;
    Request m_request;
    GpuSelection m_gpus;
};

/// What people type for a field, as Slurm takes it. What cannot be understood stays as typed, for
/// the checker to explain.
QString spellingOf(Field field, const QString &typed);

/// For Field::Dependency: the unfinished ones among `jobs`.
QList<Choice> dependencyChoices(const QList<Job> &jobs);
/// "V100 · 32 GB", or "V100" if the cards differ in size.
QString labelOf(const QList<GpuOffer> &offers);

} // namespace slurm
