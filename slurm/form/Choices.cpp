#include "slurm/form/Form.h"

#include "slurm/admission/Policy.h"
#include "slurm/admission/Trial.h"
#include "slurm/cluster/Makers.h"
#include "slurm/cluster/SnapshotParts.h"

#include <algorithm>

// What the cluster offers for each field, and how much of it is free.
namespace slurm {

QString labelOf(const QList<GpuOffer> &offers)
{
    GpuKind common = *offers.first().kind;
    if (std::ranges::any_of(offers,
                            [&](const GpuOffer &offer) { return offer.kind->memoryGb != common.memoryGb; }))
        common.memoryGb.reset();
    return common.label();
}

QList<Choice> dependencyChoices(const QList<Job> &jobs)
{
    QList<Choice> choices{{{}, Tr::tr("Nothing")}};
    QSet<JobNumber> listed;
    for (const Job &job : jobs) {
        if (job.phase() == Phase::Ended || listed.contains(job.parent))
            continue;
        listed << job.parent;
        const QString number = QString::number(job.parent);
        const QString name = u"%1 %2"_s.arg(number, job.name.simplified());
        choices << Choice{u"afterok:"_s + number, name, Tr::tr("to succeed")}
                << Choice{u"afterany:"_s + number, name, Tr::tr("to end in any way")};
    }
    return choices;
}

QList<const Partition *> Form::partitions() const
{
    if (!snapshot())
        return {};
    if (m_request.partitions.isEmpty() && snapshot()->mayChoosePartition())
        return m_sitePartition.isEmpty() ? QList<const Partition *>()
                                         : snapshot()->partitionsFor({m_sitePartition});
    return snapshot()->partitionsFor(m_request.partitions);
}

QList<const NodeGroup *> Form::likelyNodes() const
{
    QList<const NodeGroup *> groups;
    if (m_gpus.entry()) {
        for (const GpuOffer &offer : m_gpus.chosenOffers())
            groups << offer.group;
    }
    return groups.isEmpty() && snapshot() ? snapshot()->nodesOf(partitions()) : groups;
}

QString Form::describeFree(const QList<GpuOffer> &offers) const
{
    if (snapshot() && !hasPart(*snapshot(), SnapshotPart::Nodes))
        return Tr::tr("GPUs not known");
    GpuTally tally;
    for (const GpuOffer &offer : offers)
        tally.add(*offer.group, *offer.kind, m_facts.load);
    return offers.isEmpty() ? Tr::tr("no GPUs") : tally.describe();
}

QString Form::describePartition(const Partition &partition) const
{
    QStringList parts{describeFree(gpusOn(snapshot()->nodesOf(partition)))};
    if (partition.maxTime != unlimitedTime)
        parts << Tr::tr("max %1").arg(describeDuration(partition.maxTime));
    // First, since a narrow field cuts off the end.
    if (partition.preemptible)
        parts.prepend(Tr::tr("preemptible"));
    return parts.join(u" · ");
}

QString Form::hint(Field field) const
{
    const QList<const NodeGroup *> groups = likelyNodes();
    if (groups.isEmpty())
        return {};
    const QList<GpuOffer> cards = m_gpus.chosenOffers();
    switch (field) {
    case Field::Partition:
        return partitions().size() == 1 ? describePartition(*partitions().first()) : QString();
    case Field::Flavour:
        return cards.isEmpty() && !m_gpus.offers().isEmpty() ? QString() : describeFree(cards);
    case Field::GpuCount:
        if (cards.isEmpty() || (m_gpus.entry() && !m_gpus.entry()->isPerNode()))
            return {};
        return Tr::tr("of %1").arg(
            std::ranges::max(cards, {}, [](const GpuOffer &offer) { return offer.kind->count; }).kind->count);
    case Field::Cpus:
        return Tr::tr("of %1").arg(std::ranges::max(groups, {}, &NodeGroup::cpusForJobs)->cpusForJobs());
    default:
        return {};
    }
}

QString Form::placeholder(Field field) const
{
    const Partition *partition = partitions().value(0);
    const auto byDefault = [](const QString &value) { return value.isEmpty() ? Tr::tr("Default") : value; };
    const auto hasSize = [](const GpuOffer &offer) { return offer.kind->memoryGb.has_value(); };
    switch (field) {
    case Field::Partition:
        if (snapshot() && snapshot()->mayChoosePartition())
            return partition ? Tr::tr("The site's choice: %1").arg(partition->name)
                             : Tr::tr("The site's choice");
        return byDefault(partition ? partition->name : QString());
    case Field::Account:
        if (snapshot() && snapshot()->hasSiteRules())
            return Tr::tr("Default");
        return byDefault(snapshot() ? snapshot()->defaultAccount : QString());
    case Field::GpuMemory:
        return m_gpus.chosenOffers().isEmpty() || std::ranges::any_of(m_gpus.chosenOffers(), hasSize)
            ? Tr::tr("Any")
            : Tr::tr("Unknown");
    case Field::Constraint:
        return Tr::tr("Any node");
    case Field::Nodes:
    case Field::Tasks:
    case Field::Cpus:
        return u"1"_s;
    case Field::Name:
        return Tr::tr("The file's name");
    case Field::Array:
        return Tr::tr("Such as 1-10%2");
    case Field::Dependency:
        return Tr::tr("Nothing");
    case Field::MailType:
        return Tr::tr("Never");
    case Field::Output:
        return u"slurm-%j.out"_s;
    case Field::Error:
        return Tr::tr("With the output");
    default:
        return Tr::tr("Default");
    }
}

QString Form::objectionIn(const QList<const Partition *> &candidates) const
{
    if (candidates.isEmpty())
        return {};
    const Judgement judgement = judge(m_request, candidates, *snapshot());
    if (judgement.obstacles.isEmpty())
        return {};
    if (snapshot()->hasSiteRules()
        && bestOutcome(m_request, *judgement.partition, *snapshot()) == Verdict::Ok)
        return Tr::tr("up to the site");
    const QList<GpuOffer> cards = gpusOn(snapshot()->nodesOf(*judgement.partition));
    const auto isChosen = [this](const GpuOffer &offer) { return offer.isCalled(m_gpus.flavour()); };
    switch (judgement.obstacles.first().kind) {
    case Obstacle::Kind::Closed:
        return Tr::tr("closed");
    case Obstacle::Kind::Access:
        return Tr::tr("no access");
    case Obstacle::Kind::NoNodeFits:
        break;
    default:
        return Tr::tr("over a limit");
    }
    return m_gpus.flavour().isEmpty() || cards.isEmpty() || std::ranges::any_of(cards, isChosen)
        ? Tr::tr("does not fit")
        : Tr::tr("other flavours");
}

QList<Choice> Form::partitionChoices() const
{
    QList<Choice> choices;
    if (snapshot()->mayChoosePartition())
        choices << Choice{{}, Tr::tr("The site's choice"), Tr::tr("names no partition")};
    for (const Partition &partition : snapshot()->partitions) {
        if (!partition.hidden || m_request.partitions.contains(partition.name))
            choices << Choice{partition.name, partition.name, describePartition(partition),
                              objectionIn({&partition})};
    }
    return choices;
}

QList<Choice> Form::flavourChoices() const
{
    QMap<QString, QList<GpuOffer>> byFlavour;
    for (const GpuOffer &offer : m_gpus.offers())
        byFlavour[offer.kind->flavour()] << offer;
    byFlavour.remove({});
    QList<Choice> choices{{{}, Tr::tr("Any"), describeFree(m_gpus.offers())}};
    for (const auto &[flavour, offers] : byFlavour.asKeyValueRange()) {
        const QString label = labelOf(offers);
        const bool ambiguous = std::ranges::count(byFlavour, label, labelOf) > 1;
        choices << Choice{flavour, ambiguous ? u"%1 (%2)"_s.arg(label, flavour) : label,
                          describeFree(offers)};
    }
    return choices;
}

QList<Choice> Form::gpuMemoryChoices() const
{
    QMap<int, QList<GpuOffer>> bySize;
    for (const GpuOffer &offer : m_gpus.offers()) {
        if (offer.kind->memoryGb
            && !(offer.kind->flavour().isEmpty() && offer.kind->memoryFeatures.isEmpty()))
            bySize[*offer.kind->memoryGb] << offer;
    }
    QList<Choice> choices;
    // Where the flavour settles the size there is nothing to take back.
    if (m_gpus.memoryGb() == m_gpus.statedMemoryGb())
        choices << Choice{{}, Tr::tr("Any")};
    for (const auto &[size, offers] : bySize.asKeyValueRange()) {
        QStringList models;
        for (const GpuOffer &offer : offers)
            models << offer.kind->model;
        models.removeDuplicates();
        choices << Choice{QString::number(size), Tr::tr("%1 GB").arg(size),
                          models.join(u", ") + u" · "_s + describeFree(offers)};
    }
    return choices;
}

QList<Choice> Form::featureChoices() const
{
    const QList<const NodeGroup *> groups =
        partitions().isEmpty() ? snapshot()->allNodes() : snapshot()->nodesOf(partitions());
    QList<Choice> choices;
    for (const QString &feature : featuresOf(groups)) {
        qint64 nodes = 0;
        for (const NodeGroup *group : groups) {
            if (group->features.contains(feature))
                nodes += group->names.size();
        }
        choices << Choice{feature, feature, countedNodes(nodes)};
    }
    return choices;
}

QList<Choice> Form::accountChoices() const
{
    QList<Choice> choices;
    for (const QString &name : snapshot()->accounts()) {
        const Association *association = snapshot()->association(name, m_request.partitions.value(0));
        choices << Choice{name, name,
                          association ? Tr::tr("QOS %1").arg(listed(association->qosNames)) : QString()};
    }
    return choices;
}

QList<Choice> Form::qosChoices() const
{
    QList<Choice> choices;
    const Association *association =
        snapshot()->association(m_request.account, m_request.partitions.value(0));
    if (!association)
        return choices;
    for (const QString &name : association->qosNames) {
        const Qos *qos = snapshot()->qosNamed(name);
        choices << Choice{name, name, qos ? describeLimits(qos->limits) : QString()};
    }
    return choices;
}

QList<Choice> Form::moduleChoices() const
{
    if (!m_facts.modules)
        return {};
    const GpuOffer card = m_gpus.chosenOffers().value(0);
    QStringList names = toolkitsFor(card.kind ? *card.kind : GpuKind(), *m_facts.modules)
        + m_facts.modules->prerequisites.keys();
    names.removeDuplicates();
    QList<Choice> choices;
    for (const QString &name : std::as_const(names)) {
        const QStringList all = m_facts.modules->withPrerequisites(name);
        choices << Choice{all.join(u' '), name,
                          all.size() > 1 ? Tr::tr("after %1").arg(listed(all.first(all.size() - 1)))
                                         : QString()};
    }
    return choices;
}

} // namespace slurm
