#pragma once

#include "core/Background.h"
#include "gui/theme/Theme.h"
#include "slurm/cluster/Snapshot.h"
#include "slurm/jobs/JobTable.h"

#include <QAbstractItemModel>

namespace gui {

Tone toneOf(const slurm::Job &job, const slurm::Snapshot *snapshot);

/// Jobs, with the tasks of an array and the jobs of a group below one row. Each change is worked out on
/// another thread, and arrives as a change of layout, so that selections and open arrays follow their jobs.
class JobsModel : public QAbstractItemModel
{
    Q_OBJECT

public:
    enum Role { ToneRole = Qt::UserRole, ProgressRole, NoteRole, IsBestRole, CurveColourRole };

    using QAbstractItemModel::QAbstractItemModel;

    /// At once, for other jobs altogether.
    void clear();
    void setJobs(const QList<slurm::Job> &jobs, const std::optional<slurm::Snapshot> &snapshot);
    void setFilter(const slurm::JobFilter &filter);
    void setComparison(const slurm::Comparison &comparison);
    /// By the job's id. It emits nothing: repaint the view.
    void setCurveColours(const QHash<QString, QColor> &colours) { m_curveColours = colours; }
    /// Moves the clocks on. It emits nothing: repaint the view.
    void tick();

    /// For an array's own row, its most urgent task.
    const slurm::Job &jobAt(const QModelIndex &index) const;
    /// For an array's own row, all its tasks that pass the filter.
    QList<const slurm::Job *> jobsAt(const QModelIndex &index) const;
    /// Of the latest job with this number from sbatch; invalid if there is none.
    QModelIndex indexOf(slurm::JobNumber number) const;

    QModelIndex index(int row, int column, const QModelIndex &parent = {}) const override;
    QModelIndex parent(const QModelIndex &child) const override;
    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    void rebuild();
    void adopt(slurm::JobTable table);
    QModelIndex indexAt(slurm::JobTable::Place place, int column) const;
    QString text(const QModelIndex &index) const;
    QString textOfFamily(const QModelIndex &index) const;
    QString toolTip(const QModelIndex &index) const;
    /// For a row with parts, the best of theirs.
    std::optional<double> scoreAt(const QModelIndex &index) const;
    bool hasParts(const QModelIndex &index) const { return rowCount(index.siblingAtColumn(0)) > 0; }
    const slurm::Snapshot *snapshot() const { return m_snapshot ? &*m_snapshot : nullptr; }

    QList<slurm::Job> m_jobs;
    std::optional<slurm::Snapshot> m_snapshot;
    slurm::JobTable::View m_view;
    slurm::JobTable m_table;
    core::Background m_background;
    QHash<QString, QColor> m_curveColours;
    qint64 m_now = 0;
};

} // namespace gui
