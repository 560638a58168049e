#include "slurm/usage/WaitingLine.h"

#include "slurm/jobs/PendingReason.h"
#include "slurm/text/Wording.h"

#include <QLocale>
#include <QMap>

#include <algorithm>

namespace slurm {
namespace {

struct Line {
    QString partition;
    qint64 length = 0;
    qint64 ahead = 0; ///< Of `mine`.
    const Job *mine = nullptr;
};

QString describePlace(const Line &line)
{
    const QString job =
        line.mine->name.isEmpty() ? line.mine->id : u"%1 (%2)"_s.arg(line.mine->id, line.mine->name);
    if (line.length == 1)
        return Tr::tr("Job %1 is the only one in line for %2.").arg(job, line.partition);
    return Tr::tr("Job %1 is number %2 of %3 in line for %4.")
        .arg(job, QLocale().toString(line.ahead + 1), QLocale().toString(line.length), line.partition);
}

} // namespace

QStringList describePlacesInLine(QList<LineEntry> entries, const QString &user)
{
    const bool hasWaitingJobs =
        std::ranges::any_of(entries, [&](const LineEntry &entry) { return entry.job.user == user; });
    if (!hasWaitingJobs)
        return {Tr::tr("None of your jobs is waiting.")};

    entries.removeIf([](const LineEntry &entry) { return !competesForNodes(entry.job); });
    std::ranges::sort(entries, {}, [](const LineEntry &entry) {
        return std::tuple(-entry.priority, entry.job.submitTime, entry.job.number);
    });
    QMap<QString, Line> byPartition;
    for (const LineEntry &entry : std::as_const(entries)) {
        Line &line = byPartition[entry.job.partition];
        if (!line.mine && entry.job.user == user)
            line = {entry.job.partition, line.length, line.length, &entry.job};
        line.length += entry.job.taskCount();
    }

    QList<Line> lines = byPartition.values();
    lines.removeIf([](const Line &line) { return !line.mine; });
    if (lines.isEmpty())
        return {
            Tr::tr("None of your jobs is in line: they are held, or wait for another job or a set time.")};
    std::ranges::stable_sort(lines, {}, &Line::ahead);
    QStringList sentences;
    for (const Line &line : std::as_const(lines))
        sentences << describePlace(line);
    return sentences;
}

} // namespace slurm
