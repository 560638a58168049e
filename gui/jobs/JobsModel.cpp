#include "gui/jobs/JobsModel.h"

#include "gui/jobs/JobColumns.h"
#include "gui/widgets/Parts.h"
#include "slurm/cluster/ClusterTime.h"
#include "slurm/jobs/JobText.h"
#include "slurm/jobs/PendingReason.h"
#include "slurm/text/Wording.h"

namespace gui {
namespace {

using slurm::Job, slurm::JobColumn, slurm::JobTable, slurm::Phase;

/// A part's id is one more than its row; a row's is 0.
JobTable::Place placeOf(const QModelIndex &index)
{
    return index.internalId() ? JobTable::Place{static_cast<int>(index.internalId() - 1), index.row()}
                              : JobTable::Place{index.row()};
}

} // namespace

Tone toneOf(const Job &job, const slurm::Snapshot *snapshot)
{
    if (job.phase() == Phase::Waiting)
        return explainPending(job, snapshot).outlook == slurm::PendingReason::Outlook::Never ? Tone::Danger
                                                                                             : Tone::Warning;
    if (job.phase() == Phase::Running)
        return Tone::Success;
    if (job.succeeded())
        return Tone::Accent;
    return job.failed() ? Tone::Danger : Tone::Neutral;
}

void JobsModel::clear()
{
    m_background.cancel();
    beginResetModel();
    core::Background::discard(std::pair(std::exchange(m_table, {}), std::exchange(m_jobs, {})));
    endResetModel();
}

void JobsModel::setJobs(const QList<Job> &jobs, const std::optional<slurm::Snapshot> &snapshot)
{
    m_jobs = jobs;
    m_snapshot = snapshot;
    tick();
    rebuild();
}

void JobsModel::setFilter(const slurm::JobFilter &filter)
{
    if (m_view.filter == filter)
        return;
    m_view.filter = filter;
    rebuild();
}

void JobsModel::setComparison(const slurm::Comparison &comparison)
{
    if (m_view.comparison == comparison)
        return;
    m_view.comparison = comparison;
    emit headerDataChanged(Qt::Horizontal, static_cast<int>(JobColumn::Score), columnCount() - 1);
    rebuild();
}

void JobsModel::sort(int column, Qt::SortOrder order)
{
    m_view.sortColumn = static_cast<JobColumn>(std::max(column, 0));
    m_view.descending = order == Qt::DescendingOrder;
    rebuild();
}

void JobsModel::tick()
{
    m_now = clusterTime(snapshot());
}

void JobsModel::rebuild()
{
    m_background.run([this, jobs = m_jobs, view = m_view, known = m_snapshot] {
        return [this, table = JobTable(jobs, view, known ? &*known : nullptr)] { adopt(table); };
    });
}

void JobsModel::adopt(JobTable table)
{
    emit layoutAboutToBeChanged();
    std::swap(m_table, table);
    const QModelIndexList before = persistentIndexList();
    QModelIndexList after;
    for (const QModelIndex &old : before)
        after << indexAt(m_table.placeOf(table.keyAt(placeOf(old))), old.column());
    changePersistentIndexList(before, after);
    tick();
    emit layoutChanged();
    core::Background::discard(std::move(table));
}

const Job &JobsModel::jobAt(const QModelIndex &index) const
{
    return m_table.jobAt(placeOf(index));
}

QList<const Job *> JobsModel::jobsAt(const QModelIndex &index) const
{
    const int parts = rowCount(index.siblingAtColumn(0));
    if (parts == 0)
        return {&jobAt(index)};
    QList<const Job *> jobs;
    for (int part = 0; part < parts; ++part)
        jobs << &m_table.jobAt({index.row(), part});
    return jobs;
}

QModelIndex JobsModel::indexOf(slurm::JobNumber number) const
{
    return indexAt(m_table.placeOfSubmitted(number), 0);
}

QModelIndex JobsModel::indexAt(JobTable::Place place, int column) const
{
    if (place.row < 0)
        return {};
    if (place.part < 0)
        return createIndex(place.row, column);
    return createIndex(place.part, column, static_cast<quintptr>(place.row) + 1);
}

QModelIndex JobsModel::index(int row, int column, const QModelIndex &parent) const
{
    if (!hasIndex(row, column, parent))
        return {};
    return indexAt(parent.isValid() ? JobTable::Place{parent.row(), row} : JobTable::Place{row}, column);
}

QModelIndex JobsModel::parent(const QModelIndex &child) const
{
    return child.internalId() ? createIndex(placeOf(child).row, 0) : QModelIndex();
}

int JobsModel::rowCount(const QModelIndex &parent) const
{
    if (!parent.isValid())
        return static_cast<int>(m_table.rows().size());
    return parent.internalId() || parent.column() > 0
        ? 0
        : static_cast<int>(m_table.rows()[parent.row()].parts.size());
}

int JobsModel::columnCount(const QModelIndex &) const
{
    return static_cast<int>(JobColumn::Value) + slurm::Comparison::mostVariables;
}

std::optional<double> JobsModel::scoreAt(const QModelIndex &index) const
{
    if (hasParts(index))
        return m_table.rows()[index.row()].best;
    const QHash<QString, double> &scores = m_table.comparison().scores;
    const auto score = scores.find(jobAt(index).id);
    return score == scores.end() ? std::nullopt : std::optional(*score);
}

QString JobsModel::text(const QModelIndex &index) const
{
    const auto column = static_cast<JobColumn>(index.column());
    if (column == JobColumn::Score) {
        const std::optional<double> score = scoreAt(index);
        if (!score)
            return {};
        return std::isfinite(*score) ? QString::number(*score, 'g', 5) : tr("NaN");
    }
    if (hasParts(index))
        return textOfFamily(index);
    if (column >= JobColumn::Value)
        return jobAt(index).sweptValue(m_table.comparison().variableOf(column)).value_or(QString());
    return describeCell(jobAt(index), column, snapshot(), m_now);
}

QString JobsModel::textOfFamily(const QModelIndex &index) const
{
    const auto column = static_cast<JobColumn>(index.column());
    const JobTable::Row &row = m_table.rows()[index.row()];
    Job job = jobAt(index);
    const bool isArray = !job.arrayTasks.isEmpty();
    job.arrayTasks.clear();
    const qint64 total = row.tally.total();
    switch (column) {
    case JobColumn::Id:
        return QString::number(job.family());
    case JobColumn::Name:
        if (row.stages.size() > 1)
            return row.stages.join(u" → ");
        if (!job.role().sweep.isEmpty())
            return tr("%1 (%n run(s))", nullptr, slurm::pluralCount(total)).arg(job.name.simplified());
        return u"%1 (%2)"_s.arg(job.name.simplified(),
                                isArray ? slurm::countedTasks(total) : tr("%1 parts").arg(total));
    case JobColumn::Gpus:
        return (isArray && job.gpus > 0 ? tr("%1 each") : u"%1"_s).arg(describeGpus(job, snapshot()));
    case JobColumn::Time:
        return row.tally.describe();
    case JobColumn::Situation:
        if (row.stages.size() > 1)
            return tr("%1: %2").arg(job.name.simplified(), describeSituation(job, snapshot(), m_now));
        [[fallthrough]];
    default:
        return describeCell(job, column, snapshot(), m_now);
    }
}

QString JobsModel::toolTip(const QModelIndex &index) const
{
    const Job &job = jobAt(index);
    const auto column = static_cast<JobColumn>(index.column());
    if (column == JobColumn::State || column == JobColumn::Situation)
        return tr("%1\nSlurm says: %2 %3")
            .arg(describeSituation(job, snapshot(), m_now), job.state, job.reason);
    QStringList lines{text(index)};
    if (column == JobColumn::Id && !hasParts(index) && job.shownId() != job.id)
        lines << tr("This turn is job %1.").arg(job.id);
    if (column == JobColumn::Name && job.memo)
        lines << job.memo->note
              << (hasParts(index) ? QString() : job.role().sweep.describe(job.task().value_or(0)));
    lines.removeAll(QString());
    return lines.join(u'\n');
}

QVariant JobsModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Job &job = jobAt(index);
    const bool isPart = placeOf(index).part >= 0;
    switch (role) {
    case Qt::DisplayRole:
        return text(index);
    case Qt::ToolTipRole:
        return asToolTip(toolTip(index));
    case ToneRole:
        return static_cast<int>(toneOf(job, snapshot()));
    case ProgressRole:
        if (job.phase() == Phase::Running && job.timeLimit && !hasParts(index))
            return std::min(std::chrono::duration<double>(job.elapsedAt(m_now)) / *job.timeLimit, 1.0);
        return {};
    case NoteRole:
        return job.memo && !isPart ? job.memo->note.simplified() : QString();
    case IsBestRole:
        return isPart && scoreAt(index) && scoreAt(index) == m_table.rows()[placeOf(index).row].best;
    case CurveColourRole:
        return hasParts(index) ? QColor() : m_curveColours.value(job.id);
    default:
        return {};
    }
}

QVariant JobsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    const auto column = static_cast<JobColumn>(section);
    if (column == JobColumn::Score)
        return m_view.comparison.scoreTitle;
    const auto found = std::ranges::find(jobColumns(), column, &JobColumnLook::column);
    return found == jobColumns().end() ? m_view.comparison.variableOf(column) : found->title;
}

} // namespace gui
