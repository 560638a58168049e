#include "gui/log/PlotPanel.h"

#include "gui/log/Plot.h"
#include "gui/widgets/Banner.h"
#include "gui/widgets/Parts.h"
#include "slurm/client/jobs/GpuWatch.h"
#include "slurm/client/logs/LogMetrics.h"
#include "slurm/client/session/ClusterSession.h"

namespace gui {
namespace {

constexpr qsizetype mostPlots = 12;

PlotData plotOf(const slurm::Series &series)
{
    PlotData plot{.title = series.name,
                  .reading = QString::number(series.points.last().y()),
                  .curves = {{.points = series.points, .isBroken = series.isBroken}},
                  .xName = series.xName,
                  .firstLabel = Tr::tr("first"),
                  .lastLabel = Tr::tr("latest")};
    if (!series.xName.isEmpty()) {
        plot.reading =
            Tr::tr("%1 at %2 %3")
                .arg(plot.reading, series.xName, QString::number(series.points.last().x(), 'g', 9));
    }
    if (series.isBroken) {
        plot.reading = Tr::tr("is NaN or infinite now");
        plot.tone = Tone::Danger;
    }
    return plot;
}

} // namespace

PlotPanel::PlotPanel()
    : m_notice(new Banner(u"gpuNotice"_s))
    , m_load(new Plot(u"gpuLoad"_s))
    , m_memory(new Plot(u"gpuMemoryUse"_s))
    , m_layout(column({m_notice, m_load, m_memory, stretch()}, 10, {10, 12, 10, 12}))
{
    setWidget(panel({}, m_layout));
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAccessibleName(tr("Plots"));
    setMaximumWidth(420);
    setMinimumWidth(240);
    m_refreshTimer.setSingleShot(true);
    m_refreshTimer.setInterval(std::chrono::milliseconds(250));
    connect(&m_refreshTimer, &QTimer::timeout, this, &PlotPanel::refresh);
    refresh();
}

void PlotPanel::setMetrics(slurm::LogMetrics *metrics)
{
    m_metrics = metrics;
    if (metrics) {
        connect(metrics, &slurm::LogMetrics::changed, this, [this] {
            if (!m_refreshTimer.isActive())
                m_refreshTimer.start();
        });
    }
    refresh();
}

void PlotPanel::watchGpus(slurm::ClusterSession &session, const slurm::Job &job)
{
    const QString obstacle = slurm::GpuWatch::obstacle(*session.snapshot(), job);
    if (!obstacle.isEmpty()) {
        m_notice->post(Tone::Warning, obstacle);
    } else {
        m_notice->post(Tone::Accent, tr("Starting a step in the job…"));
        m_watch = new slurm::GpuWatch(session, job, this);
        connect(m_watch, &slurm::GpuWatch::sampled, this, &PlotPanel::showGpus);
        connect(m_watch, &slurm::GpuWatch::ended, this, [this](const QString &why) {
            m_notice->post(Tone::Warning, why);
            std::exchange(m_watch, nullptr)->deleteLater();
            refresh();
            emit gpuWatchEnded();
        });
    }
    refresh();
}

void PlotPanel::stopWatchingGpus()
{
    delete m_watch;
    m_notice->clear();
    refresh();
}

void PlotPanel::showGpus()
{
    const slurm::GpuHistory &history = m_watch->history();
    const QList<QPointF> first = history.memory().first();
    const QString since = tr("%1 ago").arg(
        slurm::describeDuration(std::chrono::seconds(qRound(first.last().x() - first.first().x()))));
    const auto gauge = [&since](const QString &title, const QString &reading,
                                const QList<QList<QPointF>> &cards, double ceiling) {
        PlotData plot{.title = title,
                      .reading = reading,
                      .firstLabel = since,
                      .lastLabel = tr("now"),
                      .ceiling = ceiling,
                      .tone = Tone::Success};
        for (const QList<QPointF> &points : cards)
            plot.curves << Curve{points};
        return plot;
    };
    m_load->display(gauge(tr("GPU use"), history.describeLoad(), history.load(), 100));
    m_memory->display(
        gauge(tr("GPU memory"), history.describeMemory(), history.memory(), history.largestCardGb()));
    m_load->setVisible(!history.describeLoad().isEmpty());
    m_memory->show();
    m_notice->post(Tone::Warning, history.idleWarning());
}

void PlotPanel::refresh()
{
    const QList<slurm::Series> series =
        m_metrics ? m_metrics->series().mid(0, mostPlots) : QList<slurm::Series>();
    while (m_plots.size() > series.size())
        delete m_plots.takeLast();
    for (qsizetype i = 0; i < series.size(); ++i) {
        if (i == m_plots.size()) {
            m_layout->insertWidget(m_layout->count() - 1, m_plots.emplace_back(new Plot(u"plot"_s)));
            connect(m_plots.last(), &Plot::saveFailed, this, &PlotPanel::saveFailed);
        }
        m_plots[i]->display(plotOf(series[i]));
    }
    if (!m_watch) {
        m_load->hide();
        m_memory->hide();
    }
    setHidden(m_plots.isEmpty() && !m_watch && m_notice->isHidden());
}

} // namespace gui
