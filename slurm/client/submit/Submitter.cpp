#include "slurm/client/submit/Submitter.h"

#include "slurm/client/remote/Logging.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/client/session/ClusterSession.h"
#include "slurm/client/submit/PlannedJobs.h"
#include "ssh/Files.h"

#include <QLockFile>
#include <QPointer>
#include <QTimer>
#include <QUuid>

#include <algorithm>

namespace slurm {
namespace {

using Kind = SubmitOutcome::Kind;

/// Of claim.sh and recover.sh.
enum ScriptStatus { NeverClaimed = 70, NoFolder = 71, ForeignFile = 72, CannotWrite = 73, NoSbatch = 127 };

SubmitOutcome unknownOutcome(const Submission &submission, const QString &cause)
{
    const QString message =
        Tr::tr("%1 It is not known whether %2 was submitted.").arg(cause, submission.fileName);
    return {.kind = Kind::Unknown, .message = message.trimmed(), .token = submission.token};
}

Submission submissionFor(const SubmitRequest &request, const QString &token)
{
    return {.token = token,
            .folder = request.folder,
            .fileName = request.fileName,
            .script = request.script.text(),
            .arguments = request.arguments,
            .origin = request.origin};
}

SubmitOutcome describeNotRun(const Submission &submission, const ssh::Reply &reply)
{
    const QString path = submission.folder + u'/' + submission.fileName;
    const QString cause = ssh::causeIn(reply.standardError);
    const bool isFull = cause.contains(u"space") || cause.contains(u"quota", Qt::CaseInsensitive);
    const QString advice = isFull ? Tr::tr("Free some space there, or choose another folder.")
                                  : Tr::tr("Choose a folder that you can write in.");
    switch (reply.status) {
    case NoFolder:
        return {Kind::NotSubmitted,
                Tr::tr("Cannot use the folder %1: %2. %3").arg(submission.folder, cause, advice)};
    case CannotWrite:
        return {Kind::NotSubmitted, Tr::tr("Cannot write %1: %2. %3").arg(path, cause, advice)};
    case ForeignFile:
        return {Kind::FileInTheWay,
                Tr::tr("%1 already exists on the cluster, and is not as Jobsmith last wrote it.").arg(path)};
    default:
        return {Kind::NotSubmitted, outputOf(u"sbatch"_s, reply).error().message};
    }
}

} // namespace

Submitter &Submitter::of(ClusterSession &session)
{
    return session.attached<Submitter>();
}

Submitter::Submitter(ClusterSession &session)
    : QObject(&session)
    , m_session(session)
{
    connect(&session, &ClusterSession::polled, this, &Submitter::recover);
}

Submitter::Lock Submitter::lockToken(const QString &token, Work work) const
{
    const QString ending = work == Work::Sending ? u"lock"_s : u"recovery.lock"_s;
    auto lock = std::make_shared<QLockFile>(u"%1.%2.%3"_s.arg(m_session.record().path(), token, ending));
    lock->setStaleLockTime(0);
    if (!lock->tryLock() && lock->error() == QLockFile::LockFailedError)
        return nullptr;
    return lock;
}

bool Submitter::isBeingSent(const QString &token) const
{
    // Whoever tries the sender's lock holds the other one meanwhile, so that two who try never take
    // each other for the sender.
    const Lock trying = lockToken(token, Work::Recovering);
    return trying && !lockToken(token, Work::Sending);
}

bool Submitter::isBeingRecovered(const QString &token) const
{
    return !lockToken(token, Work::Recovering);
}

void Submitter::submit(const SubmitRequest &request, QObject *context, const Done &done)
{
    const Done tell = [done, caller = QPointer(context)](const SubmitOutcome &outcome) {
        qCInfo(lcSubmit) << outcome.message;
        if (caller)
            done(outcome);
    };
    // The folder comes first. If it is missing after a break, it has gone, and its receipt with it.
    const ssh::Command makeFolder{{u"mkdir"_s, u"-p"_s, u"--"_s, request.folder}};
    m_session.connection().run(makeFolder, this, [this, request, tell](const Result<ssh::Reply> &reply) {
        if (!reply)
            return tell(nothingSubmitted(reply.error()));
        if (reply->status != 0)
            return tell(describeNotRun({.folder = request.folder}, {NoFolder, {}, reply->standardError}));
        const QString token = QUuid::createUuid().toString(QUuid::Id128);
        send(request, token, lockToken(token, Work::Sending), tell);
    });
}

void Submitter::submitRun(const SubmitRequest &request, RunMaker &maker, const Done &done)
{
    // Recorded first, so that a folder that appears as the link breaks is removed later.
    Submission unsent = submissionFor(request, maker.token());
    unsent.state = Submission::State::Unsent;
    const Lock lock = lockToken(unsent.token, Work::Sending);
    if (const Result<void> recorded = m_session.record().save(unsent); !recorded) {
        maker.discard();
        return done(nothingSubmitted(recorded.error()));
    }
    maker.publish([=, this](const Result<QString> &remark) {
        if (!remark) {
            lock->unlock();
            removeRun(unsent, [done, error = remark.error()] { done(nothingSubmitted(error)); });
            return;
        }
        send(request, unsent.token, lock, [done, remark](SubmitOutcome outcome) {
            outcome.remark = (*remark + u' ' + outcome.remark).trimmed();
            done(outcome);
        });
    });
}

void Submitter::send(const SubmitRequest &request, const QString &token, const Lock &lock, const Done &done)
{
    Submission submission = submissionFor(request, token);
    const Result<QList<StageLaunch>> plan = planLaunch(request.launchOrder(token), *m_session.snapshot());
    if (!plan)
        return done(nothingSubmitted(plan.error()));
    submission.plan = *plan;
    if (const Result<void> recorded = m_session.record().save(submission); !recorded)
        return done(nothingSubmitted(recorded.error()));

    qCDebug(lcSubmit) << "Sending" << submission.token;
    m_session.connection().run(submitCommand(submission, request, m_session.record()), this,
                               [this, submission, done, lock](const Result<ssh::Reply> &reply) {
                                   const SubmitOutcome outcome = readReply(submission, reply);
                                   if (outcome.kind == Kind::Unknown)
                                       m_reportedUnknown << submission.token;
                                   lock->unlock();
                                   done(outcome);
                               });
}

SubmitOutcome Submitter::readReply(const Submission &submission, const Result<ssh::Reply> &reply)
{
    if (!reply)
        return unknownOutcome(submission, reply.error().message);
    switch (reply->status) {
    case NoFolder:
    case ForeignFile:
    case CannotWrite:
    case NoSbatch:
        return reject(submission, describeNotRun(submission, *reply));
    default:
        return readReceipt(submission, reply->text(), Submission::State::Accepted);
    }
}

SubmitOutcome Submitter::readReceipt(Submission submission, const QString &text, Submission::State ifAccepted)
{
    const std::optional<Receipt> receipt = parseReceipt(text);
    if (!receipt)
        return unknownOutcome(submission, Tr::tr("The cluster's answer was cut short."));
    const SbatchReply &sbatch = receipt->sbatch;
    if (receipt->failedStage && !receipt->jobs.isEmpty())
        return rejectStage(submission, *receipt);

    SubmitOutcome outcome;
    switch (sbatch.kind) {
    case SbatchReply::Kind::Accepted:
        submission.state = ifAccepted;
        submission.number = sbatch.number;
        submission.submitTime = receipt->began;
        if (sbatch.cluster.isEmpty()
            || sbatch.cluster.compare(m_session.snapshot()->setting("ClusterName"_L1), Qt::CaseInsensitive)
                == 0)
            outcome = accept(submission, receipt->jobs);
        else
            outcome = acceptElsewhere(submission, sbatch.cluster);
        if (receipt->isLate)
            outcome.remark = Tr::tr("It starts in %1 at the earliest.").arg(describeDuration(startDelay));
        break;
    case SbatchReply::Kind::Lost:
        outcome = unknownOutcome(submission, Tr::tr("Slurm's controller did not reply."));
        break;
    case SbatchReply::Kind::ControllerDown:
        outcome = rejectClaimed(submission, nothingSubmitted(controllerIsDown()));
        break;
    case SbatchReply::Kind::Refused:
        outcome = rejectClaimed(
            submission,
            {Kind::Refused,
             receipt->status == 0 ? Tr::tr("sbatch made no job.") : Tr::tr("Slurm refused the job.")});
        break;
    }
    outcome.slurmSaid = sbatch.remarks;
    return outcome;
}

SubmitOutcome Submitter::accept(const Submission &submission, const QList<Receipt::PlannedJob> &planned)
{
    // The jobs are recorded first, and the receipt stays until the record knows the outcome.
    const QList<Job> jobs = jobsExpectedFrom(submission, planned);
    bool isRecorded = true;
    for (const Job &job : jobs) {
        if (job.memo && !m_session.record().saveMemo(job.number, *job.memo))
            isRecorded = false;
    }
    for (Job job : jobs) {
        job.memo.reset();
        m_session.expect(job);
    }
    if (isRecorded && m_session.record().save(submission))
        removeClaim(submission);
    else
        QTimer::singleShot(0, this, &Submitter::tidied);
    return {.kind = Kind::Accepted,
            .message = describeAccepted(submission),
            .number = submission.number,
            .family = jobs.isEmpty() ? submission.number : jobs.first().family()};
}

SubmitOutcome Submitter::rejectStage(const Submission &submission, const Receipt &receipt)
{
    const QString stage = submission.plan.value(receipt.failedStage.value_or(0)).source.path;
    const QString cause = receipt.sbatch.kind == SbatchReply::Kind::Refused
        ? Tr::tr("Slurm refused a job of %1.").arg(stage)
        : Tr::tr("Slurm's controller stopped answering at %1.").arg(stage);
    // If it does not answer, the cancel may be lost too.
    const QString consequence =
        Tr::tr("Job %1 and those after it were cancelled before they could start; check that in the list.");
    m_session.expectChange();
    return rejectClaimed(
        submission,
        {Kind::Refused, cause + u' ' + consequence.arg(receipt.jobs.first().number), receipt.sbatch.remarks});
}

SubmitOutcome Submitter::acceptElsewhere(Submission submission, const QString &cluster)
{
    // No job of this cluster was submitted then, so none is taken for it.
    submission.submitTime = 0;
    // An outcome that is not saved leaves the submission as sent, and so it is looked for again.
    std::ignore = m_session.record().save(submission);
    removeClaim(submission);
    return {.kind = Kind::Accepted,
            .message =
                Tr::tr("%1 was submitted as job %2 of the cluster %3. Connect to that one to watch it.")
                    .arg(submission.fileName, QString::number(submission.number), cluster),
            .number = submission.number,
            .isElsewhere = true};
}

SubmitOutcome Submitter::reject(Submission submission, const SubmitOutcome &outcome)
{
    submission.state = submission.origin.isRun() ? Submission::State::Unsent : Submission::State::NotAccepted;
    std::ignore = m_session.record().save(submission);
    if (submission.origin.isRun())
        removeRun(submission, [this] { emit tidied(); });
    return outcome;
}

SubmitOutcome Submitter::rejectClaimed(const Submission &submission, const SubmitOutcome &outcome)
{
    reject(submission, outcome);
    // The claim goes with a new run's folder.
    if (!submission.origin.isRun() || submission.origin.carriesOn)
        removeClaim(submission);
    return outcome;
}

void Submitter::removeRun(Submission submission, const std::function<void()> &done)
{
    submission.state = Submission::State::NotAccepted;
    discardRun(m_session, submission.origin, submission.token, this, [=, this](const Result<void> &removed) {
        if (removed)
            std::ignore = m_session.record().save(submission);
        done();
    });
}

void Submitter::removeUnsentRuns()
{
    for (const Submission &listed : m_session.record().submissionsIn(Submission::State::Unsent)) {
        const Lock lock = lockToken(listed.token, Work::Recovering);
        if (!lock || !lockToken(listed.token, Work::Sending))
            continue;
        // Read under the lock: another copy of the program may have sent it just now.
        const std::optional<Submission> submission = m_session.record().submissionWithToken(listed.token);
        if (submission && submission->state == Submission::State::Unsent)
            removeRun(*submission, [lock] { lock->unlock(); });
    }
}

void Submitter::removeClaim(const Submission &submission)
{
    m_session.connection().run({{u"rm"_s, u"-rf"_s, u"--"_s, submission.folder + u'/' + claimOf(submission)}},
                               this, [this](const auto &) { emit tidied(); });
}

void Submitter::recover()
{
    for (const Submission &submission : m_session.record().unsettledSubmissions())
        recoverOne(submission.token);
    removeUnsentRuns();
}

void Submitter::recoverOne(const QString &token)
{
    const Lock lock = lockToken(token, Work::Recovering);
    if (!lock || !lockToken(token, Work::Sending))
        return;
    // Read under the lock: another copy of the program may have settled it just now.
    std::optional<Submission> submission = m_session.record().submissionWithToken(token);
    if (!submission || submission->state != Submission::State::Sent)
        return;

    // Only the receipt says which jobs a plan has made.
    if (const auto outcome = submission->plan.isEmpty() ? acceptIfListed(*submission) : std::nullopt) {
        lock->unlock();
        emit recovered(*outcome);
        return;
    }
    const ssh::Command command =
        remoteScript("recover"_L1, Tr::tr("The file system"), {submission->folder, claimOf(*submission)});
    m_session.connection().run(command, this, [this, submission, lock](const Result<ssh::Reply> &reply) {
        if (!reply)
            return lock->unlock();
        const SubmitOutcome outcome = readRecovery(*submission, *reply);
        const bool isNews = outcome.kind != Kind::Unknown || !m_reportedUnknown.contains(submission->token);
        m_reportedUnknown << submission->token;
        lock->unlock();
        if (isNews)
            emit recovered(outcome);
    });
}

std::optional<SubmitOutcome> Submitter::acceptIfListed(Submission submission)
{
    const QList<Job> jobs = m_session.jobs();
    const auto job = std::ranges::find(jobs, submission.token, &Job::submissionToken);
    if (job == jobs.end())
        return std::nullopt;
    submission.state = Submission::State::Recovered;
    submission.number = job->parent;
    submission.submitTime = job->submitTime;
    const bool hadMore = submission.plan.size() > 1 || submission.plan.value(0).isChain;
    submission.plan = submission.plan.mid(0, 1);
    SubmitOutcome outcome = accept(submission, {{0, job->parent}});
    if (hadMore)
        outcome.message += u' ' + Tr::tr("The jobs that were to follow it were not.");
    return outcome;
}

SubmitOutcome Submitter::readRecovery(const Submission &submission, const ssh::Reply &reply)
{
    qCDebug(lcSubmit) << "Recovery of" << submission.token << "exits with" << reply.status;
    if (reply.status == 0) {
        const SubmitOutcome outcome = readReceipt(submission, reply.text(), Submission::State::Recovered);
        return outcome.kind == Kind::Unknown ? acceptIfListed(submission).value_or(outcome) : outcome;
    }
    if (reply.status == NeverClaimed)
        return reject(
            submission,
            {Kind::NotSubmitted,
             Tr::tr("%1 never reached Slurm. It is safe to submit it again.").arg(submission.fileName)});
    return unknownOutcome(submission, {});
}

void Submitter::stopLookingFor(const QString &token)
{
    std::optional<Submission> submission = m_session.record().submissionWithToken(token);
    if (!submission || submission->state != Submission::State::Sent)
        return;
    submission->state = Submission::State::GivenUp;
    std::ignore = m_session.record().save(*submission);
}

} // namespace slurm
