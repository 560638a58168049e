#include "slurm/check/Rules.h"

#include "slurm/launch/Cost.h"
#include "slurm/script/options/Grammars.h"

#include <QRegularExpression>

#include <algorithm>

// Names that the cluster does not know.
namespace slurm {
namespace {

class NameChecker
{
public:
    NameChecker(CheckContext &context, const Snapshot &snapshot, int component)
        : m_context(context)
        , m_snapshot(snapshot)
        , m_component(component)
        , m_request(Request::of(context.script(), component))
    {
    }

    Request check()
    {
        checkEmptyNames();
        checkAccount();
        checkQos();
        checkResources();
        checkFeatures(Opt::Constraint, m_request.constraint, "ignore_constraint_validation"_L1);
        checkFeatures(Opt::Prefer, m_request.preference, "ignore_prefer_validation"_L1);
        checkLicenses();
        checkNodes(Opt::NodeList, m_request.nodeList);
        checkNodes(Opt::Exclude, m_request.excludedNodes);
        checkReservation();
        checkArray();
        checkPartitions();
        checkDefaultPartition();
        return m_request;
    }

private:
    const Setting *setting(Opt id) const { return m_context.script().effective(id, m_component); }
    bool enforces(QLatin1StringView item) const
    {
        return m_snapshot.settingHas("AccountingStorageEnforce"_L1, item);
    }
    bool hides(QLatin1StringView data) const { return m_snapshot.settingHas("PrivateData"_L1, data); }

    Finding &report(Rule rule, Verdict verdict, Opt id, const QString &message, const QString &name = {})
    {
        Finding &finding = m_context.error(rule, verdict, setting(id), message, name);
        if (verdict == Verdict::Ok)
            finding.severity = Severity::Warning;
        return finding;
    }

    void offerName(Finding &finding, Opt id, const QString &name, const QString &replacement)
    {
        if (const Setting *named = setting(id))
            m_context.offer(finding, *named, replacement, name);
    }

    void offerRemoval(Finding &finding, Opt id)
    {
        if (const Setting *named = setting(id))
            m_context.offerRemoval(finding, *named);
    }

    /// Offers the names that it may be a slip for, or all if they are few.
    void offerKnownNames(Finding &finding, Opt id, const QString &name, const QStringList &known)
    {
        if (!m_context.isListed(finding))
            return;
        QStringList candidates = nearest(name, known);
        if (candidates.isEmpty() && known.size() <= mostFixes)
            candidates = known;
        for (const QString &candidate : std::as_const(candidates))
            offerName(finding, id, name, candidate);
    }

    Finding &reportUnknown(Rule rule, Opt id, const QString &name, const QString &message,
                           const QStringList &known)
    {
        Finding &finding = report(rule, Verdict::Refused, id, message, name);
        offerKnownNames(finding, id, name, known);
        return finding;
    }

    void checkPartitions()
    {
        const QStringList known = m_snapshot.partitionNames();
        const bool mayBeHidden = hides("partitions"_L1);
        for (const QString &name : std::as_const(m_request.partitions)) {
            if (known.contains(name))
                continue;
            QString message = Tr::tr("This cluster has no partition %1.").arg(quoted(name));
            if (mayBeHidden)
                message += u' ' + Tr::tr("The site may hide it.");
            Finding &finding = report(Rule::UnknownPartition, mayBeHidden ? Verdict::Ok : Verdict::Refused,
                                      Opt::Partition, message, name);
            offerKnownNames(finding, Opt::Partition, name, known);
            if (finding.fixes.isEmpty())
                m_context.offerPartitions(finding, m_request);
        }
    }

    void checkDefaultPartition()
    {
        const Reservation *reservation = m_snapshot.reservation(m_request.reservation);
        const bool mayBringOne =
            reservation ? !reservation->partition.isEmpty() : !m_request.reservation.isEmpty();
        if (!m_request.partitions.isEmpty() || mayBringOne || m_snapshot.defaultPartition()
            || m_snapshot.partitions.isEmpty())
            return;
        const QString message = Tr::tr("This cluster has no default partition, so the script must name one.");
        Finding &finding = m_context.error(Rule::UnknownPartition, Verdict::Refused, Range(), message);
        finding.fields << Field::Partition;
        m_context.offerPartitions(finding, m_request);
    }

    /// As a script has them once a variable has been replaced by nothing.
    void checkEmptyNames()
    {
        QList<Opt> names;
        if (enforces("associations"_L1))
            names << Opt::Account << Opt::Qos;
        if (m_snapshot.dialect().isBefore({25, 5}))
            names << Opt::Partition;
        for (const Opt id : std::as_const(names)) {
            if (const Setting *named = setting(id); named && named->value && named->text().isEmpty()) {
                const QString message = Tr::tr("%1 needs a name.").arg(optionFor(id).longForm());
                offerRemoval(report(Rule::BadValue, Verdict::Refused, id, message), id);
            }
        }
    }

    void checkAccount()
    {
        const QStringList mine = m_snapshot.accounts();
        if (m_request.account.isEmpty() || !enforces("associations"_L1) || mine.isEmpty()
            || mine.contains(m_request.account, Qt::CaseInsensitive))
            return;
        const QString name = std::exchange(m_request.account, {});
        reportUnknown(Rule::UnknownAccount, Opt::Account, name,
                      Tr::tr("%1 is not one of your accounts. You have %2.").arg(quoted(name), listed(mine)),
                      mine);
    }

    void checkQos()
    {
        if (m_request.qos.isEmpty() || !m_snapshot.qos || m_snapshot.qos->isEmpty())
            return;
        const QStringList names = m_snapshot.dialect().isBefore({24, 5})
            ? QStringList{m_request.qos}
            : m_request.qos.split(u',', Qt::SkipEmptyParts);
        const auto unknown = std::ranges::find_if_not(
            names, [this](const QString &one) { return m_snapshot.qosNamed(one) != nullptr; });
        if (unknown == names.end())
            return;
        const Association *association =
            m_snapshot.association(m_request.account, m_request.partitions.value(0));
        const QString &name = *unknown;
        m_request.qos.clear();
        reportUnknown(Rule::UnknownQos, Opt::Qos, name,
                      Tr::tr("This cluster has no QOS %1.").arg(quoted(name)),
                      association ? association->qosNames : QStringList());
    }

    void checkResources()
    {
        const QStringList known = m_snapshot.setting("GresTypes"_L1).split(u',', Qt::SkipEmptyParts);
        const bool countsOnlyPerNode = m_snapshot.setting("SelectType"_L1).endsWith(u"cons_res")
            || m_snapshot.setting("SelectType"_L1).endsWith(u"linear");
        m_request.gres.removeIf([&](const GresRequest &entry) {
            if (!entry.isPerNode() && countsOnlyPerNode) {
                m_context.error(Rule::UnknownResource, Verdict::Refused, setting(entry.option),
                                Tr::tr("This cluster counts GPUs only per node. Use --gres=gpu:COUNT."));
                return true;
            }
            if (known.contains(entry.name) || !m_snapshot.settings.contains(u"GresTypes"_s))
                return false;
            Finding &finding =
                reportUnknown(Rule::UnknownResource, entry.option, entry.name,
                              Tr::tr("This cluster has no resource %1.").arg(quoted(entry.name)),
                              nearest(entry.name, known));
            if (finding.fixes.isEmpty() && entry.option == Opt::Gres && known.contains(u"gpu")
                && entry.type.isEmpty())
                offerName(finding, Opt::Gres, entry.name, u"gpu:"_s + entry.name);
            return true;
        });
    }

    bool hasUnseenNodes() const
    {
        return std::ranges::any_of(m_snapshot.partitions,
                                   [](const Partition &one) { return !one.unseenNodes.isEmpty(); });
    }

    /// `leniency` is the scheduler's parameter under which unknown names pass.
    void checkFeatures(Opt id, Constraint &constraint, QLatin1StringView leniency)
    {
        const QStringList wanted = constraint.features();
        const bool isAccepted = m_snapshot.settingHas("SchedulerParameters"_L1, leniency);
        if (wanted.isEmpty() || m_snapshot.nodeGroups.isEmpty() || (isAccepted && id == Opt::Prefer))
            return;
        const QStringList known = featuresOf(m_snapshot.allNodes());
        Verdict verdict = isAccepted ? Verdict::Stuck : Verdict::Refused;
        if (hasUnseenNodes())
            verdict = Verdict::Ok;
        for (const QString &name : wanted) {
            if (std::ranges::binary_search(known, name) || m_snapshot.spareFeatures.contains(name))
                continue;
            constraint = {};
            Finding &finding = report(Rule::UnknownFeature, verdict, id,
                                      Tr::tr("No node has the feature %1.").arg(quoted(name)), name);
            // The rest would be dropped as well.
            if (!m_context.isListed(finding))
                return;
            const QStringList similar = nearest(name, known) + known.filter(name, Qt::CaseInsensitive);
            offerKnownNames(finding, id, name, similar.mid(0, 1));
            if (finding.fixes.isEmpty())
                offerRemoval(finding, id);
        }
    }

    void checkLicenses()
    {
        static const QRegularExpression entry(uR"(([^,;|:=]+)(?:[:=](\d+))?)"_s);
        const Setting *licenses = setting(Opt::Licenses);
        if (!licenses || !m_snapshot.licenses)
            return;
        const QMap<QString, qint64> &totals = *m_snapshot.licenses;
        const bool takesAnyCount = m_snapshot.settingHas("SchedulerParameters"_L1, "allow_zero_lic"_L1);
        // Of alternatives, one that is plentiful is enough. A name with brackets stands for nodes.
        const bool hasAlternatives = licenses->text().contains(u'|');
        if (licenses->text().contains(u'('))
            return;
        if (hasAlternatives && m_snapshot.dialect().isBefore({25, 5})) {
            report(Rule::BadValue, Verdict::Refused, Opt::Licenses,
                   Tr::tr("This Slurm takes no choice of licences."));
            return;
        }
        for (const auto &match : entry.globalMatch(licenses->text())) {
            const QString name = match.captured(1);
            if (!totals.contains(name)) {
                reportUnknown(Rule::UnknownResource, Opt::Licenses, name,
                              Tr::tr("This cluster has no licence %1.").arg(quoted(name)), totals.keys());
            } else if (match.capturedView(2).toLongLong() > totals.value(name) && !hasAlternatives) {
                report(Rule::UnknownResource, takesAnyCount ? Verdict::Stuck : Verdict::Refused,
                       Opt::Licenses,
                       Tr::tr("This cluster has only %1 of the licence %2.")
                           .arg(QString::number(totals.value(name)), name),
                       name);
            }
        }
    }

    void checkNodes(Opt id, QStringList &names)
    {
        if (names.isEmpty() || m_snapshot.nodeGroups.isEmpty())
            return;
        QStringList all;
        for (const NodeGroup &group : m_snapshot.nodeGroups)
            all << group.names;
        QStringList named = all + m_snapshot.hostNames.values() + m_snapshot.spareNodes;
        for (const Partition &partition : m_snapshot.partitions)
            named << partition.unseenNodes;
        const QSet<QString> known(named.begin(), named.end());
        QStringList unknown = names;
        unknown.removeIf([&](const QString &name) { return known.contains(name); });
        if (unknown.isEmpty())
            return;
        names.removeIf([&](const QString &name) { return !known.contains(name); });
        Finding &finding =
            report(Rule::UnknownNode, Verdict::Refused, id,
                   Tr::tr("This cluster has no node %1.").arg(listed(unknown)), unknown.first());
        // A name that a range stands for cannot be replaced.
        const Setting *list = setting(id);
        if (unknown.size() == 1 && list && list->text().contains(unknown.first()))
            offerKnownNames(finding, id, unknown.first(), all);
    }

    void checkReservation()
    {
        if (!m_snapshot.reservations || hides("reservations"_L1))
            return;
        QStringList known;
        for (const Reservation &reservation : *m_snapshot.reservations)
            known << reservation.name;
        for (const QString &name : m_request.reservation.split(u',', Qt::SkipEmptyParts)) {
            if (known.contains(name))
                continue;
            Finding &finding = reportUnknown(
                Rule::UnknownReservation, Opt::Reservation, name,
                Tr::tr("This cluster has no reservation %1. It may have ended.").arg(quoted(name)), known);
            offerRemoval(finding, Opt::Reservation);
        }
    }

    void checkArray()
    {
        const Setting *array = m_component == 0 ? m_context.script().effective(Opt::Array) : nullptr;
        if (!array)
            return;
        const ArrayIndexes indexes = parseArray(array->text()).value_or(ArrayIndexes());
        const auto size = parseNumber(m_snapshot.setting("MaxArraySize"_L1));
        const auto mostTasks = arrayTaskLimitOf(m_snapshot);
        if (size && indexes.highest >= *size) {
            Finding &finding =
                m_context.error(Rule::ArrayTooLarge, Verdict::Refused, *array,
                                Tr::tr("Array indexes must stay below %1 on this cluster.").arg(*size));
            if (*size > 1 && !array->text().contains(u',')
                && array->text().section(u'-', 0, 0).toInt() < *size - 1)
                m_context.offer(
                    finding, *array,
                    array->text().replace(QString::number(indexes.highest), QString::number(*size - 1)));
        } else if (mostTasks && indexes.count > *mostTasks) {
            m_context.error(
                Rule::ArrayTooLarge, Verdict::Refused, *array,
                Tr::tr("An array may have %1 at most on this cluster.").arg(countedTasks(*mostTasks)));
        }
    }

    CheckContext &m_context;
    const Snapshot &m_snapshot;
    int m_component;
    Request m_request;
};

} // namespace

Request checkNames(CheckContext &context, int component)
{
    return NameChecker(context, *context.snapshot(), component).check();
}

} // namespace slurm
