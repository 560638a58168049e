#include "gui/jobs/SweepScores.h"

#include "gui/jobs/JobsModel.h"
#include "gui/jobs/JobsView.h"
#include "gui/widgets/Views.h"
#include "gui/workspace/Workspace.h"
#include "slurm/client/logs/JobMetrics.h"

#include <QEvent>
#include <QHeaderView>
#include <QMenu>
#include <QRegularExpression>

#include <cmath>

namespace gui {
namespace {

/// By its name; unset if that does not tell.
std::optional<Qt::SortOrder> bestFirstOf(const QString &metric)
{
    static const QRegularExpression lowIsGood(
        uR"(loss|err|perplexity|(?<![a-z])(?:ppl|r?mse|mae|wer|fid)(?![a-z]))"_s);
    static const QRegularExpression highIsGood(
        uR"(acc|score|reward|precision|recall|(?<![a-z])(?:f1|auc|bleu|map|m?iou|top.?\d)(?![a-z]))"_s);
    if (metric.toLower().contains(lowIsGood))
        return Qt::AscendingOrder;
    return metric.toLower().contains(highIsGood) ? std::optional(Qt::DescendingOrder) : std::nullopt;
}

} // namespace

SweepScores::SweepScores(Workspace &workspace, JobsView &view)
    : m_workspace(workspace)
    , m_view(view)
{
    setObjectName("sweepMetric"_L1);
    setProperty("small", true);
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, &SweepScores::fillMenu);
    connect(&view, &QTreeView::expanded, this, [this](const QModelIndex &row) {
        if (!m_openRows.contains(row))
            m_openRows << row;
        followOpenRows();
    });
    connect(&view, &QTreeView::collapsed, this, &SweepScores::followOpenRows);
    connect(&view.jobs(), &JobsModel::layoutChanged, this, &SweepScores::followOpenRows);
    connect(&view.jobs(), &JobsModel::modelReset, this, &SweepScores::followOpenRows);
    view.installEventFilter(this);
    hide();
}

bool SweepScores::eventFilter(QObject *, QEvent *event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide)
        QMetaObject::invokeMethod(this, &SweepScores::followOpenRows, Qt::QueuedConnection);
    return false;
}

void SweepScores::followOpenRows()
{
    m_openRows.removeIf(
        [this](const QPersistentModelIndex &row) { return !row.isValid() || !m_view.isExpanded(row); });
    m_runs.clear();
    for (const QPersistentModelIndex &row : std::as_const(m_openRows)) {
        for (const slurm::Job *job : m_view.jobs().jobsAt(row)) {
            if (!job->role().sweep.isEmpty())
                m_runs << *job;
        }
    }
    slurm::ClusterSession *session = m_workspace.session();
    slurm::JobMetrics *metrics = session ? &session->attached<slurm::JobMetrics>() : nullptr;
    if (m_metrics && m_metrics != metrics) {
        m_metrics->watch(this, {});
        m_metrics->disconnect(this);
    }
    m_metrics = metrics;
    if (metrics) {
        connect(metrics, &slurm::JobMetrics::changed, this, &SweepScores::refresh, Qt::UniqueConnection);
        metrics->watch(this, m_view.isVisible() ? m_runs : QList<slurm::Job>());
    }
    refresh();
}

void SweepScores::refresh()
{
    const slurm::Comparison shown = comparison();
    m_view.jobs().setComparison(shown);
    m_view.showComparison(shown.variables.size(), !shown.scoreTitle.isEmpty());
    setText(shown.scoreTitle.isEmpty() ? tr("No numbers in the logs yet")
                                       : tr("Show: %1").arg(withoutMnemonics(shown.scoreTitle)));
    setEnabled(!shown.scoreTitle.isEmpty());
    setVisible(!m_runs.isEmpty());
    emit usedChanged(!m_runs.isEmpty());
}

QStringList SweepScores::metricNames() const
{
    QStringList names;
    for (const slurm::Job &run : m_runs) {
        if (m_metrics)
            names << m_metrics->namesOf(run);
    }
    names.removeDuplicates();
    return names;
}

QString SweepScores::shownMetric() const
{
    static const QRegularExpression heldOut(u"val|test"_s, QRegularExpression::CaseInsensitiveOption);
    const QStringList names = metricNames();
    if (names.contains(m_metric))
        return m_metric;
    const auto judged = std::ranges::find_if(
        names, [](const QString &name) { return name.contains(heldOut) && bestFirstOf(name); });
    return judged == names.end() ? names.value(0) : *judged;
}

SweepScores::Statistic SweepScores::statistic() const
{
    if (m_statistic)
        return *m_statistic;
    const std::optional<Qt::SortOrder> order = bestFirstOf(shownMetric());
    if (!order)
        return Statistic::Last;
    return order == Qt::AscendingOrder ? Statistic::Lowest : Statistic::Highest;
}

QString SweepScores::describe(Statistic statistic)
{
    if (statistic == Statistic::Last)
        return tr("last");
    return statistic == Statistic::Lowest ? tr("lowest") : tr("highest");
}

slurm::Comparison SweepScores::comparison() const
{
    slurm::Comparison comparison;
    for (const slurm::Job &run : m_runs)
        comparison.variables << run.role().sweep.names();
    comparison.variables.removeDuplicates();
    comparison.variables = comparison.variables.mid(0, slurm::Comparison::mostVariables);
    const QString name = shownMetric();
    if (name.isEmpty())
        return comparison;

    const Statistic wanted = statistic();
    comparison.scoreTitle = tr("%1, %2").arg(name, describe(wanted));
    comparison.bestFirst = bestFirstOf(name);
    if (!comparison.bestFirst && wanted != Statistic::Last)
        comparison.bestFirst = wanted == Statistic::Lowest ? Qt::AscendingOrder : Qt::DescendingOrder;
    for (const slurm::Job &run : m_runs) {
        const QMap<QString, slurm::MetricSummary> summaries = m_metrics->summaryOf(run);
        if (!summaries.contains(name))
            continue;
        const slurm::MetricSummary summary = summaries[name];
        std::optional<double> score = std::isfinite(summary.last) ? summary.last : qInf();
        if (wanted != Statistic::Last)
            score = wanted == Statistic::Lowest ? summary.lowest : summary.highest;
        if (score)
            comparison.scores.insert(run.id, *score);
    }
    return comparison;
}

void SweepScores::fillMenu()
{
    menu()->clear();
    const QString shown = shownMetric();
    for (const QString &name : metricNames()) {
        addChoice(*menu(), name, name == shown, this, [this, name] {
            m_metric = name;
            m_statistic.reset();
            refresh();
            const int score = static_cast<int>(slurm::JobColumn::Score);
            if (const auto order = bestFirstOf(name);
                order && m_view.header()->sortIndicatorSection() == score)
                m_view.sortByColumn(score, *order);
        });
    }
    menu()->addSeparator();
    for (const Statistic choice : {Statistic::Last, Statistic::Lowest, Statistic::Highest}) {
        addChoice(*menu(), tr("Its %1 value").arg(describe(choice)), choice == statistic(), this,
                  [this, choice] {
                      m_statistic = choice;
                      refresh();
                  });
    }
}

} // namespace gui
