#include "slurm/check/Rules.h"

#include "slurm/admission/Demand.h"
#include "slurm/script/ScriptEdits.h"

#include <QRegularExpression>

// Work that is meant to run side by side, and the share of the job that each step gets.
namespace slurm {
namespace {

void offerStepOption(Finding &finding, const Call &step, const QString &option)
{
    if (const std::optional<Range> srun = step.words.first().typedRange())
        finding.fixes << Fix{Tr::tr("Add %1").arg(option), {{{srun->end, srun->end}, u' ' + option}}};
}

void checkWait(CheckContext &context)
{
    const Flow &flow = context.flow();
    for (auto call = flow.calls.rbegin(); call != flow.calls.rend() && !flow.isCutShort; ++call) {
        constexpr qint64 longestPause = 30;
        const bool isPause = call->program == u"sleep" && !call->isInLoop
            && call->words.last().number().value_or(longestPause) < longestPause;
        const bool isOneLook = call->isOnlyOnNodes && call->words.size() == 1;
        const bool mayWait = call->role == ProgramRole::Monitor && !isPause && !isOneLook;
        if (!call->isBackground && (call->doesWork() || call->sources() || mayWait))
            return;
        if (!call->isBackground || !call->doesWork() || call->isInChildShell)
            continue;
        const auto waitsOnExit = [](const Call &other) {
            return other.program == u"trap" && other.words.value(1).text().contains(u"wait");
        };
        if (std::ranges::any_of(flow.calls, waitsOnExit))
            return;
        const Lines &lines = context.script().lines();
        const qsizetype end = lines.range(lines.lineAt(call->statement.end)).end;
        context.warning(Rule::MissingWait, call->range,
                        Tr::tr("Nothing waits for this. The script ends at once, and Slurm then kills what "
                               "it has started."))
                .fixes
            << Fix{Tr::tr("Add wait"), {{{end, end}, u"\nwait"_s}}};
        return;
    }
}

/// For steps of one task each that ask for their own memory.
void checkMemoryForAll(CheckContext &context, const Call &step, qint64 perNode)
{
    const GivenOption *option = step.option({u"mem"});
    const Request &job = context.request();
    if (!option || !context.snapshot())
        return;
    const Snapshot &snapshot = *context.snapshot();
    const Partition *partition = snapshot.partitionsFor(job.partitions).value(0);
    const std::optional<Allocation> given = partition ? place(job, *partition, snapshot) : std::nullopt;
    if (!given || !Demand(job, *partition, snapshot).countsMemory)
        return;
    const qint64 each = parseMemory(option->value.text()).value_or(0);
    const qint64 held = given->total.value(u"mem"_s) / std::max<qint64>(given->nodes(), 1);
    if (each == 0 || each > held || held / each >= perNode)
        return;
    Finding &finding =
        context.warning(Rule::StepsInTurn, step.words.first().range,
                        Tr::tr("The job has %1, which is enough for only %2 of these steps at a time.")
                            .arg(describeMemory(held), QString::number(held / each)));
    const QString enough = formatMemory(cappedProduct(each, perNode));
    context.offerScript(finding, Tr::tr("Give the job %1").arg(enough), [&] {
        return withOption(withOption(withOption(context.script(), Opt::MemPerCpu, {}), Opt::MemPerGpu, {}),
                          Opt::Mem, enough);
    });
}

/// From Slurm 20.11 on, steps share nothing unless they are told to overlap.
void checkShares(CheckContext &context, const Call &step)
{
    const Request &job = context.request();
    const std::optional<qint64> perNode = context.size().tasksPerNode();
    if (step.option({u"overlap"}) || step.variables.contains(u"SLURM_OVERLAP"_s) || !step.operand
        || job.isBefore({20, 11}) || perNode <= 1)
        return;
    const auto report = [&](const QString &message, const QString &option) {
        offerStepOption(context.warning(Rule::StepsInTurn, step.words.first().range, message), step, option);
    };
    const bool hasOwnSize = step.option({u"ntasks", u"nodes", u"ntasks-per-node", u"nodelist"});
    if (!hasOwnSize) {
        report(Tr::tr("Each of these steps starts all the job's %1, so they run one after another.")
                   .arg(countedTasks(*context.size().tasks)),
               u"--ntasks=1"_s);
        return;
    }
    if (step.number({u"ntasks"}) != 1)
        return;
    const bool inheritsMemory = job.memory && job.memory->option == Opt::Mem
        && job.memory->mebibytes >= *perNode && !step.option({u"mem", u"mem-per-cpu", u"mem-per-gpu"});
    const bool inheritsGpus = context.size().gpusPerNode >= perNode && job.gpus().first().isPerNode()
        && !step.option({u"gres", u"gpus", u"gpus-per-node", u"gpus-per-task", u"tres-per-task"});
    if (inheritsMemory) {
        report(Tr::tr("Each of these steps takes the job's whole --mem, so they run one after another."),
               u"--mem="_s + formatMemory(job.memory->mebibytes / *perNode));
    } else if (inheritsGpus) {
        report(Tr::tr("Each of these steps takes all the job's GPUs, so they run one after another."),
               u"--gres=gpu:%1"_s.arg(*context.size().gpusPerNode / *perNode));
    } else {
        checkMemoryForAll(context, step, *perNode);
    }
}

void checkCpusPerTask(CheckContext &context, const Call &step)
{
    const Request &job = context.request();
    if (!job.isAtLeast({22, 5}) || job.isAtLeast({23, 11}) || job.cpusPerTask <= 1 || !step.operand
        || step.option({u"cpus-per-task"}) || step.variables.contains(u"SRUN_CPUS_PER_TASK"_s))
        return;
    // Otherwise the tasks are often free to use all of the step's CPUs.
    const GivenOption *binding = step.option({u"cpu-bind", u"cpu_bind"});
    const bool isConfined =
        (binding && !binding->value.text().contains(u"no")) || step.option({u"exact", u"exclusive"});
    if (!isConfined)
        return;
    Finding &finding = context.warning(Rule::CpusNotInherited, step.words.first().range,
                                       Tr::tr("In this version of Slurm, srun does not inherit "
                                              "--cpus-per-task. Each task gets one CPU, and not %1.")
                                           .arg(*job.cpusPerTask));
    offerStepOption(finding, step, u"--cpus-per-task=$SLURM_CPUS_PER_TASK"_s);
}

void checkGpuCount(CheckContext &context)
{
    static const QRegularExpression countsCommas(
        uR"((?:_GPUS|_VISIBLE_DEVICES)\b[^|]*\| *(grep +-o +['"]?,['"]? *\| *wc +-[lw]|tr +-(?:cd|dc) +['"]?,['"]? *\| *wc +-[cm]))"_s);
    static const QRegularExpression makesUpForIt(uR"(\+ *1\b|\+\+ *\)\) *$|<=|-le\b|seq +0\b)"_s,
                                                 QRegularExpression::MultilineOption);
    for (const Expansion &expansion : context.flow().expansions) {
        const QRegularExpressionMatch match = countsCommas.match(expansion.code.left(300));
        if (expansion.kind != Expansion::Kind::Substitution || !match.hasMatch())
            continue;
        if (context.script().text().sliced(expansion.range.end).contains(makesUpForIt))
            return;
        Finding &finding =
            context.warning(Rule::MiscountedGpus, expansion.range,
                            Tr::tr("This counts the commas between the GPUs, which are one too few."));
        const qsizetype start = expansion.range.begin;
        if (context.script().text(expansion.range) == expansion.code) {
            finding.fixes << Fix{Tr::tr("Count the GPUs"),
                                 {{{start + match.capturedStart(1), start + match.capturedEnd(1)},
                                   uR"(tr , '\n' | wc -l)"_s}}};
        }
        return;
    }
}

} // namespace

void checkParallelSteps(CheckContext &context)
{
    checkWait(context);
    checkGpuCount(context);
    const QList<Call> &calls = context.flow().calls;
    const auto isParallel = [](const Call &call) {
        return call.role == ProgramRole::Step && call.isBackground;
    };
    const bool hasSeveral = std::ranges::count_if(calls, isParallel) > 1;
    for (const Call &call : calls) {
        if (call.role != ProgramRole::Step || context.isFull() || context.hasErrorAt(call.range))
            continue;
        if (isParallel(call) && (hasSeveral || call.isInLoop))
            checkShares(context, call);
        checkCpusPerTask(context, call);
    }
}

} // namespace slurm
