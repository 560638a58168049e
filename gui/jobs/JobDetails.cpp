#include "gui/jobs/JobDetails.h"

#include "gui/app/Workspace.h"
#include "gui/jobs/JobsModel.h"
#include "gui/jobs/LogView.h"
#include "gui/widgets/Parts.h"
#include "gui/widgets/Pill.h"
#include "slurm/client/LogFollower.h"
#include "slurm/client/Remote.h"
#include "slurm/cluster/JobWords.h"

#include <QDateTime>
#include <QStackedWidget>
#include <QTabBar>

namespace gui {
namespace {

using slurm::Phase;
using slurm::Stream;

QPlainTextEdit *readOnlyText(const QString &objectName)
{
    auto *view = new QPlainTextEdit;
    view->setObjectName(objectName);
    view->setReadOnly(true);
    view->document()->setDocumentMargin(14);
    view->setTabStopDistance(130);
    return view;
}

bool hasRun(const slurm::Job &job)
{
    return job.phase() != Phase::Waiting && (!job.nodeList.isEmpty() || job.state == slurm::Job::lostState);
}

QString describeOutcome(const slurm::Job &job)
{
    if (job.phase() != Phase::Ended || job.nodeList.isEmpty() || job.state == slurm::Job::lostState)
        return describeState(job);
    return QStringList{describeState(job), describeExit(job), slurm::describeDuration(job.elapsed)}.join(
        u" · ");
}

} // namespace

JobDetails::JobDetails(Workspace &workspace)
    : m_workspace(workspace)
    , m_tabs(new QTabBar)
    , m_views(new QStackedWidget)
    , m_output(new LogView(u"output"_s))
    , m_errors(new LogView(u"errors"_s))
    , m_summary(readOnlyText(u"jobSummary"_s))
    , m_script(readOnlyText(u"jobScript"_s))
    , m_path(label({}, Look::Muted))
    , m_outcome(new Pill)
{
    m_script->setFont(Theme::codeFont());
    m_script->setTabStopDistance(40);
    m_outcome->setObjectName("outcome"_L1);
    m_path->setMinimumWidth(1);
    m_path->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_tabs->setDrawBase(false);
    for (const auto &[view, title] : {std::pair<QWidget *, QString>(m_output, tr("Output")),
                                      {m_errors, tr("Errors")},
                                      {m_summary, tr("Summary")},
                                      {m_script, tr("Script")}}) {
        view->setAccessibleName(title);
        m_tabs->addTab(title);
        m_views->addWidget(view);
    }
    setLayout(column({panel(u"tabRow"_s, row({m_tabs, stretch(), m_path, m_outcome}, 12, {6, 0, 16, 0})),
                      stretched(m_views)}));
    connect(m_tabs, &QTabBar::currentChanged, m_views, &QStackedWidget::setCurrentIndex);
    connect(m_tabs, &QTabBar::currentChanged, this, &JobDetails::refresh);
    connect(&workspace, &Workspace::statusChanged, this, &JobDetails::refresh);
    connect(&workspace, &Workspace::sessionChanged, this, [this] { setJob(std::nullopt); });
}

void JobDetails::setJob(const std::optional<slurm::Job> &job)
{
    const bool isAnother = !job || !m_job || job->number != m_job->number;
    m_job = job;
    if (isAnother) {
        for (LogView *view : {m_output, m_errors})
            view->showInstead({});
        const auto submission = job ? m_workspace.session()->record().submissionOf(*job) : std::nullopt;
        m_script->setPlainText(submission ? submission->script : QString());
        m_script->setPlaceholderText(
            job ? tr("This job was not submitted from this computer, so its script is not kept here.")
                : QString());
        m_script->viewport()->update();
    }
    refresh();
}

void JobDetails::showOutput()
{
    m_tabs->setCurrentIndex(m_views->indexOf(m_output));
}

void JobDetails::showEvent(QShowEvent *)
{
    refresh();
}

void JobDetails::hideEvent(QHideEvent *)
{
    for (LogView *view : {m_output, m_errors})
        view->showInstead({});
}

void JobDetails::refresh()
{
    if (!isVisible())
        return;
    m_outcome->set(m_job ? describeOutcome(*m_job) : QString(), m_job ? toneOf(*m_job) : Tone::Neutral);
    if (const QString text = m_job ? summary() : QString(); text != m_summary->toPlainText())
        m_summary->setPlainText(text);
    QString path;
    // Only the log in view is followed.
    for (const auto &[view, stream] : {std::pair(m_output, Stream::Output), {m_errors, Stream::Error}}) {
        if (m_job && view == m_views->currentWidget())
            path = showLog(*view, stream);
        else
            view->showInstead(tr("Select a job to see its output."));
    }
    m_path->setText(path.isEmpty() ? path : slurm::abbreviatedPath(path, m_workspace.session()->home()));
}

QString JobDetails::showLog(LogView &view, Stream stream)
{
    slurm::ClusterSession &session = *m_workspace.session();
    const slurm::Job &job = m_job.value();
    const QString path = logPath(job, stream, session.snapshot()).value_or(QString());
    const bool isShown = view.follower() && view.follower()->path() == path;
    if (stream == Stream::Error && !path.isEmpty()
        && path == logPath(job, Stream::Output, session.snapshot())) {
        view.showInstead(tr("This job writes its errors into its output."));
    } else if (job.phase() == Phase::Ended && (!hasRun(job) || path.isEmpty())) {
        view.showInstead(tr("This job never started, so it has no log."));
    } else if (path.isEmpty()) {
        view.showInstead(tr("The log appears here when the job starts."));
    } else if (!isShown && !m_workspace.isReady()) {
        view.showInstead(tr("Connect to the cluster to read the log."));
    } else if (!isShown) {
        view.follow(new slurm::LogFollower(session.connection(), path, job.submitTime, LogView::tailBytes));
        // A log that appears, or stops growing, is the first sign that the job's state has changed.
        const auto lookIf = [this, &session](Phase phase) {
            if (m_job && m_job->phase() == phase)
                session.poller().lookOnHint();
        };
        connect(view.follower(), &slurm::LogFollower::began, this, std::bind_front(lookIf, Phase::Waiting),
                Qt::QueuedConnection);
        connect(view.follower(), &slurm::LogFollower::wentQuiet, this,
                std::bind_front(lookIf, Phase::Running), Qt::QueuedConnection);
    }
    if (view.follower() && job.phase() == Phase::Ended)
        view.follower()->finish();
    return path;
}

QString JobDetails::summary() const
{
    const slurm::Job &job = m_job.value();
    const slurm::Snapshot *snapshot = m_workspace.session()->snapshot();
    const auto when = [this](qint64 time) {
        return time ? locale().toString(QDateTime::fromSecsSinceEpoch(time), QLocale::ShortFormat)
                    : QString();
    };
    const bool isOver =
        job.phase() == Phase::Ended && !job.nodeList.isEmpty() && job.state != slurm::Job::lostState;
    const std::pair<QString, QString> facts[] = {
        {tr("State"), u"%1 (%2)"_s.arg(describeState(job), job.state)},
        {tr("Details"), describeSituation(job, snapshot, QDateTime::currentSecsSinceEpoch())},
        {tr("Exit"), isOver ? describeExit(job) : QString()},
        {tr("Elapsed"), isOver ? slurm::describeDuration(job.elapsed) : QString()},
        {tr("Time limit"), job.timeLimit ? slurm::describeDuration(*job.timeLimit) : QString()},
        {tr("Partition"), job.partition},
        {tr("GPUs"), describeGpus(job, snapshot)},
        {tr("Submitted"), when(job.submitTime)},
        {tr("Started"), hasRun(job) ? when(job.startTime) : QString()},
        {tr("Folder"), job.workDir},
    };
    QStringList lines;
    for (const auto &[name, value] : facts) {
        if (!value.isEmpty())
            lines << name + u'\t' + value;
    }
    return lines.join(u'\n');
}

} // namespace gui
