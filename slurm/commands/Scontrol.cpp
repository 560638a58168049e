#include "slurm/commands/Scontrol.h"

#include <QRegularExpression>

namespace slurm {
namespace {

/// The Key=value words of one line.
class KeyValues
{
public:
    explicit KeyValues(QMap<QString, QString> values)
        : m_values(std::move(values))
    {
    }

    KeyValues(QStringView line, QChar separator)
    {
        for (const QStringView word : line.split(separator)) {
            if (const qsizetype equals = word.indexOf(u'='); equals > 0)
                m_values.insert(word.first(equals).toString(), unlessNull(word.sliced(equals + 1)));
        }
    }

    QString text(const char *key) const { return m_values.value(QLatin1StringView(key)); }
    bool yes(const char *key) const { return text(key) == u"YES"; }
    std::optional<int> number(const char *key) const { return parseNumber(text(key)); }
    QStringList names(const char *key) const
    {
        return text(key) == u"ALL" ? QStringList() : commaList(text(key));
    }

    std::optional<MemoryRule> memoryRule(const char *perCpuKey, const char *perNodeKey) const
    {
        if (const auto amount = parseCount(text(perCpuKey)))
            return MemoryRule{*amount, true};
        if (const auto amount = parseCount(text(perNodeKey)))
            return MemoryRule{*amount, false};
        return std::nullopt;
    }

private:
    QMap<QString, QString> m_values;
};

template <typename T>
std::optional<T> either(const std::optional<T> &preferred, const std::optional<T> &fallback)
{
    return preferred ? preferred : fallback;
}

QStringList hostsIn(const QString &list)
{
    return list == u"ALL" ? QStringList() : expandHostlist(list).value_or(QStringList());
}

QStringList unseenAmong(const QString &list, const NodeDetails &nodes)
{
    if (nodes.isEmpty())
        return {};
    QStringList names = hostsIn(list);
    names.removeIf([&](const QString &name) { return nodes.contains(name); });
    return names;
}

Partition partitionFrom(const KeyValues &own, const KeyValues &cluster, const NodeDetails &nodes)
{
    const KeyValues defaults(own.text("JobDefaults"), u',');
    const KeyValues clusterDefaults(cluster.text("JobDefaults"), u',');
    const auto memoryRule = [&](const char *perCpu, const char *perNode) {
        return either(own.memoryRule(perCpu, perNode), cluster.memoryRule(perCpu, perNode));
    };
    const auto jobDefault = [&](const char *key) {
        return either(defaults.number(key), clusterDefaults.number(key));
    };
    return {
        .name = own.text("PartitionName"),
        .state = own.text("State"),
        .isDefault = own.yes("Default"),
        .hidden = own.yes("Hidden"),
        .rootOnly = own.yes("RootOnly"),
        .needsReservation = own.yes("ReqResv"),
        .exclusive = own.text("OverSubscribe") == u"EXCLUSIVE" || own.text("Exclusive") == u"NODE"
            || own.text("Exclusive") == u"TOPO" || own.yes("ExclusiveTopo"),
        .preemptible = !own.text("PreemptMode").isEmpty() && own.text("PreemptMode") != u"OFF",
        .alternate = own.text("Alternate"),
        .qos = own.text("QoS"),
        .accounts = {own.names("AllowAccounts"), own.names("DenyAccounts")},
        .qosNames = {own.names("AllowQos"), own.names("DenyQos")},
        .groups = own.names("AllowGroups"),
        .maxTime = parseTimeLimit(own.text("MaxTime")).value_or(unlimitedTime),
        .defaultTime = parseTimeLimit(own.text("DefaultTime")),
        .minNodes = own.number("MinNodes").value_or(0),
        .maxNodes = own.number("MaxNodes"),
        .maxCpusPerNode = own.number("MaxCPUsPerNode"),
        .totalNodes = own.number("TotalNodes").value_or(0),
        .totalCpus = own.number("TotalCPUs").value_or(0),
        .defaultMemory = memoryRule("DefMemPerCPU", "DefMemPerNode"),
        .maxMemory = memoryRule("MaxMemPerCPU", "MaxMemPerNode"),
        .defaultCpusPerGpu = jobDefault("DefCpuPerGPU"),
        .defaultMemoryPerGpuMiB = jobDefault("DefMemPerGPU"),
        .maxCpusPerSocket = own.number("MaxCPUsPerSocket"),
        .submitHosts = hostsIn(own.text("AllocNodes")),
        .selectParameters =
            own.text("SelectTypeParameters") == u"NONE" ? QString() : own.text("SelectTypeParameters"),
        .unseenNodes = unseenAmong(own.text("Nodes"), nodes),
    };
}

} // namespace

QMap<QString, QString> parseSettings(QStringView reply)
{
    static const QStringList wanted =
        u"AccountingStorageEnforce AccountingStorageTRES AccountingStorageType CliFilterPlugins ClusterName "
        "DefMemPerCPU DefMemPerNode DependencyParameters EnforcePartLimits GresTypes JobDefaults "
        "JobFileAppend JobRequeue JobSubmitPlugins Licenses "
        "MaxArraySize MaxMemPerCPU MaxMemPerNode MinJobAge PrivateData SchedulerParameters SelectType "
        "SelectTypeParameters SLURM_VERSION"_s.split(u' ');
    QMap<QString, QString> settings;
    for (const QStringView line : reply.split(u'\n')) {
        const qsizetype equals = line.indexOf(u'=');
        if (const QString key = line.left(equals).trimmed().toString(); equals > 0 && wanted.contains(key))
            settings.insert(key, unlessNull(line.sliced(equals + 1).trimmed()));
    }
    return settings;
}

NodeDetails parseNodeDetails(QStringView reply)
{
    NodeDetails nodes;
    NodeDetail *node = nullptr;
    for (const QStringView line : reply.split(u'\n')) {
        const qsizetype equals = line.indexOf(u'=');
        const QStringView key = line.left(equals).trimmed();
        const QStringView value = line.sliced(equals + 1);
        if (key == u"NodeName")
            node = &nodes[value.toString()];
        else if (node && key == u"AvailableFeatures")
            node->features = commaList(value);
        else if (node && key == u"CoreSpecCount")
            node->reservedCores = parseNumber(value).value_or(0);
        else if (node && key == u"CPUSpecList")
            node->reservedCpus = countOfIndexes(value.toString());
        else if (node && key == u"MemSpecLimit")
            node->reservedMemoryMiB = parseNumber(value).value_or(0);
    }
    return nodes;
}

QMap<QString, qint64> parseLicenses(QStringView reply)
{
    QMap<QString, qint64> licenses;
    for (const QStringView line : reply.split(u'\n')) {
        const KeyValues values(line, u' ');
        if (line.startsWith(u"LicenseName="))
            licenses[values.text("LicenseName")] += values.text("Total").toLongLong();
    }
    return licenses;
}

Parsed<QList<Partition>> parsePartitions(QStringView reply, const QMap<QString, QString> &settings,
                                         const NodeDetails &nodes)
{
    Parsed<QList<Partition>> parsed;
    for (const QStringView line : reply.split(u'\n', Qt::SkipEmptyParts)) {
        if (line.startsWith(u"PartitionName="))
            parsed.value << partitionFrom(KeyValues(line, u' '), KeyValues(settings), nodes);
        else
            parsed.unreadable << excerptOf({line});
    }
    return parsed;
}

QList<Reservation> parseReservations(QStringView reply)
{
    QList<Reservation> reservations;
    for (const QStringView line : reply.split(u'\n')) {
        if (!line.startsWith(u"ReservationName="))
            continue;
        const KeyValues values(line, u' ');
        reservations << Reservation{
            .name = values.text("ReservationName"),
            .nodes = expandHostlist(values.text("Nodes")).value_or(QStringList()),
            .users = values.names("Users"),
            .accounts = values.names("Accounts"),
            .groups = values.names("Groups"),
            .partition = values.text("PartitionName"),
            .flags = values.names("Flags"),
            .start = values.text("StartTime").toLongLong(),
            .end = values.text("EndTime").toLongLong(),
        };
    }
    return reservations;
}

} // namespace slurm
