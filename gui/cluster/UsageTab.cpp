#include "gui/cluster/UsageTab.h"

#include "gui/cluster/HoursChart.h"
#include "gui/cluster/RowsModel.h"
#include "gui/cluster/SummaryCard.h"
#include "gui/widgets/Parts.h"
#include "gui/workspace/PlainCommands.h"
#include "gui/workspace/Workspace.h"
#include "slurm/client/usage/UsageReader.h"

#include <QComboBox>
#include <QScrollArea>
#include <QShowEvent>
#include <QTreeView>

namespace gui {
namespace {

using SummaryStatus = slurm::Summary::Status;

constexpr int usualPeriod = 30;
constexpr int gpuHoursColumn = 2;
/// Slurm usually works out fair share and budgets this often.
constexpr std::chrono::minutes freshFor(5);

QList<RowsModel::Column> kindColumns()
{
    return {{Tr::tr("Jobs named"), 210},        {Tr::tr("Runs"), 80, true},
            {Tr::tr("GPU-hours"), 110, true},   {Tr::tr("Failed"), 80, true},
            {Tr::tr("Median wait"), 120, true}, {Tr::tr("Advice"), 200}};
}

Row kindRow(const slurm::JobKind &kind, bool countsGpus)
{
    const auto countCell = [](int count) {
        return RowCell{.text = QLocale().toString(count), .number = static_cast<double>(count)};
    };
    return {{kind.name},
            countCell(kind.jobs),
            {.text = countsGpus ? slurm::describeHours(kind.gpuHours) : u"?"_s, .number = kind.gpuHours},
            countCell(kind.failed),
            {.text = kind.medianWait ? slurm::describeDuration(*kind.medianWait) : u"?"_s,
             .number = kind.medianWait ? static_cast<double>(kind.medianWait->count()) : -1},
            {kind.advice}};
}

/// The place in line is told on the card of the priority, whatever became of either.
slurm::Summary priorityWithLine(const slurm::UsageReport &report)
{
    constexpr qsizetype mostLines = 3;
    slurm::Summary summary = report.priority;
    if (report.line.status == SummaryStatus::Failed)
        summary.notes << Tr::tr("Your place in line could not be read.") + u' ' + report.line.lead;
    else if (report.line.status == SummaryStatus::Hidden)
        summary.notes << report.line.lead;
    summary.notes << report.line.notes.mid(0, mostLines);
    return summary;
}

} // namespace

UsageTab::UsageTab(Workspace &workspace)
    : m_workspace(workspace)
    , m_age(label({}, Look::Muted))
    , m_period(new QComboBox)
    , m_tools(panel({}, row({m_age, m_period}, 12)))
    , m_offline(label(tr("Connect to a cluster to see what you have used."), Look::Muted))
    , m_priority(new SummaryCard(u"priority"_s, tr("Priority")))
    , m_limits(new SummaryCard(u"limits"_s, tr("Limits")))
    , m_disks(new SummaryCard(u"disks"_s, tr("Disk")))
    , m_hours(new SummaryCard(u"gpuHours"_s, {}))
    , m_efficiency(new SummaryCard(u"efficiency"_s, {}))
    , m_chart(new HoursChart)
    , m_legend(HoursChart::makeLegend())
    , m_allKinds(button(tr("All jobs"), u"allKinds"_s))
    , m_kinds(new RowsModel(kindColumns(), this))
    , m_table(m_kinds->makeView(u"jobKinds"_s, tr("Kinds of job")))
    , m_tableCard(panel({}, column({m_table}, 0, {6, 6, 6, 6})))
    , m_cards(makeCards())
{
    m_age->setObjectName("usageAge"_L1);
    m_offline->setObjectName("usageRemark"_L1);
    m_offline->setAlignment(Qt::AlignCenter);
    m_period->setObjectName("usagePeriod"_L1);
    m_period->setAccessibleName(tr("Period"));
    for (const int days : {7, usualPeriod, 90})
        m_period->addItem(tr("Last %1 days").arg(days), days);
    m_table->sortByColumn(gpuHoursColumn, Qt::DescendingOrder);
    setLayout(column({m_offline, m_cards}));

    // A wheel or an arrow key may also activate the period that is shown already.
    connect(m_period, &QComboBox::activated, this, [this] {
        if (m_period->currentData() != report().days)
            read();
    });
    connect(&workspace, &Workspace::refreshRequested, this, &UsageTab::read);
    connect(&workspace, &Workspace::readinessChanged, this, [this] {
        if (report().askedAt == 0)
            read();
        showReport();
    });
    connect(&workspace, &Workspace::sessionChanged, this, &UsageTab::followSession);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &UsageTab::showEfficiency);
    connect(m_allKinds, &QPushButton::clicked, m_table, &QTreeView::clearSelection);
    connect(&m_ageTimer, &QTimer::timeout, this, &UsageTab::showAge);
    followSession();
}

QWidget *UsageTab::makeCards()
{
    m_hours->addTool(m_legend);
    m_hours->addBody(m_chart);
    m_allKinds->setProperty("small", true);
    m_efficiency->addTool(m_allKinds);
    m_tableCard->setProperty("card", true);
    m_table->setMinimumHeight(160);
    m_table->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    // A table has the window's colour, and a card its own.
    m_table->setStyleSheet(u"QTreeView, QHeaderView, QHeaderView::section { background: transparent; }"_s);

    m_firstRow = row({stretched(m_priority), stretched(m_limits), stretched(m_disks)}, 14);
    m_secondRow = row({stretched(m_hours), stretched(m_efficiency)}, 14);
    m_secondRow->setStretchFactor(m_hours, 2);
    return scrolling(
        panel({}, column({m_firstRow, m_secondRow, stretched(m_tableCard)}, 14, {16, 16, 16, 16})));
}

void UsageTab::resizeEvent(QResizeEvent *)
{
    constexpr int narrowestForRows = 900;
    for (QBoxLayout *cards : {m_firstRow, m_secondRow})
        cards->setDirection(width() < narrowestForRows ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
}

const slurm::UsageReport &UsageTab::report() const
{
    static const slurm::UsageReport none;
    return m_reader ? m_reader->report() : none;
}

void UsageTab::showEvent(QShowEvent *event)
{
    if (m_workspace.isReady())
        PlainCommands::of(*m_workspace.session()).onCluster({u"sshare"_s, u"--Users"_s, u"--long"_s});
    m_ageTimer.start(std::chrono::seconds(10));
    // To open the tab is to ask for it. To bring back a minimised window is not.
    if (!event->spontaneous())
        readUnlessFresh();
    showReport();
}

void UsageTab::hideEvent(QHideEvent *)
{
    m_ageTimer.stop();
}

void UsageTab::followSession()
{
    disconnect(m_following);
    slurm::ClusterSession *session = m_workspace.session();
    m_reader = session ? &session->attached<slurm::UsageReader>() : nullptr;
    if (m_reader)
        m_following = connect(m_reader, &slurm::UsageReader::changed, this, &UsageTab::showReport);
    m_background.cancel();
    m_kinds->setRows({});
    m_period->setCurrentIndex(m_period->findData(report().askedAt > 0 ? report().days : usualPeriod));
    readUnlessFresh();
    showReport();
}

void UsageTab::read()
{
    if (isVisible() && m_workspace.isReady())
        m_reader->read(m_period->currentData().toInt());
}

void UsageTab::readUnlessFresh()
{
    if (report().askedAt == 0 || age() >= freshFor)
        read();
}

std::chrono::minutes UsageTab::age() const
{
    return std::chrono::minutes((m_workspace.session()->now() - report().askedAt) / 60);
}

void UsageTab::showReport()
{
    const slurm::UsageReport &usage = report();
    m_offline->setVisible(usage.askedAt == 0);
    m_cards->setVisible(usage.askedAt > 0);
    m_period->setEnabled(m_workspace.isReady());
    m_priority->setSummary(priorityWithLine(usage));
    m_limits->setSummary(usage.limits);
    m_disks->setSummary(usage.disks);
    showSpending();
    showEfficiency();
    showAge();
}

void UsageTab::showSpending()
{
    const slurm::UsageReport &usage = report();
    slurm::Summary summary = usage.history;
    if (summary.status == SummaryStatus::Known && !usage.countsGpus)
        summary = {SummaryStatus::NotRecorded, tr("This cluster's accounting does not count GPUs.")};
    else if (summary.status == SummaryStatus::Known && usage.spending.gpuHours == 0)
        summary.lead = tr("None of your jobs has had a GPU in the last %1 days.").arg(usage.days);
    const bool hasHours = usage.spending.gpuHours > 0;
    m_hours->setTitle(hasHours ? tr("%1 GPU-hours").arg(slurm::describeHours(usage.spending.gpuHours))
                               : tr("GPU-hours"));
    m_hours->setSummary(summary);
    m_legend->setVisible(hasHours);
    m_chart->setDays(hasHours ? usage.spending.days : QList<slurm::DaySpending>());

    m_tableCard->setVisible(!usage.spending.kinds.isEmpty());
    m_background.run([this, kinds = usage.spending.kinds, countsGpus = usage.countsGpus] {
        QList<Row> rows;
        for (const slurm::JobKind &kind : kinds)
            rows << kindRow(kind, countsGpus);
        return [this, rows] { m_kinds->setRows(rows); };
    });
}

void UsageTab::showEfficiency()
{
    const slurm::UsageReport &usage = report();
    const QList<slurm::JobKind> &kinds = usage.spending.kinds;
    const QModelIndex selected = m_table->selectionModel()->selectedRows().value(0);
    const auto kind = std::ranges::find(kinds, selected.data().toString(), &slurm::JobKind::name);
    const bool isOfOneKind = selected.isValid() && kind != kinds.end();
    m_allKinds->setVisible(isOfOneKind);
    if (isOfOneKind) {
        slurm::Summary summary = describeEfficiency(kind->efficiency);
        summary.lead = (summary.lead + u' ' + kind->advice).trimmed();
        m_efficiency->setTitle(
            tr("What %1 uses").arg(fontMetrics().elidedText(kind->name.simplified(), Qt::ElideRight, 160)));
        m_efficiency->setSummary(summary);
        return;
    }
    m_efficiency->setTitle(tr("What you use of what you ask for"));
    m_efficiency->setSummary(usage.history.status == SummaryStatus::Known
                                 ? describeEfficiency(usage.spending.efficiency)
                                 : usage.history);
}

void UsageTab::showAge()
{
    if (report().askedAt == 0)
        return m_age->clear();
    if (age().count() > 0)
        m_age->setText(tr("Read %1 ago. Refresh reads it again.").arg(slurm::describeDuration(age())));
    else
        m_age->setText(tr("Read just now"));
}

} // namespace gui
