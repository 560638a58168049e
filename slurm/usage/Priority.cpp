#include "slurm/usage/Priority.h"

#include "slurm/text/Wording.h"

#include <QHash>
#include <QLocale>

#include <algorithm>

namespace slurm {
namespace {

QString nameOfFactor(PriorityRules::Factor factor)
{
    using enum PriorityRules::Factor;
    switch (factor) {
    case FairShare:
        return Tr::tr("fair share");
    case Age:
        return Tr::tr("time waited");
    case Qos:
        return Tr::tr("QOS");
    case Partition:
        return Tr::tr("partition");
    case JobSize:
        return Tr::tr("job size");
    case Association:
        return Tr::tr("account");
    case Resources:
        return Tr::tr("resources asked for");
    }
    return {};
}

QString describeFactors(const PriorityRules &rules)
{
    QStringList names;
    for (const PriorityRules::Factor factor : rules.factors)
        names << nameOfFactor(factor);
    return Tr::tr("Priority goes by %1.").arg(listed(names));
}

/// The factor is the user's rank, so what it lacks of 1 is the part of all users who rank higher.
QString describeRank(const FairShare &share)
{
    if (share.factor >= 1)
        return Tr::tr("When you use %1, no one has a better fair share.").arg(share.account);
    return Tr::tr("When you use %1, about %2 of the cluster's users have a better fair share, since they or "
                  "their accounts have used less of what is theirs.")
        .arg(share.account, describeShare(1 - share.factor));
}

/// The factor is a half where use equals the share.
QString describeBalance(const FairShare &share)
{
    if (share.factor < 0.45)
        return Tr::tr("You or %1 have used more than your share, so your jobs wait longer.")
            .arg(share.account);
    if (share.factor > 0.55)
        return Tr::tr("You have used less than your share in %1, so your jobs start sooner.")
            .arg(share.account);
    return Tr::tr("You have used about your share in %1.").arg(share.account);
}

Gauge shareGauge(const FairShare &share)
{
    const QString place =
        share.partition.isEmpty() ? share.account : u"%1 (%2)"_s.arg(share.account, share.partition);
    return {Tr::tr("Fair share in %1").arg(place),
            Tr::tr("%1 of 1").arg(QLocale().toString(share.factor, 'f', 2)), share.factor,
            Tr::tr("The FairShare factor of sshare. The higher it is, the sooner your jobs start.")};
}

} // namespace

Summary describePriority(const PriorityRules &rules, QList<FairShare> shares, const QString &defaultAccount)
{
    using enum Summary::Status;
    if (rules.order == PriorityRules::Order::Unknown)
        return {Hidden, Tr::tr("This site orders jobs by rules of its own, which cannot be read.")};
    if (rules.order == PriorityRules::Order::Submission || rules.factors.isEmpty()) {
        return {Known,
                Tr::tr("Jobs line up in the order in which they were submitted. What you have used does not "
                       "count.")};
    }
    if (!rules.countsFairShare())
        return {Known, describeFactors(rules) + u' ' + Tr::tr("What you have used does not count.")};
    if (shares.isEmpty())
        return {Hidden, describeFactors(rules) + u' ' + Tr::tr("Slurm shows no fair share for you.")};

    std::ranges::stable_partition(shares,
                                  [&](const FairShare &share) { return share.account == defaultAccount; });
    const QString standing =
        rules.isFairTree ? describeRank(shares.first()) : describeBalance(shares.first());
    Summary summary{Known, describeFactors(rules) + u' ' + standing + u' ' + describeFading(rules)};
    for (const FairShare &share : std::as_const(shares))
        summary.gauges << shareGauge(share);
    return summary;
}

QString describeFading(const PriorityRules &rules)
{
    const QHash<QString, QString> resets{
        {u"DAILY"_s, Tr::tr("It is forgotten every day.")},
        {u"WEEKLY"_s, Tr::tr("It is forgotten every week.")},
        {u"MONTHLY"_s, Tr::tr("It is forgotten every month.")},
        {u"QUARTERLY"_s, Tr::tr("It is forgotten every quarter.")},
        {u"YEARLY"_s, Tr::tr("It is forgotten every year.")},
    };
    const QString fading = rules.halfLife.count() > 0
        ? Tr::tr("Past use counts half after %1.").arg(describeDuration(rules.halfLife))
        : Tr::tr("Past use counts in full.");
    return (fading + u' ' + resets.value(rules.resetPeriod)).trimmed();
}

} // namespace slurm
