#include "gui/compose/SubmitController.h"

#include "gui/editor/EditorTabs.h"
#include "gui/files/TransferBar.h"
#include "gui/project/Projects.h"
#include "gui/project/RunPreparer.h"
#include "gui/theme/Global.h"
#include "gui/widgets/Confirm.h"
#include "gui/workspace/PlainCommands.h"
#include "gui/workspace/Workspace.h"
#include "slurm/check/Silencing.h"
#include "slurm/client/rehearsal/ShortTry.h"
#include "slurm/client/submit/SubmitFlow.h"
#include "slurm/text/Paths.h"

namespace gui {

using slurm::ClusterSession, slurm::SubmitOutcome, slurm::SubmitRequest;

SubmitController::SubmitController(Projects &projects, EditorTabs &tabs, TransferBar &transfers,
                                   Banner &banner)
    : QObject(&banner)
    , m_workspace(projects.workspace())
    , m_projects(projects)
    , m_tabs(tabs)
    , m_transfers(transfers)
    , m_banner(banner)
{
}

bool SubmitController::ensureConnected()
{
    ClusterSession *session = m_workspace.session();
    if (!session || !session->snapshot() || session->profile().isSample())
        emit clusterRequested();
    else if (!m_workspace.isReady())
        session->open();
    return m_workspace.isReady();
}

void SubmitController::setBusy(ClusterSession *session)
{
    m_busyWith = session;
    if (!session)
        m_isRehearsing = false;
    emit busyChanged();
}

void SubmitController::tell(const Attempt &attempt, Tone tone, const QString &message,
                            const QString &slurmSaid)
{
    if (attempt.neverHadTab)
        emit failed(message, slurmSaid);
    else
        m_banner.post(tone, message, slurmSaid);
}

void SubmitController::submit(Document &document)
{
    send({.document = &document,
          .draft = document.draftWithText(),
          .rehearsesFirst = m_workspace.settings().rehearsesBeforeSubmit});
}

void SubmitController::rehearse(Document &document)
{
    send({.document = &document,
          .draft = document.draftWithText(),
          .goal = Goal::Rehearsal,
          .ignoresFile = true});
}

void SubmitController::tryBriefly(Document &document, const QString &folder)
{
    if (isBusy() || !ensureConnected())
        return;
    ClusterSession &session = *m_workspace.session();
    const auto submitCopy =
        [this, draft = document.draftWithText()](const core::Result<slurm::StartOption> &soonest) mutable {
            const bool isStillThere = m_busyWith == m_workspace.session();
            setBusy(nullptr);
            if (!isStillThere)
                return m_banner.post(Tone::Warning,
                                     tr("Nothing was submitted, because the cluster was left meanwhile."));
            if (!soonest)
                return m_banner.post(Tone::Danger, errorMessage(soonest));
            draft.text = soonest->script;
            draft.note = tr("A try of five minutes, in %1").arg(soonest->partition);
            // The script's own file on the cluster keeps its real time limit.
            draft.fileName.prepend(slurm::Job::tryPrefix);
            if (!draft.project.isEmpty() && !makesRun(draft, m_projects.place()))
                draft.scriptPath = slurm::joinedPath(slurm::parentOf(draft.scriptPath), draft.fileName);
            send({.draft = draft});
        };
    setBusy(&session);
    findShortTry(session, slurm::Script(document.text(), session.facts().dialect()), folder, this,
                 submitCopy);
}

void SubmitController::submit(const Draft &draft)
{
    send({.draft = draft, .neverHadTab = true});
}

void SubmitController::resume(const ResumeOrder &order)
{
    send({.draft = order.draft, .neverHadTab = true, .resumeOrder = order});
}

void SubmitController::startInteractive(Document &document)
{
    send({.document = &document,
          .draft = document.draftWithText(),
          .goal = Goal::InteractiveJob,
          .ignoresFile = true});
}

void SubmitController::review(const Draft &draft)
{
    const RunPreparer::Order order{
        draft, textsOf(unsavedTabsIn(m_tabs, draft.project)).value_or(QMap<QString, QByteArray>()),
        RunPreparer::Purpose::Review};
    connect(new RunPreparer(m_projects, m_transfers, order, m_banner.window()), &RunPreparer::finished, this,
            [this](const core::Result<slurm::JobOrigin> &reviewed) {
                m_banner.clear();
                m_banner.post(Tone::Danger, errorMessage(reviewed));
            });
}

void SubmitController::send(const Attempt &attempt)
{
    if (isBusy() && attempt.neverHadTab)
        return tell(attempt, Tone::Warning, tr("Another job is being submitted. Try again in a moment."));
    if (isBusy())
        return;
    if (!ensureConnected()) {
        if (attempt.neverHadTab)
            tell(attempt, Tone::Warning, tr("Nothing was submitted. Try again once Jobsmith is connected."));
        return;
    }
    if (!attempt.document)
        return sendChecked(attempt);
    setBusy(m_workspace.session());
    attempt.document->checkFileThen(this, [this, attempt] {
        const bool isStillThere = m_busyWith == m_workspace.session() && m_workspace.isReady();
        setBusy(nullptr);
        if (isStillThere)
            sendChecked(attempt);
        else
            m_banner.post(Tone::Warning,
                          tr("Nothing was submitted, because the cluster was left meanwhile."));
    });
}

void SubmitController::sendChecked(Attempt attempt)
{
    if (const Document *document = attempt.document) {
        const Document::FileState state = document->fileState();
        attempt.draft = document->draftWithText();
        const slurm::Script script(attempt.draft.text, m_workspace.facts().dialect());
        if (attempt.goal == Goal::Job && script.firstCommandLine() == script.lines().count()) {
            emit heldBackAsEmpty();
            return;
        }
        if (state != Document::FileState::Same && !attempt.ignoresFile) {
            attempt.ignoresFile = true;
            return confirm(m_banner.window(),
                           tr("%1 Submit the text in the tab?").arg(document->describeFileState()),
                           tr("Submit the tab"), tr("Cancel"), [this, attempt] { send(attempt); });
        }
    }
    m_banner.clear();
    const slurm::ProjectPlace place = attempt.draft.project.isEmpty()
        ? slurm::ProjectPlace()
        : m_projects.read(attempt.draft.project).places.value(m_projects.clusterKey());
    const core::Result<SubmitRequest> request =
        requestFor(attempt.draft, *m_workspace.session(), place, m_tabs);
    if (!request)
        return tell(attempt, Tone::Danger, request.error().message);
    if (asksAboutOtherTabs(attempt))
        return;
    m_isRehearsing = attempt.goal == Goal::Rehearsal || attempt.rehearsesFirst;
    setBusy(m_workspace.session());
    if (makesRun(attempt.draft, place))
        prepareRun(attempt, *request);
    else
        launch(attempt, *request);
}

bool SubmitController::asksAboutOtherTabs(Attempt attempt)
{
    if (attempt.draft.project.isEmpty()) {
        const QList<Document *> unsaved = unsavedAttachmentsOf(m_tabs, attempt.draft);
        if (unsaved.isEmpty())
            return false;
        Document *document = unsaved.first();
        document->checkFile();
        const QString question = tr("The attached %1 has changes that are not saved. %2")
                                     .arg(document->draft().fileName, document->describeFileState());
        confirm(document->window(), question.trimmed(),
                attempt.goal == Goal::Rehearsal ? tr("Save it and rehearse") : tr("Save it and submit"),
                tr("Cancel"), [this, attempt, tab = QPointer(document)] {
                    const core::Result<void> saved =
                        tab ? tab->saveAs(tab->draft().localPath) : core::Result<void>();
                    if (saved)
                        send(attempt);
                    else
                        tell(attempt, Tone::Danger, saved.error().message);
                });
        return true;
    }
    if (attempt.ignoresOtherFiles || attempt.draft.codeChoice() == CodeChoice::OfThatRun)
        return false;
    QStringList conflicts;
    for (Document *document : unsavedTabsIn(m_tabs, attempt.draft.project)) {
        // Save as can give the script's file a second tab, whose text is not sent.
        const bool isOfTheScript = attempt.document && document->draft().localPath == attempt.draft.localPath;
        if (!isOfTheScript && document->checkFile() == Document::FileState::Changed)
            conflicts << document->describeFileState();
    }
    attempt.ignoresOtherFiles = true;
    if (!conflicts.isEmpty()) {
        confirm(m_banner.window(), tr("%1 Submit the text in the tab?").arg(conflicts.join(u' ')),
                tr("Submit the tab"), tr("Cancel"), [this, attempt] { send(attempt); });
    }
    return !conflicts.isEmpty();
}

void SubmitController::prepareRun(const Attempt &attempt, SubmitRequest request)
{
    const auto take = [this, attempt, request](const core::Result<slurm::JobOrigin> &origin) mutable {
        if (!origin || !m_busyWith) {
            setBusy(nullptr);
            if (!origin && !origin.error().message.isEmpty())
                tell(attempt, Tone::Danger, slurm::nothingSubmitted(origin.error()).message);
            return;
        }
        request.origin = *origin;
        request.origin.note = attempt.draft.note;
        request.placeIn(origin->projectFolder);
        launch(attempt, request);
    };
    const auto texts = textsOf(unsavedTabsIn(m_tabs, attempt.draft.project));
    if (texts) {
        const auto purpose =
            attempt.goal == Goal::Rehearsal ? RunPreparer::Purpose::Rehearse : RunPreparer::Purpose::Submit;
        connect(new RunPreparer(m_projects, m_transfers, {attempt.draft, *texts, purpose}, m_banner.window()),
                &RunPreparer::finished, this, take);
    } else {
        setBusy(nullptr);
        tell(attempt, Tone::Danger, texts.error().message);
    }
}

slurm::RunMaker::UploadViewer SubmitController::uploadViewer(ClusterSession &session) const
{
    return [this, &session](const ssh::TransferPlan &plan, QObject *context, const TransferBar::Done &done) {
        const auto give = [plan](QObject *row, const core::Callback<ssh::TransferPlan> &planned) {
            QMetaObject::invokeMethod(row, [=] { planned(plan); }, Qt::QueuedConnection);
        };
        m_transfers.start(session, {TransferRow::Direction::Up, tr("the run's folder"), give}, context, done);
    };
}

void SubmitController::launch(const Attempt &attempt, SubmitRequest request)
{
    if (attempt.goal == Goal::InteractiveJob)
        return openShell(attempt, request);
    if (attempt.goal == Goal::Rehearsal || attempt.rehearsesFirst)
        return startRehearsal(attempt, request);
    if (attempt.resumeOrder)
        attempt.resumeOrder->applyTo(request);
    request.overwrite = request.path() == attempt.replaceablePath;
    request.duplicates =
        attempt.allowsDuplicate ? SubmitRequest::Duplicates::Allow : SubmitRequest::Duplicates::Ask;
    ClusterSession &session = *m_busyWith;
    PlainCommands::of(session).onCluster(QStringList{u"sbatch"_s, request.fileName} + request.arguments,
                                         request.folder);
    auto *flow = new slurm::SubmitFlow(session, request,
                                       std::bind_front(&TransferBar::upload, &m_transfers, std::ref(session)),
                                       uploadViewer(session));
    connect(flow, &slurm::SubmitFlow::finished, this,
            [this, attempt, path = request.path()](const SubmitOutcome &outcome) {
                noteSubmission(attempt, path, outcome);
                showOutcome(attempt, path, outcome);
            });
}

void SubmitController::startRehearsal(Attempt attempt, const SubmitRequest &request)
{
    attempt.rehearsesFirst = false;
    const auto take = [this, attempt, request](const core::Result<slurm::RehearsalReport> &report) {
        const bool isStillThere = m_busyWith == m_workspace.session();
        ClusterSession *session = m_busyWith;
        setBusy(nullptr);
        if (!isStillThere)
            return;
        if (report)
            emit rehearsed(attempt.draft.text, *report);
        if (attempt.goal == Goal::Rehearsal)
            return tell(attempt, Tone::Danger, errorMessage(report));
        const slurm::SilencedRules silenced(request.script);
        QStringList problems{errorMessage(report)};
        for (const slurm::Finding &finding : report.value_or(slurm::RehearsalReport()).findings) {
            if (!silenced.contains(finding.rule))
                problems << finding.message;
        }
        problems.removeAll(QString());
        if (problems.isEmpty()) {
            setBusy(session);
            return launch(attempt, request);
        }
        confirm(m_banner.window(), tr("The rehearsal did not go well. %1").arg(problems.first()),
                tr("Submit anyway"), tr("Cancel"), [this, attempt] { send(attempt); });
    };
    connect(new slurm::Rehearsal(*m_busyWith, request, uploadViewer(*m_busyWith)),
            &slurm::Rehearsal::finished, this, take);
}

void SubmitController::noteSubmission(const Attempt &attempt, const QString &path,
                                      const SubmitOutcome &outcome)
{
    using enum SubmitOutcome::Kind;
    Document *document = attempt.document;
    if (document && (outcome.kind == Accepted || outcome.kind == Unknown)) {
        document->changeDraft([&](Draft &draft) {
            draft.keepsFiles = true;
            // It would be untrue of the next job.
            if (draft.note == attempt.draft.note && outcome.kind == Accepted)
                draft.note.clear();
        });
    }
    // Submitting a script in the folder that it was opened from saves it.
    if (!document || document->draft().remotePath != path
        || document->draft().remoteCluster != m_busyWith->profile().key())
        return;
    const bool wasWritten = (outcome.kind == Accepted && !outcome.wasEarlier) || outcome.kind == Refused;
    if (!wasWritten)
        return document->checkFileThen(document, [] {});
    document->markSaved(attempt.draft.text, [&](Draft &draft) {
        draft.remotePath = path;
        draft.remoteSum = slurm::sha256Of(attempt.draft.text);
    });
}

void SubmitController::showOutcome(Attempt attempt, const QString &path, SubmitOutcome outcome)
{
    using enum SubmitOutcome::Kind;
    const bool clusterIsShown = m_busyWith == m_workspace.session();
    setBusy(nullptr);
    // The banner is above whichever tab is shown.
    if (outcome.kind != Accepted && (!attempt.document || attempt.document->isHidden()))
        outcome.message = tr("%1: %2").arg(attempt.draft.fileName, outcome.message);
    if (outcome.kind == Unknown) {
        tell(attempt, Tone::Danger,
             tr("%1 Jobsmith keeps looking for the job and will not send it again; check the queue "
                "before you do.")
                 .arg(outcome.message),
             outcome.slurmSaid);
    } else if (outcome.kind == Accepted && clusterIsShown && !outcome.isElsewhere) {
        emit submitted(outcome);
    } else if (outcome.kind == Duplicate && clusterIsShown) {
        attempt.allowsDuplicate = true;
        confirm(m_banner.window(), tr("%1 Submit it a second time?").arg(outcome.message), tr("Submit again"),
                tr("Cancel"), [this, attempt] { send(attempt); });
    } else if (outcome.kind == FileInTheWay && clusterIsShown) {
        attempt.replaceablePath = path;
        m_banner.post(Tone::Warning, tr("%1 Choose another folder, or replace it.").arg(outcome.message), {},
                      {tr("Replace it and submit"), [this, attempt] { send(attempt); }});
    } else {
        tell(attempt, outcome.kind == Accepted ? Tone::Success : Tone::Danger, outcome.message,
             outcome.slurmSaid);
    }
}

void SubmitController::openShell(const Attempt &attempt, const SubmitRequest &request)
{
    const auto start = [this, attempt, script = request.script](const core::Result<QString> &folder) {
        ClusterSession *session = m_busyWith;
        setBusy(nullptr);
        if (!folder)
            tell(attempt, Tone::Warning, folder.error().message);
        else if (session && session == m_workspace.session())
            emit terminalRequested(interactiveJob(script, *folder));
    };
    if (request.origin.isRun())
        return makeRunWithoutJob(*m_busyWith, request, uploadViewer(*m_busyWith), start);
    if (request.origin.attachments.isEmpty())
        return start(request.folder);
    m_transfers.upload(
        *m_busyWith, request.origin.attachments, request.folder, this, [start, request](bool copied) {
            if (copied)
                start(request.folder);
            else
                start(core::failure(core::Error::Kind::Cancelled,
                                    tr("The job was not started, because its files were not copied.")));
        });
}

} // namespace gui
