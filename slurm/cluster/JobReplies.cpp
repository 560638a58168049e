#include "slurm/cluster/JobReplies.h"

#include "slurm/cluster/Gres.h"
#include "slurm/script/Wording.h"

#include <QRegularExpression>

#include <cmath>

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
    Account,
    QosName,
    PlannedNodes,
    Command,
    Restarts,
    Name,
    FieldCount
};
const auto fieldNames = u"JobID ArrayJobID ArrayTaskID HetJobID HetJobOffset UserName Partition State Reason "
                        u"Dependency Feature tres-alloc tres-per-node "
                        "tres-per-job tres-per-task NumTasks NumNodes NodeList BatchHost SubmitTime "
                        "StartTime EndTime TimeUsed TimeLimit exit_code "
                        "WorkDir StdOut StdErr Comment Account QOS SchedNodes Command RestartCnt Name"_s;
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
    Account,
    WorkDir,
    Name,
    Terminator,
    FieldCount
};
const auto fieldNames =
    u"JobID,JobIDRaw,User,Partition,State,ExitCode,Submit,Start,End,Elapsed,Timelimit,NNodes,NodeList,AllocTRES,Account,WorkDir,JobName,JobIDRaw"_s;
} // namespace history

/// sacct prints "status:signal"; older squeue prints the raw wait status.
void readExit(QStringView field, Job &job)
{
    const qsizetype colon = field.indexOf(u':');
    const int first = field.left(colon).toInt();
    job.exitCode = colon >= 0 ? first : first >> 8 & 0xff;
    job.exitSignal = colon >= 0 ? field.sliced(colon + 1).toInt() : first & 0x7f;
}

std::optional<Minutes> finiteLimit(QStringView field)
{
    const auto limit = parseTimeLimit(field);
    return limit == unlimitedTime ? std::nullopt : limit;
}

/// Most fields repeat from row to row. Each is read once, and its value shared.
template <auto read>
class Memo
{
public:
    const auto &operator()(QStringView field)
    {
        if (!m_last || m_lastField != field) {
            auto known = m_values.find(field);
            m_last = &*(known == m_values.end() ? m_values.insert(field, read(field)) : known);
            m_lastField = field;
        }
        return *m_last;
    }

private:
    using Value = decltype(read(QStringView()));
    QHash<QStringView, Value> m_values;
    QStringView m_lastField;
    const Value *m_last = nullptr;
};

struct Resources {
    int gpus = 0;
    QString gpuType;
    int cpus = 0;
    qint64 memoryMiB = 0;
};

Resources allocationIn(QStringView field)
{
    const Tres tres = parseTres(field);
    const auto typed = tres.lowerBound(u"gres/gpu:"_s);
    return {static_cast<int>(gpusIn(tres)),
            typed != tres.end() && typed.key().startsWith(u"gres/gpu:") ? typed.key().section(u':', 1)
                                                                        : QString(),
            static_cast<int>(tres.value(u"cpu"_s)), tres.value(u"mem"_s)};
}

Resources requestIn(QStringView field)
{
    Resources request;
    for (const Gres &gres : parseGres(field)) {
        request.gpus += gres.isGpu() ? static_cast<int>(gres.count) : 0;
        if (gres.isGpu() && request.gpuType.isEmpty())
            request.gpuType = gres.type;
    }
    return request;
}

struct Memos {
    Memo<unlessNull> text;
    Memo<allocationIn> allocation;
    Memo<requestIn> request;
    Memo<finiteLimit> limit;
};

/// The allocation lists GPUs only where the site accounts for them; the request always does.
void add(const Resources &resources, int multiplier, Job &job)
{
    job.gpus = job.gpus ? job.gpus : resources.gpus * multiplier;
    job.cpus += resources.cpus;
    job.memoryMiB += resources.memoryMiB;
    if (job.gpuType.isEmpty())
        job.gpuType = resources.gpuType;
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

Job jobInQueue(const QList<QStringView> &row, Memos &read)
{
    using namespace queue;
    Job job{
        .name = isNull(row[Name]) ? row[Name].toString() : read.text(row[Name]),
        .user = read.text(row[User]),
        .partition = read.text(row[Partition]),
        .state = read.text(row[State]),
        .reason = row[Reason] == u"None" ? QString() : read.text(row[Reason]),
        .dependency = unlessNull(row[Dependency]),
        .comment = unlessNull(row[Comment]),
        .constraint = read.text(row[Feature]),
        .nodeList = unlessNull(row[NodeList]),
        .batchHost = unlessNull(row[BatchHost]),
        .nodes = row[Nodes].left(row[Nodes].indexOf(u'-')).toInt(),
        .submitTime = row[Submit].toLongLong(),
        .startTime = row[Start].toLongLong(),
        .endTime = row[End].toLongLong(),
        .elapsed = parseDuration(row[Used]).value_or(std::chrono::seconds(0)),
        .timeLimit = read.limit(row[Limit]),
        .workDir = read.text(row[WorkDir]),
        .outputPattern = unlessNull(row[Output]),
        .errorPattern = unlessNull(row[Error]),
        .account = read.text(row[Account]),
        .qos = read.text(row[QosName]),
        .plannedNodes = unlessNull(row[PlannedNodes]),
        .command = read.text(row[Command]),
        .restarts = row[Restarts].toInt(),
    };
    readQueueIdentity(row, job);
    readExit(row[Exit], job);
    add(read.allocation(row[Allocation]), 1, job);
    add(read.request(row[PerJob]), 1, job);
    add(read.request(row[PerNode]), job.nodes, job);
    add(read.request(row[PerTask]), row[Tasks].toInt(), job);
    // Up to 23.11 squeue makes this name up where none was given, and wrongly for arrays.
    const QString madeUp = job.workDir + u"/slurm-"_s + row[Number].toString() + u".out"_s;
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
        // So accounting calls a job whose end has reached it before its start.
        .name = row[Name] == u"allocation" && row[WorkDir].isEmpty() ? QString() : row[Name].toString(),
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
        .logsUnknown = true,
        .account = row[Account].toString(),
    };
    job.parent = job.id.section(u'_', 0, 0).section(u'+', 0, 0).toLongLong();
    job.arrayTasks = job.id.section(u'_', 1).remove(u'[').remove(u']');
    readExit(row[Exit], job);
    add(allocationIn(row[Allocation]), 1, job);
    return job;
}

QStringList sacctWith(const RecordFormat &format, const QString &selection)
{
    return {u"sacct"_s,
            u"--allocations"_s,
            u"--noheader"_s,
            u"--parsable2"_s,
            u"--noconvert"_s,
            u"--delimiter="_s + format.separator,
            u"--format="_s + history::fieldNames,
            selection};
}

/// "123456K", or bytes.
qint64 mebibytesIn(QStringView size)
{
    const qsizetype unit = size.isEmpty() ? -1 : QStringView(u"KMGT").indexOf(size.back());
    return std::llround((unit < 0 ? size : size.chopped(1)).toDouble() * std::pow(1024.0, unit - 1));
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
    Memos memos;
    const auto rows = format.split(reply);
    parsed.value.reserve(rows.size());
    for (const auto &row : rows) {
        if (row.size() == queue::FieldCount && row[queue::Number].toLongLong() > 0)
            parsed.value << jobInQueue(row, memos);
        else
            parsed.unreadable << excerptOf(row);
    }
    return parsed;
}

Parsed<QList<Job>> parseLongQueue(const QByteArray &reply, const RecordFormat &format)
{
    constexpr qsizetype pieceBytes = 200'000;
    const QByteArray end = format.end.toLatin1();
    Parsed<QList<Job>> parsed;
    parsed.value.reserve(reply.count('\n'));
    for (qsizetype begin = 0; begin < reply.size();) {
        const qsizetype found = reply.indexOf(end, begin + pieceBytes);
        const qsizetype next = found < 0 ? reply.size() : found + end.size();
        Parsed<QList<Job>> piece =
            parseQueue(QString::fromUtf8(QByteArrayView(reply).sliced(begin, next - begin)), format);
        parsed.value.append(std::move(piece.value));
        parsed.unreadable << piece.unreadable;
        begin = next;
    }
    return parsed;
}

QStringList historyQuery(const RecordFormat &format, Minutes span)
{

    // The default end, now, leaves out what was submitted in this very second.
    return sacctWith(format, u"--starttime=now-%1minutes"_s.arg(span.count())) << u"--endtime=now+1minutes"_s;
}

QStringList historyQuery(const RecordFormat &format, const QList<JobNumber> &numbers)
{
    QStringList ids;
    for (const JobNumber number : numbers)
        ids << QString::number(number);
    return sacctWith(format, u"--jobs="_s + ids.join(u','));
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

QStringList usageQuery(const Job &job)
{
    return {u"sacct"_s,
            u"--noheader"_s,
            u"--parsable2"_s,
            u"--noconvert"_s,
            u"--format=JobIDRaw,TotalCPU,MaxRSS,TRESUsageInTot"_s,
            u"--jobs="_s + job.controlId()};
}

Usage parseUsage(QStringView reply, const Job &job)
{
    static const QRegularExpression total(uR"((?:^|,)mem=([^,]+))"_s);
    Usage usage;
    for (const QStringView line : reply.split(u'\n')) {
        const auto fields = line.split(u'|');
        const auto id = fields[0].split(u'.');
        if (fields.size() != 4 || id[0].toLongLong() != job.number)
            continue;
        if (id.size() == 1)
            usage.cpuTime = parseDuration(fields[1].split(u'.').first());
        // MaxRSS is of one task; the total is of them all.
        if (const qint64 memory = std::max(mebibytesIn(fields[2]),
                                           mebibytesIn(total.match(fields[3].toString()).capturedView(1)));
            memory > 0)
            usage.memoryMiB = std::max(usage.memoryMiB.value_or(0), memory);
    }
    // A site that gathers nothing reports zeros.
    return usage.memoryMiB || usage.cpuTime > std::chrono::seconds(0) ? usage : Usage();
}

std::optional<JobNumber> parseSubmissionReply(const QString &reply)
{
    static const QRegularExpression line(uR"(^(?:Submitted batch job )?(\d+)(?:;\S+| on cluster \S+)?$)"_s,
                                         QRegularExpression::MultilineOption);
    const auto match = line.match(reply);
    return match.hasMatch() ? std::optional(match.capturedView(1).toLongLong()) : std::nullopt;
}

} // namespace slurm
