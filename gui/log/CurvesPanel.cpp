#include "gui/log/CurvesPanel.h"

#include "gui/log/Chart.h"
#include "gui/log/CurveLegend.h"
#include "gui/log/Plot.h"
#include "gui/widgets/Banner.h"
#include "gui/widgets/Parts.h"
#include "slurm/client/logs/JobMetrics.h"
#include "slurm/client/session/ClusterSession.h"

#include <QScrollArea>

namespace gui {
namespace {

constexpr qsizetype mostCards = 24;
constexpr int cardHeight = 264;
constexpr int narrowestCard = 460;

/// Curves by step and curves by epoch cannot share an axis, even under one name.
bool haveSameAxes(const PlotData &a, const PlotData &b)
{
    return a.title == b.title && a.xName == b.xName;
}

QList<PlotData> plotsOf(const slurm::JobMetrics &metrics, const QList<ComparedJob> &jobs)
{
    QList<PlotData> plots;
    QSet<QString> varying;
    for (int i = 0; i < jobs.size(); ++i) {
        const slurm::MetricSet set = metrics.metricsOf(jobs[i].job);
        for (const slurm::Metric &metric : set.metrics) {
            const slurm::Series &series = metric.series;
            if (series.points.isEmpty())
                continue;
            if (metric.isCurve)
                varying << series.name;
            const PlotData wanted{.title = series.name, .xName = series.xName};
            auto plot = std::ranges::find_if(plots, std::bind_front(haveSameAxes, wanted));
            if (plot == plots.end())
                plot = plots.insert(plots.end(), wanted);
            plot->curves << Curve{series.points, jobs[i].label, i, series.isBroken, series.isThinned};
        }
    }
    // A run that is stuck at one value belongs beside those that are not.
    plots.removeIf([&varying](const PlotData &plot) { return !varying.contains(plot.title); });
    for (PlotData &plot : plots) {
        plot.reading = plot.xName.isEmpty() ? Tr::tr("by place in the log") : Tr::tr("by %1").arg(plot.xName);
        if (std::ranges::any_of(plot.curves, &Curve::isThinned))
            plot.reading = Tr::tr("%1, thinned").arg(plot.reading);
        plot.firstLabel = Tr::tr("first");
        plot.lastLabel = Tr::tr("latest");
    }
    std::ranges::stable_sort(plots, {}, [](const PlotData &plot) { return slurm::importanceOf(plot.title); });
    return plots;
}

QString remarkOn(const slurm::JobMetrics &metrics, const slurm::Job &job)
{
    const QList<slurm::Metric> all = metrics.metricsOf(job).metrics;
    const QString remark = metrics.remarkOn(job);
    const auto broken = std::ranges::find_if(
        all, [](const slurm::Metric &metric) { return metric.summary.isBroken && metric.isWorthOffering(); });
    if (broken != all.end())
        return (Tr::tr("The last value of %1 is NaN or infinite.").arg(broken->series.name) + u' ' + remark)
            .trimmed();
    if (remark.isEmpty() && std::ranges::none_of(all, &slurm::Metric::isCurve))
        return Tr::tr("No number in the log recurs and varies.");
    return remark;
}

} // namespace

CurvesPanel::CurvesPanel()
    : m_banner(new Banner(u"curvesBanner"_s))
    , m_legend(new CurveLegend)
    , m_export(button(tr("Export as CSV…"), u"exportCurves"_s))
    , m_remarks(paragraph({}, Look::Muted))
    , m_grid(new QGridLayout)
{
    setObjectName("curves"_L1);
    m_export->setProperty("small", true);
    m_remarks->setObjectName("curvesRemarks"_L1);
    m_grid->setSpacing(12);
    QScrollArea *plots = scrolling(panel({}, column({m_remarks, m_grid, stretch()}, 8, {16, 0, 16, 12})));
    plots->setAccessibleName(tr("Curves"));
    setLayout(column({m_banner, row({stretched(m_legend), m_export}, 10, {12, 8, 16, 6}), stretched(plots)}));

    connect(m_legend, &CurveLegend::pointedAtChanged, this, &CurvesPanel::emphasise);
    connect(m_export, &QPushButton::clicked, this, [this] {
        m_banner->clear();
        exportAsCsv(this, tr("curves"), m_all, std::bind_front(&CurvesPanel::showFailure, this));
    });
    refresh();
}

void CurvesPanel::setJobs(slurm::ClusterSession *session, const QList<ComparedJob> &jobs)
{
    slurm::JobMetrics *metrics = session ? &session->attached<slurm::JobMetrics>() : nullptr;
    if (metrics != m_metrics) {
        if (m_metrics) {
            m_metrics->watchCurves(this, {});
            disconnect(m_metrics, &slurm::JobMetrics::changed, this, &CurvesPanel::refresh);
        }
        m_metrics = metrics;
        if (metrics)
            connect(metrics, &slurm::JobMetrics::changed, this, &CurvesPanel::refresh);
    }
    m_jobs = jobs;
    watch();
}

void CurvesPanel::showEvent(QShowEvent *)
{
    watch();
}

void CurvesPanel::hideEvent(QHideEvent *)
{
    if (m_metrics)
        m_metrics->watchCurves(this, {});
}

void CurvesPanel::resizeEvent(QResizeEvent *)
{
    arrange();
}

void CurvesPanel::watch()
{
    QList<slurm::Job> jobs;
    for (const ComparedJob &compared : std::as_const(m_jobs))
        jobs << compared.job;
    if (m_metrics && isVisible())
        m_metrics->watchCurves(this, jobs);
    refresh();
}

void CurvesPanel::refresh()
{
    if (!isVisible())
        return;
    QStringList labels;
    for (const ComparedJob &compared : std::as_const(m_jobs))
        labels << compared.label;
    m_legend->setLabels(labels);
    for (int i = 0; m_metrics && i < m_jobs.size(); ++i) {
        const QString csv = m_metrics->metricsOf(m_jobs[i].job).csvPath;
        m_legend->item(i)->setToolTip(csv.isEmpty() ? QString()
                                                    : asToolTip(tr("From its logs and %1").arg(csv)));
    }
    m_all = m_metrics ? plotsOf(*m_metrics, m_jobs) : QList<PlotData>();
    m_export->setEnabled(!m_all.isEmpty());
    m_remarks->setText(m_metrics ? remarks() : QString());
    m_remarks->setHidden(m_remarks->text().isEmpty());
    showPlots(m_all.mid(0, mostCards));
}

QString CurvesPanel::remarks() const
{
    constexpr qsizetype mostLines = 6;
    QMap<QString, QStringList> labelsByRemark;
    for (const auto &[job, name] : m_jobs) {
        if (const QString remark = remarkOn(*m_metrics, job); !remark.isEmpty())
            labelsByRemark[remark] << name;
    }
    QStringList lines;
    for (const auto &[remark, labels] : labelsByRemark.asKeyValueRange())
        lines << tr("%1: %2").arg(slurm::listed(labels), remark);
    if (lines.size() > mostLines)
        lines = lines.first(mostLines) << tr("Select fewer jobs to see what is said of the others.");
    if (m_all.size() > mostCards)
        lines
            << tr("The first %1 of %2 plots are shown. The export has all.").arg(mostCards).arg(m_all.size());
    return lines.join(u'\n');
}

void CurvesPanel::showPlots(const QList<PlotData> &plots)
{
    const QList<Plot *> before = std::exchange(m_plots, {});
    m_spare = before + m_spare;
    for (const PlotData &plot : plots) {
        const auto known = std::ranges::find_if(
            m_spare, [&plot](const Plot *card) { return haveSameAxes(card->shown(), plot); });
        if (known != m_spare.end()) {
            m_plots << *known;
            m_spare.erase(known);
        } else {
            m_plots << new Plot(u"curvePlot"_s, cardHeight);
            connect(m_plots.last(), &Plot::saveFailed, this, &CurvesPanel::showFailure);
        }
        m_plots.last()->display(plot);
    }
    for (Plot *card : std::as_const(m_spare))
        card->hide();
    while (m_spare.size() > mostCards)
        delete m_spare.takeLast();
    if (m_plots != before)
        arrange();
    emphasise();
}

void CurvesPanel::arrange()
{
    const int columns = std::clamp(width() / narrowestCard, 1, std::max(static_cast<int>(m_plots.size()), 1));
    for (int i = 0; i < m_plots.size(); ++i) {
        m_grid->removeWidget(m_plots[i]);
        m_grid->addWidget(m_plots[i], i / columns, i % columns);
        m_plots[i]->show();
    }
    for (int i = 0; i < m_grid->columnCount(); ++i)
        m_grid->setColumnStretch(i, i < columns ? 1 : 0);
}

void CurvesPanel::emphasise()
{
    const std::optional<int> job = m_legend->pointedAt();
    for (const Plot *card : std::as_const(m_plots)) {
        const QList<Curve> &curves = card->shown().curves;
        const qsizetype index = std::ranges::find(curves, job, &Curve::colour) - curves.begin();
        card->chart().emphasise(job ? std::optional(index) : std::nullopt);
    }
}

void CurvesPanel::showFailure(const QString &message)
{
    m_banner->post(Tone::Danger, message);
}

} // namespace gui
