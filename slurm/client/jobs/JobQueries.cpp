#include "slurm/client/jobs/JobQueries.h"

#include "core/Background.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/client/session/ClusterSession.h"
#include "slurm/form/Retargeting.h"
#include "slurm/jobs/LogPaths.h"
#include "slurm/output/WebAddress.h"
#include "ssh/Files.h"

#include <QFileInfo>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace slurm {
namespace {

constexpr qint64 headBytes = qint64(32) * 1024;
constexpr qint64 tailBytes = qint64(256) * 1024;
/// After the first failure, many ranks may each complain at length.
constexpr qint64 failedTailBytes = qint64(2048) * 1024;

/// The beginning and the end of one file. A short file is all in its tail.
struct LogEnds {
    QByteArray head;
    ssh::FileRange tail;
};

JobScript readScriptReply(const QString &reply, const Job &job, const Dialect &dialect)
{
    const QString origin = reply.section(u'\n', 0, 0);
    if (origin.isEmpty())
        return {{}, Tr::tr("The cluster no longer has this job's script.")};

    const QString line = reply.section(u'\n', 1, 1);
    const QString written = reply.section(u'\n', 2);
    const auto [typed, arguments] = withCommandLine(Script(written, dialect), line);
    const QString text = withOptionsOf(job, typed).text();
    static const QRegularExpression ownToken(uR"(--comment=%1\w+ )"_s.arg(Job::tokenPrefix));
    QStringList caveats;
    if (origin == u"file")
        caveats << Tr::tr(
            "This is the file as it is now, which may have changed since the job was submitted.");
    if (text != written || !arguments.isEmpty())
        caveats << (line.isEmpty()
                        ? Tr::tr("Directives were added for what the job shows. Other options and arguments "
                                 "given to sbatch are not known.")
                        : Tr::tr("It includes what was typed, which Slurm records without quotes: %1")
                              .arg(QString(line).remove(ownToken).left(300)));

    // Under another name, so that submitting the copy leaves the user's own file alone.
    const QString file = job.command.section(u' ', 0, 0);
    const QString stem = file.isEmpty() || file.startsWith(u"/dev/") ? u"job-%1"_s.arg(job.parent)
                                                                     : QFileInfo(file).completeBaseName();
    return {{.folder = job.workDir,
             .fileName = stem + u"-copy.sh"_s,
             .script = text,
             .number = job.parent,
             .arguments = arguments},
            caveats.join(u' ')};
}

/// The ids that the name of its log may bear.
QStringList idsInLogNames(const Job &job)
{
    if (job.id.contains(u'+'))
        return {QString::number(job.parent)};
    QStringList ids{job.id, QString::number(job.number)};
    ids.removeDuplicates();
    return ids;
}

Job withLogsAmong(Job job, QStringList paths)
{
    static const QRegularExpression ofErrors(uR"(err(?:ors?)?(?![a-z])|\.e\d+$)"_s);
    static const QRegularExpression ofLogs(uR"(out|log|txt|err|\.[eo]\d+$)"_s);
    QStringList ids = idsInLogNames(job);
    for (QString &id : ids)
        id = QRegularExpression::escape(id);
    const QRegularExpression ofJob(uR"((?<!\d)(?:%1)(?!_?\d))"_s.arg(ids.join(u'|')));
    paths.sort();
    for (QString path : std::as_const(paths)) {
        const QString name = QFileInfo(path).fileName();
        QString &pattern = name.contains(ofErrors) ? job.errorPattern : job.outputPattern;
        if (pattern.isEmpty() && name.contains(ofJob) && name.contains(ofLogs))
            pattern = path.replace(u'%', u"%%"_s);
    }
    job.logsUnknown = job.outputPattern.isEmpty();
    return job;
}

QStringList logPathsOf(const Job &job, const Snapshot *snapshot)
{
    QStringList paths;
    for (const Stream stream : {Stream::Output, Stream::Error}) {
        if (const auto path = logPath(job, stream, snapshot);
            path && (job.hasRun() || job.restarts > 0) && !paths.contains(*path))
            paths << *path;
    }
    return paths;
}

/// A file with a fixed name may be an earlier job's, or a later one's by now.
bool isLogOf(const Job &job, const ssh::FileRange &file)
{
    constexpr qint64 secondsToFlush = 120;
    return file.modifiedAt >= earliestLogTime(job)
        && (job.endTime == 0 || file.modifiedAt <= job.endTime + secondsToFlush);
}

void readEnds(ssh::Connection &connection, const Job &job, QStringList paths, const QList<LogEnds> &read,
              QObject *context, const std::function<void(const QList<LogEnds> &)> &done)
{
    if (paths.isEmpty())
        return done(read);
    const QString path = paths.takeFirst();
    const auto goOn = [=, &connection](const ssh::FileRange &tail, const Result<ssh::FileRange> &head) {
        const LogEnds ends{head.value_or(ssh::FileRange()).bytes, tail};
        readEnds(connection, job, paths, read + QList{ends}, context, done);
    };
    const auto readHead = [=, &connection](const Result<ssh::FileRange> &tail) {
        if (!tail || !isLogOf(job, *tail))
            goOn({}, {});
        else if (tail->offset == 0)
            goOn(*tail, {});
        else
            ssh::readFileRange(connection, path, 0, std::min(tail->offset, headBytes), context,
                               std::bind_front(goOn, *tail));
    };
    const qint64 size = job.failed() ? failedTailBytes : tailBytes;
    ssh::readFileRange(connection, path, -size, size, context, readHead);
}

/// Adds the beginning and the end of each file to `evidence`.
void readLogs(ssh::Connection &connection, const QStringList &paths, const Evidence &evidence,
              QObject *context, const std::function<void(const Evidence &)> &done)
{
    readEnds(connection, evidence.job, paths, {}, context, [=](const QList<LogEnds> &files) {
        core::Background::runFor(context, [=] {
            Evidence more = evidence;
            for (const LogEnds &file : files) {
                if (&file != &files.first())
                    more.firstErrorLine = more.log.size();
                more.log << LogDecoder::linesOf(file.head)
                         << LogDecoder::linesOf(file.tail.bytes, file.tail.offset);
            }
            return [done, more] { done(more); };
        });
    });
}

void readUsage(ClusterSession &session, Evidence evidence, QObject *context,
               const std::function<void(const Evidence &)> &done)
{
    if (!session.snapshot() || !session.snapshot()->hasAccounting() || !evidence.job.hasRun())
        return done(evidence);
    runAll(session.connection(), {slurmQuery(usageQuery(evidence.job))}, context,
           [=](const Outputs &outputs) mutable {
               evidence.usage = parseUsage(outputs[0].value_or(QString()), evidence.job);
               done(evidence);
           });
}

} // namespace

void findScript(ClusterSession &session, const Job &job, QObject *context,
                const std::function<void(const JobScript &)> &done)
{
    if (const auto submission = session.record().submissionOf(job))
        return done({*submission});

    // Unless it is told otherwise, sbatch names a job after its script.
    const QString file = absoluteFolder(job.command.isEmpty() ? job.name : job.command, job.workDir);
    runAll(session.connection(),
           {remoteScript("job-script"_L1, u"scontrol"_s,
                         {QString::number(job.id.contains(u'+') ? job.parent : job.number),
                          QString::number(job.submitTime), file})},
           context, [job, done, dialect = session.facts().dialect()](const Outputs &outputs) {
               done(outputs[0] ? readScriptReply(*outputs[0], job, dialect)
                               : JobScript{{}, outputs[0].error().message});
           });
}

void findLogs(ClusterSession &session, const Job &job, QObject *context,
              const std::function<void(const Job &)> &done)
{
    if (!job.logsUnknown)
        return done(job);
    const QStringList arguments = QStringList(job.workDir) + idsInLogNames(job);
    runAll(session.connection(), {remoteScript("find-logs"_L1, Tr::tr("The file system"), arguments)},
           context, [job, done](const Outputs &outputs) {
               done(
                   withLogsAmong(job, outputs[0].value_or(QString()).split(QChar::Null, Qt::SkipEmptyParts)));
           });
}

void findServer(ClusterSession &session, const Job &job, QObject *context,
                const std::function<void(const QUrl &)> &done)
{
    const Job logged = withLeadersLogs(job, session.jobs(), session.snapshot());
    readLogs(session.connection(), logPathsOf(logged, session.snapshot()), {.job = job}, context,
             [done](const Evidence &read) { done(findWebAddress(read.log)); });
}

void gatherEvidence(ClusterSession &session, const Job &job, QObject *context,
                    const std::function<void(const Evidence &, const JobScript &)> &done)
{
    const QStringList paths = logPathsOf(job, session.snapshot());
    findScript(session, job, context, [=, &session](const JobScript &script) {
        readLogs(session.connection(), paths, {.job = job, .script = script.submission.script}, context,
                 [=, &session](const Evidence &logged) {
                     readUsage(session, logged, context,
                               [=](const Evidence &evidence) { done(evidence, script); });
                 });
    });
}

} // namespace slurm
