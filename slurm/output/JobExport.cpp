#include "slurm/output/JobExport.h"

#include "slurm/output/JobReport.h"

namespace slurm {
namespace {

constexpr qsizetype linesOfLog = 200;

QString section(const QString &title, const QString &body)
{
    return u"===== %1 =====\n%2\n"_s.arg(title, body.endsWith(u'\n') ? body : body + u'\n');
}

QString logSection(const QString &title, const QList<LogLine> &log)
{
    QStringList lines;
    for (const LogLine &line : log.last(std::min(log.size(), linesOfLog)))
        lines << line.text;
    if (log.size() > linesOfLog)
        lines.prepend(Tr::tr("(Only the last %1 lines.)").arg(linesOfLog));
    return section(title,
                   lines.isEmpty() ? Tr::tr("(It is empty, or could not be read.)") : lines.join(u'\n'));
}

} // namespace

QString exportJob(const Evidence &evidence, const QString &scriptCaveat, const ClusterFacts &facts,
                  qint64 now)
{
    const Snapshot *snapshot = facts.snapshot ? &*facts.snapshot : nullptr;
    const Job &job = evidence.job;
    QString text = Tr::tr("Job %1, “%2”, of %3").arg(job.id, job.name, job.user);
    if (snapshot)
        text = Tr::tr("%1 on %2").arg(text, snapshot->loginNode);
    text += u"\n\n"_s;
    for (const ReportSection &part : reportOn(evidence, snapshot, now)) {
        QStringList lines;
        for (const ReportLine &line : part.lines)
            lines << u"%1: %2"_s.arg(line.name, line.value);
        text += section(part.title, lines.join(u'\n'));
    }
    if (const std::optional<Diagnosis> found =
            job.phase() == Phase::Ended ? diagnose(evidence, facts) : std::nullopt)
        text += section(Tr::tr("What Jobsmith makes of it"), found->explanation + u'\n' + found->tellingLine);
    text +=
        section(Tr::tr("Script"),
                scriptCaveat.isEmpty() ? evidence.script : u"(%1)\n%2"_s.arg(scriptCaveat, evidence.script));

    const qsizetype endOfOutput = evidence.firstErrorLine.value_or(evidence.log.size());
    text += logSection(Tr::tr("Output"), evidence.log.first(endOfOutput));
    if (evidence.firstErrorLine)
        text += logSection(Tr::tr("Errors"), evidence.log.sliced(endOfOutput));
    return text;
}

} // namespace slurm
