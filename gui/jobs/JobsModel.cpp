#include "gui/jobs/JobsModel.h"

#include "gui/widgets/Parts.h"
#include "slurm/cluster/ClusterFacts.h"
#include "slurm/cluster/JobWords.h"

#include <QDateTime>

#include <ranges>

namespace gui {

using slurm::Job;
using slurm::Phase;

Tone toneOf(const Job &job)
{
    if (job.phase() != Phase::Ended)
        return job.phase() == Phase::Running ? Tone::Success : Tone::Warning;
    return job.succeeded()                                         ? Tone::Accent
        : job.state == u"CANCELLED" || job.state == Job::lostState ? Tone::Neutral
                                                                   : Tone::Danger;
}

void JobsModel::reset(const slurm::ClusterFacts &facts)
{
    beginResetModel();
    m_facts = &facts;
    m_jobs.clear();
    m_rows.clear();
    endResetModel();
}

void JobsModel::update(const QList<Job> &jobs)
{
    m_now = QDateTime::currentSecsSinceEpoch();
    if (jobs.size() < m_jobs.size())
        reset(*m_facts);
    QHash<slurm::JobNumber, qsizetype> seen;
    QList<Job> added;
    for (const Job &job : jobs | std::views::reverse) {
        QList<int> &rows = m_rows[job.number];
        if (const qsizetype nth = seen[job.number]++; nth == rows.size()) {
            rows << rowCount() + static_cast<int>(added.size());
            added << job;
        } else if (const int at = rows[nth]; m_jobs[at] != job) {
            m_jobs[at] = job;
            emit dataChanged(index(at, 0), index(at, ColumnCount - 1));
        }
    }
    if (added.isEmpty())
        return;
    beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(added.size()) - 1);
    m_jobs << added;
    endInsertRows();
}

void JobsModel::tick()
{
    m_now = QDateTime::currentSecsSinceEpoch();
    for (int at = 0; at < rowCount(); ++at) {
        if (m_jobs[at].phase() != Phase::Ended)
            emit dataChanged(index(at, Time), index(at, Situation), {Qt::DisplayRole, ProgressRole});
    }
}

QModelIndex JobsModel::indexOf(slurm::JobNumber number) const
{
    return m_rows.contains(number) ? index(m_rows[number].last(), 0) : QModelIndex();
}

int JobsModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_jobs.size());
}

int JobsModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QString JobsModel::text(const Job &job, int column) const
{
    const slurm::Snapshot *snapshot = m_facts->snapshot ? &*m_facts->snapshot : nullptr;
    switch (column) {
    case Id:
        return job.id;
    case Name:
        return job.name.simplified();
    case State:
        return describeState(job);
    case Gpus:
        return describeGpus(job, snapshot);
    case Time:
        return describeTime(job, m_now);
    default:
        return describeSituation(job, snapshot, m_now);
    }
}

QVariant JobsModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Job &job = m_jobs[index.row()];
    switch (role) {
    case Qt::DisplayRole:
        return text(job, index.column());
    case Qt::ToolTipRole:
        return asToolTip(index.column() < State
                             ? text(job, index.column())
                             : tr("%1\nSlurm says: %2 %3").arg(text(job, Situation), job.state, job.reason));
    case SortRole:
        if (index.column() == Id)
            return (job.submitTime << 27) + job.number % (1 << 27);
        if (index.column() == Gpus || index.column() == Time)
            return index.column() == Gpus ? job.gpus : qint64(job.elapsed.count());
        return text(job, index.column());
    case ToneRole:
        return static_cast<int>(toneOf(job));
    case ProgressRole:
        if (job.phase() == Phase::Running && job.timeLimit)
            return std::min(std::chrono::duration<double>(job.elapsedAt(m_now)) / *job.timeLimit, 1.0);
        return {};
    default:
        return {};
    }
}

QVariant JobsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Job"), tr("Name"), tr("State"), tr("GPUs"), tr("Time"), tr("Details")}.value(
        section);
}

} // namespace gui
