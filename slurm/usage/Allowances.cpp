#include "slurm/usage/Allowances.h"

#include "slurm/text/Wording.h"

#include <QLocale>

namespace slurm {
namespace {

using Measure = Allowance::Measure;

/// Empty for a resource that the page leaves out.
QString nameOfMeasure(const Allowance &allowance)
{
    const bool isHours = allowance.measure == Measure::Budget;
    const QString &resource = allowance.resource;
    if (allowance.measure == Measure::RunningJobs)
        return Tr::tr("Running jobs");
    if (allowance.measure == Measure::QueuedJobs)
        return Tr::tr("Jobs in the queue");
    if (resource == u"gres/gpu")
        return isHours ? Tr::tr("GPU-hours") : Tr::tr("GPUs at once");
    if (resource.startsWith(u"gres/gpu:"))
        return (isHours ? Tr::tr("%1 GPU-hours") : Tr::tr("%1 GPUs at once")).arg(resource.section(u':', 1));
    if (resource == u"cpu")
        return isHours ? Tr::tr("CPU-hours") : Tr::tr("CPUs at once");
    if (resource == u"node")
        return isHours ? Tr::tr("Node-hours") : Tr::tr("Nodes at once");
    if (resource == u"billing")
        return isHours ? Tr::tr("Billing hours") : Tr::tr("Billing units at once");
    if (resource == u"mem" && !isHours)
        return Tr::tr("Memory at once");
    return {};
}

QString titleOfAllowance(const Allowance &allowance)
{
    QStringList scope{allowance.account, allowance.partition,
                      allowance.qos.isEmpty() ? QString() : Tr::tr("QOS %1").arg(allowance.qos)};
    scope.removeAll(QString());
    return (allowance.isPersonal ? Tr::tr("%1, yours in %2") : Tr::tr("%1 of %2"))
        .arg(nameOfMeasure(allowance), scope.join(u", "));
}

QString amountIn(const Allowance &allowance, qint64 amount)
{
    if (allowance.measure == Measure::Budget)
        return describeHours(static_cast<double>(amount) / 60);
    return allowance.resource == u"mem" ? describeMemory(amount) : QLocale().toString(amount);
}

double fullnessOf(const Allowance &allowance)
{
    // A limit of nothing closes a resource to the user. It is not something that they have used up.
    if (allowance.limit == 0)
        return 0;
    return static_cast<double>(allowance.used) / static_cast<double>(allowance.limit);
}

bool neverFades(const Allowance &allowance, const Snapshot &snapshot)
{
    const Qos *qos = snapshot.qosNamed(allowance.qos);
    return qos && qos->hasFlag("NoDecay"_L1);
}

Gauge allowanceGauge(const Allowance &allowance, const PriorityRules &rules, const Snapshot &snapshot)
{
    QStringList hint{Tr::tr("Slurm calls this limit %1.").arg(allowance.term),
                     allowance.isPersonal ? Tr::tr("Only your jobs count.")
                                          : Tr::tr("Other users' jobs there count too.")};
    if (allowance.measure == Measure::Budget && !neverFades(allowance, snapshot))
        hint << describeFading(rules);
    return limitGauge(
        titleOfAllowance(allowance),
        Tr::tr("%1 of %2").arg(amountIn(allowance, allowance.used), amountIn(allowance, allowance.limit)),
        fullnessOf(allowance), hint.join(u' '));
}

QList<Allowance> untouchedLimitsOf(const Qos &qos)
{
    QList<Allowance> limits;
    const auto add = [&](Measure measure, const QString &resource, qint64 limit, const QString &term) {
        limits << Allowance{measure, resource, 0, limit, term, {}, qos.name, {}, true};
    };
    // Under this flag the amounts are percentages.
    if (!qos.hasFlag("Relative"_L1)) {
        for (const auto &[resource, limit] : qos.limits.perUser.asKeyValueRange())
            add(Measure::AtOnce, resource, limit, u"MaxTRESPU"_s);
    }
    if (qos.limits.maxJobs)
        add(Measure::RunningJobs, {}, *qos.limits.maxJobs, u"MaxJobsPU"_s);
    if (qos.limits.maxSubmitted)
        add(Measure::QueuedJobs, {}, *qos.limits.maxSubmitted, u"MaxSubmitJobsPU"_s);
    return limits;
}

} // namespace

bool enforcesLimits(const Snapshot &snapshot)
{
    return snapshot.hasAccounting()
        && (snapshot.settingHas("AccountingStorageEnforce"_L1, "limits"_L1)
            || snapshot.settingHas("AccountingStorageEnforce"_L1, "safe"_L1));
}

QStringList qosOpenTo(const Snapshot &snapshot)
{
    QStringList names;
    for (const Association &association : snapshot.associations.value_or(QList<Association>()))
        names << association.qosNames;
    for (const Partition &partition : snapshot.partitions)
        names << partition.qos;
    names.removeAll(QString());
    names.removeDuplicates();
    return names;
}

Summary describeAllowances(const Allowances &allowances, const PriorityRules &rules, const Snapshot &snapshot)
{
    QList<Allowance> limits = allowances.limits;
    for (const QString &name : qosOpenTo(snapshot)) {
        if (const Qos *qos = snapshot.qosNamed(name); qos && !allowances.qosWithUser.contains(name))
            limits << untouchedLimitsOf(*qos);
    }
    // Only the multifactor plug-in counts hours.
    const bool countsHours = rules.order != PriorityRules::Order::Submission;
    limits.removeIf([&](const Allowance &one) {
        return nameOfMeasure(one).isEmpty() || (one.measure == Measure::Budget && !countsHours);
    });
    std::ranges::stable_sort(limits, std::greater(), [](const Allowance &one) {
        return std::tuple(fullnessOf(one), one.measure == Measure::Budget, one.resource == u"gres/gpu");
    });

    Summary summary{Summary::Status::Known};
    bool showsFadingHours = false;
    for (const Allowance &one : std::as_const(limits)) {
        summary.gauges << allowanceGauge(one, rules, snapshot);
        showsFadingHours = showsFadingHours || (one.measure == Measure::Budget && !neverFades(one, snapshot));
    }
    if (showsFadingHours && rules.halfLife.count() > 0)
        summary.notes << Tr::tr("Hours used count half after %1.").arg(describeDuration(rules.halfLife));
    if (!snapshot.associations)
        summary.notes << Tr::tr("Your QOS could not be read, so their limits may be missing.");
    const QString hidden = Tr::tr("This site hides what your accounts may use and have used as a whole.");
    if (allowances.lacksAccounts && limits.isEmpty())
        return {Summary::Status::Hidden, hidden, {}, summary.notes};
    if (allowances.lacksAccounts)
        summary.notes << hidden;
    if (limits.isEmpty())
        summary.lead = Tr::tr("Slurm shows no limit on your hours, your GPUs or your number of jobs.");
    return summary;
}

} // namespace slurm
