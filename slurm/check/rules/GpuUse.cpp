#include "slurm/check/Rules.h"

#include "slurm/form/GpuSelection.h"
#include "slurm/script/Shape.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>

// Jobs that run, but without the GPUs that their author has in mind.
namespace slurm {
namespace {

const Word *gpuWordIn(const ShellCommand &command)
{
    static const QStringList programs = u"nvidia-smi rocm-smi nvtop ncu nvprof deviceQuery"_s.split(u' ');
    static const QStringList flags = u"--nv --rocm --device=cuda"_s.split(u' ');
    if (programs.contains(command.program()))
        return &command.words.first();
    const bool launches = command.program() == u"srun" || command.program() == u"mpirun";
    const auto word = std::ranges::find_if(command.words, [&](const Word &one) {
        return flags.contains(one.text) || (launches && programs.contains(one.text));
    });
    return word == command.words.end() ? nullptr : &*word;
}

/// The first word that surely runs and needs a GPU; null if there is none.
const Word *firstGpuUse(const Body &body)
{
    for (const ShellCommand &command : body.commands) {
        if (command.conditional)
            continue;
        if (const Word *word = gpuWordIn(command))
            return word;
    }
    return nullptr;
}

bool compiles(const ShellCommand &command)
{
    static const QStringList compilers =
        u"nvcc hipcc nvc nvc++ nvfortran pgcc pgc++ pgfortran gcc g++ gfortran clang clang++ mpicc mpicxx make cmake ninja"_s
            .split(u' ');
    return compilers.contains(command.program());
}

/// A GPU request that another finding is about is not missing.
bool hasFaultyGpuRequest(const CheckContext &context)
{
    static const QRegularExpression request(u"gres|gpus?[-=: ]"_s);
    const Script &script = context.script();
    // Many findings can share one long line.
    std::set<Range> spans;
    for (const Finding &finding : context.findings()) {
        if (scopeOf(finding.rule) != RuleScope::Directives && finding.rule != Rule::UnknownResource)
            continue;
        const Range firstLine = script.lines().range(script.lines().lineAt(finding.range.begin));
        const Range lastLine = script.lines().range(script.lines().lineAt(finding.range.end));
        spans.insert({firstLine.begin, lastLine.end});
    }
    return std::ranges::any_of(spans,
                               [&](Range span) { return script.text(span).toString().contains(request); });
}

void checkMissingRequest(CheckContext &context)
{
    const Script &script = context.script();
    const Request &request = context.request();
    const auto partitions = context.snapshot() ? context.snapshot()->partitionsFor(request.partitions)
                                               : QList<const Partition *>();
    const bool getsWholeNodes = request.exclusive || std::ranges::any_of(partitions, &Partition::exclusive);
    const auto isGpuShare = [](const GresRequest &entry) {
        return entry.name == u"shard" || entry.name == u"mps" || entry.name == u"mig";
    };
    if (request.wantsGpus() || std::ranges::any_of(request.gres, isGpuShare) || getsWholeNodes
        || script.componentCount() > 1 || hasFaultyGpuRequest(context)) {
        return;
    }
    const Word *use = firstGpuUse(context.body());
    const QList<const NodeGroup *> groups =
        context.snapshot() ? context.snapshot()->nodesOf(partitions) : QList<const NodeGroup *>();
    const Setting *named = script.effective(Opt::Partition);
    const bool gpuPartition = named && !groups.isEmpty()
        && std::ranges::none_of(groups, [](const NodeGroup *group) { return group->gpus.isEmpty(); });
    if (!use && !gpuPartition)
        return;
    Finding &finding = gpuPartition
        ? context.warning(Rule::NoGpuRequested, *named,
                          Tr::tr("%1 is a GPU partition, but the job asks for no GPU and will get none.")
                              .arg(named->text()))
        : context.warning(Rule::NoGpuRequested, use->range,
                          Tr::tr("This needs a GPU, but the job asks for none and will get none."));
    if (context.snapshot() && context.snapshot()->hasSiteRules())
        finding.message =
            Tr::tr("The job asks for no GPU, and will get none unless the site's own rules add one.");
    finding.fields = {Field::GpuCount};
    if (!use
        && (std::ranges::any_of(context.body().commands, compiles)
            || std::ranges::all_of(partitions, &Partition::isForCompiling))) {
        finding.severity = Severity::Note;
        finding.message += u' ' + Tr::tr("That is fine for compiling.");
    } else if (script.firstCommandLine() == script.lines().count()) {
        // As when it stands for an interactive job.
        finding.severity = Severity::Note;
    }
    context.offerScript(finding, Tr::tr("Ask for one GPU"),
                        [&] { return GpuSelection(script, context.snapshot()).withCount(1); });
}

void checkSlices(CheckContext &context)
{
    const Setting *constraint = context.script().written(Opt::Constraint);
    if (!constraint || !context.snapshot())
        return;
    const GpuSelection selection(context.script(), context.snapshot());
    const auto size = selection.statedMemoryGb();
    if (!size || !selection.entry())
        return;
    const QString type = selection.entry()->type;
    const auto smaller = std::ranges::find_if(selection.offers(), [&](const GpuOffer &offer) {
        return (type.isEmpty() || offer.kind->gresType == type) && offer.group->gpus.size() > 1
            && offer.kind->memoryGb < size && offer.kind->memoryGb
            && context.request().constraint.admits(offer.group->features);
    });
    if (smaller == selection.offers().end())
        return;
    Finding &finding =
        context.warning(Rule::GpuSlice, *constraint,
                        Tr::tr("A feature picks the node, not the card: on %1 the job can get %2.")
                            .arg(smaller->group->names.first(), smaller->kind->label()));
    finding.fields = {Field::Flavour, Field::GpuMemory};
    for (const GpuKind &kind : smaller->group->gpus) {
        if (kind.memoryGb == size && selection.flavourLock().isEmpty())
            context.offerScript(finding, Tr::tr("Use %1").arg(kind.label()),
                                [&] { return selection.withFlavour(kind.flavour()); });
    }
}

void checkVisibleDevices(CheckContext &context, const ShellCommand &command, qint64 jobGpus)
{
    static const QRegularExpression fixed(uR"(^(?:CUDA|ROCR|HIP)_VISIBLE_DEVICES=\d[\d,]*$)"_s);
    const bool exports = command.program() == u"export";
    for (const Word &word : exports ? command.words : command.assignments) {
        if (!word.literal || !word.text.contains(fixed) || !context.wouldList(Rule::DevicesOverwritten))
            continue;
        Finding &finding =
            context.warning(Rule::DevicesOverwritten, word.range,
                            Tr::tr("Slurm sets this to the cards that the job was given. Fixed "
                                   "numbers may be another job's cards."));
        QStringList places;
        const QStringList cards = word.text.section(u'=', 1).split(u',');
        for (const QString &card : cards) {
            if (const auto index = parseNumber(card); index && *index < jobGpus)
                places << QString::number(qint64(*index) + 1);
        }
        const bool isShare = places.size() == cards.size() && (cards.size() == 1 || cards.size() < jobGpus);
        if (!exports && !command.words.isEmpty() && isShare) {
            // A share for each program: right wherever the site hides other jobs' cards.
            const QString name = word.text.section(u'=', 0, 0);
            finding.severity = Severity::Note;
            finding.fixes << Fix{
                Tr::tr("Count among the job's cards"),
                {{word.range, uR"(%1=$(echo "$%1" | cut -d, -f%2))"_s.arg(name, places.join(u','))}}};
            continue;
        }
        const bool alone = command.words.size() + command.assignments.size() == (exports ? 2 : 1);
        const Range line =
            context.script().lines().rangeWithBreak(context.script().lines().lineAt(word.range.begin));
        const Range whole = exports ? command.range() : word.range;
        if (!alone)
            finding.fixes << Fix{Tr::tr("Remove it"), {{word.range, {}}}};
        else if (!command.conditional
                 && context.script().text(line).trimmed() == context.script().text(whole))
            finding.fixes << Fix{Tr::tr("Remove it"), {{line, {}}}};
    }
}

} // namespace

void checkGpuUse(CheckContext &context)
{
    checkMissingRequest(context);
    checkSlices(context);
    // With the whole node, every card is the job's to hand out.
    if (context.request().exclusive)
        return;
    const qint64 jobGpus = Shape::of(context.request()).totalGpus();
    for (const ShellCommand &command : context.body().commands)
        checkVisibleDevices(context, command, jobGpus);
}

} // namespace slurm
