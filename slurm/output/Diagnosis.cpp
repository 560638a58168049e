#include "slurm/output/Diagnosis.h"

#include "slurm/jobs/JobText.h"
#include "slurm/text/Paths.h"

#include <QRegularExpression>

namespace slurm {
namespace {

/// Empty where the state names none.
QString causeByState(const Job &job)
{
    constexpr int illegalInstruction = 4;
    static const QHash<QString, QString> causes{{u"TIMEOUT"_s, u"time-limit"_s},
                                                {u"OUT_OF_MEMORY"_s, u"host-memory"_s},
                                                {u"PREEMPTED"_s, u"preempted"_s},
                                                {u"NODE_FAIL"_s, u"node-failure"_s},
                                                {u"BOOT_FAIL"_s, u"node-failure"_s}};
    if (job.lostItsLog())
        return u"no-log"_s;
    if (job.failed() && (job.exitSignal == illegalInstruction || job.exitCode == 128 + illegalInstruction))
        return u"illegal-instruction"_s;
    return causes.value(job.state);
}

QString explain(const FailureCause &cause, const QString &subject, const Job &job)
{
    if (cause.code == u"no-gpu" && job.gpus == 0)
        return Tr::tr("It found no GPU, because it asked for none.");
    if (cause.code == u"other")
        return Tr::tr("It ended with %1.").arg(describeExit(job));
    const bool isAmountUnknown = (cause.code == u"host-memory" && job.memoryMiB == 0)
        || (cause.code == u"time-limit" && !job.timeLimit);
    if (cause.adviceWithJob.isEmpty() || isAmountUnknown)
        return QString(cause.advice).replace(u"%s"_s, subject);
    return QString(cause.adviceWithJob)
        .replace(u"%t"_s, describeDuration(job.timeLimit.value_or(Minutes())))
        .replace(u"%m"_s, describeMemory(job.memoryMiB))
        .replace(u"%n"_s, job.nodeList)
        .replace(u"%d"_s, job.workDir);
}

/// No change to the job would get a program past these on simulated cards.
bool needsRealGpu(const QString &cause)
{
    static const QStringList causes{u"old-driver"_s, u"wrong-capability"_s, u"cpu-only-build"_s, u"no-gpu"_s,
                                    u"cpu-fallback"_s};
    return causes.contains(cause);
}

QString prefaceFor(const Job &job, const QString &cause)
{
    if (job.phase() == Phase::Waiting)
        return Tr::tr("Its last run was cut short, and it is back in the queue.");
    if (job.state == u"TIMEOUT" && cause == u"time-limit" && job.role().continuations > 0)
        return Tr::tr("It did not finish in its %1 turns.").arg(job.role().continuations + 1);
    if (job.succeeded())
        return Tr::tr("It ended with exit code 0, but its log shows trouble.");
    if (job.state == u"TIMEOUT" && cause != u"time-limit")
        return Tr::tr("It ran into its time limit, but something had gone wrong before that.");
    return {};
}

/// Slurm and the shell announce the end of each turn of a job that continues, and that is no failure.
QList<LogLine> withoutEndsOfTurns(QList<LogLine> log)
{
    static const QRegularExpression endOfTurn(
        u"CANCELLED AT .* DUE TO (?:JOB REQUEUE|PREEMPTION|TIME LIMIT)|User defined signal [12]"_s);
    for (LogLine &line : log) {
        if (line.text.contains(endOfTurn))
            line.text.clear();
    }
    return log;
}

/// What the log adds to the job's state.
std::optional<LogFailure> failureIn(const Evidence &evidence, const QString &known)
{
    constexpr qsizetype linesOfLastWords = 40;
    const Job &job = evidence.job;
    FailureFinder finder(job.gpus > 0);
    finder.read(job.role().continuations > 0 ? withoutEndsOfTurns(evidence.log) : evidence.log);
    const std::optional<LogFailure> first = finder.failure();
    const bool isEcho = first && first->sign->weight == FailureSign::Weight::Echo;
    const bool isMeantForCpu = first && first->sign->cause == u"cpu-fallback" && job.gpus == 0;
    // When one rank crashes, the others often hang until the time is up.
    const bool cameFirst =
        first && !isEcho && !isMeantForCpu && known == u"time-limit" && !finder.hasRecovered();
    if (!known.isEmpty() && !cameFirst)
        return finder.firstOf(known);
    const bool wasStopped = !job.failed() && !job.succeeded();
    // A log that is appended to tells of earlier runs too.
    static const QStringList stops{u"cancelled"_s, u"preempted"_s, u"time-limit"_s, u"node-failure"_s};
    const bool isOldNews = first
        && (first->sign->cause == u"cancelled" || (job.succeeded() && stops.contains(first->sign->cause)));
    if (first && !isMeantForCpu && !isOldNews && !(isEcho && wasStopped))
        return first;
    const std::optional<LogFailure> &complaint = finder.lastComplaint();
    if (job.failed() && complaint && evidence.log.size() - complaint->index <= linesOfLastWords)
        return complaint;
    return std::nullopt;
}

} // namespace

QString adviceFor(const LogFailure &failure)
{
    QString advice =
        failure.sign->advice.isEmpty() ? failureCause(failure.sign->cause).advice : failure.sign->advice;
    return advice.replace(u"%s"_s, failure.subject);
}

std::optional<Diagnosis> diagnose(const Evidence &evidence, const ClusterFacts &facts)
{
    constexpr qsizetype longestQuotation = 400;
    const Job &job = evidence.job;
    const QString known = causeByState(job);
    const std::optional<LogFailure> found = failureIn(evidence, known);
    if (job.outlastedTry() && (!found || found->sign->cause == u"time-limit"))
        return Diagnosis{{},
                         Tr::tr("It ran for all of its try, and its log shows no trouble. Submit the script "
                                "itself when you are ready.")};
    if (!found && job.phase() == Phase::Waiting && job.role().continuations > 0)
        return Diagnosis{{}, Tr::tr("Its turn is over, and it waits for the next. The log goes on there.")};
    if (!found && !job.failed())
        return std::nullopt;
    Diagnosis diagnosis{known.isEmpty() ? u"other"_s : known};
    QString subject;
    if (found) {
        diagnosis.cause = found->sign->cause;
        diagnosis.tellingLine = found->line.text.left(longestQuotation);
        diagnosis.offset = found->line.offset;
        if (evidence.firstErrorLine && found->index >= *evidence.firstErrorLine)
            diagnosis.stream = Stream::Error;
        diagnosis.source = found->source;
        subject = found->subject;
    }
    if (diagnosis.source && !diagnosis.source->path.startsWith(u'/'))
        diagnosis.source->path = cleanedPath(job.workDir + u'/' + diagnosis.source->path);
    FailureCause cause = failureCause(diagnosis.cause);
    if (found && !found->sign->advice.isEmpty())
        cause.advice = found->sign->advice;
    if (facts.snapshot && facts.snapshot->simulated && job.gpus > 0 && needsRealGpu(cause.code)) {
        diagnosis.cause = u"simulated-gpu"_s;
        cause = failureCause(diagnosis.cause);
    }
    diagnosis.explanation = (prefaceFor(job, cause.code) + u' ' + explain(cause, subject, job)).trimmed();
    diagnosis.mend = mendFor(cause, subject, evidence, facts);
    if (cause.code == u"time-limit" || cause.code == u"preempted")
        diagnosis.continuing = continuingMend(evidence, facts);
    return diagnosis;
}

} // namespace slurm
