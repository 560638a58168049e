#pragma once

#include "slurm/jobs/Job.h"

#include <QTreeView>

class QMenu;

namespace gui {

class JobsModel;

/// The table of jobs. Through a refresh it keeps the same job at its top.
class JobsView : public QTreeView
{
    Q_OBJECT

public:
    explicit JobsView(JobsModel &jobs);

    /// Shows and hides columns.
    QMenu *columnMenu() const { return m_columnMenu; }
    std::optional<slurm::Job> currentJob() const;
    /// With the tasks of selected arrays, each once. They live until the model changes.
    QList<const slurm::Job *> selectedJobs() const;
    /// For a group's own row, a job of its first stage.
    std::optional<slurm::Job> currentSubmittedJob() const;
    /// From the top down. Unlike selectedRows(), it takes no time that grows with the unselected.
    QModelIndexList chosenRows() const;
    JobsModel &jobs() const { return m_jobs; }

    /// Shows the columns of so many variables, and that of the score, where the GPUs were; or none with 0.
    void showComparison(qsizetype variables, bool hasScore);
    /// Without those of a comparison.
    QByteArray saveColumns();
    void restoreColumns(const QByteArray &state);

    /// Selects that job, as soon as the model has it. A group is opened too.
    void selectSubmitted(slurm::JobNumber number);

    /// Repaints what JobsModel::tick() changes.
    void updateClocks();

signals:
    /// The selection, or what is known of its jobs.
    void jobsChosen();

protected:
    void drawBranches(QPainter *painter, const QRect &area, const QModelIndex &index) const override;

private:
    void fillColumnMenu();
    void settle();
    void placeComparisonColumns();

    JobsModel &m_jobs;
    QMenu *m_columnMenu;
    QPersistentModelIndex m_top;
    std::optional<slurm::JobNumber> m_wanted;
    bool m_wasSorted = false;
    qsizetype m_variables = 0;
    bool m_hasScore = false;
    bool m_lentGpuColumn = false;
};

} // namespace gui
