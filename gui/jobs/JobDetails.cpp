#include "gui/jobs/JobDetails.h"

#include "gui/jobs/BrowserDialog.h"
#include "gui/jobs/CodeView.h"
#include "gui/jobs/ComparedJobs.h"
#include "gui/jobs/JobFiles.h"
#include "gui/jobs/JobsModel.h"
#include "gui/jobs/SummaryView.h"
#include "gui/log/LogPane.h"
#include "gui/log/LogView.h"
#include "gui/log/PlotPanel.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Banner.h"
#include "gui/widgets/FoldingRow.h"
#include "gui/widgets/Pill.h"
#include "gui/widgets/Views.h"
#include "gui/workspace/PlainCommands.h"
#include "gui/workspace/Workspace.h"
#include "slurm/client/jobs/Interactive.h"
#include "slurm/client/jobs/JobDetailsLoader.h"
#include "slurm/client/logs/LogFollower.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/jobs/JobText.h"
#include "slurm/jobs/PendingReason.h"
#include "slurm/text/Paths.h"

#include <QDesktopServices>
#include <QPlainTextEdit>
#include <QStackedWidget>
#include <QTabBar>

namespace gui {
namespace {

using slurm::Job, slurm::Phase, slurm::Stream;

QString describeOutcome(const Job &job, const slurm::Snapshot *snapshot)
{
    QStringList parts{describeState(job, snapshot)};
    if (job.isPart())
        parts.prepend(job.shownId());
    if (job.phase() == Phase::Ended && !job.nodeList.isEmpty() && job.state != Job::lostState
        && job.state != u"NODE_FAIL")
        parts << describeExit(job) << slurm::describeDuration(job.elapsed);
    return parts.join(u" · ");
}

} // namespace

JobDetails::JobDetails(Workspace &workspace, TransferBar &transfers)
    : m_workspace(workspace)
    , m_tabs(tabBar(u"jobTabs"_s))
    , m_views(new QStackedWidget)
    , m_diagnosis(new Banner(u"diagnosis"_s))
    , m_log(new LogPane)
    , m_summary(new SummaryView)
    , m_script(codeView(u"jobScript"_s, tr("Script")))
    , m_files(new JobFiles(transfers))
    , m_code(new CodeView(workspace.dataFolder()))
    , m_curves(new CurvesPanel)
    , m_remark(label({}, Look::Muted))
    , m_watchGpus(button(tr("Watch GPUs"), u"watchGpus"_s))
    , m_outcome(new Pill)
{
    m_outcome->setObjectName("outcome"_L1);
    m_remark->setMinimumWidth(1);
    m_remark->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_watchGpus->setCheckable(true);
    m_watchGpus->setProperty("small", true);
    m_watchGpus->setToolTip(
        tr("Plots the use and memory of the job's GPUs, from one small step in the job."));

    m_tabs->setUsesScrollButtons(false);
    const auto addTab = [this](int tab, const QString &title, ActionId action) {
        m_tabs->insertTab(tab, title);
        registerAction(action, this, this, [this, tab] { m_tabs->setCurrentIndex(tab); });
    };
    addTab(Output, tr("Output"), ActionId::OutputTab);
    addTab(Errors, tr("Errors"), ActionId::ErrorsTab);
    addTab(Summary, tr("Summary"), ActionId::SummaryTab);
    addTab(Script, tr("Script"), ActionId::ScriptTab);
    addTab(Files, tr("Files"), ActionId::FilesTab);
    addTab(Code, tr("Code"), ActionId::CodeTab);
    addTab(Curves, tr("Curves"), ActionId::CurvesTab);
    registerButton(ActionId::WatchGpus, m_watchGpus);
    for (QWidget *view :
         std::initializer_list<QWidget *>{m_log, m_summary, m_script, m_files, m_code, m_curves})
        m_views->addWidget(view);
    setLayout(column(
        {panel(u"tabRow"_s,
               column({new FoldingRow(row({m_tabs, stretch(), m_remark}, 10),
                                      row({m_outcome, m_watchGpus, m_log->tools()}, 10), {6, 0, 12, 0})})),
         m_diagnosis, stretched(m_views)}));

    m_tabs->setCurrentIndex(workspace.settings().jobTab);
    connect(m_tabs, &QTabBar::currentChanged, this, [this] {
        m_tabToReturnTo.reset();
        refresh();
        tellPlainCommand();
        emit tabChanged();
    });
    connect(&workspace, &Workspace::refreshRequested, m_files, [this] {
        if (m_files->isVisible())
            m_files->catchUp();
    });
    connect(m_files, &FolderView::fileActivated, this, &JobDetails::remoteFileRequested);
    connect(&m_log->view(), &LogView::addressClicked, this, &JobDetails::openAddress);
    connect(&m_log->view(), &LogView::sourceClicked, this, &JobDetails::openSource);
    connect(m_summary, &SummaryView::betterSizeRequested, this, [this] {
        if (const auto mend = m_loader ? m_loader->betterSize() : std::nullopt)
            openMended(*mend);
    });
    connect(m_watchGpus, &QPushButton::toggled, this, [this](bool wanted) {
        if (!wanted)
            return m_log->plots().stopWatchingGpus();
        const Job &job = m_loader->evidence().job;
        PlainCommands::of(*m_workspace.session())
            .onCluster(
                {u"srun"_s, u"--jobid=%1"_s.arg(job.number), u"--overlap"_s, u"nvidia-smi"_s, u"--loop=5"_s});
        m_log->plots().watchGpus(*m_workspace.session(), job);
    });
    connect(&m_log->plots(), &PlotPanel::gpuWatchEnded, this, [this] {
        const QSignalBlocker keepTheReason(m_watchGpus);
        m_watchGpus->setChecked(false);
    });
    connect(&workspace, &Workspace::sessionChanged, this, [this] { setJob(std::nullopt); });
    connect(&workspace, &Workspace::statusChanged, this, [this] {
        if (m_loader)
            setJob(m_loader->evidence().job);
    });
}

void JobDetails::setJob(const std::optional<Job> &job)
{
    if (m_loader && !(job && m_loader->isAbout(*job))) {
        delete std::exchange(m_loader, nullptr);
        stopReading();
        m_diagnosis->clear();
    }
    if (job && !m_loader) {
        m_loader = new slurm::JobDetailsLoader(*m_workspace.session(), *job, this);
        connect(m_loader, &slurm::JobDetailsLoader::changed, this, &JobDetails::refresh);
    }
    if (job)
        m_loader->update(*job);
    refresh();
}

void JobDetails::setSeveralChosen(bool areSeveral)
{
    if (m_areSeveralChosen == areSeveral)
        return;
    m_areSeveralChosen = areSeveral;
    const int tab = currentTab();
    m_tabs->setCurrentIndex(areSeveral ? Curves : tab);
    if (areSeveral)
        m_tabToReturnTo = tab;
}

void JobDetails::setCompared(const ComparedJobs &compared)
{
    m_curves->setJobs(m_workspace.session(), compared.jobs);
    if (showsCurves())
        m_remark->setText(compared.remark);
}

bool JobDetails::showsCurves() const
{
    return m_tabs->currentIndex() == Curves;
}

int JobDetails::currentTab() const
{
    return m_tabToReturnTo.value_or(m_tabs->currentIndex());
}

void JobDetails::showOutput()
{
    m_tabs->setCurrentIndex(Output);
}

void JobDetails::showEvent(QShowEvent *)
{
    refresh();
}

void JobDetails::hideEvent(QHideEvent *)
{
    stopReading();
}

void JobDetails::tellPlainCommand() const
{
    if (!m_loader)
        return;
    PlainCommands &commands = PlainCommands::of(*m_workspace.session());
    const QString id = m_loader->evidence().job.id;
    if (m_tabs->currentIndex() == Summary)
        commands.onCluster(
            {u"sacct"_s, u"-j"_s, id, u"--format=JobID,JobName,Partition,Elapsed,State,ExitCode,MaxRSS"_s});
    else if (m_tabs->currentIndex() == Script)
        commands.onCluster({u"scontrol"_s, u"write"_s, u"batch_script"_s, id, u"-"_s});
}

void JobDetails::stopReading()
{
    m_listedFor.reset();
    m_watchGpus->setChecked(false);
    m_log->plots().stopWatchingGpus();
    m_log->showInstead({});
}

QWidget *JobDetails::viewOf(int tab) const
{
    switch (tab) {
    case Summary:
        return m_summary;
    case Script:
        return m_script;
    case Files:
        return m_files;
    case Code:
        return m_code;
    case Curves:
        return m_curves;
    default:
        return m_log;
    }
}

void JobDetails::refresh()
{
    if (!isVisible() || !m_loader)
        return;
    const slurm::ClusterSession &session = *m_workspace.session();
    const Job &job = m_loader->evidence().job;
    const int tab = m_tabs->currentIndex();
    const bool showsLog = tab == Output || tab == Errors;
    m_views->setCurrentWidget(viewOf(tab));
    m_outcome->set(describeOutcome(job, session.snapshot()), toneOf(job, session.snapshot()));
    m_log->tools()->setVisible(showsLog);
    const bool canWatch =
        job.phase() == Phase::Running && job.gpus > 0 && session.isMine(job) && m_workspace.isReady();
    m_watchGpus->setVisible(showsLog && (canWatch || m_watchGpus->isChecked()));
    // Curves may be those of many jobs.
    m_outcome->setVisible(tab != Curves);
    if (tab == Curves)
        m_diagnosis->clear();
    else
        showDiagnosis();

    if (tab != Files)
        m_listedFor.reset();
    if (showsLog)
        return m_remark->setText(
            slurm::abbreviatedPath(showLog(tab == Output ? Stream::Output : Stream::Error), session.home()));
    m_log->showInstead({});
    if (tab == Curves)
        return;
    m_remark->clear();
    if (tab == Script)
        return showScript();
    if (tab == Files)
        return showFiles();
    if (tab == Code)
        return m_code->display(session.record().submissionOf(job));
    m_summary->display(reportOn(m_loader->evidence(), session.snapshot(), session.now()),
                       m_loader->betterSize().value_or(slurm::Mend()).title);
}

QString JobDetails::explainMissingLog(Stream stream, const QString &path) const
{
    const slurm::ClusterSession &session = *m_workspace.session();
    const Job &job = m_loader->evidence().job;
    if (!session.isMine(job))
        return tr("This job belongs to %1, and so does its log.").arg(job.user);
    if (job.phase() == Phase::Ended && ((!job.hasRun() && job.restarts == 0) || path.isEmpty()))
        return tr("This job never started, so it has no log.");
    if (isInteractive(job))
        return tr("An interactive job writes to its terminal, and has no log.");
    if (job.lostItsLog())
        return tr("Slurm could not open this file.");
    if (job.phase() == Phase::Waiting && job.restarts == 0
        && explainPending(job, session.snapshot()).outlook != slurm::PendingReason::Outlook::Normal)
        return describeSituation(job, session.snapshot(), 0) + u'.';
    if (path.isEmpty())
        return tr("The log appears here when the job starts.");
    if (!m_workspace.isReady() && !m_log->follower())
        return tr("Connect to the cluster to read the log.");
    if (job.logsUnknown)
        return m_loader->isLookingForLogs()
            ? tr("Looking for the log…")
            : tr("Accounting does not say where this job's log went, and no log in %1 bears its number.")
                  .arg(job.workDir);
    if (stream == Stream::Error && path == logPath(job, Stream::Output, session.snapshot()))
        return tr("This job writes its errors into its output.");
    return {};
}

QString JobDetails::showLog(Stream stream)
{
    slurm::ClusterSession &session = *m_workspace.session();
    const Job &job = m_loader->evidence().job;
    const QString path = logPath(job, stream, session.snapshot()).value_or(QString());
    if (const QString reason = explainMissingLog(stream, path); !reason.isEmpty()) {
        m_log->showInstead(reason);
        return job.logsUnknown ? QString() : path;
    }
    if (!m_log->follower() || m_log->follower()->path() != path) {
        PlainCommands::of(session).onCluster(job.phase() == Phase::Ended
                                                 ? QStringList{u"less"_s, path}
                                                 : QStringList{u"tail"_s, u"-f"_s, path});
        m_log->follow(session.connection(), path, earliestLogTime(job));
        m_loader->takeHintsFrom(*m_log->follower());
    }
    m_log->follower()->setNotBefore(earliestLogTime(job));
    if (job.phase() == Phase::Ended)
        m_log->finish();
    return path;
}

void JobDetails::showScript()
{
    QString placeholder = tr("Slurm shows a script only to its owner.");
    if (m_workspace.session()->isMine(m_loader->evidence().job)) {
        m_loader->wantScript();
        placeholder =
            m_workspace.isReady() ? tr("Reading…") : tr("Connect to the cluster to read the script.");
    }
    const slurm::JobScript script = m_loader->script().value_or(slurm::JobScript{{}, placeholder});
    if (script.submission.script != m_script->toPlainText())
        m_script->setPlainText(script.submission.script);
    m_script->setPlaceholderText(script.caveat);
    m_script->viewport()->update();
    m_remark->setText(script.submission.script.isEmpty() ? QString() : script.caveat);
}

void JobDetails::showFiles()
{
    const Job &job = m_loader->evidence().job;
    const auto moment =
        m_workspace.isReady() ? std::optional(std::pair(job.number, job.phase())) : std::nullopt;
    if (moment && moment == m_listedFor)
        return;
    m_listedFor = moment;
    m_files->showJob(m_workspace.session(), job);
}

void JobDetails::showDiagnosis()
{
    const auto &diagnosis = m_loader->diagnosis();
    if (!diagnosis)
        return;
    // An interactive job's script is Jobsmith's own.
    const bool canBeCopied = !isInteractive(m_loader->evidence().job);
    BannerAction action;
    if (const auto mend = diagnosis->mend; mend && canBeCopied)
        action = {tr("Edit a copy %1").arg(mend->title), [this, mend] { openMended(*mend); }};
    Tone tone = m_loader->evidence().job.failed() ? Tone::Danger : Tone::Warning;
    if (diagnosis->cause.isEmpty())
        tone = Tone::Success;
    m_diagnosis->post(tone, diagnosis->explanation, diagnosis->tellingLine, action);
    QList<BannerAction> links;
    if (const auto mend = diagnosis->continuing; mend && canBeCopied)
        links << BannerAction{tr("Edit a copy %1").arg(mend->title),
                              [this, mend] { openMended(*mend, true); }};
    if (!diagnosis->tellingLine.isEmpty()) {
        links << BannerAction{
            tr("Show it in the log"),
            std::bind_front(&JobDetails::showTellingLine, this, diagnosis->stream, diagnosis->offset)};
    }
    if (const auto &source = diagnosis->source) {
        links << BannerAction{
            tr("Open %1, line %2").arg(slurm::lastPartOf(source->path), QString::number(source->line)),
            std::bind_front(&JobDetails::openSource, this, *source)};
    }
    m_diagnosis->setLinks(links);
}

void JobDetails::showTellingLine(Stream stream, qint64 offset)
{
    m_tabs->setCurrentIndex(stream == Stream::Error ? Errors : Output);
    m_log->showLineAt(offset);
}

void JobDetails::openAddress(const QUrl &address)
{
    const Job &job = m_loader->evidence().job;
    // An address with a port is the job's own server, which only a tunnel reaches.
    if (address.port() < 0)
        QDesktopServices::openUrl(address);
    else if (job.phase() == Phase::Running && m_workspace.isReady())
        (new BrowserDialog(*m_workspace.session(), job, this, address))->open();
    else
        m_remark->setText(tr("That address answers only while the job runs."));
}

void JobDetails::openSource(const slurm::SourceLine &source)
{
    emit sourceRequested(slurm::absoluteFolder(source.path, m_loader->evidence().job.workDir), source.line);
}

void JobDetails::openMended(const slurm::Mend &mend, bool needsCheckpoints)
{
    slurm::JobScript copy = m_loader->script().value_or(slurm::JobScript());
    copy.submission.script = mend.script;
    if (needsCheckpoints)
        copy.submission.origin.carriesOn = true;
    emit copyRequested(copy.submission, tr("This is a copy %1. %2").arg(mend.title, copy.caveat).trimmed());
}

} // namespace gui
