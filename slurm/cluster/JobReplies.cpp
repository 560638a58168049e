#include "slurm/cluster/JobReplies.h"

#include "slurm/cluster/Gres.h"
#include "slurm/script/Wording.h"

#include <QRegularExpression>

namespace slurm {
namespace {

namespace queue {
enum Field {
    Number,
    ArrayJob,
    ArrayTasks,
    HetJob,
    HetOffset,
    User,
    Partition,
    State,
    Reason,
    Dependency,
    Feature,
    Allocation,
    PerNode,
    PerJob,
    PerTask,
    Tasks,
    Nodes,
    NodeList,
    BatchHost,
    Submit,
    Start,
    End,
    Used,
    Limit,
    Exit,
    WorkDir,
    Output,
    Error,
    Comment,
    Name,
    FieldCount
};
const auto fieldNames = u"JobID ArrayJobID ArrayTaskID HetJobID HetJobOffset UserName Partition State Reason "
                        u"Dependency Feature tres-alloc tres-per-node "
                        "tres-per-job tres-per-task NumTasks NumNodes NodeList BatchHost SubmitTime "
                        "StartTime EndTime TimeUsed TimeLimit exit_code "
                        "WorkDir StdOut StdErr Comment Name"_s;
} // namespace queue

namespace history {
enum Field {
    Id,
    Number,
    User,
    Partition,
    State,
    Exit,
    Submit,
    Start,
    End,
    Elapsed,
    Limit,
    Nodes,
    NodeList,
    Allocation,
    WorkDir,
    Name,
    Terminator,
    FieldCount
};
const auto fieldNames =
    u"JobID,JobIDRaw,User,Partition,State,ExitCode,Submit,Start,End,Elapsed,Timelimit,NNodes,NodeList,AllocTRES,WorkDir,JobName,JobIDRaw"_s;
} // namespace history

/// sacct prints "status:signal"; older squeue prints the raw wait status.
void readExit(QStringView field, Job &job)
{
    const auto parts = field.split(u':');
    const int first = parts[0].toInt();
    job.exitCode = parts.size() > 1 ? first : first >> 8 & 0xff;
    job.exitSignal = parts.size() > 1 ? parts[1].toInt() : first & 0x7f;
}

std::optional<Minutes> finiteLimit(QStringView field)
{
    const auto limit = parseTimeLimit(field);
    return limit == unlimitedTime ? std::nullopt : limit;
}

void readAllocatedGpus(QStringView field, Job &job)
{
    if (!field.contains(u"gres/gpu"))
        return;
    const Tres tres = parseTres(field);
    job.gpus = static_cast<int>(gpusIn(tres));
    if (const auto typed = tres.lowerBound(u"gres/gpu:"_s);
        typed != tres.end() && typed.key().startsWith(u"gres/gpu:"))
        job.gpuType = typed.key().section(u':', 1);
}

/// The allocation lists GPUs only where the site accounts for them; the request always does.
void readRequestedGpus(QStringView field, int multiplier, Job &job)
{
    if (!field.contains(u"gpu"))
        return;
    int count = 0;
    for (const Gres &gres : parseGres(field)) {
        count += gres.isGpu() ? static_cast<int>(gres.count) * multiplier : 0;
        if (gres.isGpu() && job.gpuType.isEmpty())
            job.gpuType = gres.type;
    }
    job.gpus = job.gpus ? job.gpus : count;
}

void readQueueIdentity(const QList<QStringView> &row, Job &job)
{
    using namespace queue;
    job.number = job.parent = row[Number].toLongLong();
    job.id = row[Number].toString();
    job.arrayTasks = unlessNull(row[ArrayTasks]);
    if (!job.arrayTasks.isEmpty()) {
        job.parent = row[ArrayJob].toLongLong();
        job.id = QString::number(job.parent) + u'_'
            + (parseNumber(job.arrayTasks) ? job.arrayTasks : u'[' + job.arrayTasks + u']');
    } else if (row[HetJob].toLongLong() > 0) {
        job.parent = row[HetJob].toLongLong();
        job.id = QString::number(job.parent) + u'+' + row[HetOffset].toString();
    }
}

Job jobInQueue(const QList<QStringView> &row)
{
    using namespace queue;
    Job job{
        .name = row[Name].toString(),
        .user = row[User].toString(),
        .partition = row[Partition].toString(),
        .state = row[State].toString(),
        .reason = row[Reason] == u"None" ? QString() : row[Reason].toString(),
        .dependency = unlessNull(row[Dependency]),
        .comment = unlessNull(row[Comment]),
        .constraint = unlessNull(row[Feature]),
        .nodeList = unlessNull(row[NodeList]),
        .batchHost = unlessNull(row[BatchHost]),
        .nodes = row[Nodes].split(u'-').first().toInt(),
        .submitTime = row[Submit].toLongLong(),
        .startTime = row[Start].toLongLong(),
        .endTime = row[End].toLongLong(),
        .elapsed = parseDuration(row[Used]).value_or(std::chrono::seconds(0)),
        .timeLimit = finiteLimit(row[Limit]),
        .workDir = row[WorkDir].toString(),
        .outputPattern = unlessNull(row[Output]),
        .errorPattern = unlessNull(row[Error]),
    };
    readQueueIdentity(row, job);
    readExit(row[Exit], job);
    readAllocatedGpus(row[Allocation], job);
    readRequestedGpus(row[PerJob], 1, job);
    readRequestedGpus(row[PerNode], job.nodes, job);
    readRequestedGpus(row[PerTask], row[Tasks].toInt(), job);
    // Up to 23.11 squeue makes this name up where none was given, and wrongly for arrays.
    const QString madeUp = job.workDir + u"/slurm-%1.out"_s.arg(job.number);
    for (QString *pattern : {&job.outputPattern, &job.errorPattern}) {
        if (*pattern == madeUp)
            pattern->clear();
    }
    return job;
}

Job jobInHistory(const QList<QStringView> &row)
{
    using namespace history;
    Job job{
        .number = row[Number].toLongLong(),
        .id = row[Id].toString(),
        .name = row[Name].toString(),
        .user = row[User].toString(),
        .partition = row[Partition].toString(),
        .state = row[State].split(u' ').first().toString(), // "CANCELLED by 2001"
        .nodeList = unlessNull(row[NodeList]),
        .nodes = row[Nodes].toInt(),
        .submitTime = row[Submit].toLongLong(),
        .startTime = row[Start].toLongLong(),
        .endTime = row[End].toLongLong(),
        .elapsed = parseDuration(row[Elapsed]).value_or(std::chrono::seconds(0)),
        .timeLimit = finiteLimit(row[Limit]),
        .workDir = row[WorkDir].toString(),
    };
    job.parent = job.id.section(u'_', 0, 0).section(u'+', 0, 0).toLongLong();
    job.arrayTasks = job.id.section(u'_', 1).remove(u'[').remove(u']');
    readExit(row[Exit], job);
    readAllocatedGpus(row[Allocation], job);
    return job;
}

} // namespace

QStringList queueQuery(const RecordFormat &format, QueueScope scope)
{
    QStringList command{u"squeue"_s, u"--all"_s, u"--noheader"_s, u"--Format"_s,
                        format.layout(queue::fieldNames.split(u' '))};
    if (scope == QueueScope::Mine)
        command << u"--me"_s << u"--states=all"_s;
    return command;
}

Parsed<QList<Job>> parseQueue(QStringView reply, const RecordFormat &format)
{
    Parsed<QList<Job>> parsed;
    for (const auto &row : format.split(reply)) {
        if (row.size() == queue::FieldCount && row[queue::Number].toLongLong() > 0)
            parsed.value << jobInQueue(row);
        else
            parsed.unreadable << excerptOf(row);
    }
    return parsed;
}

QStringList historyQuery(const RecordFormat &format, const QList<JobNumber> &numbers)
{
    QStringList ids;
    for (const JobNumber number : numbers)
        ids << QString::number(number);
    return {u"sacct"_s,
            u"--allocations"_s,
            u"--noheader"_s,
            u"--parsable2"_s,
            u"--noconvert"_s,
            u"--delimiter="_s + format.separator,
            u"--format="_s + history::fieldNames,
            u"--jobs="_s + ids.join(u',')};
}

Parsed<QList<Job>> parseHistory(QStringView reply, const RecordFormat &format)
{
    // sacct has no record terminator, and a name may hold line feeds. The last field is a number,
    // so the first line feed after the last separator ends the record.
    Parsed<QList<Job>> parsed;
    QList<QStringView> row;
    for (QStringView field : reply.split(format.separator)) {
        const qsizetype lineEnd = field.indexOf(u'\n');
        const bool freeText = row.size() == history::WorkDir || row.size() == history::Name;
        if (lineEnd >= 0 && !freeText) {
            row << field.first(lineEnd);
            if (row.size() != history::FieldCount || row[history::Id].split(u'.').first().isEmpty())
                parsed.unreadable << excerptOf(row);
            else if (!row[history::Id].contains(u'.'))
                parsed.value << jobInHistory(row);
            row.clear();
            field = field.sliced(field.lastIndexOf(u'\n') + 1);
        }
        row << field;
    }
    if (!excerptOf(row).isEmpty())
        parsed.unreadable << excerptOf(row);
    return parsed;
}

std::optional<JobNumber> parseSubmissionReply(const QString &reply)
{
    static const QRegularExpression line(uR"(^(?:Submitted batch job )?(\d+)(?:;\S+| on cluster \S+)?$)"_s,
                                         QRegularExpression::MultilineOption);
    const auto match = line.match(reply);
    return match.hasMatch() ? std::optional(match.capturedView(1).toLongLong()) : std::nullopt;
}

} // namespace slurm
