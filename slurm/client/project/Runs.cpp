#include "slurm/client/project/Runs.h"

#include "core/Background.h"
#include "slurm/client/project/ContentStore.h"
#include "slurm/client/project/ProjectFolder.h"
#include "slurm/client/session/ClusterSession.h"
#include "slurm/text/Paths.h"

namespace slurm {
namespace {

bool isUnderWay(const Submission &submission)
{
    return submission.state == Submission::State::Sent || submission.state == Submission::State::Unsent;
}

/// The folders of those that have a job that has not ended, or may be about to get one.
QSet<QString> unfinishedRuns(const ClusterSession &session, const QList<Submission> &submissions)
{
    QSet<JobNumber> unfinished;
    QSet<QString> tokens;
    const JobMemos &memos = session.record().memos();
    for (const Job &job : session.jobs()) {
        if (job.phase() == Phase::Ended)
            continue;
        unfinished << job.parent;
        if (const auto memo = memoOf(job, memos))
            tokens << memo->token;
    }
    QSet<QString> folders;
    for (const Submission &submission : submissions) {
        if (isUnderWay(submission) || unfinished.contains(submission.number)
            || tokens.contains(submission.token))
            folders << submission.origin.runFolder;
    }
    return folders;
}

QList<RunFolder> parseRuns(const QByteArray &output)
{
    static const QHash<QString, RunFolder::State> states{{u"free"_s, RunFolder::State::Free},
                                                         {u"shared"_s, RunFolder::State::Shared}};
    const QStringList fields = QString::fromUtf8(output).split(QChar::Null);
    QList<RunFolder> runs;
    for (qsizetype i = 0; i + 1 < fields.size(); i += 2) {
        const QStringList words = fields[i + 1].split(u' ');
        runs.prepend({fields[i], states.value(words[0], RunFolder::State::Unfinished),
                      words.value(1).toLongLong(), words.value(2).toLongLong(), words.value(3).toLongLong(),
                      words.value(4) != u"bare"});
    }
    return runs;
}

/// `sent` are the paths that came with the job. `script` was written again as it was submitted.
JobResults parseResults(const QString &folder, const QByteArray &output, const Manifest &sent,
                        const QString &script)
{
    JobResults results{folder};
    const QStringList records = QString::fromUtf8(output).split(QChar::Null, Qt::SkipEmptyParts);
    results.isCutShort = records.size() >= ssh::mostFiles + sent.size();
    for (const QString &record : records) {
        const QString path = record.section(u' ', 3);
        const bool isNew = record.section(u' ', 2, 2) == u"new";
        if (path != script && (isNew || (!sent.isEmpty() && !sent.contains(path)))) {
            results.files << ssh::FileEntry{.path = path,
                                            .size = record.section(u' ', 0, 0).toLongLong(),
                                            .modifiedAt = record.section(u' ', 1, 1).toLongLong()};
        }
    }
    std::ranges::sort(results.files, {}, &ssh::FileEntry::path);
    return results;
}

} // namespace

void listRuns(ClusterSession &session, const QString &projectFolder, QObject *context,
              const Callback<QList<RunFolder>> &done)
{
    const auto complete = [&session, projectFolder](QList<RunFolder> runs) {
        const QList<Submission> submissions = session.record().submissionsBelow(projectFolder);
        const QSet<QString> unfinished = unfinishedRuns(session, submissions);
        QHash<QString, Submission> latest;
        for (const Submission &submission : submissions) {
            if (submission.number != 0)
                latest.insert(lastPartOf(submission.origin.runFolder), submission);
        }
        for (RunFolder &run : runs) {
            if (latest.contains(run.name))
                run.submission = latest[run.name];
            if (unfinished.contains(projectFolder + u"/runs/"_s + run.name))
                run.state = RunFolder::State::Unfinished;
        }
        return runs;
    };
    session.connection().run(
        runsScript("list-runs"_L1, {projectFolder}), context, [=](const Result<ssh::Reply> &reply) {
            done(outputOfRunsScript(Tr::tr("Cannot list the runs"), reply).map(parseRuns).map(complete));
        });
}

void removeRun(ClusterSession &session, const QString &projectFolder, const QString &name, Removal removal,
               QObject *context, const Callback<void> &done)
{
    const QString runFolder = projectFolder + u"/runs/"_s + name;
    const QString attempt = Tr::tr("Cannot clean up %1").arg(name);
    if (hasUnfinishedJob(session, {.projectFolder = projectFolder, .runFolder = runFolder}))
        return done(failure(Error::Kind::Input, Tr::tr("%1: its job has not ended.").arg(attempt)));
    const auto remove = [=, &session](const QByteArray &known) {
        ssh::Command command = runsScript(
            "remove-run"_L1, {projectFolder, name, removal == Removal::Whole ? u"all"_s : u"code"_s});
        command.input = known;
        session.connection().run(command, context, [attempt, done](const Result<ssh::Reply> &reply) {
            done(outputOfRunsScript(attempt, reply).map([](const QByteArray &) {}));
        });
    };
    if (removal == Removal::Whole)
        remove({});
    else
        readKnownCode(session, projectFolder, runFolder, context, remove);
}

bool hasUnfinishedJob(const ClusterSession &session, const JobOrigin &origin)
{
    return unfinishedRuns(session, session.record().submissionsBelow(origin.projectFolder))
        .contains(origin.runFolder);
}

std::optional<Submission> successorOf(const ClusterSession &session, const Submission &submission)
{
    const JobOrigin &origin = submission.origin;
    if (!origin.isRun())
        return std::nullopt;
    Submission latest = submission;
    for (const Submission &other : session.record().submissionsBelow(origin.projectFolder)) {
        // One that Slurm refused has still changed the folder.
        if (other.origin.runFolder == origin.runFolder)
            latest = other;
    }
    return latest.origin.code.id == origin.code.id ? std::nullopt : std::optional(latest);
}

void readKnownCode(ClusterSession &session, const QString &projectFolder, const QString &runFolder,
                   QObject *context, const std::function<void(const QByteArray &)> &done)
{
    QSet<QString> ids;
    for (const Submission &submission : session.record().submissionsBelow(projectFolder)) {
        if (submission.origin.runFolder == runFolder)
            ids << submission.origin.code.id;
    }
    core::Background::runFor(context, [ids, done, store = ContentStore(session.dataFolder())] {
        // A file that is not known to be code is kept, so a lost manifest loses nothing more.
        QList<Manifest> codes;
        for (const QString &id : ids)
            codes << store.manifest(id).value_or(Manifest());
        return [done, input = knownCodeInput(codes)] { done(input); };
    });
}

void findResults(ClusterSession &session, const Job &job, QObject *context, const Callback<JobResults> &done)
{
    // A file system's clock is not the controller's, and a log is closed after the job's end.
    constexpr qint64 secondsAfterEnd = 5;
    const Submission submission = session.record().submissionOf(job).value_or(Submission());
    const JobOrigin &origin = submission.origin;
    const Submission first = session.record().submissionWithToken(submission.token).value_or(submission);
    const QString folder = origin.isRun() ? origin.runFolder : job.workDir;
    if (!job.hasRun() && !origin.carriesOn)
        return done(JobResults{folder});
    const QStringList arguments{
        folder, QString::number(ssh::mostFiles + origin.code.files), QString::number(job.startTime - 1),
        job.phase() == Phase::Ended && job.endTime != 0 ? QString::number(job.endTime + secondsAfterEnd)
                                                        : QString()};
    const auto read = [=, store = ContentStore(session.dataFolder())](const Result<ssh::Reply> &reply) {
        const Result<QByteArray> output = outputOfRunsScript(Tr::tr("Cannot read %1").arg(folder), reply);
        if (!output)
            return done(failure(output.error()));
        core::Background::runFor(context, [=] {
            const Manifest sent = store.manifest(origin.code.id).value_or(Manifest());
            const QString script = origin.isRun() ? first.origin.scriptPath : first.fileName;
            return [done, results = parseResults(folder, *output, sent, script)] { done(results); };
        });
    };
    ssh::Command command = runsScript("find-results"_L1, arguments);
    command.deadline = std::chrono::minutes(1);
    session.connection().run(command, context, read);
}

} // namespace slurm
