#include "slurm/form/Form.h"

#include "slurm/form/FieldHelp.h"
#include "slurm/script/ScriptEdits.h"
#include "slurm/script/options/Overrides.h"
#include "slurm/shell/ModuleLines.h"

#include <algorithm>

// Reading and setting the fields.
namespace slurm {
namespace {

struct FieldOption {
    Field field;
    Opt option;
    const char *caption;
};

// clang-format off
/// Where a field has several rows, the first option that the script uses counts.
constexpr FieldOption fieldOptions[] = {
    {Field::Partition, Opt::Partition, QT_TRANSLATE_NOOP("slurm", "Partition")},
    {Field::GpuCount, Opt::Gres, QT_TRANSLATE_NOOP("slurm", "GPUs per node")},
    {Field::GpuCount, Opt::GpusPerNode, QT_TRANSLATE_NOOP("slurm", "GPUs per node")},
    {Field::GpuCount, Opt::Gpus, QT_TRANSLATE_NOOP("slurm", "GPUs in all")},
    {Field::GpuCount, Opt::GpusPerTask, QT_TRANSLATE_NOOP("slurm", "GPUs per task")},
    {Field::GpuCount, Opt::GpusPerSocket, QT_TRANSLATE_NOOP("slurm", "GPUs per socket")},
    {Field::Constraint, Opt::Constraint, QT_TRANSLATE_NOOP("slurm", "Constraint")},
    {Field::Nodes, Opt::Nodes, QT_TRANSLATE_NOOP("slurm", "Nodes")},
    {Field::Tasks, Opt::Tasks, QT_TRANSLATE_NOOP("slurm", "Tasks")},
    {Field::Tasks, Opt::TasksPerNode, QT_TRANSLATE_NOOP("slurm", "Tasks per node")},
    {Field::Cpus, Opt::CpusPerTask, QT_TRANSLATE_NOOP("slurm", "CPUs per task")},
    {Field::Cpus, Opt::CpusPerGpu, QT_TRANSLATE_NOOP("slurm", "CPUs per GPU")},
    {Field::Memory, Opt::Mem, QT_TRANSLATE_NOOP("slurm", "Memory")},
    {Field::Memory, Opt::MemPerCpu, QT_TRANSLATE_NOOP("slurm", "Memory")},
    {Field::Memory, Opt::MemPerGpu, QT_TRANSLATE_NOOP("slurm", "Memory")},
    {Field::Time, Opt::Time, QT_TRANSLATE_NOOP("slurm", "Time limit")},
    {Field::Name, Opt::JobName, QT_TRANSLATE_NOOP("slurm", "Name")},
    {Field::Account, Opt::Account, QT_TRANSLATE_NOOP("slurm", "Account")},
    {Field::Qos, Opt::Qos, QT_TRANSLATE_NOOP("slurm", "QOS")},
    {Field::Output, Opt::Output, QT_TRANSLATE_NOOP("slurm", "Output file")},
    {Field::Error, Opt::Error, QT_TRANSLATE_NOOP("slurm", "Error file")},
    {Field::Array, Opt::Array, QT_TRANSLATE_NOOP("slurm", "Array indices")},
    {Field::Dependency, Opt::Dependency, QT_TRANSLATE_NOOP("slurm", "Wait for")},
    {Field::MailUser, Opt::MailUser, QT_TRANSLATE_NOOP("slurm", "Mail to")},
    {Field::MailType, Opt::MailType, QT_TRANSLATE_NOOP("slurm", "Mail when")},
};
// clang-format on

QString captionOf(Opt option)
{
    return Tr::tr(std::ranges::find(fieldOptions, option, &FieldOption::option)->caption);
}

/// Words only where they read back as the same amount, so that showing a value never changes it.
QString displayOf(Field field, const QString &value)
{
    if (field == Field::Memory && parseMemory(value) == 0)
        return Tr::tr("All");
    if (const auto amount = parseMemory(value); field == Field::Memory && amount)
        return *amount % 1024 ? Tr::tr("%1 MB").arg(*amount) : describeMemory(*amount);
    if (const auto limit = parseTimeLimit(value);
        field == Field::Time && limit && parseSpokenDuration(describeDuration(*limit)) == *limit)
        return describeDuration(*limit);
    return value;
}

QString memoryScopeLabel(Opt option)
{
    if (option == Opt::Mem)
        return Tr::tr("per node");
    if (option == Opt::MemPerCpu)
        return Tr::tr("per CPU");
    return Tr::tr("per GPU");
}

} // namespace

QString spellingOf(Field field, const QString &typed)
{
    if (field == Field::Memory) {
        // Nobody means 16 MB by "16".
        const bool meansGigabytes = typed.toDouble() > 0 && typed.toDouble() < 1000;
        if (const auto amount = parseSpokenMemory(meansGigabytes ? typed + u'G' : typed))
            return formatMemory(*amount);
        return typed.compare(Tr::tr("All"), Qt::CaseInsensitive) == 0 ? u"0"_s : typed;
    }
    if (field == Field::Time) {
        // In a form, 1:30 is hours and minutes.
        const bool clock = typed.count(u':') == 1 && !typed.contains(u'-');
        const auto duration = clock ? parseDuration(QString(typed + u":00"_s)) : parseSpokenDuration(typed);
        return duration && duration->count() > 0 ? formatTimeLimit(*duration) : typed;
    }
    return typed;
}

std::optional<Field> fieldFor(Opt option)
{
    const auto *row = std::ranges::find(fieldOptions, option, &FieldOption::option);
    return row == std::end(fieldOptions) ? std::nullopt : std::optional(row->field);
}

Form::Form(const Script &script, const ClusterFacts &facts, QString sitePartition)
    : m_script(script)
    , m_facts(facts)
    , m_sitePartition(std::move(sitePartition))
    , m_request(Request::of(script))
    , m_gpus(script, snapshot())
{
}

Opt Form::optionOf(Field field) const
{
    for (const FieldOption &row : fieldOptions) {
        if (row.field == field && m_script.written(row.option))
            return row.option;
    }
    return std::ranges::find(fieldOptions, field, &FieldOption::field)->option;
}

FieldState Form::gpuCountState() const
{
    const auto &entry = m_gpus.entry();
    QString count = m_gpus.countPlaceholder();
    if (entry && count.isEmpty())
        count = QString::number(entry->count);
    return {.caption = captionOf(entry ? entry->option : Opt::Gres),
            .value = count,
            .display = count,
            .placeholder = u"0"_s,
            .hint = hint(Field::GpuCount),
            .lock = m_gpus.countLock()};
}

FieldState Form::gpuMemoryState() const
{
    FieldState state{.caption = Tr::tr("GPU memory"),
                     .placeholder = placeholder(Field::GpuMemory),
                     .lock = m_gpus.memoryLock()};
    if (const auto size = m_gpus.memoryGb()) {
        state.value = QString::number(*size);
        state.display = Tr::tr("%1 GB").arg(*size);
    }
    if (!snapshot())
        state.lock = Tr::tr("Connect to a cluster to see what memory its cards have.");
    return state;
}

FieldState Form::flavourState() const
{
    const QString flavour = m_gpus.flavour();
    FieldState state{.caption = Tr::tr("Flavour"),
                     .value = flavour,
                     .display = flavour,
                     .placeholder = Tr::tr("Any"),
                     .hint = hint(Field::Flavour),
                     .lock = m_gpus.flavourLock()};
    const QList<GpuOffer> chosen = m_gpus.chosenOffers();
    if (!flavour.isEmpty() && !chosen.isEmpty()) {
        state.value = chosen.first().kind->flavour();
        state.display = labelOf(chosen);
    }
    return state;
}

QString Form::help(Field field) const
{
    QString meaning = explain(field);
    if (field == Field::Partition && std::ranges::any_of(partitions(), &Partition::preemptible))
        meaning = Tr::tr(
            "This queue is preemptible: another job may stop yours at any time. Save your progress often.");
    QString term;
    if (field == Field::Flavour)
        term = Tr::tr("--gres=gpu:TYPE, or a node's feature");
    else if (field == Field::GpuMemory)
        term = Tr::tr("a node's feature, under --constraint");
    else if (field == Field::Modules)
        term = u"module load"_s;
    else
        term = optionFor(optionOf(field == Field::MemoryScope ? Field::Memory : field)).longForm();
    return Tr::tr("%1\nIn the script: %2").arg(meaning, term);
}

FieldState Form::state(Field field) const
{
    switch (field) {
    case Field::Flavour:
        return flavourState();
    case Field::GpuCount:
        return gpuCountState();
    case Field::GpuMemory:
        return gpuMemoryState();
    case Field::Modules: {
        const QString names = modulesOf(m_script).join(u' ');
        return {Tr::tr("Modules"),
                names,
                names,
                Tr::tr("None"),
                {},
                isForBourneShell(m_script)
                    ? QString()
                    : Tr::tr("Jobsmith reads the commands of bash and similar shells only.")};
    }
    case Field::MemoryScope: {
        const Opt option = optionOf(Field::Memory);
        return {Tr::tr("Memory is"), optionFor(option).name, memoryScopeLabel(option)};
    }
    default:
        break;
    }
    const Opt option = optionOf(field);
    const QString value = m_script.writtenValue(option);
    FieldState state{captionOf(option), value, displayOf(field, value), placeholder(field), hint(field)};
    if (const Setting *winner = m_script.effective(option); winner && winner->origin != Origin::Sbatch) {
        state.display = displayOf(field, winner->text());
        state.lock = winner->origin == Origin::Foreign
            ? Tr::tr("A #PBS or #BSUB line sets this. Change it there.")
            : Tr::tr("%1 in your login environment sets this.").arg(variableFor(*winner, m_script.dialect()));
    }
    return state;
}

Script Form::with(Field field, const QString &typed) const
{
    const QString value = typed.trimmed();
    const FieldState current = state(field);
    if (!current.lock.isEmpty() || value == current.value || value == current.display.trimmed())
        return m_script;
    switch (field) {
    case Field::Flavour:
        return m_gpus.withFlavour(value);
    case Field::GpuCount:
        return value.isEmpty() || parseNumber(value) ? m_gpus.withCount(value.toInt()) : m_script;
    case Field::GpuMemory:
        return m_gpus.withMemory(parseCount(value));
    case Field::Modules:
        return withModules(m_script, value.simplified().split(u' ', Qt::SkipEmptyParts));
    case Field::MemoryScope: {
        const auto *option =
            std::ranges::find_if(memoryOptions, [&](Opt id) { return optionFor(id).name == value; });
        if (option == std::end(memoryOptions))
            return m_script;
        const QString amount = state(Field::Memory).value;
        return withOptionReplaced(m_script, optionOf(Field::Memory), *option,
                                  amount.isEmpty() ? u"4G"_s : amount);
    }
    case Field::MailUser: {
        // An address alone gets no mail.
        const Script addressed = withOption(m_script, Opt::MailUser, value);
        return value.isEmpty() || m_script.effective(Opt::MailType)
            ? addressed
            : withOption(addressed, Opt::MailType, u"END,FAIL"_s);
    }
    default:
        return withOption(m_script, optionOf(field), spellingOf(field, value));
    }
}

QList<Choice> Form::choices(Field field) const
{
    QList<Choice> choices;
    if (field == Field::MemoryScope) {
        for (const Opt option : memoryOptions)
            choices << Choice{optionFor(option).name, memoryScopeLabel(option)};
    }
    if (field == Field::MailType) {
        choices = {{{}, Tr::tr("Never")},
                   {u"FAIL"_s, Tr::tr("It fails")},
                   {u"END,FAIL"_s, Tr::tr("It ends")},
                   {u"BEGIN,END,FAIL"_s, Tr::tr("It starts or ends")},
                   {u"END,FAIL,TIME_LIMIT_90"_s, Tr::tr("It ends or nears its limit")}};
    }
    if (!snapshot())
        return choices;

    switch (field) {
    case Field::Partition:
        return partitionChoices();
    case Field::Constraint:
        return featureChoices();
    case Field::Modules:
        return moduleChoices();
    case Field::Flavour:
        choices = flavourChoices();
        break;
    case Field::GpuMemory:
        choices = gpuMemoryChoices();
        break;
    case Field::Account:
        choices = accountChoices();
        break;
    case Field::Qos:
        choices = qosChoices();
        break;
    default:
        return choices;
    }
    for (Choice &choice : choices)
        choice.objection = Form(with(field, choice.value), m_facts).objectionIn(partitions());
    return choices;
}

} // namespace slurm
