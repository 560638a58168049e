#include "slurm/check/Rules.h"

#include "slurm/form/Form.h"
#include "slurm/script/ScriptEdits.h"
#include "slurm/script/Shape.h"

#include <algorithm>

// Finds out why no node fits. The options are added to an empty request one at a time; one that
// makes it stop fitting is at fault, and is left out while the search goes on.
namespace slurm {
namespace {

// clang-format off
constexpr Opt optionsInOrder[] = {
    Opt::Reservation, Opt::NodeList, Opt::Nodes, Opt::Exclude,
    Opt::Gres, Opt::GpusPerNode, Opt::Gpus, Opt::SocketsPerNode, Opt::GpusPerSocket, Opt::GpusPerTask, Opt::TresPerTask,
    Opt::Constraint, Opt::Prefer, Opt::ExtraNodeInfo, Opt::CoresPerSocket, Opt::ThreadsPerCore, Opt::Hint, Opt::TasksPerCore,
    Opt::Tasks, Opt::TasksPerNode, Opt::TasksPerSocket, Opt::TasksPerGpu, Opt::CpusPerTask, Opt::CpusPerGpu, Opt::MinCpus,
    Opt::Mem, Opt::MemPerCpu, Opt::MemPerGpu, Opt::Tmp, Opt::Exclusive, Opt::GresFlags,
};
// clang-format on

QString describeAmount(Opt id, qint64 amount)
{
    switch (id) {
    case Opt::Nodes:
        return countedNodes(amount);
    case Opt::Gres:
    case Opt::GpusPerNode:
        return Tr::tr("%1 per node").arg(countedGpus(amount));
    case Opt::Gpus:
        return countedGpus(amount);
    case Opt::GpusPerTask:
        return Tr::tr("%1 per task").arg(countedGpus(amount));
    case Opt::Tasks:
        return countedTasks(amount);
    case Opt::TasksPerNode:
        return Tr::tr("%1 per node").arg(countedTasks(amount));
    case Opt::CpusPerTask:
        return Tr::tr("%1 per task").arg(countedCpus(amount));
    case Opt::CpusPerGpu:
        return Tr::tr("%1 per GPU").arg(countedCpus(amount));
    case Opt::Mem:
        return Tr::tr("%1 per node").arg(describeMemory(amount));
    case Opt::MemPerCpu:
        return Tr::tr("%1 per CPU").arg(describeMemory(amount));
    case Opt::MemPerGpu:
        return Tr::tr("%1 per GPU").arg(describeMemory(amount));
    default:
        return u"%1=%2"_s.arg(optionFor(id).longForm(), QString::number(amount));
    }
}

QStringList modelsOf(const QList<GpuOffer> &offers)
{
    QStringList models;
    for (const GpuOffer &offer : offers)
        models << (offer.kind->model.isEmpty() ? offer.kind->label() : offer.kind->model);
    models.removeDuplicates();
    return models;
}

class NoNodeFitsExplainer
{
public:
    NoNodeFitsExplainer(CheckContext &context, const Request &request, int component,
                        const Partition &partition, Verdict verdict)
        : m_context(context)
        , m_whole(request)
        , m_request(request)
        , m_component(component)
        , m_partition(partition)
        , m_snapshot(*context.snapshot())
        , m_verdict(verdict)
        , m_cards(gpusOn(m_snapshot.nodesOf(partition)))
    {
        if (component == 0)
            m_selection.emplace(context.script(), &m_snapshot);
    }

    void explain()
    {
        explainGpuKinds();
        for (qsizetype count = 1; count <= std::ssize(optionsInOrder); ++count) {
            const Opt id = optionsInOrder[count - 1];
            if (const Request partial = upTo(count); setting(id) && !fits(partial)) {
                explainOption(id, partial);
                m_request = m_request.without(id);
            }
        }
        if (!m_isExplained)
            m_context.offerPartitions(
                report(Rule::NoNodeFits, Opt::Partition,
                       Tr::tr("No node in %1 fits this request.").arg(m_partition.name)),
                m_whole);
    }

private:
    const Setting *setting(Opt id) const { return m_context.script().effective(id, m_component); }
    bool fits(const Request &request) const { return place(request, m_partition, m_snapshot).has_value(); }

    Request upTo(qsizetype count) const
    {
        Request partial = m_request;
        for (const Opt later : std::span(optionsInOrder).subspan(count))
            partial = partial.without(later);
        return partial;
    }

    Finding &report(Rule rule, Opt id, const QString &message, const QString &part = {})
    {
        m_isExplained = true;
        Finding &finding = m_context.error(rule, m_verdict, setting(id), message, part);
        if (m_verdict == Verdict::Ok) {
            finding.severity = Severity::Warning;
            finding.message +=
                u' ' + Tr::tr("Nodes that are switched off, which Slurm does not show, may differ.");
        }
        // Components that inherit an option may each have another partition.
        finding.subject += u'/' + m_partition.name;
        return finding;
    }

    void explainGpuKinds()
    {
        const QList<GresRequest> gpus = m_request.gpus();
        if (!gpus.isEmpty() && m_cards.isEmpty()) {
            const bool named = setting(Opt::Partition) != nullptr;
            const QString message = named ? Tr::tr("The partition %1 has no GPUs.")
                                          : Tr::tr("The default partition, %1, has no GPUs.");
            const Opt blamed = named ? Opt::Partition : gpus[0].option;
            Finding &finding = report(Rule::NoNodeFits, blamed, message.arg(m_partition.name));
            finding.fields = {Field::Partition};
            m_context.offerPartitions(finding, m_whole);
            m_request.gres.removeIf([](const GresRequest &entry) { return entry.isGpu(); });
            m_request = m_request.without(Opt::Constraint).without(Opt::MemPerGpu);
        }
        for (GresRequest &entry : m_request.gres) {
            const auto hasType = [&](const GpuOffer &offer) { return offer.kind->gresType == entry.type; };
            if (entry.isGpu() && !entry.type.isEmpty() && std::ranges::none_of(m_cards, hasType)) {
                explainFlavour(entry);
                entry.type.clear();
            }
        }
    }

    void explainFlavour(const GresRequest &entry)
    {
        QMap<QString, const GpuKind *> byName;
        for (const GpuOffer &offer : std::as_const(m_cards))
            byName.insert(offer.kind->gresType.isEmpty() ? offer.kind->model.toLower().remove(u' ')
                                                         : offer.kind->gresType,
                          offer.kind);
        const bool existsElsewhere =
            std::ranges::any_of(gpusOn(m_snapshot.allNodes()),
                                [&](const GpuOffer &offer) { return offer.kind->gresType == entry.type; });
        const QStringList similar = existsElsewhere ? QStringList() : nearest(entry.type, byName.keys());
        const GpuKind *meant = similar.isEmpty() ? nullptr : byName[similar.first()];

        QString message = Tr::tr("The partition %1 has no GPU flavour %2. Its cards are %3.")
                              .arg(m_partition.name, quoted(entry.type), listed(modelsOf(m_cards)));
        if (entry.type == u"gpu")
            message = Tr::tr("%1 takes COUNT or TYPE:COUNT, so this asks for a flavour named gpu.")
                          .arg(optionFor(entry.option).longForm());
        else if (meant && meant->gresType.isEmpty())
            message = Tr::tr("Here --gres cannot name the %1 cards. Ask for them with the constraint %2.")
                          .arg(meant->model, meant->flavour());
        else if (meant && meant->gresType.compare(entry.type, Qt::CaseInsensitive) == 0)
            message = Tr::tr("Flavours are case-sensitive: this one is %1.").arg(meant->gresType);
        Finding &finding = report(Rule::UnknownFlavour, entry.option, message, entry.type);
        finding.fields = {Field::Flavour};
        if (!m_selection || !m_context.isListed(finding))
            return;
        if (m_selection->flavourLock().isEmpty()) {
            if (entry.type == u"gpu")
                offerFlavour(finding, Tr::tr("Use any flavour"), {});
            QList<const GpuKind *> kinds{meant};
            if (!meant)
                kinds = byName.values().mid(0, existsElsewhere ? 1 : mostFixes);
            for (const GpuKind *kind : std::as_const(kinds)) {
                const QString name = kind->flavour().isEmpty() ? Tr::tr("any") : kind->flavour();
                offerFlavour(finding, Tr::tr("Use %1").arg(name), kind->flavour());
            }
        }
        m_context.offerPartitions(finding, m_whole);
    }

    void offerFlavour(Finding &finding, const QString &title, const QString &flavour)
    {
        m_context.offerScript(finding, title, [&] { return m_selection->withFlavour(flavour); });
    }

    void explainOption(Opt id, const Request &partial)
    {
        if (id == Opt::Constraint && explainGpuMemory())
            return;
        const qint64 most = id == Opt::TresPerTask ? 0 : largestThatFits(id, partial);
        Finding &finding =
            report(Rule::NoNodeFits, id,
                   most > 0 ? describeExcess(id, partial, most) : describeMismatch(id, partial));
        if (most > 0)
            m_context.offer(finding, *setting(id), spell(id, partial.withAmount(id, most), most));
        else if (id != Opt::Gres)
            m_context.offerRemoval(finding, *setting(id));
        m_context.offerPartitions(finding, m_whole);
    }

    qint64 largestThatFits(Opt id, const Request &partial) const
    {
        qint64 low = 0;
        for (qint64 high = partial.amount(id).value_or(0); high - low > 1;) {
            const qint64 middle = low + (high - low) / 2;
            if (fits(partial.withAmount(id, middle)))
                low = middle;
            else
                high = middle;
        }
        return low;
    }

    static QString spell(Opt id, const Request &request, qint64 amount)
    {
        QList<GresRequest> entries = request.gres;
        entries.removeIf([id](const GresRequest &entry) { return entry.option != id; });
        if (!entries.isEmpty())
            return formatGresRequests(entries);
        if (optionFor(id).grammar != Grammar::Memory)
            return QString::number(amount);
        // A large amount reads better in whole gigabytes.
        return formatMemory(amount > 4096 ? amount / 1024 * 1024 : amount);
    }

    /// The nodes that have the cards and features asked for before this option.
    QList<const NodeGroup *> candidates(const Request &request) const
    {
        QList<const NodeGroup *> groups = m_snapshot.nodesOf(m_partition);
        groups.removeIf([&](const NodeGroup *group) {
            const auto lacks = [&](const GresRequest &entry) {
                return group->gresCount(entry.name, entry.type) < (entry.isPerNode() ? entry.count : 1);
            };
            return !request.constraint.admits(group->features) || std::ranges::any_of(request.gres, lacks);
        });
        return groups;
    }

    QString describeExcess(Opt id, const Request &partial, qint64 most) const
    {
        QString limit = Tr::tr("The partition %1 can give this job %2 at most.")
                            .arg(m_partition.name, describeAmount(id, most));
        const QList<const NodeGroup *> groups = candidates(partial);
        const Shape shape = Shape::of(partial);
        if (groups.isEmpty())
            return limit;
        if (id == Opt::CpusPerTask && shape.totalTasks() > 1) {
            return limit + u' '
                + Tr::tr("It asks for %1 × %2 = %3, and its nodes have up to %4 each.")
                      .arg(countedTasks(shape.totalTasks()), QString::number(shape.cpusPerTask),
                           countedCpus(cappedProduct(shape.totalTasks(), shape.cpusPerTask)),
                           QString::number(
                               std::ranges::max(groups, {}, &NodeGroup::cpusForJobs)->cpusForJobs()));
        }
        if (id == Opt::MemPerCpu || id == Opt::MemPerGpu)
            return limit + u' '
                + Tr::tr("Its nodes have up to %1 each.")
                      .arg(describeMemory(
                          std::ranges::max(groups, {}, &NodeGroup::memoryForJobsMiB)->memoryForJobsMiB()));
        return limit;
    }

    QString describeMismatch(Opt id, const Request &partial) const
    {
        if (id == Opt::NodeList)
            return Tr::tr("Not all of these nodes are in %1.").arg(m_partition.name);
        if (id == Opt::Exclude)
            return Tr::tr("Without these nodes, too few are left in %1.").arg(m_partition.name);
        if (id == Opt::CpusPerGpu && m_cards.isEmpty())
            return Tr::tr("This needs nodes with GPUs, and %1 has none.").arg(m_partition.name);
        if (id != Opt::Constraint)
            return Tr::tr("With this, no node in %1 fits the rest of the request.").arg(m_partition.name);
        const QStringList present = featuresOf(m_snapshot.nodesOf(m_partition));
        QStringList absent = partial.constraint.features();
        absent.removeIf([&](const QString &feature) { return present.contains(feature); });
        if (!absent.isEmpty())
            return Tr::tr("No node in %1 has %2.").arg(m_partition.name, listed(absent));
        Request alone;
        alone.constraint = partial.constraint;
        if (candidates(alone).isEmpty())
            return Tr::tr("No node in %1 has these features together.").arg(m_partition.name);
        return Tr::tr(
                   "The nodes in %1 that have these features lack the GPUs or the number that the job needs.")
            .arg(m_partition.name);
    }

    /// The commonest clash of features has words of its own.
    bool explainGpuMemory()
    {
        if (!m_selection)
            return false;
        const GpuSelection &selection = *m_selection;
        const auto size = selection.statedMemoryGb();
        const QList<GpuOffer> chosen = selection.chosenOffers();
        const auto hasSize = [&](const GpuOffer &offer) { return offer.kind->memoryGb == size; };
        if (!size || selection.flavour().isEmpty() || chosen.isEmpty()
            || std::ranges::any_of(chosen, hasSize))
            return false;
        QList<GpuOffer> sized = m_cards;
        sized.removeIf(std::not_fn(hasSize));
        QString message = Tr::tr("No %1 node has %2 GB.").arg(chosen[0].kind->model, QString::number(*size));
        if (!sized.isEmpty())
            message += u' '
                + Tr::tr("The %1 GB cards in %2 are %3.")
                      .arg(QString::number(*size), m_partition.name, listed(modelsOf(sized)));
        Finding &finding = report(Rule::NoNodeFits, Opt::Constraint, message);
        finding.fields << Field::Flavour << Field::GpuMemory;
        const auto title = [](const GpuKind &kind) { return Tr::tr("Use %1").arg(kind.label()); };
        for (const GpuOffer &offer : sized.mid(0, mostFixes - 1))
            offerFlavour(finding, title(*offer.kind), offer.kind->flavour());
        for (const GpuOffer &offer : chosen)
            m_context.offerScript(finding, title(*offer.kind),
                                  [&] { return selection.withMemory(offer.kind->memoryGb); });
        return true;
    }

    CheckContext &m_context;
    const Request m_whole;
    Request m_request; ///< Without what has been blamed.
    int m_component;
    const Partition &m_partition;
    const Snapshot &m_snapshot;
    Verdict m_verdict;
    QList<GpuOffer> m_cards;
    std::optional<GpuSelection> m_selection; ///< Only for the first component, which alone it can edit.
    bool m_isExplained = false;
};

} // namespace

void explainNoNodeFits(CheckContext &context, const Request &request, int component,
                       const Partition &partition, Verdict verdict)
{
    NoNodeFitsExplainer(context, request, component, partition, verdict).explain();
}

} // namespace slurm
