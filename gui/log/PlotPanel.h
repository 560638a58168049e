#pragma once

#include "slurm/jobs/Job.h"

#include <QPointer>
#include <QScrollArea>
#include <QTimer>

class QBoxLayout;

namespace slurm {
class ClusterSession;
class GpuWatch;
class LogMetrics;
} // namespace slurm

namespace gui {

class Banner;
class Plot;

/// The plots beside a log: the job's GPUs while they are watched, and the log's own numbers. It is
/// hidden while it has none.
class PlotPanel : public QScrollArea
{
    Q_OBJECT

public:
    PlotPanel();

    /// Null removes their plots.
    void setMetrics(slurm::LogMetrics *metrics);
    void watchGpus(slurm::ClusterSession &session, const slurm::Job &job);
    void stopWatchingGpus();

signals:
    /// By itself. The reason stays on show.
    void gpuWatchEnded();
    void saveFailed(const QString &message);

private:
    void refresh();
    void showGpus();

    QPointer<slurm::LogMetrics> m_metrics;
    QPointer<slurm::GpuWatch> m_watch;
    QTimer m_refreshTimer;
    Banner *m_notice;
    Plot *m_load;
    Plot *m_memory;
    QList<Plot *> m_plots;
    QBoxLayout *m_layout;
};

} // namespace gui
