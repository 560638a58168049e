#include "gui/cluster/NodesTab.h"

#include "gui/cluster/RowsModel.h"
#include "gui/widgets/Parts.h"
#include "gui/workspace/PlainCommands.h"
#include "gui/workspace/Workspace.h"
#include "slurm/usage/NodeUse.h"

#include <QLineEdit>
#include <QTreeView>

namespace gui {
namespace {

QString plainCount(qint64 count)
{
    return QString::number(count);
}

/// In whole GB, since a column of tenths is hard to compare.
QString wholeGigabytes(qint64 mebibytes)
{
    return QString::number(mebibytes / 1024);
}

RowCell supplyCell(const slurm::Supply &supply, QString (*describe)(qint64), const QString &unit = {})
{
    if (supply.total == 0)
        return {.text = u"–"_s, .number = -2};
    const QString free = supply.free ? describe(*supply.free) : u"?"_s;
    return {.text = Tr::tr("%1 of %2").arg(free, describe(supply.total)) + unit,
            .number = static_cast<double>(supply.free.value_or(-1))};
}

RowCell nodeStateCell(const slurm::NodeUse &node)
{
    if (!node.load)
        return {u"?"_s};
    Tone tone = Tone::Neutral;
    if (!node.load->inService())
        tone = Tone::Warning;
    else if (node.cpus.free == node.cpus.total)
        tone = Tone::Success;
    else if (node.cpus.free > 0)
        tone = Tone::Accent;
    return {.text = describeNodeState(*node.load), .hint = node.load->state, .pill = tone};
}

RowCell nodeJobsCell(const slurm::NodeUse &node)
{
    QStringList jobs;
    for (const QString &job : node.myJobs)
        jobs << Tr::tr("%1 (mine)").arg(job.simplified());
    jobs << node.othersJobs;
    if (node.hasHiddenJobs)
        jobs << Tr::tr("hidden jobs");
    return {jobs.join(u", "), jobs.join(u'\n'), static_cast<double>(jobs.size())};
}

QList<RowsModel::Column> nodeColumns()
{
    return {{Tr::tr("Node"), 110},
            {Tr::tr("State"), 130},
            {Tr::tr("Cards"), 150},
            {Tr::tr("Free GPUs"), 100, true},
            {Tr::tr("Free CPUs"), 105, true},
            {Tr::tr("Free memory"), 140, true},
            {Tr::tr("Partitions"), 160},
            {Tr::tr("Reason"), 130},
            {Tr::tr("Jobs"), 160}};
}

Row nodeRow(const slurm::NodeUse &node)
{
    return {{node.name},
            nodeStateCell(node),
            {node.gpuKinds.join(u", ")},
            supplyCell(node.gpus, plainCount),
            supplyCell(node.cpus, plainCount),
            supplyCell(node.memoryMiB, wholeGigabytes, Tr::tr(" GB")),
            {node.partitions.join(u", ")},
            {node.load ? node.load->reason : QString()},
            nodeJobsCell(node)};
}

} // namespace

NodesTab::NodesTab(Workspace &workspace)
    : m_workspace(workspace)
    , m_model(new RowsModel(nodeColumns(), this))
    , m_count(label({}, Look::Strong))
    , m_remark(paragraph({}, Look::Muted))
{
    m_count->setObjectName("nodeCount"_L1);
    m_remark->setObjectName("nodesRemark"_L1);
    QLineEdit *filter = filterField(u"nodeFilter"_s, tr("Filter nodes"));
    setLayout(column({row({m_count, stretched(m_remark), filter}, 12, {16, 10, 16, 10}),
                      stretched(m_model->makeView(u"nodes"_s, tr("Nodes")))}));

    connect(filter, &QLineEdit::textChanged, m_model, &RowsModel::setFilter);
    connect(m_model, &RowsModel::layoutChanged, this, &NodesTab::showRemark);
    for (const auto signal :
         {&Workspace::factsChanged, &Workspace::loadChanged, &Workspace::othersJobsChanged})
        connect(&workspace, signal, this, &NodesTab::refresh);
    connect(&workspace, &Workspace::sessionChanged, this, [this] {
        m_background.cancel();
        m_model->setRows({});
        refresh();
    });
}

void NodesTab::showEvent(QShowEvent *)
{
    if (m_workspace.isReady())
        PlainCommands::of(*m_workspace.session()).onCluster({u"sinfo"_s, u"--Node"_s, u"--long"_s});
    refresh();
}

void NodesTab::refresh()
{
    showRemark();
    const slurm::ClusterSession *session = m_workspace.session();
    if (!isVisible() || !session || !session->snapshot())
        return;
    QList<slurm::Job> jobs;
    // Without the load there is nothing that stored jobs would be as new as.
    if (!session->facts().load.isEmpty())
        jobs = session->others().awaitsJobs() ? session->jobs() : session->others().everyonesJobs();
    m_background.run([this, jobs, snapshot = *session->snapshot(), load = session->facts().load] {
        QList<Row> rows;
        for (const slurm::NodeUse &node : listNodes(snapshot, load, jobs))
            rows << nodeRow(node);
        return [this, rows] { m_model->setRows(rows); };
    });
}

void NodesTab::showRemark()
{
    const qsizetype all = m_model->unfilteredCount();
    const int shown = m_model->rowCount();
    m_count->setVisible(all > 0);
    m_count->setText(shown == all ? slurm::countedNodes(all)
                                  : tr("%1 of %2").arg(QString::number(shown), slurm::countedNodes(all)));
    m_remark->setText(whatIsMissing());
}

QString NodesTab::whatIsMissing() const
{
    const slurm::ClusterFacts &facts = m_workspace.facts();
    if (!facts.snapshot)
        return tr("Connect to a cluster to see its nodes.");
    if (facts.snapshot->nodeGroups.isEmpty() && facts.snapshot->settingHas("PrivateData"_L1, "nodes"_L1))
        return tr("This site hides its nodes.");
    if (facts.snapshot->nodeGroups.isEmpty())
        return tr("This cluster shows no nodes to you.");
    if (facts.load.isEmpty())
        return tr("Connect to see what is free on them.");
    if (facts.snapshot->hidesJobs())
        return tr("This site hides other users' jobs. What they hold is still counted as taken.");
    if (m_workspace.session()->others().awaitsJobs())
        return tr("Other users' jobs are not known yet.");
    return {};
}

} // namespace gui
