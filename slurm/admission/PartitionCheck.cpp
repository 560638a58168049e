#include "slurm/admission/Admission.h"

#include "slurm/admission/NodeOffer.h"
#include "slurm/admission/PartitionAccess.h"
#include "slurm/cluster/SnapshotParts.h"

#include <algorithm>

// The checks, and which of them hides which, follow slurmctld's handling of a new job.
namespace slurm {
namespace {

class PartitionCheck
{
public:
    PartitionCheck(const Request &request, const Partition &partition, const Snapshot &snapshot)
        : m_request(request)
        , m_partition(partition)
        , m_snapshot(snapshot)
        , m_shape(Shape::of(request))
        , m_demand(request, partition, snapshot)
        , m_policy(m_demand)
        , m_limitVerdict(verdictOfPartitionLimits(snapshot))
    {
    }

    QList<Obstacle> obstacles()
    {
        m_obstacles = obstaclesToAccess(m_demand, m_policy);
        checkTime();
        checkNodeLimits();
        checkMemoryLimit();
        allowForUnknownQos();
        const std::optional<Allocation> allocation = place(m_request, m_partition, m_snapshot);
        m_obstacles << m_policy.obstacles(allocation);
        if (!allocation && hasPart(m_snapshot, SnapshotPart::Nodes)) {
            add(NoNodeFits, "Nodes"_L1, verdictWithoutNodes(), {}, {});
            m_obstacles.last().stage = Obstacle::Stage::WithNodes;
        }
        return m_obstacles;
    }

private:
    using enum Obstacle::Kind;

    /// `parameter` is the partition's, as slurm.conf names it.
    void add(Obstacle::Kind kind, QLatin1StringView parameter, Verdict verdict, const QList<Opt> &causes,
             const QString &message, const QList<Obstacle::Remedy> &remedies = {})
    {
        m_obstacles << Obstacle{kind,    verdict,  causes,
                                message, remedies, m_partition.name + u'/' + parameter};
    }

    /// A QOS's flags can lift a partition's limits on time and nodes, so without the QOS they are doubts.
    void allowForUnknownQos()
    {
        if (hasPart(m_snapshot, SnapshotPart::Accounting))
            return;
        for (Obstacle &obstacle : m_obstacles) {
            if (obstacle.kind == Time || obstacle.kind == Nodes) {
                obstacle.verdict = Verdict::Ok;
                obstacle.message += u' ' + Tr::tr("Your QOS, which is not known, may lift this limit.");
            }
        }
    }

    bool exceedsPartition(qint64 cpus) const
    {
        const qint64 perNode = m_partition.maxCpusPerNode.value_or(m_partition.totalCpus);
        return cpus > m_partition.totalCpus || cpus > cappedProduct(perNode, m_partition.totalNodes)
            || m_shape.leastNodes > m_partition.totalNodes;
    }

    /// With those that the controller derives from tasks and GPUs.
    qint64 derivedCpus() const
    {
        return std::max(m_demand.statedSize().value(u"cpu"_s),
                        cappedProduct(m_shape.totalTasks(), m_shape.cpusPerTask));
    }

    bool isHeldAt(Obstacle::Stage stage) const
    {
        return std::ranges::any_of(m_obstacles, [stage](const Obstacle &obstacle) {
            return obstacle.stage == stage && obstacle.verdict == Verdict::Stuck && obstacle.kind != Closed;
        });
    }

    /// Slurm refuses a job that fits no node, but only if it gets as far as trying them.
    Verdict verdictWithoutNodes() const
    {
        using enum Obstacle::Stage;
        if (!m_partition.unseenNodes.isEmpty())
            return Verdict::Ok;
        // Newer versions treat one partition like a list of them, whose nodes are tried whatever the limits.
        const bool triesAllTheSame = m_request.isAtLeast({24, 5});
        const bool isDown = m_partition.state == u"DOWN";
        if (triesAllTheSame && isDown && m_snapshot.settingHas("EnforcePartLimits"_L1, "ALL"_L1))
            return Verdict::Stuck;
        const bool isTooLarge = exceedsPartition(m_shape.statedCpus);
        if (isTooLarge && m_limitVerdict == Verdict::Refused)
            return Verdict::Refused;
        if (isHeldAt(BeforeNodes) || (!triesAllTheSame && (isTooLarge || isHeldAt(PartitionLimits))))
            return Verdict::Stuck;
        if (m_request.isAtLeast({26, 5}) && m_limitVerdict == Verdict::Stuck
            && exceedsPartition(derivedCpus()))
            return Verdict::Stuck;
        const bool hasTooManyNodes =
            isHeldAt(NodeCount) || m_shape.leastNodes > m_partition.maxNodes.value_or(Shape::unbounded);
        return hasTooManyNodes && anyNodeHasHardware(m_demand) ? Verdict::Stuck : Verdict::Refused;
    }

    void checkTime()
    {
        const Minutes limit = m_partition.maxTime;
        // --time-min lets the scheduler shorten a job, but sbatch judges it as it is written.
        const bool countsMinimum = m_request.timeMin
            && (m_request.timeMin > limit || m_limitVerdict != Verdict::Refused || !m_request.time);
        const auto least = countsMinimum ? m_request.timeMin : m_request.time;
        if (m_policy.qosHasFlag("PartitionTimeLimit"_L1))
            return;
        if (const auto given = m_policy.defaultTime(); !least && given > limit) {
            add(Time, "MaxTime"_L1, m_limitVerdict, {Opt::Qos, Opt::Account},
                Tr::tr("With no time limit of its own the job is given %1, and %2 allows only %3.")
                    .arg(describeDuration(*given), m_partition.name, describeDuration(limit)),
                {{Opt::Time, formatTimeLimit(limit)}});
        }
        if (least <= limit)
            return;
        const Opt option = countsMinimum ? Opt::TimeMin : Opt::Time;
        add(Time, "MaxTime"_L1, countsMinimum ? Verdict::Refused : m_limitVerdict, {option},
            Tr::tr("Jobs in %1 may run for %2 at most.").arg(m_partition.name, describeDuration(limit)),
            {{option, formatTimeLimit(limit)}});
    }

    void checkNodeLimits()
    {
        const qint64 stated = m_shape.mostNodes == Shape::unbounded ? m_shape.leastNodes : m_shape.mostNodes;
        if (m_partition.maxNodes && stated > *m_partition.maxNodes
            && !m_policy.qosHasFlag("PartitionMaxNodes"_L1)) {
            add(Nodes, "MaxNodes"_L1, m_limitVerdict, {Opt::Nodes, Opt::NodeList, Opt::Tasks, Opt::Gpus},
                Tr::tr("Jobs in %1 may have %2 at most.")
                    .arg(m_partition.name, countedNodes(*m_partition.maxNodes)),
                {{Opt::Nodes, QString::number(*m_partition.maxNodes)}});
        }
        // Slurm raises the job's node count, but only to the lowest minimum of its partitions.
        qint64 raised = m_partition.minNodes;
        if (m_request.partitions.contains(m_partition.name)) {
            for (const Partition *named : m_snapshot.partitionsFor(m_request.partitions)) {
                if (!named->isClosed())
                    raised = std::min<qint64>(raised, named->minNodes);
            }
        }
        // Newer versions take a job without a node count for one that asks for a single node.
        const bool statesNodes =
            m_request.nodes || !m_request.nodeList.isEmpty() || m_request.isAtLeast({24, 11});
        const bool canBeRaised =
            m_shape.mostNodes >= raised && (!statesNodes || m_limitVerdict != Verdict::Refused);
        const bool tooFew = std::max(m_shape.leastNodes, canBeRaised ? raised : 0) < m_partition.minNodes;
        if (tooFew && !m_policy.qosHasFlag("PartitionMinNodes"_L1)) {
            add(Nodes, "MinNodes"_L1, m_limitVerdict, {Opt::Nodes, Opt::Partition},
                Tr::tr("Jobs in %1 must have %2 at least.")
                    .arg(m_partition.name, countedNodes(m_partition.minNodes)),
                {{Opt::Nodes, QString::number(m_partition.minNodes)}});
        }
    }

    /// The CPUs by which memory per CPU is multiplied.
    qint64 cpusOnOneNode() const
    {
        qint64 cpus = 0;
        if (const NodeGroup *first = firstNodeOf(m_partition, m_snapshot); first && m_request.exclusive)
            cpus = first->cpus;
        if (m_request.exclusive && m_request.isAtLeast({24, 11})) {
            for (const NodeGroup *group : m_snapshot.nodesOf(m_partition))
                cpus = std::max<qint64>(cpus, group->cpus);
        }
        const qint64 tasks = std::max(m_shape.tasksPerNode.value_or(1),
                                      divideRoundingUp(m_shape.totalTasks(), m_shape.mostNodes));
        return std::max(cpus, cappedProduct(tasks, m_shape.cpusPerTask));
    }

    /// Memory per GPU is not held against the limit, but the partition's default is in its place.
    std::optional<MemoryRequest> memoryToCheck() const
    {
        if (m_request.memory && m_request.memory->option != Opt::MemPerGpu)
            return m_request.memory;
        if (m_partition.defaultMemory && m_partition.defaultMemory->perCpu)
            return MemoryRequest{Opt::MemPerCpu, m_partition.defaultMemory->mebibytes};
        return std::nullopt;
    }

    void checkMemoryLimit()
    {
        const std::optional<MemoryRequest> memory = memoryToCheck();
        if (!m_partition.maxMemory || m_partition.maxMemory->perCpu || !memory)
            return;
        const qint64 limit = m_partition.maxMemory->mebibytes;
        const auto [option, amount] = *memory;
        const qint64 units = option == Opt::Mem ? 1 : cpusOnOneNode();
        qint64 perNode = cappedProduct(amount, units);
        if (amount == 0 && !m_request.isBefore({21, 8}))
            perNode = memoryOfFirstNode(m_partition, m_snapshot);
        if (perNode <= limit)
            return;
        QString message = Tr::tr("Jobs in %1 may have %2 of memory on a node at most.")
                              .arg(m_partition.name, describeMemory(limit));
        if (!m_request.memory || m_request.memory->option != option)
            message += u' ' + Tr::tr("By default, this one's CPUs bring %1.").arg(describeMemory(perNode));
        add(Memory, "MaxMemPerNode"_L1, m_limitVerdict, {option, Opt::Exclusive, Opt::CpusPerTask}, message,
            {{option, formatMemory(std::max<qint64>(limit / units, 1))}});
    }

    const Request &m_request;
    const Partition &m_partition;
    const Snapshot &m_snapshot;
    Shape m_shape;
    Demand m_demand;
    Policy m_policy;
    Verdict m_limitVerdict;
    QList<Obstacle> m_obstacles;
};

} // namespace

const Partition &partitionInUse(const Partition &named, const Snapshot &snapshot)
{
    const Partition *alternate = named.isClosed() ? snapshot.partition(named.alternate) : nullptr;
    return alternate ? *alternate : named;
}

QList<Obstacle> obstaclesTo(const Request &request, const Partition &partition, const Snapshot &snapshot)
{
    const Partition &used = partitionInUse(partition, snapshot);
    const QStringList qosNames = request.qos.split(u',', Qt::SkipEmptyParts);
    if (qosNames.size() < 2)
        return PartitionCheck(request, used, snapshot).obstacles();

    // Of several QOS each must accept the job, which then runs under whichever lets it.
    std::optional<QList<Obstacle>> fewest;
    for (const QString &qos : qosNames) {
        Request single = request;
        single.qos = qos;
        const QList<Obstacle> obstacles = PartitionCheck(single, used, snapshot).obstacles();
        if (std::ranges::count(obstacles, Obstacle::Stage::Submission, &Obstacle::stage) > 0)
            return obstacles;
        if (!fewest || isWorse(verdictOf(*fewest), verdictOf(obstacles)))
            fewest = obstacles;
    }
    return *fewest;
}

} // namespace slurm
