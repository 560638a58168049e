#include "slurm/output/JobReport.h"

#include "slurm/jobs/JobText.h"
#include "slurm/output/NvidiaSmi.h"

using namespace Qt::StringLiterals;

namespace slurm {
namespace {

using std::chrono::seconds;

QList<ReportLine> factsOf(const Job &job, const Snapshot *snapshot, qint64 now)
{
    const bool hasStarted = job.hasRun() && job.startTime > 0;
    const bool isOver = job.phase() == Phase::Ended && job.hasRun() && job.state != Job::lostState;
    return {
        {Tr::tr("State"), describeState(job, snapshot)},
        {Tr::tr("Details"), job.hasRun() ? QString() : describeSituation(job, snapshot, now)},
        {Tr::tr("Note"), job.memo ? job.memo->note : QString()},
        {Tr::tr("Values"), job.role().sweep.describe(job.task().value_or(0))},
        {Tr::tr("Ended with"), isOver ? describeExit(job) : QString()},
        {Tr::tr("Cluster"), job.sibling},
        {Tr::tr("Node"), job.nodeList},
        {Tr::tr("Partition"), job.partition},
        {Tr::tr("Account"), job.account},
        {Tr::tr("Submitted"), describeMoment(job.hasContinued() ? job.memo->submitTime : job.submitTime)},
        {Tr::tr("Waited"),
         hasStarted ? describeDuration(seconds(std::max<qint64>(job.startTime - job.submitTime, 0)))
                    : QString()},
        {Tr::tr("Requeued"),
         job.restarts > 0 && job.role().continuations == 0
             ? Tr::tr("%n time(s)", nullptr, pluralCount(job.restarts))
             : QString()},
        {Tr::tr("Turn"), describeTurn(job)},
        {Tr::tr("Folder"), job.workDir},
    };
}

ReportLine usedOf(const QString &name, const QString &used, const QString &requested, double share)
{
    return {name, Tr::tr("%1 of %2").arg(used, requested), std::clamp(share, 0.0, 1.0)};
}

QString describeGpuHours(double hours)
{
    return hours < 0.01 ? Tr::tr("under 0.01") : QString::number(hours, 'f', 2);
}

QList<ReportLine> resourcesOf(const Evidence &evidence, const Snapshot *snapshot, qint64 now)
{
    using Real = std::chrono::duration<double>;
    const Job &job = evidence.job;
    const bool isTimed = job.hasRun() && job.state != Job::lostState;
    const seconds elapsed = job.elapsedAt(now);
    ReportLine time{Tr::tr("Time")};
    if (isTimed)
        time.value = describeDuration(elapsed);
    else if (job.timeLimit)
        time.value = describeDuration(*job.timeLimit);
    ReportLine cpus{Tr::tr("CPUs"), job.cpus > 0 ? QString::number(job.cpus) : QString()};
    ReportLine memory{Tr::tr("Memory"), job.memoryMiB > 0 ? describeMemory(job.memoryMiB) : QString()};
    if (isTimed && job.timeLimit)
        time =
            usedOf(time.name, time.value, describeDuration(*job.timeLimit), Real(elapsed) / *job.timeLimit);
    if (const auto used = evidence.usage.cpuTime; used && job.cpus > 0 && elapsed > seconds(0)) {
        const double busy = Real(*used) / elapsed;
        cpus = usedOf(cpus.name, QString::number(busy, 'f', 1), Tr::tr("%1, on average").arg(cpus.value),
                      busy / job.cpus);
    }
    if (const auto used = evidence.usage.memoryMiB; used && job.memoryMiB > 0)
        memory = usedOf(memory.name, describeMemory(*used), Tr::tr("%1, at the peak").arg(memory.value),
                        static_cast<double>(*used) / static_cast<double>(job.memoryMiB));

    ReportLine gpuHours{Tr::tr("GPU-hours")};
    if (isTimed && job.gpus != 0)
        gpuHours.value = describeGpuHours(job.gpus * Real(elapsed).count() / 3600);
    return {time, cpus, memory, {Tr::tr("GPUs"), describeGpus(job, snapshot)}, gpuHours};
}

QString titleOfResources(const Job &job)
{
    if (!job.hasRun())
        return Tr::tr("Requested");
    return job.hasContinued() ? Tr::tr("Its latest turn only; My usage counts all")
                              : Tr::tr("Used and requested");
}

QList<ReportLine> cardOf(const QList<LogLine> &log)
{
    const CardReport card = findCard(log).value_or(CardReport());
    return {
        {Tr::tr("Model"), card.model},
        {Tr::tr("Memory"), card.memoryMiB ? describeMemory(*card.memoryMiB) : QString()},
        {Tr::tr("Compute capability"), card.computeCapability},
        {Tr::tr("Driver"), card.driver},
        {Tr::tr("Driver's CUDA"), card.driverCuda.toString()},
        {Tr::tr("Load when asked"), card.loadPercent ? Tr::tr("%1%").arg(*card.loadPercent) : QString()},
    };
}

} // namespace

QList<ReportSection> reportOn(const Evidence &evidence, const Snapshot *snapshot, qint64 now)
{
    QList<ReportSection> sections{
        {Tr::tr("Job %1").arg(evidence.job.id), factsOf(evidence.job, snapshot, now)},
        {titleOfResources(evidence.job), resourcesOf(evidence, snapshot, now)},
        {Tr::tr("The card, from the log"), cardOf(evidence.log)},
    };
    for (ReportSection &section : sections)
        section.lines.removeIf([](const ReportLine &line) { return line.value.isEmpty(); });
    sections.removeIf([](const ReportSection &section) { return section.lines.isEmpty(); });
    return sections;
}

} // namespace slurm
