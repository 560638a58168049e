#include "slurm/commands/SqueueLine.h"

#include "slurm/commands/FieldTable.h"
#include "slurm/text/Wording.h"

namespace slurm {
namespace {

// clang-format off
constexpr ReplyField<LineEntry> lineFields[] = {
    {"JobID", [](QStringView text, LineEntry &row) { row.job.number = text.toLongLong(); }},
    // The job's own number, outside an array.
    {"ArrayJobID", [](QStringView text, LineEntry &row) { row.job.id = text.toString(); }},
    {"ArrayTaskID", [](QStringView text, LineEntry &row) { row.job.arrayTasks = unlessNull(text); }},
    {"UserName", [](QStringView text, LineEntry &row) { row.job.user = text.toString(); }},
    {"Partition", [](QStringView text, LineEntry &row) { row.job.partition = text.toString(); }},
    {"State", [](QStringView text, LineEntry &row) { row.job.state = text.toString(); }},
    {"Reason", [](QStringView text, LineEntry &row) { row.job.reason = text.toString(); }},
    {"SubmitTime", [](QStringView text, LineEntry &row) { row.job.submitTime = text.toLongLong(); }},
    {"PriorityLong", [](QStringView text, LineEntry &row) { row.priority = text.toLongLong(); }},
    {"Name", [](QStringView text, LineEntry &row) { row.job.name = text.toString().simplified(); }},
};
// clang-format on

} // namespace

QStringList lineQuery(const RecordFormat &format)
{
    // With --priority, a job is listed once for each of its partitions, with its priority there.
    return {u"squeue"_s,     u"--all"_s,      u"--local"_s,  u"--states=PENDING"_s,
            u"--priority"_s, u"--noheader"_s, u"--Format"_s, format.layout(namesOf(lineFields))};
}

Parsed<QList<LineEntry>> parseLine(QStringView reply, const RecordFormat &format)
{
    Parsed<QList<LineEntry>> parsed;
    for (const QList<QStringView> &texts : format.split(reply)) {
        if (LineEntry row; readFields(lineFields, texts, row) && row.job.number > 0)
            parsed.value << std::move(row);
        else
            parsed.unreadable << excerptOf(texts);
    }
    return parsed;
}

} // namespace slurm
