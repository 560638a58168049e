#include "slurm/check/Rules.h"

#include "slurm/cluster/SnapshotParts.h"
#include "slurm/script/ScriptEdits.h"
#include "slurm/script/Shape.h"

#include <algorithm>

// Turns the obstacles that a request meets on the cluster into findings.
namespace slurm {
namespace {

Rule ruleFor(Obstacle::Kind kind)
{
    using enum Obstacle::Kind;
    switch (kind) {
    case Closed:
        return Rule::PartitionClosed;
    case Access:
        return Rule::NoAccess;
    case Time:
        return Rule::TimeLimit;
    case Nodes:
        return Rule::NodeLimit;
    case Memory:
        return Rule::MemoryLimit;
    case Accounting:
        return Rule::PolicyLimit;
    case NoNodeFits:
        break;
    }
    return Rule::NoNodeFits;
}

void reportObstacle(CheckContext &context, const Obstacle &obstacle, const Request &request, int component)
{
    const Setting *cause = nullptr;
    for (const Opt option : obstacle.causes + QList{Opt::Partition}) {
        cause = context.script().effective(option, component);
        if (cause)
            break;
    }
    Finding &finding = context.error(ruleFor(obstacle.kind), obstacle.verdict, cause, obstacle.message);
    finding.subject = obstacle.subject;
    if (obstacle.verdict == Verdict::Ok)
        finding.severity = Severity::Warning;
    for (const Obstacle::Remedy &remedy : obstacle.remedies) {
        const Setting *setting = context.script().effective(remedy.option, component);
        if (setting && setting == cause) {
            context.offer(finding, *setting, remedy.value);
        } else if (component == 0 && (!setting || setting->origin == Origin::Sbatch)) {
            const QString title = Tr::tr("Use %1=%2").arg(optionFor(remedy.option).longForm(), remedy.value);
            context.offerScript(finding, title,
                                [&] { return withOption(context.script(), remedy.option, remedy.value); });
        }
    }
    const auto shorter = std::ranges::find(obstacle.remedies, Opt::Time, &Obstacle::Remedy::option);
    if (shorter != obstacle.remedies.end() && request.time && component == 0)
        offerContinuing(context, finding, *request.time,
                        parseTimeLimit(shorter->value).value_or(unlimitedTime));
    context.offerPartitions(finding, request);
}

/// Where the partition's option was mistyped, the default partition is not what the user has in mind.
bool hasMistypedPartitionOption(const CheckContext &context)
{
    return std::ranges::any_of(context.script().faults(), [&](const OptionFault &fault) {
        const bool meantPartition = fault.word.text.contains(u"part") || fault.word.text.mid(1) == u"p";
        return meantPartition && context.hasFindingAt(fault.word.range);
    });
}

/// Nodes come back, so this is no verdict.
void checkNodesInService(CheckContext &context, const Request &asked,
                         const QList<const Partition *> &partitions, int component)
{
    const Snapshot &snapshot = *context.snapshot();
    const Request request = withoutNodesAway(asked, context.facts().load);
    if (request.excludedNodes == asked.excludedNodes || !request.reservation.isEmpty())
        return;
    if (std::ranges::any_of(partitions, [&](const Partition *one) {
            return place(request, partitionInUse(*one, snapshot), snapshot).has_value();
        }))
        return;
    Finding &finding =
        context.error(Rule::NoNodeFits, Verdict::Ok, context.script().effective(Opt::Partition, component),
                      Tr::tr("This needs nodes that are down, drained or reserved just now. It would wait "
                             "until they are back."));
    finding.severity = Severity::Warning;
    context.offerPartitions(finding, request);
}

void checkComponent(CheckContext &context, int component, bool mayUseDefaultPartition)
{
    const Snapshot &snapshot = *context.snapshot();
    Request request = checkNames(context, component);
    const Reservation *reservation = snapshot.reservation(request.reservation);
    if (request.partitions.isEmpty() && reservation && !reservation->partition.isEmpty())
        request.partitions << reservation->partition;
    if (!context.sitePartition().isEmpty() && !request.partitions.contains(context.sitePartition()))
        request.partitions = {context.sitePartition()};
    const QList<const Partition *> partitions = snapshot.partitionsFor(request.partitions);
    // A reservation may bring a partition of its own.
    const bool hasUnknownReservation =
        !request.reservation.isEmpty() && !hasPart(snapshot, SnapshotPart::Reservations);
    const bool lostItsPartition =
        request.partitions.isEmpty() && (!mayUseDefaultPartition || hasUnknownReservation);
    if (partitions.isEmpty() || lostItsPartition)
        return;

    const Judgement judgement = judge(request, partitions, snapshot);
    // No node fits options that contradict each other, which need not be said twice.
    const bool hasReportedConflict =
        context.hasFound(Rule::ConflictingOptions) && Shape::of(request).conflict;
    for (const Obstacle &obstacle : judgement.obstacles) {
        if (obstacle.kind != Obstacle::Kind::NoNodeFits)
            reportObstacle(context, obstacle, request, component);
        else if (!hasReportedConflict)
            explainNoNodeFits(context, request, component, partitionInUse(*judgement.partition, snapshot),
                              obstacle.verdict);
    }
    if (judgement.obstacles.isEmpty() && hasPart(snapshot, SnapshotPart::Nodes))
        checkNodesInService(context, request, partitions, component);
}

} // namespace

void checkCluster(CheckContext &context)
{
    if (!context.snapshot())
        return;
    const bool mayUseDefaultPartition = !hasMistypedPartitionOption(context);
    const int components = std::min(context.script().componentCount(), mostComponents);
    for (int component = 0; component < components; ++component)
        checkComponent(context, component, mayUseDefaultPartition);
}

} // namespace slurm
