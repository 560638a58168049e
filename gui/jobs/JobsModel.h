#pragma once

#include "gui/theme/Theme.h"
#include "slurm/cluster/Job.h"

#include <QAbstractTableModel>

namespace slurm {
struct ClusterFacts;
}

namespace gui {

Tone toneOf(const slurm::Job &job);

/// Jobs in the order of their arrival. Rows are updated in place, so a refresh keeps the selection.
class JobsModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Id, Name, State, Gpus, Time, Situation, ColumnCount };
    enum Role { SortRole = Qt::UserRole, ToneRole, ProgressRole };

    using QAbstractTableModel::QAbstractTableModel;

    /// Empties the model, for another cluster. `facts` must outlive the next call.
    void reset(const slurm::ClusterFacts &facts);
    /// Newest first. If there are fewer than before, the model is reset.
    void update(const QList<slurm::Job> &jobs);
    /// Moves the clocks on.
    void tick();

    const slurm::Job &jobAt(int row) const { return m_jobs[row]; }
    /// Of the latest job with this number; invalid if there is none.
    QModelIndex indexOf(slurm::JobNumber number) const;

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString text(const slurm::Job &job, int column) const;

    const slurm::ClusterFacts *m_facts = nullptr;
    QList<slurm::Job> m_jobs;
    /// Slurm reuses numbers, so each has a list of rows, oldest first.
    QHash<slurm::JobNumber, QList<int>> m_rows;
    qint64 m_now = 0;
};

} // namespace gui
