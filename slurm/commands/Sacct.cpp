#include "slurm/commands/Sacct.h"

#include "slurm/commands/FieldTable.h"
#include "slurm/commands/JobFields.h"
#include "slurm/text/Wording.h"

#include <QRegularExpression>

#include <cmath>

namespace slurm {
namespace {

// sacct has no record terminator, and the paths and the name may hold line feeds. So they stand
// last but for a number, and the first line feed after that ends the record.
// clang-format off
constexpr ReplyField<Job> historyFields[] = {
    {"JobID", [](QStringView text, Job &row) { row.id = text.toString(); }},
    {"JobIDRaw", [](QStringView text, Job &row) { row.number = text.toLongLong(); }},
    {"User", [](QStringView text, Job &row) { row.user = text.toString(); }},
    {"Partition", [](QStringView text, Job &row) { row.partition = text.toString(); }},
    {"State", [](QStringView text, Job &row) { row.state = text.left(text.indexOf(u' ')).toString(); }}, // "CANCELLED by 2001"
    {"ExitCode", [](QStringView text, Job &row) { readExit(text, row); }},
    {"Submit", [](QStringView text, Job &row) { row.submitTime = text.toLongLong(); }},
    {"Start", [](QStringView text, Job &row) { row.startTime = text.toLongLong(); }},
    {"End", [](QStringView text, Job &row) { row.endTime = text.toLongLong(); }},
    {"Elapsed", [](QStringView text, Job &row) { row.elapsed = elapsedIn(text); }},
    {"Timelimit", [](QStringView text, Job &row) { row.timeLimit = finiteLimit(text); }},
    {"NNodes", [](QStringView text, Job &row) { row.nodes = text.toInt(); }},
    {"NodeList", [](QStringView text, Job &row) { row.nodeList = unlessNull(text); }},
    {"AllocTRES", [](QStringView text, Job &row) { add(allocationIn(text), 1, row); }},
    {"Account", [](QStringView text, Job &row) { row.account = text.toString(); }},
    {"Cluster", [](QStringView text, Job &row) { row.sibling = text.toString(); }},
    {"Restarts", [](QStringView text, Job &row) { row.restarts = text.toInt(); }, {24, 11}},
    {"SLUID", [](QStringView text, Job &row) { row.sluid = text.toString(); }, {25, 11}},
    {"StdOut", [](QStringView text, Job &row) { row.outputPattern = text.toString(); }, {24, 5}},
    {"StdErr", [](QStringView text, Job &row) { row.errorPattern = text.toString(); }, {24, 5}},
    {"WorkDir", [](QStringView text, Job &row) { row.workDir = text.toString(); }},
    {"JobName", [](QStringView text, Job &row) { row.name = text.toString(); }},
    {"JobIDRaw", [](QStringView, Job &) {}},
};
// clang-format on

bool mayHoldLineFeeds(const QString &field)
{
    return field == u"StdOut" || field == u"StdErr" || field == u"WorkDir" || field == u"JobName";
}

void readHistoryRecord(const QList<ReplyField<Job>> &fields, const QList<QStringView> &texts,
                       const JobSource &source, Parsed<QList<Job>> &parsed)
{
    Job job{.isFromAccounting = true};
    if (!readFields(fields, texts, job) || job.id.section(u'.', 0, 0).isEmpty()) {
        parsed.unreadable << excerptOf(texts);
        return;
    }
    if (const bool isStep = job.id.contains(u'.'); isStep)
        return;
    // Accounting gives this name to a job if it hears of its end before its start.
    if (job.name == u"allocation" && job.workDir.isEmpty())
        job.name.clear();
    job.parent = job.id.section(u'_', 0, 0).section(u'+', 0, 0).toLongLong();
    job.arrayTasks = job.id.section(u'_', 1).remove(u'[').remove(u']');
    job.sibling = source.siblingNamed(job.sibling);
    // Also where the site has AccountingStoreFlags=no_stdio.
    job.logsUnknown = job.outputPattern.isEmpty();
    parsed.value << job;
}

QStringList sacctWith(const RecordFormat &format, const QString &selection, const JobSource &source)
{
    return {u"sacct"_s,
            u"--allocations"_s,
            u"--federation"_s,
            u"--noheader"_s,
            u"--parsable2"_s,
            u"--noconvert"_s,
            u"--delimiter="_s + format.separator,
            u"--format="_s + namesOf(fieldsOf(historyFields, source.version)).join(u','),
            selection};
}

/// "123456K", or bytes.
qint64 mebibytesIn(QStringView size)
{
    if (size.isEmpty() || !QStringView(u"KMGT").contains(size.back()))
        return std::llround(size.toDouble() / (1024.0 * 1024.0));
    const qsizetype powerOf1024 = QStringView(u"KMGT").indexOf(size.back()) - 1;
    return std::llround(size.chopped(1).toDouble() * std::pow(1024.0, powerOf1024));
}

qint64 memoryIn(QStringView tres)
{
    static const QRegularExpression memory(uR"((?:^|,)mem=([^,]+))"_s);
    return mebibytesIn(memory.match(tres.toString()).capturedView(1));
}

struct UsageRow {
    JobNumber number = 0;
    bool isStep = false;
    std::optional<std::chrono::seconds> cpuTime;
    qint64 largestTaskMiB = 0;
    qint64 allTasksMiB = 0;
};

void readStepId(QStringView text, UsageRow &row)
{
    row.number = text.left(text.indexOf(u'.')).toLongLong();
    row.isStep = text.contains(u'.');
}

// clang-format off
constexpr ReplyField<UsageRow> usageFields[] = {
    {"JobIDRaw", [](QStringView text, UsageRow &row) { readStepId(text, row); }},
    {"TotalCPU", [](QStringView text, UsageRow &row) { row.cpuTime = parseDuration(text.left(text.indexOf(u'.'))); }},
    {"MaxRSS", [](QStringView text, UsageRow &row) { row.largestTaskMiB = mebibytesIn(text); }},
    {"TRESUsageInTot", [](QStringView text, UsageRow &row) { row.allTasksMiB = memoryIn(text); }},
};
// clang-format on

} // namespace

QStringList historyQuery(const RecordFormat &format, Minutes span, const JobSource &source, Minutes until)
{
    // The default end, now, leaves out what was submitted in this very second.
    return sacctWith(format, u"--starttime=now-%1minutes"_s.arg(span.count()), source)
        << (until > Minutes(0) ? u"--endtime=now-%1minutes"_s.arg(until.count())
                               : u"--endtime=now+1minutes"_s);
}

QStringList historyQuery(const RecordFormat &format, const QList<JobNumber> &numbers, const JobSource &source)
{
    QStringList ids;
    for (const JobNumber number : numbers)
        ids << QString::number(number);
    return sacctWith(format, u"--jobs="_s + ids.join(u','), source);
}

Parsed<QList<Job>> parseHistory(QStringView reply, const RecordFormat &format, const JobSource &source)
{
    const auto fields = fieldsOf(historyFields, source.version);
    const QStringList names = namesOf(fields);
    Parsed<QList<Job>> parsed;
    QList<QStringView> record;
    for (QStringView text : reply.split(format.separator)) {
        const qsizetype lineEnd = text.indexOf(u'\n');
        if (lineEnd >= 0 && !mayHoldLineFeeds(names.value(record.size()))) {
            record << text.first(lineEnd);
            readHistoryRecord(fields, record, source, parsed);
            record.clear();
            text = text.sliced(text.lastIndexOf(u'\n') + 1);
        }
        record << text;
    }
    if (!excerptOf(record).isEmpty())
        parsed.unreadable << excerptOf(record);
    return parsed;
}

bool lacksAField(QStringView standardError)
{
    return standardError.contains(u"Invalid field requested");
}

QStringList usageQuery(const Job &job)
{
    return {u"sacct"_s,
            u"--federation"_s,
            u"--noheader"_s,
            u"--parsable2"_s,
            u"--noconvert"_s,
            u"--format="_s + namesOf(usageFields).join(u','),
            u"--jobs="_s + job.controlId()};
}

Usage parseUsage(QStringView reply, const Job &job)
{
    Usage usage;
    for (const QStringView line : reply.split(u'\n')) {
        UsageRow row;
        if (!readFields(usageFields, line.split(u'|'), row) || row.number != job.number)
            continue;
        if (!row.isStep)
            usage.cpuTime = row.cpuTime;
        if (const qint64 memory = std::max(row.largestTaskMiB, row.allTasksMiB); memory > 0)
            usage.memoryMiB = std::max(usage.memoryMiB.value_or(0), memory);
    }
    // A site that gathers nothing reports zeros.
    if (!usage.memoryMiB && usage.cpuTime <= std::chrono::seconds(0))
        return {};
    return usage;
}

} // namespace slurm
