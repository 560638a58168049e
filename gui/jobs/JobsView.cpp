#include "gui/jobs/JobsView.h"

#include "gui/jobs/JobColumns.h"
#include "gui/jobs/JobDelegate.h"
#include "gui/jobs/JobsModel.h"
#include "gui/theme/Icons.h"
#include "gui/widgets/Views.h"

#include <QHeaderView>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>

namespace gui {

JobsView::JobsView(JobsModel &jobs)
    : m_jobs(jobs)
    , m_columnMenu(new QMenu(this))
{
    using enum slurm::JobColumn;
    setObjectName("jobTable"_L1);
    setAccessibleName(tr("Jobs"));
    setModel(&jobs);
    setItemDelegate(new JobDelegate(this));
    setUniformRowHeights(true);
    setIndentation(22);
    setSelectionMode(ExtendedSelection);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    header()->setSortIndicator(static_cast<int>(Id), Qt::DescendingOrder);
    setSortingEnabled(true);
    for (const JobColumnLook &look : jobColumns()) {
        setColumnWidth(look.section(), look.width);
        setColumnHidden(look.section(), look.isHidden);
    }
    placeComparisonColumns();

    header()->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(header(), &QWidget::customContextMenuRequested, this,
            [this](const QPoint &position) { m_columnMenu->popup(header()->mapToGlobal(position)); });
    connect(header(), &QHeaderView::sortIndicatorChanged, this, [this] { m_wasSorted = true; });
    connect(m_columnMenu, &QMenu::aboutToShow, this, &JobsView::fillColumnMenu);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &JobsView::jobsChosen);
    connect(&jobs, &JobsModel::layoutAboutToBeChanged, this, [this] {
        // At the very top, new jobs come into view.
        const bool holdsOn = verticalScrollBar()->value() > 0 && !m_wasSorted;
        m_wasSorted = false;
        m_top = holdsOn ? indexAt({1, 1}) : QModelIndex();
    });
    connect(&jobs, &JobsModel::layoutChanged, this, &JobsView::settle);
}

void JobsView::fillColumnMenu()
{
    m_columnMenu->clear();
    for (int column = 1; column < jobColumns().size(); ++column) {
        QAction *entry =
            m_columnMenu->addAction(m_jobs.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString());
        entry->setCheckable(true);
        entry->setChecked(!isColumnHidden(column));
        connect(entry, &QAction::toggled, this,
                [this, column](bool shown) { setColumnHidden(column, !shown); });
    }
}

void JobsView::placeComparisonColumns()
{
    using enum slurm::JobColumn;
    const auto placeAfterState = [this](int section, int width) {
        const int from = header()->visualIndex(section);
        const int state = header()->visualIndex(static_cast<int>(State));
        header()->moveSection(from, from > state ? state + 1 : state);
        setColumnHidden(section, false);
        setColumnWidth(section, width);
        setColumnHidden(section, true);
    };
    placeAfterState(static_cast<int>(Score), 150);
    for (int section = m_jobs.columnCount() - 1; section >= static_cast<int>(Value); --section)
        placeAfterState(section, 78);
}

void JobsView::showComparison(qsizetype variables, bool hasScore)
{
    using enum slurm::JobColumn;
    if (variables > 0 && m_variables == 0)
        m_lentGpuColumn = !isColumnHidden(static_cast<int>(Gpus));
    if (m_lentGpuColumn && (variables > 0) != (m_variables > 0))
        setColumnHidden(static_cast<int>(Gpus), variables > 0);
    m_variables = variables;
    m_hasScore = hasScore;
    setColumnHidden(static_cast<int>(Score), !hasScore);
    for (int i = 0; i < slurm::Comparison::mostVariables; ++i)
        setColumnHidden(static_cast<int>(Value) + i, i >= variables);
}

QByteArray JobsView::saveColumns()
{
    const qsizetype variables = m_variables;
    const bool hasScore = m_hasScore;
    showComparison(0, false);
    QByteArray state = header()->saveState();
    showComparison(variables, hasScore);
    return state;
}

void JobsView::restoreColumns(const QByteArray &state)
{
    header()->restoreState(state);
    placeComparisonColumns();
    if (header()->sortIndicatorSection() < jobColumns().size())
        sortByColumn(header()->sortIndicatorSection(), header()->sortIndicatorOrder());
    else
        sortByColumn(static_cast<int>(slurm::JobColumn::Id), Qt::DescendingOrder);
}

void JobsView::settle()
{
    if (m_top.isValid()) {
        const int sideways = horizontalScrollBar()->value();
        scrollTo(m_top, PositionAtTop);
        horizontalScrollBar()->setValue(sideways);
    }
    const QModelIndex wanted = m_wanted ? m_jobs.indexOf(*m_wanted) : QModelIndex();
    if (wanted.isValid())
        m_wanted.reset();
    if (wanted.isValid() || !currentIndex().isValid()) {
        selectionModel()->setCurrentIndex(wanted.isValid() ? wanted : m_jobs.index(0, 0),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
    if (wanted.isValid() && m_jobs.jobAt(wanted).role().group != 0)
        expand(wanted);
    emit jobsChosen();
}

void JobsView::selectSubmitted(slurm::JobNumber number)
{
    m_wanted = number;
    m_top = QModelIndex();
    settle();
}

void JobsView::updateClocks()
{
    for (QModelIndex row = indexAt({1, 1}); row.isValid() && visualRect(row).top() < viewport()->height();
         row = indexBelow(row)) {
        if (m_jobs.jobAt(row).phase() == slurm::Phase::Ended)
            continue;
        for (const slurm::JobColumn column : {slurm::JobColumn::Time, slurm::JobColumn::Situation})
            update(row.siblingAtColumn(static_cast<int>(column)));
    }
}

std::optional<slurm::Job> JobsView::currentJob() const
{
    return currentIndex().isValid() ? std::optional(m_jobs.jobAt(currentIndex())) : std::nullopt;
}

std::optional<slurm::Job> JobsView::currentSubmittedJob() const
{
    if (!currentIndex().isValid() || m_jobs.jobAt(currentIndex()).role().group == 0)
        return currentJob();
    return *std::ranges::min(m_jobs.jobsAt(currentIndex()), {},
                             [](const slurm::Job *job) { return job->role().stage; });
}

QModelIndexList JobsView::chosenRows() const
{
    QModelIndexList rows;
    for (const QItemSelectionRange &range : selectionModel()->selection()) {
        for (int row = range.top(); range.isValid() && row <= range.bottom(); ++row)
            rows << m_jobs.index(row, 0, range.parent());
    }
    std::ranges::sort(rows, {}, [](const QModelIndex &index) {
        return index.parent().isValid() ? std::pair(index.parent().row(), index.row())
                                        : std::pair(index.row(), -1);
    });
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
    return rows;
}

QList<const slurm::Job *> JobsView::selectedJobs() const
{
    QList<const slurm::Job *> jobs;
    for (const QModelIndex &row : chosenRows())
        jobs << m_jobs.jobsAt(row);
    std::ranges::sort(jobs);
    jobs.erase(std::ranges::unique(jobs).begin(), jobs.end());
    return jobs;
}

void JobsView::drawBranches(QPainter *painter, const QRect &area, const QModelIndex &index) const
{
    const Theme &theme = Theme::current();
    painter->fillRect(area, selectionModel()->isSelected(index) ? theme.wash(Tone::Accent) : theme.window);
    painter->fillRect(area.adjusted(0, area.height() - 1, 0, 0), theme.border);
    if (m_jobs.hasChildren(index))
        icon(isExpanded(index) ? u"down"_s : u"right"_s)
            .paint(painter, QRect(area.right() - 17, area.center().y() - 7, 16, 16));
}

} // namespace gui
