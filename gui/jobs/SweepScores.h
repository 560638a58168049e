#pragma once

#include "slurm/jobs/JobTable.h"

#include <QPersistentModelIndex>
#include <QPointer>
#include <QPushButton>

namespace slurm {
class JobMetrics;
}

namespace gui {

class JobsView;
class Workspace;

/// Gives the table a column for each variable of the sweeps that are open in it, and one for a metric. The
/// button chooses that metric. Logs are read only while the table is shown.
class SweepScores : public QPushButton
{
    Q_OBJECT

public:
    SweepScores(Workspace &workspace, JobsView &view);

signals:
    /// Whether a sweep is open.
    void usedChanged(bool isUsed);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    enum class Statistic { Last, Lowest, Highest };

    void followOpenRows();
    void refresh();
    void fillMenu();
    QStringList metricNames() const;
    QString shownMetric() const;
    Statistic statistic() const;
    slurm::Comparison comparison() const;
    static QString describe(Statistic statistic);

    Workspace &m_workspace;
    JobsView &m_view;
    QPointer<slurm::JobMetrics> m_metrics;
    QList<QPersistentModelIndex> m_openRows;
    QList<slurm::Job> m_runs;
    /// The user's choices; else they are guessed.
    QString m_metric;
    std::optional<Statistic> m_statistic;
};

} // namespace gui
