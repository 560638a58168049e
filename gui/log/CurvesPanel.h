#pragma once

#include "gui/log/PlotData.h"
#include "slurm/jobs/Job.h"

#include <QPointer>
#include <QWidget>

class QGridLayout;
class QLabel;
class QPushButton;

namespace slurm {
class ClusterSession;
class JobMetrics;
} // namespace slurm

namespace gui {

class Banner;
class CurveLegend;
class Plot;

struct ComparedJob {
    slurm::Job job;
    QString label;
};

/// A plot for each metric of some jobs, with their curves laid over each other. It reads only while it is
/// shown.
class CurvesPanel : public QWidget
{
    Q_OBJECT

public:
    CurvesPanel();

    /// Each job gets the curveColour() of its place in the list. Call it again when a job changes; zoom and
    /// scales stay. The session may be null.
    void setJobs(slurm::ClusterSession *session, const QList<ComparedJob> &jobs);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void watch();
    void refresh();
    QString remarks() const;
    void showPlots(const QList<PlotData> &plots);
    void arrange();
    void emphasise();
    void showFailure(const QString &message);

    QPointer<slurm::JobMetrics> m_metrics;
    QList<ComparedJob> m_jobs;
    /// Also those that have no card.
    QList<PlotData> m_all;
    QList<Plot *> m_plots;
    /// Hidden, and kept for their zoom and scale, since a metric is gone for a moment while other jobs are
    /// read.
    QList<Plot *> m_spare;
    Banner *m_banner;
    CurveLegend *m_legend;
    QPushButton *m_export;
    QLabel *m_remarks;
    QGridLayout *m_grid;
};

} // namespace gui
