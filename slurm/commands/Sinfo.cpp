#include "slurm/commands/Sinfo.h"

#include "slurm/commands/FieldTable.h"

namespace slurm {
namespace {

struct NodeRow {
    QStringView name;
    QStringView host;
    QStringList partitions;
    QStringView state;
    QStringView gresUsed;
    QStringView cpusUsed;
    QStringView memoryUsed;
    QStringView reason;
    QStringView cpus;
    QStringView layout;
    QStringView memory;
    QStringView disk;
    QStringView gres;
    QStringView features;
    NodeDetail detail;

    /// The same for nodes that no request can tell apart.
    QString groupKey() const
    {
        QString key = partitions.join(u',');
        for (const QStringView text : {cpus, layout, memory, disk, gres, features})
            key.append(u'\n').append(text);
        for (const qint64 amount :
             {qint64(detail.reservedCores), qint64(detail.reservedCpus), detail.reservedMemoryMiB})
            key.append(u'\n').append(QString::number(amount));
        return key;
    }
};

// clang-format off
constexpr ReplyField<NodeRow> nodeFields[] = {
    {"NodeList", [](QStringView text, NodeRow &row) { row.name = text; }},
    {"NodeHost", [](QStringView text, NodeRow &row) { row.host = text; }},
    {"PartitionName", [](QStringView text, NodeRow &row) { row.partitions = commaList(text); }},
    {"StateLong", [](QStringView text, NodeRow &row) { row.state = text; }},
    {"GresUsed", [](QStringView text, NodeRow &row) { row.gresUsed = text; }},
    {"CPUsState", [](QStringView text, NodeRow &row) { row.cpusUsed = text.left(text.indexOf(u'/')); }}, // "8/32/0/40"
    {"AllocMem", [](QStringView text, NodeRow &row) { row.memoryUsed = text; }},
    {"Reason", [](QStringView text, NodeRow &row) { row.reason = text; }},
    {"CPUs", [](QStringView text, NodeRow &row) { row.cpus = text; }},
    {"SocketCoreThread", [](QStringView text, NodeRow &row) { row.layout = text; }},
    {"Memory", [](QStringView text, NodeRow &row) { row.memory = text; }},
    {"Disk", [](QStringView text, NodeRow &row) { row.disk = text; }},
    {"Gres", [](QStringView text, NodeRow &row) { row.gres = text; }},
    {"Features", [](QStringView text, NodeRow &row) { row.features = text; }},
};
// clang-format on

NodeGroup groupLike(const NodeRow &node)
{
    const auto layout = node.layout.split(u':');
    NodeGroup group{
        .partitions = node.partitions,
        .cpus = node.cpus.toInt(),
        .sockets = parseCount(layout.value(0)).value_or(1),
        .coresPerSocket = parseCount(layout.value(1)).value_or(1),
        .threadsPerCore = parseCount(layout.value(2)).value_or(1),
        .memoryMiB = node.memory.toLongLong(),
        .tmpMiB = node.disk.toLongLong(),
        .reservedMemoryMiB = node.detail.reservedMemoryMiB,
        .gres = parseGres(node.gres),
        .features = commaList(node.features),
    };
    // The list counts hardware threads, which need not be CPUs to Slurm.
    qint64 cores = node.detail.reservedCores;
    if (cores == 0)
        cores = divideRoundingUp(node.detail.reservedCpus, group.threadsPerCore);
    group.reservedCpus = static_cast<int>(std::min<qint64>(cores * group.cpusPerCore(), group.cpus));
    return group;
}

NodeLoad loadOf(const NodeRow &node)
{
    const QString reason = node.reason == u"none" ? QString() : unlessNull(node.reason);
    return {node.state.toString(), reason, parseGpusInUse(node.gresUsed), parseNumber(node.cpusUsed),
            parseNumber(node.memoryUsed)};
}

} // namespace

QStringList nodesQuery(const RecordFormat &format)
{
    return {u"sinfo"_s,  u"--all"_s,    u"--noheader"_s,
            u"--Node"_s, u"--Format"_s, format.layout(namesOf(nodeFields))};
}

Parsed<NodeReport> parseNodes(QStringView reply, const RecordFormat &format, const NodeDetails &details)
{
    Parsed<NodeReport> parsed;
    // sinfo repeats a node for each of its partitions.
    QMap<QString, NodeRow> nodes;
    for (const QList<QStringView> &texts : format.split(reply)) {
        NodeRow row;
        if (!readFields(nodeFields, texts, row) || !parseNumber(row.cpus)) {
            parsed.unreadable << excerptOf(texts);
            continue;
        }
        NodeRow &node = nodes[row.name.toString()];
        row.partitions << node.partitions;
        node = row;
    }

    NodeReport &report = parsed.value;
    QHash<QString, qsizetype> groupIndexes;
    for (auto [name, node] : nodes.asKeyValueRange()) {
        node.partitions.sort();
        node.detail = details.value(name);
        const QString key = node.groupKey();
        if (!groupIndexes.contains(key)) {
            groupIndexes.insert(key, report.groups.size());
            report.groups << groupLike(node);
        }
        report.groups[groupIndexes[key]].names << name;
        if (node.host != name)
            report.hostNames.insert(name, node.host.toString());
        report.load.insert(name, loadOf(node));
    }
    return parsed;
}

} // namespace slurm
