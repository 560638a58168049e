#include "slurm/client/submit/SubmitFlow.h"

#include "core/Background.h"
#include "slurm/client/session/ClusterSession.h"
#include "slurm/client/submit/Submitter.h"
#include "slurm/script/ScriptFile.h"
#include "slurm/text/Paths.h"
#include "ssh/Files.h"

#include <algorithm>

namespace slurm {

SubmitFlow::SubmitFlow(ClusterSession &session, SubmitRequest request, Uploader upload,
                       RunMaker::UploadViewer showUpload)
    : QObject(&session)
    , m_session(session)
    , m_request(std::move(request))
    , m_upload(std::move(upload))
    , m_showUpload(std::move(showUpload))
{
    Q_ASSERT(m_upload || m_request.origin.attachments.isEmpty());
    // Another copy of the program may be the one that recovers, and it sends no signal.
    m_recoveryTimer.setInterval(std::chrono::milliseconds(100));
    connect(&m_recoveryTimer, &QTimer::timeout, this, &SubmitFlow::awaitRecovery);
    QMetaObject::invokeMethod(this, &SubmitFlow::readNextStage, Qt::QueuedConnection);
}

void SubmitFlow::readNextStage()
{
    const std::optional<StageList::Fault> fault = listStages(m_request.firstStage(), m_request.stages).fault;
    if (!fault)
        return checkPlan();
    if (!fault->isUnread)
        return finish(
            {SubmitOutcome::Kind::Impossible, Tr::tr("Nothing was submitted. %1").arg(fault->message)});
    readStage(fault->path, [this, path = fault->path](const Result<QString> &text) {
        m_request.stages.insert(path, text);
        readNextStage();
    });
}

void SubmitFlow::readStage(const QString &path, const Callback<QString> &done)
{
    const JobOrigin &origin = m_request.origin;
    if (origin.isRun()) {
        const QString inProject = cleanedPath(joinedPath(parentOf(origin.scriptPath), path));
        core::Background::runFor(
            this, [=, id = origin.code.id, store = ContentStore(m_session.dataFolder())] {
                return [done, text = store.readFileOf(id, inProject).and_then(decodeScript)] { done(text); };
            });
        return;
    }
    readRemoteScript(m_session, joinedPath(parentOf(m_request.path()), path), this, done);
}

void SubmitFlow::checkPlan()
{
    if (!m_session.snapshot())
        return findInterruptedAttempt();
    LaunchOrder order = m_request.launchOrder({});
    // Those of an interrupted attempt must not stand in the way of finding it.
    const bool mayBeRetry = std::ranges::any_of(earlierAttempts(), [](const Submission &earlier) {
        return earlier.state == Submission::State::Sent || earlier.state == Submission::State::Recovered;
    });
    if (m_session.isCurrent() && !mayBeRetry)
        order.jobs = m_session.jobs();
    if (const auto plan = planLaunch(order, *m_session.snapshot()); !plan)
        return finish({SubmitOutcome::Kind::Impossible, nothingSubmitted(plan.error()).message});
    findInterruptedAttempt();
}

QList<Submission> SubmitFlow::earlierAttempts() const
{
    QList<Submission> attempts = m_session.record().submissionsOfScript(m_request.script.text());
    attempts.removeIf([this](const Submission &earlier) {
        return earlier.arguments != m_request.arguments || !hasSamePlace(earlier)
            || earlier.origin.code.id != m_request.origin.code.id;
    });
    return attempts;
}

bool SubmitFlow::hasSamePlace(const Submission &earlier) const
{
    const JobOrigin &origin = m_request.origin;
    if (!origin.isRun())
        return earlier.folder == m_request.folder;
    if (origin.carriesOn)
        return earlier.origin.carriesOn && earlier.origin.runFolder == origin.runFolder;
    return !earlier.origin.carriesOn && earlier.origin.projectFolder == origin.projectFolder;
}

void SubmitFlow::findInterruptedAttempt()
{
    if (m_request.duplicates == SubmitRequest::Duplicates::Allow)
        return copyFiles();
    const Submitter &submitter = Submitter::of(m_session);
    // An attempt with an earlier text holds no job back, but the user should hear what became of it.
    QList<Submission> namesakes = m_session.record().unsettledSubmissions();
    namesakes.removeIf([this](const Submission &earlier) {
        return !hasSamePlace(earlier) || earlier.fileName != m_request.fileName;
    });
    for (const Submission &earlier : earlierAttempts() + namesakes) {
        // One that is still being sent was not interrupted: the user wants both.
        if (earlier.state != Submission::State::Sent || submitter.isBeingSent(earlier.token))
            continue;
        m_interrupted = earlier.token;
        // The submitter recovers after each poll.
        connect(&m_session, &ClusterSession::polled, this, [this] { m_hasPolled = true; });
        m_session.refresh();
        m_recoveryTimer.start();
        return;
    }
    checkDuplicates();
}

void SubmitFlow::awaitRecovery()
{
    const bool isConnected = m_session.state() == ClusterSession::State::Ready;
    if (isConnected && (!m_hasPolled || Submitter::of(m_session).isBeingRecovered(m_interrupted)))
        return;
    m_recoveryTimer.stop();
    checkDuplicates();
}

void SubmitFlow::checkDuplicates()
{
    using enum Submission::State;
    const bool canAsk = m_request.duplicates == SubmitRequest::Duplicates::Ask;
    for (const Submission &earlier : earlierAttempts()) {
        const bool wasInterrupted = earlier.token == m_interrupted;
        // Someone who can be asked has seen the news of any earlier recovery.
        if (earlier.state == Recovered && (wasInterrupted || !canAsk))
            return answerWith(earlier);
        if (earlier.state == Sent && wasInterrupted) {
            return finish(
                {.kind = SubmitOutcome::Kind::Duplicate,
                 .message = Tr::tr(
                     "This very script may have been submitted already. That job has not been found yet."),
                 .token = earlier.token});
        }
        const bool madeJob = earlier.state == Accepted || earlier.state == Recovered;
        // A rerun is meant to join the runs that still wait.
        if (canAsk && madeJob && !m_request.resumption && isWaiting(earlier)) {
            return finish({SubmitOutcome::Kind::Duplicate,
                           Tr::tr("This very script is already waiting, as job %1.").arg(earlier.number)});
        }
    }
    copyFiles();
}

bool SubmitFlow::isWaiting(const Submission &earlier) const
{
    return std::ranges::any_of(m_session.jobs(), [&](const Job &job) {
        return job.parent == earlier.number && job.phase() == Phase::Waiting
            && m_session.record().submissionOf(job).value_or(Submission()).token == earlier.token;
    });
}

void SubmitFlow::answerWith(Submission earlier)
{
    earlier.state = Submission::State::Accepted;
    std::ignore = m_session.record().save(earlier);
    const QString number = QString::number(earlier.number);
    const QString job = earlier.wentElsewhere() ? Tr::tr("%1 of another cluster").arg(number) : number;
    finish({.kind = SubmitOutcome::Kind::Accepted,
            .message = Tr::tr("The interrupted submission of %1 made job %2, so nothing was submitted now.")
                           .arg(earlier.fileName, job),
            .number = earlier.number,
            .family = earlier.number,
            .isElsewhere = earlier.wentElsewhere(),
            .wasEarlier = true});
}

void SubmitFlow::copyFiles()
{
    if (m_request.origin.isRun())
        return m_request.keepsFolder ? runSbatch() : makeRun();
    if (m_request.origin.attachments.isEmpty())
        return runSbatch();
    m_upload(m_request.origin.attachments, m_request.folder, this, [this](bool copied) {
        if (copied)
            runSbatch();
        else
            finish({SubmitOutcome::Kind::NotSubmitted,
                    Tr::tr("The job was not started, because its files were not copied.")});
    });
}

void SubmitFlow::makeRun()
{
    RunMaker::Order order = runOrderFor(m_request, m_session.snapshot()->user);
    order.showUpload = m_showUpload;
    auto *maker = new RunMaker(m_session, order, this);
    maker->stage([this, maker](const Result<QString> &runFolder) {
        if (!runFolder)
            return finish(nothingSubmitted(runFolder.error()));
        SubmitRequest placed = m_request;
        placed.origin.runFolder = *runFolder;
        placed.origin.hidden = maker->hidden();
        placed.placeIn(*runFolder);
        placed.overwrite = true;
        Submitter::of(m_session).submitRun(placed, *maker, std::bind_front(&SubmitFlow::finish, this));
    });
}

void SubmitFlow::runSbatch()
{
    Submitter::of(m_session).submit(m_request, this, std::bind_front(&SubmitFlow::finish, this));
}

void SubmitFlow::finish(const SubmitOutcome &outcome)
{
    deleteLater();
    emit finished(outcome);
}

void readRemoteScript(ClusterSession &session, const QString &path, QObject *context,
                      const Callback<QString> &done)
{
    ssh::readFileRange(
        session.connection(), path, 0, largestScriptBytes + 1, context,
        [path, done](const Result<ssh::FileRange> &file) {
            if (file && !file->exists)
                return done(failure(Error::Kind::File, Tr::tr("There is no %1 on the cluster.").arg(path)));
            done(file.and_then([](const ssh::FileRange &range) { return decodeScript(range.bytes); }));
        });
}

void makeRunWithoutJob(ClusterSession &session, const SubmitRequest &request,
                       const RunMaker::UploadViewer &showUpload, const Callback<QString> &done)
{
    RunMaker::Order order = runOrderFor(request, session.snapshot()->user);
    order.showUpload = showUpload;
    auto *maker = new RunMaker(session, order, &session);
    maker->stage([=](const Result<QString> &runFolder) {
        if (!runFolder) {
            maker->deleteLater();
            return done(runFolder);
        }
        maker->publish([=](const Result<QString> &published) {
            maker->deleteLater();
            if (!published)
                maker->discard();
            SubmitRequest placed = request;
            placed.placeIn(*runFolder);
            done(published.map([&](const QString &) { return placed.folder; }));
        });
    });
}

} // namespace slurm
