#include "slurm/form/Form.h"

#include "slurm/admission/Policy.h"
#include "slurm/script/options/Grammars.h"

#include <algorithm>

// The request in one sentence.
namespace slurm {
namespace {

/// What the sentence reports.
struct Figures {
    qint64 nodes = 1;
    qint64 gpus = 0;
    std::optional<qint64> cpus; ///< Unset: all of each node's.
    std::optional<MemoryRequest> memory; ///< Per node, or else the whole job's.
    std::optional<Minutes> time;
};

Figures askedFor(const Request &request)
{
    const Shape shape = Shape::of(request);
    Figures figures{.nodes = shape.likelyNodes(),
                    .gpus = shape.totalGpus(),
                    .memory = request.memory,
                    .time = request.time};
    const qint64 cpus = std::max(cappedProduct(shape.totalTasks(), shape.cpusPerTask),
                                 cappedProduct(figures.gpus, request.cpusPerGpu.value_or(0)));
    if (!request.exclusive)
        figures.cpus = cpus;
    if (auto &memory = figures.memory; memory && memory->option != Opt::Mem)
        memory->mebibytes =
            cappedProduct(memory->mebibytes, memory->option == Opt::MemPerCpu ? cpus : figures.gpus);
    return figures;
}

Figures givenFor(const Demand &demand, const Allocation &allocation)
{
    Figures figures{.nodes = allocation.nodes(),
                    .gpus = gpusIn(allocation.total),
                    .cpus = allocation.total.value(u"cpu"_s),
                    .memory = demand.memory,
                    .time = demand.request.time};
    if (auto &memory = figures.memory; memory && memory->option != Opt::Mem)
        memory->mebibytes = allocation.total.value(u"mem"_s);
    if (figures.time)
        return figures;
    // No job runs with a default that its partition forbids. If this one does, the site has set another.
    const Minutes time = Policy(demand).defaultTime().value_or(demand.partition.maxTime);
    if (time <= demand.partition.maxTime)
        figures.time = time;
    return figures;
}

/// Sites often give a GPU to a job that names a GPU partition and asks for none.
bool siteMayAddGpu(const Request &request, const Partition &partition, const Snapshot &snapshot)
{
    const auto hasGpus = [](const NodeGroup *group) { return !group->gpus.isEmpty(); };
    return snapshot.hasSiteRules() && !request.wantsGpus()
        && std::ranges::all_of(snapshot.nodesOf(partition), hasGpus);
}

QString describeJobMemory(const MemoryRequest &memory, qint64 nodes)
{
    if (memory.mebibytes == 0)
        return Tr::tr("all memory");
    if (memory.option == Opt::Mem && nodes > 1)
        return Tr::tr("%1 per node").arg(describeMemory(memory.mebibytes));
    return describeMemory(memory.mebibytes);
}

QString describeTime(Minutes time)
{
    return time == unlimitedTime ? Tr::tr("no time limit") : Tr::tr("up to %1").arg(describeDuration(time));
}

QString markedAsDefault(const QString &text, bool isStated)
{
    return isStated ? text : Tr::tr("%1 by default").arg(text);
}

} // namespace

QString Form::describeGpus(qint64 nodes, qint64 gpus) const
{
    const Shape shape = Shape::of(m_request);
    if (gpus == 0 && !(m_gpus.countPlaceholder() + m_gpus.countLock()).isEmpty())
        return Tr::tr("An unknown number of GPUs");
    if (gpus == 0)
        return nodes > 1 ? Tr::tr("%1, no GPU").arg(countedNodes(nodes)) : Tr::tr("No GPU");

    const QList<GpuOffer> cards = m_gpus.chosenOffers();
    const bool oneModel = !cards.isEmpty() && std::ranges::all_of(cards, [&](const GpuOffer &offer) {
        return offer.kind->model == cards[0].kind->model;
    });
    QString model;
    if (m_gpus.countLock().isEmpty())
        model = oneModel ? cards[0].kind->model : m_gpus.flavour();
    const auto some = [&](qint64 count) {
        return model.isEmpty() ? countedGpus(count) : u"%1 %2"_s.arg(QString::number(count), model);
    };
    const auto &entry = m_gpus.entry();
    if (entry && entry->option == Opt::GpusPerTask && shape.totalTasks() > 1 && gpus == shape.totalGpus())
        return u"%1 × %2 = %3"_s.arg(countedTasks(shape.totalTasks()), some(entry->count), countedGpus(gpus));
    if (nodes > 1 && entry && entry->isPerNode())
        return u"%1 × %2 = %3"_s.arg(countedNodes(nodes), some(gpus / nodes), countedGpus(gpus));
    const QString all = model.isEmpty() ? countedGpus(gpus) : u"%1 × %2"_s.arg(QString::number(gpus), model);
    return nodes > 1 ? Tr::tr("%1 over %2").arg(all, countedNodes(nodes)) : all;
}

const Partition *Form::likelyPartition() const
{
    if (snapshot() && !m_sitePartition.isEmpty())
        return snapshot()->partition(m_sitePartition);
    const QList<const Partition *> candidates = partitions();
    const bool isAboutThisCluster = !m_script.effective(Opt::Clusters) && m_gpus.countLock().isEmpty()
        && m_gpus.countPlaceholder().isEmpty();
    return candidates.isEmpty() || !isAboutThisCluster ? nullptr
                                                       : judge(m_request, candidates, *snapshot()).partition;
}

QString Form::summary() const
{
    Figures figures = askedFor(m_request);
    const Partition *partition = likelyPartition();
    if (const auto allocation = partition ? place(m_request, *partition, *snapshot()) : std::nullopt)
        figures = givenFor(Demand(m_request, *partition, *snapshot()), *allocation);
    // That comes to zero, which would read as all of a node's memory.
    if (figures.memory && figures.memory->option == Opt::MemPerGpu && figures.gpus == 0)
        figures.memory.reset();

    QString where = m_request.partitions.join(Tr::tr(" or "));
    if (!m_sitePartition.isEmpty() && !m_request.partitions.contains(m_sitePartition))
        where = m_sitePartition;
    else if (where.isEmpty() && !partitions().isEmpty())
        where = partitions().first()->name;

    const QString gpus = describeGpus(figures.nodes, figures.gpus);
    QStringList parts{where.isEmpty() ? gpus : Tr::tr("%1 on %2").arg(gpus, where)};
    parts << (figures.cpus ? countedCpus(*figures.cpus) : Tr::tr("all CPUs"));
    if (figures.memory)
        parts << markedAsDefault(describeJobMemory(*figures.memory, figures.nodes),
                                 m_request.memory.has_value());
    if (figures.time)
        parts << markedAsDefault(describeTime(*figures.time), m_request.time.has_value());
    if (partition && figures.gpus == 0 && siteMayAddGpu(m_request, *partition, *snapshot()))
        parts << Tr::tr("more if the site adds a GPU");
    if (const qint64 runs = parseArray(m_script.writtenValue(Opt::Array)).value_or(ArrayIndexes()).count;
        runs > 1)
        parts << Tr::tr("for each of %1 array tasks").arg(runs);
    if (m_script.componentCount() > 1)
        parts << Tr::tr("%n more component(s)", nullptr, pluralCount(m_script.componentCount() - 1));
    return parts.join(u" · ");
}

} // namespace slurm
