#include "gui/jobs/JobActions.h"

#include "core/SafeFile.h"
#include "gui/jobs/BrowserDialog.h"
#include "gui/jobs/ChangeDialog.h"
#include "gui/jobs/CodeView.h"
#include "gui/jobs/JobClipboard.h"
#include "gui/jobs/JobsView.h"
#include "gui/terminal/VsCodeDialog.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Confirm.h"
#include "gui/widgets/Parts.h"
#include "gui/widgets/Views.h"
#include "gui/workspace/PlainCommands.h"
#include "gui/workspace/Workspace.h"
#include "slurm/client/jobs/JobQueries.h"
#include "slurm/client/project/Runs.h"
#include "slurm/client/project/Secrets.h"
#include "slurm/form/Retargeting.h"
#include "slurm/jobs/ResumePoint.h"
#include "slurm/output/JobExport.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QMenu>
#include <QPushButton>

namespace gui {

using slurm::Job, slurm::JobAction;

JobActions::JobActions(Workspace &workspace, JobsView &view)
    : m_workspace(workspace)
    , m_view(view)
    , m_copy(add(ActionId::CopyJob, [this] { copy(); }))
    , m_runAgain({addRunAgain(ActionId::RunAgain, CodeChoice::OfThatRun),
                  addRunAgain(ActionId::RunWithTodaysCode, CodeChoice::Today),
                  addRunAgain(ActionId::CarryOn, CodeChoice::CarryOn)})
    , m_rerun(add(ActionId::RerunFailedTasks, [this] { rerun(); }))
    , m_compare(add(ActionId::CompareRuns, [this] { compare(); }))
    , m_note(add(ActionId::EditNote, [this] { editNote(); }))
    , m_export(add(ActionId::ExportJob, [this] { exportJob(); }))
    , m_shell(add(ActionId::ShellInJob, [this] { openShell(); }))
    , m_vsCode(add(ActionId::OpenInVsCode, [this] { openInVsCode(); }))
    , m_browser(add(ActionId::OpenInBrowser, [this] { openInBrowser(); }))
    , m_browserButton(button(m_browser->text(), u"openInBrowser"_s))
    , m_againButton(menuButton(tr("Run again"), u"runAgain"_s))
    , m_compareButton(button(tr("Compare"), u"compareRuns"_s))
    , m_copyButton(button(m_copy->text(), u"editCopy"_s))
    , m_cancelButton(button({}, u"cancelJob"_s))
{
    using enum JobAction;
    m_controls[Hold] = add(ActionId::HoldJob, [this] { send(Hold, jobsFor(Hold)); });
    m_controls[Release] = add(ActionId::ReleaseJob, [this] { send(Release, jobsFor(Release)); });
    m_controls[Change] = add(ActionId::ChangeJob, [this] { change(); });
    m_controls[Requeue] = add(ActionId::RequeueJob, [this] { confirmFirst(Requeue); });
    m_controls[Cancel] = add(ActionId::CancelJob, [this] { confirmFirst(Cancel); });

    QPushButton *more = menuButton(tr("More"), u"moreActions"_s);
    more->menu()->addActions({m_shell, m_vsCode, m_controls[Hold], m_controls[Release], m_controls[Change],
                              m_controls[Requeue], m_rerun});
    more->menu()->addSeparator();
    more->menu()->addActions(
        {m_note, m_export,
         add(ActionId::CopyIds, [this] { QGuiApplication::clipboard()->setText(selectedIds(m_view)); }),
         add(ActionId::CopyRows,
             [this] { QGuiApplication::clipboard()->setText(selectedRowsAsText(m_view)); })});
    m_againButton->menu()->addActions(m_runAgain);
    setLayout(row({m_browserButton, m_compareButton, more, m_againButton, m_copyButton, m_cancelButton}, 10));

    connect(m_browserButton, &QPushButton::clicked, m_browser, &QAction::trigger);
    connect(m_compareButton, &QPushButton::clicked, m_compare, &QAction::trigger);
    connect(m_copyButton, &QPushButton::clicked, m_copy, &QAction::trigger);
    connect(m_cancelButton, &QPushButton::clicked, m_controls[Cancel], &QAction::trigger);
    connect(&view, &JobsView::jobsChosen, this, &JobActions::refresh);
    connect(&workspace, &Workspace::statusChanged, this, &JobActions::refresh);
    refresh();
}

QAction *JobActions::add(ActionId id, const std::function<void()> &run)
{
    return registerAction(id, &m_view, this, run);
}

QAction *JobActions::addRunAgain(ActionId id, CodeChoice code)
{
    return add(id, [this, code] {
        emit errorOccurred({});
        if (const std::optional<slurm::Submission> run = currentRun())
            emit runAgainRequested(*run, code);
    });
}

std::optional<slurm::Submission> JobActions::currentRun() const
{
    const std::optional<Job> job = m_view.currentSubmittedJob();
    if (!job || !isMine(*job))
        return std::nullopt;
    const std::optional<slurm::Submission> submission = m_workspace.session()->record().submissionOf(*job);
    return submission && submission->origin.isRun() ? submission : std::nullopt;
}

QList<slurm::Submission> JobActions::selectedPair() const
{
    QMap<slurm::JobNumber, const Job *> jobs;
    for (const Job *job : m_view.selectedJobs()) {
        if (!jobs.contains(job->family()))
            jobs.insert(job->family(), job);
    }
    if (jobs.size() != 2 || !m_workspace.session())
        return {};
    const slurm::JobStore &record = m_workspace.session()->record();
    const std::optional<slurm::Submission> first = record.submissionOf(*jobs.first());
    const std::optional<slurm::Submission> second = record.submissionOf(*jobs.last());
    return first && second ? QList{*first, *second} : QList<slurm::Submission>();
}

void JobActions::compare()
{
    if (const QList<slurm::Submission> pair = selectedPair(); !pair.isEmpty())
        showComparison(pair.first(), pair.last(), m_workspace.dataFolder(), this);
}

void JobActions::openShell()
{
    if (const std::optional<Job> job = m_view.currentJob())
        emit terminalRequested(shellInJob(*m_workspace.session(), *job));
}

void JobActions::openInVsCode()
{
    if (const std::optional<Job> job = m_view.currentJob())
        (new VsCodeDialog(*m_workspace.session(), *job, this))->open();
}

void JobActions::openInBrowser()
{
    if (const std::optional<Job> job = m_view.currentJob())
        (new BrowserDialog(*m_workspace.session(), *job, this))->open();
}

bool JobActions::isMine(const Job &job) const
{
    return m_workspace.session() && m_workspace.session()->isMine(job);
}

bool JobActions::canDo(JobAction action, const Job &job) const
{
    return isMine(job) && applies(action, job, m_workspace.session()->now());
}

QList<Job> JobActions::jobsFor(JobAction action) const
{
    QList<Job> jobs;
    for (const Job *job : m_view.selectedJobs()) {
        if (canDo(action, *job))
            jobs << *job;
    }
    return jobs;
}

QString JobActions::failedTasks() const
{
    const std::optional<Job> job = m_view.currentJob();
    if (!job || !job->isPart() || !isMine(*job))
        return {};
    const slurm::ClusterSession &session = *m_workspace.session();
    if (job->role().group == 0)
        return failedTasksOf(job->parent, session.jobs());
    const auto point = resumePointOf(jobsOfGroup(job->role().group, session.listedJobs()));
    return point && point->isPossible() && m_workspace.isReady() ? point->resumption.tasks : QString();
}

void JobActions::rerun()
{
    if (const slurm::JobNumber group = m_view.currentJob().value_or(Job()).role().group)
        emit resumeRequested(group);
    else
        copy(failedTasks());
}

void JobActions::editNote()
{
    const Job job = m_view.currentJob().value_or(Job());
    askForText(this, tr("A note on job %1").arg(job.family()), job.memo ? job.memo->note : QString(),
               tr("Save"), [this, job](const QString &note) {
                   emit errorOccurred(errorMessage(m_workspace.session()->setNote(job, note.trimmed())));
               });
}

void JobActions::exportJob()
{
    const Job job = m_view.currentJob().value_or(Job());
    slurm::ClusterSession *session = m_workspace.session();
    const auto save = [this](const QString &text, const QString &path) {
        const QString place = QDir::toNativeSeparators(path);
        if (const core::Result<void> saved = core::saveFile(path, text.toUtf8()); !saved)
            emit errorOccurred(saved.error().message);
        else if (slurm::holdsSecret(text.toUtf8()))
            emit messagePosted(
                Tone::Warning,
                tr("%1 seems to hold a password or a key. Take that out before you send it.").arg(place));
        else
            emit messagePosted(Tone::Success, tr("Saved as %1.").arg(place));
    };
    gatherEvidence(
        *session, job, this, [=, this](const slurm::Evidence &evidence, const slurm::JobScript &script) {
            const QString text = slurm::exportJob(evidence, script.caveat, session->facts(), session->now());
            askWhereToSave(this, tr("Export the job"), u"job-%1.txt"_s.arg(job.number),
                           std::bind_front(save, text));
        });
}

void JobActions::refresh()
{
    const QList<const Job *> selected = m_view.selectedJobs();
    for (const auto &[action, control] : m_controls.asKeyValueRange()) {
        const auto fits = [this, wanted = action](const Job *job) { return canDo(wanted, *job); };
        control->setEnabled(m_workspace.isReady() && std::ranges::any_of(selected, fits));
    }
    qint64 count = 0;
    for (const Job *job : selected)
        count += canDo(JobAction::Cancel, *job) ? job->taskCount() : 0;
    QAction *cancel = m_controls[JobAction::Cancel];
    cancel->setText(count > 1 ? tr("Cancel %n job(s)", nullptr, slurm::pluralCount(count))
                              : tr("Cancel job"));
    m_cancelButton->setText(cancel->text());
    m_cancelButton->setEnabled(cancel->isEnabled());

    const std::optional<Job> job = m_view.currentJob();
    m_copy->setEnabled(job && isMine(*job) && !isInteractive(*job));
    m_note->setEnabled(job && isMine(*job));
    m_export->setEnabled(job && isMine(*job) && m_workspace.isReady());
    m_copyButton->setEnabled(m_copy->isEnabled());
    const bool runs = job && isMine(*job) && job->runsHere() && m_workspace.isReady();
    m_shell->setEnabled(runs);
    m_vsCode->setEnabled(runs);
    m_browser->setEnabled(runs);
    m_browserButton->setVisible(runs);
    m_rerun->setEnabled(!failedTasks().isEmpty());
    const bool isRun = currentRun().has_value();
    for (QAction *again : std::as_const(m_runAgain))
        again->setEnabled(isRun && m_workspace.isReady());
    m_againButton->setVisible(isRun);
    m_compare->setEnabled(!selectedPair().isEmpty());
    m_compareButton->setVisible(m_compare->isEnabled());
}

void JobActions::confirmFirst(JobAction action)
{
    const QList<Job> jobs = jobsFor(action);
    const auto running = slurm::pluralCount(std::ranges::count(jobs, slurm::Phase::Running, &Job::phase));
    QString which =
        running == 0 ? tr("the selected jobs") : tr("the selected jobs (%n running)", nullptr, running);
    if (jobs.size() == 1)
        which = tr("job %1, “%2”").arg(jobs[0].shownId(), jobs[0].name.simplified());
    QString question = tr("Cancel %1? Work that is not saved is lost.").arg(which);
    if (action == JobAction::Requeue) {
        const core::Result<QString> code = describeRequeuedCode(jobs);
        if (!code) {
            emit errorOccurred(code.error().message);
            return;
        }
        question = tr("Put %1 back in the queue, to start again from the beginning? %2 Work that is not "
                      "saved is lost. "
                      "Unless the script has --open-mode=append, Slurm also erases its log, so save that "
                      "first if you "
                      "need it.")
                       .arg(which, *code);
    }
    confirm(this, question, m_controls[action]->text(), tr("Keep"), [=, this] { send(action, jobs); });
}

core::Result<QString> JobActions::describeRequeuedCode(const QList<Job> &jobs) const
{
    const slurm::ClusterSession &session = *m_workspace.session();
    QSet<slurm::JobNumber> seen;
    bool allAreRuns = true;
    for (const Job &job : jobs) {
        if (seen.contains(job.parent))
            continue;
        seen << job.parent;
        const slurm::Submission submission = session.record().submissionOf(job).value_or(slurm::Submission());
        allAreRuns = allAreRuns && submission.origin.isRun();
        if (successorOf(session, submission)) {
            return core::failure(core::Error::Kind::Input,
                                 tr("Job %1 was not requeued: its folder has been given other code since. "
                                    "Choose Run again instead.")
                                     .arg(job.id));
        }
    }
    if (allAreRuns)
        return tr("It runs the same code as before, without your later changes.");
    return tr("It runs the same script, with the files that its folder has then.");
}

void JobActions::change()
{
    const QList<Job> jobs = jobsFor(JobAction::Change);
    auto *dialog = new ChangeDialog(jobs, *m_workspace.session()->snapshot(), this);
    connect(dialog, &ChangeDialog::chosen, this,
            [=, this](const slurm::JobChange &wanted) { send(JobAction::Change, jobs, wanted); });
    dialog->open();
}

void JobActions::send(JobAction action, const QList<Job> &jobs, const slurm::JobChange &change)
{
    emit errorOccurred({});
    PlainCommands::of(*m_workspace.session()).onCluster(commandFor(action, jobs, change));
    m_workspace.session()->control(action, jobs, change, this, [this](const core::Result<void> &result) {
        if (!result)
            emit errorOccurred(result.error().message);
    });
}

void JobActions::copy(const QString &tasks)
{
    emit errorOccurred({});
    findScript(*m_workspace.session(), m_view.currentSubmittedJob().value_or(Job()), this,
               [=, this](slurm::JobScript found) {
                   QString &script = found.submission.script;
                   if (script.isEmpty()) {
                       emit errorOccurred(found.caveat);
                       return;
                   }
                   if (!tasks.isEmpty())
                       script = withOnlyTasks(slurm::Script(script), tasks).text();
                   emit copyRequested(found.submission, found.caveat);
               });
}

} // namespace gui
