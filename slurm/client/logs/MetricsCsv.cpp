#include "slurm/client/logs/MetricsCsv.h"

#include "core/Background.h"
#include "slurm/client/logs/MetricSources.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/client/session/ClusterSession.h"

#include <QRegularExpression>

namespace slurm {
namespace {

using Writer = CsvEvidence::Writer;

qint64 firstWriteOf(const Job &job)
{
    // While a requeued job waits, its start time is an estimate.
    return job.phase() == Phase::Waiting ? job.submitTime : job.startTime;
}

qint64 lastWriteOf(const Job &job)
{
    constexpr qint64 secondsToClose = 5;
    return job.phase() == Phase::Ended && job.endTime > 0 ? job.endTime + secondsToClose
                                                          : std::numeric_limits<qint64>::max();
}

/// From the job's folder.
QString relativePath(const Job &job, const CsvEvidence::File &file)
{
    return file.path.sliced(job.workDir.size() + 1);
}

bool mayHaveWritten(const Job &job, const CsvEvidence::File &file)
{
    return file.modifiedAt >= firstWriteOf(job) && file.modifiedAt <= lastWriteOf(job)
        && file.path.startsWith(job.workDir + u'/');
}

/// As in 41207, or for a task 412_3 or 412/3.
bool bearsId(const QString &path, const Job &job)
{
    // A short number may as well be a seed, or the count in version_3.
    constexpr JobNumber leastUnmistakable = 10'000;
    const auto has = [&path](const QString &id) {
        // Most files are other jobs', and this tells so cheaply.
        if (!path.contains(id.section(u' ', 0, 0)))
            return false;
        static const QRegularExpression notDigit(uR"(\D)"_s);
        return (u' ' + QString(path).replace(notDigit, u" "_s)).contains(u' ' + id + u' ');
    };
    const QString number = QString::number(job.number);
    if (job.arrayTasks.isEmpty())
        return job.number >= leastUnmistakable ? has(number) : path.split(u'/').contains(number);
    // One task has the number of the whole array.
    return has(u"%1 %2"_s.arg(job.parent).arg(job.arrayTasks))
        || (job.number >= leastUnmistakable && job.number != job.parent && has(number));
}

bool bearsTask(const QString &path, const Job &job)
{
    static const QRegularExpression task(uR"((?<![a-z])task[-_]?0*(\d+)(?!\.?\d))"_s);
    return !job.arrayTasks.isEmpty() && task.match(path).captured(1) == job.arrayTasks;
}

/// Whether the log has the path of the file or of its folder, as a whole.
bool names(const Writer &writer, const CsvEvidence::File &file, const CsvEvidence &evidence)
{
    static const QRegularExpression word(uR"([^\s"'`:;()\[\]<>]*[^\s"'`:;()\[\]<>.,/])"_s);
    const QString relative = relativePath(writer.job, file);
    const QString folder = relative.section(u'/', 0, -2);
    for (const QString &log : writer.logs) {
        const QString lines = evidence.lines.value(log);
        if (!lines.contains(folder))
            continue;
        for (const QRegularExpressionMatch &match : word.globalMatch(lines)) {
            const QString found = match.captured();
            for (const QString &name : {relative, folder}) {
                // A plain word, such as "train", is no path by itself.
                const bool isPath = std::ranges::any_of(name, [](QChar c) { return !c.isLetter(); })
                    && std::ranges::any_of(name, [](QChar c) { return !c.isDigit(); });
                if (!name.isEmpty()
                    && (found.endsWith(writer.job.workDir + u'/' + name) || found.endsWith(u"./"_s + name)
                        || (isPath && (found == name || found.endsWith(u'=' + name)))))
                    return true;
            }
        }
    }
    return false;
}

/// The other jobs that may have written the file. The parts of a continued job share their log.
QList<const Writer *> rivalsFor(const CsvEvidence::File &file, const Writer &writer,
                                const CsvEvidence &evidence)
{
    QList<const Writer *> rivals;
    for (const Writer &other : evidence.writers) {
        const bool isSibling =
            other.job.parent == writer.job.parent && other.job.arrayTasks != writer.job.arrayTasks;
        const bool isSame =
            other.job.number == writer.job.number || (other.logs == writer.logs && !other.logs.isEmpty());
        // Tasks that run one after the other may add to one file.
        if (isSibling ? other.job.workDir == writer.job.workDir : !isSame && mayHaveWritten(other.job, file))
            rivals << &other;
    }
    return rivals;
}

void addReply(CsvEvidence &evidence, const QByteArray &output)
{
    const QStringList words = QString::fromUtf8(output.constData(), output.size()).split(QChar::Null);
    QSet<QString> paths;
    for (qsizetype i = 0; i + 2 < words.size(); i += 3) {
        if (words[i] == u"lines") {
            evidence.lines.insert(words[i + 1], words[i + 2]);
        } else if (!paths.contains(words[i + 2])) {
            paths << words[i + 2];
            evidence.files << CsvEvidence::File{words[i + 2], words[i + 1].toLongLong()};
        }
    }
}

} // namespace

QString metricsCsvOf(const Writer &writer, const CsvEvidence &evidence)
{
    const Job &job = writer.job;
    QList<CsvEvidence::File> files = evidence.files;
    files.removeIf([&job](const CsvEvidence::File &file) { return !mayHaveWritten(job, file); });
    std::ranges::stable_sort(files, std::greater(), &CsvEvidence::File::modifiedAt);

    for (const CsvEvidence::File &file : std::as_const(files)) {
        if (bearsId(relativePath(job, file), job))
            return file.path;
    }
    for (const CsvEvidence::File &file : std::as_const(files)) {
        const auto claims = [&](const Writer *one) {
            const QString path = relativePath(one->job, file);
            return bearsId(path, one->job) || bearsTask(path, one->job) || names(*one, file, evidence);
        };
        if (claims(&writer) && std::ranges::none_of(rivalsFor(file, writer, evidence), claims))
            return file.path;
    }
    if (files.size() == 1 && job.arrayTasks.isEmpty() && rivalsFor(files.first(), writer, evidence).isEmpty())
        return files.first().path;
    return {};
}

void findMetricsCsvs(ClusterSession &session, const QList<Job> &jobs, QObject *context,
                     const Callback<QStringList> &done)
{
    QList<Writer> asked;
    QMap<QString, QStringList> logsByFolder;
    QSet<JobNumber> arrays;
    qint64 first = std::numeric_limits<qint64>::max();
    qint64 last = 0;
    for (const Job &job : jobs) {
        asked << Writer{job, logsOf(job, session.snapshot())};
        logsByFolder[job.workDir] += asked.last().logs;
        arrays << job.parent;
        first = std::min(first, firstWriteOf(job));
        last = std::max(last, lastWriteOf(job));
    }
    logsByFolder.remove({});
    CsvEvidence evidence;
    for (const Job &other : session.jobs()) {
        const bool overlaps = firstWriteOf(other) <= last && lastWriteOf(other) >= first;
        if (!other.hasRun() || (!overlaps && !arrays.contains(other.parent)))
            continue;
        evidence.writers << Writer{other, logsOf(other, session.snapshot())};
        if (logsByFolder.contains(other.workDir))
            logsByFolder[other.workDir] += evidence.writers.last().logs;
    }

    ssh::Command command = remoteScript("find-metrics"_L1, Tr::tr("The file system"));
    command.deadline = std::chrono::minutes(5);
    for (auto [folder, logs] : logsByFolder.asKeyValueRange()) {
        command.input += "folder\0"_ba + folder.toUtf8() + '\0';
        logs.removeDuplicates();
        for (const QString &log : std::as_const(logs))
            command.input += "log\0"_ba + log.toUtf8() + '\0';
    }
    session.connection().run(command, context, [=, title = command.title()](const Result<ssh::Reply> &reply) {
        const Result<QByteArray> output = bytesOf(title, reply);
        if (!output)
            return done(failure(output.error()));
        core::Background::runFor(context, [=] {
            CsvEvidence found = evidence;
            addReply(found, *output);
            QStringList paths;
            for (const Writer &writer : asked)
                paths << metricsCsvOf(writer, found);
            return [done, paths] { done(paths); };
        });
    });
}

} // namespace slurm
