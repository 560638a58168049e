#include "slurm/commands/Sshare.h"

#include "slurm/commands/FieldTable.h"
#include "slurm/script/options/Values.h"
#include "slurm/text/Wording.h"

#include <QHash>

namespace slurm {
namespace {

struct ShareRow : FairShare {
    bool hasFactor = false;
};

// clang-format off
constexpr ReplyField<ShareRow> shareFields[] = {
    {"Account", [](QStringView text, ShareRow &row) { row.account = text.trimmed().toString(); }},
    {"Partition", [](QStringView text, ShareRow &row) { row.partition = text.toString(); }},
    {"FairShare", [](QStringView text, ShareRow &row) { row.factor = text.toDouble(&row.hasFactor); }},
};
// clang-format on

constexpr std::pair<QLatin1StringView, PriorityRules::Factor> weightSettings[] = {
    {"priorityweightfairshare"_L1, PriorityRules::Factor::FairShare},
    {"priorityweightage"_L1, PriorityRules::Factor::Age},
    {"priorityweightqos"_L1, PriorityRules::Factor::Qos},
    {"priorityweightpartition"_L1, PriorityRules::Factor::Partition},
    {"priorityweightjobsize"_L1, PriorityRules::Factor::JobSize},
    {"priorityweightassoc"_L1, PriorityRules::Factor::Association},
    {"priorityweighttres"_L1, PriorityRules::Factor::Resources},
};

} // namespace

PriorityRules parsePriorityRules(QStringView reply)
{
    QHash<QString, QString> settings;
    for (const QStringView line : reply.split(u'\n')) {
        if (const qsizetype equals = line.indexOf(u'='); equals > 0 && line.startsWith(u"Priority"))
            settings.insert(line.first(equals).trimmed().toString().toLower(),
                            unlessNull(line.sliced(equals + 1).trimmed()));
    }
    PriorityRules rules{
        .isFairTree = !settings.value(u"priorityflags"_s).contains(u"NO_FAIR_TREE"),
        .halfLife =
            parseDuration(settings.value(u"prioritydecayhalflife"_s)).value_or(std::chrono::seconds(0)),
        .resetPeriod = settings.value(u"priorityusageresetperiod"_s),
    };
    const QString type = settings.value(u"prioritytype"_s);
    if (type.endsWith(u"basic"))
        rules.order = PriorityRules::Order::Submission;
    else if (type.endsWith(u"multifactor"))
        rules.order = PriorityRules::Order::Factors;
    for (const auto &[key, factor] : weightSettings) {
        if (const QString weight = settings.value(key); !weight.isEmpty() && weight != u"0")
            rules.factors << factor;
    }
    return rules;
}

QStringList sharesQuery(const QString &user)
{
    return {u"sshare"_s,  u"--noheader"_s,      u"--parsable2"_s,
            u"--Users"_s, u"--users="_s + user, u"--format="_s + namesOf(shareFields).join(u',')};
}

Parsed<QList<FairShare>> parseShares(QStringView reply)
{
    Parsed<QList<FairShare>> parsed;
    for (const QStringView line : reply.split(u'\n', Qt::SkipEmptyParts)) {
        ShareRow row;
        if (readFields(shareFields, line.split(u'|'), row) && row.hasFactor && row.factor >= 0
            && row.factor <= 1)
            parsed.value << row;
        else
            parsed.unreadable << excerptOf({line});
    }
    return parsed;
}

} // namespace slurm
