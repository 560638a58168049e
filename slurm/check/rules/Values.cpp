#include "slurm/check/Rules.h"

#include "slurm/script/options/Grammars.h"

#include <QRegularExpression>

#include <algorithm>

// Values that Slurm refuses, or reads otherwise than people do.
namespace slurm {
namespace {

constexpr qsizetype longestValue = 1024;

void checkVariables(CheckContext &context, const Setting &setting)
{
    static const QRegularExpression variable(uR"(^~(?=/|$)|\$\{?(\w+)\}?|\$\([^)]*\)?)"_s);
    const auto match = variable.match(setting.text());
    if (!match.hasMatch() || setting.origin == Origin::Environment || setting.id() == Opt::Comment)
        return;
    const bool isPath = setting.option->grammar == Grammar::Path;
    const bool isLog = isPath && setting.id() != Opt::Chdir;
    const QString name = match.capturedView() == u"~" ? u"HOME"_s : match.captured(1);
    static const QHash<QString, QString> patterns{
        {u"SLURM_JOB_ID"_s, u"%j"_s},       {u"SLURM_JOBID"_s, u"%j"_s},
        {u"SLURM_JOB_NAME"_s, u"%x"_s},     {u"USER"_s, u"%u"_s},
        {u"SLURM_ARRAY_JOB_ID"_s, u"%A"_s}, {u"SLURM_ARRAY_TASK_ID"_s, u"%a"_s}};
    QString value = isLog ? patterns.value(name) : QString();
    if (const Snapshot *snapshot = context.snapshot(); snapshot && value.isEmpty()) {
        if (name == u"HOME")
            value = snapshot->home;
        else if (name == u"USER")
            value = snapshot->user;
    }
    Finding &finding =
        context.error(Rule::UnexpandedVariable, Verdict::Ok, setting,
                      Tr::tr("Variables do not work in #SBATCH lines, so %1 stays as it is written.")
                          .arg(quoted(match.captured())),
                      match.captured());
    // Of ${NAME:-default}, only the start has matched.
    const bool isPartial = match.capturedView().startsWith(u"${") && !match.capturedView().endsWith(u'}');
    if (!value.isEmpty() && !isPartial)
        context.offer(finding, setting, value, match.captured(), true);
}

bool checkGrammar(CheckContext &context, const Setting &setting)
{
    const Dialect &dialect = context.script().dialect();
    const QString value = setting.text();
    const bool isName = setting.id() == Opt::JobName || setting.id() == Opt::Comment
        || setting.id() == Opt::Account || setting.id() == Opt::Partition;
    const QString fault = isName && value.toUtf8().size() > longestValue
        ? Tr::tr("Slurm takes 1,024 bytes at most.")
        : valueFault(*setting.option, value, dialect);
    if (fault.isEmpty())
        return true;
    // The controller reads these, and sees only the last.
    const bool readLater = setting.option->grammar == Grammar::Gres
        || setting.option->grammar == Grammar::GpuCount || setting.id() == Opt::Constraint
        || setting.id() == Opt::Array || setting.id() == Opt::Dependency;
    const bool counts = !readLater || context.script().effective(setting.id(), setting.component) == &setting;
    Finding &finding = context.error(
        Rule::BadValue, counts ? Verdict::Refused : Verdict::Ok, setting,
        Tr::tr("%1 is not a value of %2. %3").arg(quoted(value), setting.option->longForm(), fault));
    if (const QString mended = respelled(*setting.option, value); !mended.isEmpty())
        context.offer(finding, setting, mended, {}, true);
    for (const QString &keyword : nearest(value, keywordsOf(*setting.option, dialect)))
        context.offer(finding, setting, keyword);
    return false;
}

void checkTime(CheckContext &context, const Setting &setting)
{
    const QString value = setting.text();
    const auto duration = parseDuration(value);
    if (duration && duration->count() == 0) {
        context.warning(Rule::NoTimeLimit, setting,
                        Tr::tr("A time of zero means no limit at all, which few partitions allow."));
    } else if (duration && value.count(u':') == 1 && !value.contains(u'-') && *duration < Minutes(25)) {
        // "30:00" is half an hour to everyone; "01:30" and "12:00" read like a clock.
        Finding &finding = context.warning(Rule::TwoPartTime, setting,
                                           Tr::tr("Slurm reads %1 as %2, not as hours and minutes.")
                                               .arg(value, describeDuration(*duration)));
        context.offer(finding, setting, formatTimeLimit(*duration * 60));
        context.offer(finding, setting, formatTimeLimit(*duration));
    }
}

void checkMemory(CheckContext &context, const Setting &setting)
{
    const int tooLittle = setting.id() == Opt::MemPerCpu ? 65 : 257;
    if (const auto amount = parseCount(setting.text()); amount && *amount < tooLittle) {
        Finding &finding = context.warning(Rule::MemoryWithoutUnit, setting,
                                           Tr::tr("Without a unit, this is %1 megabytes.").arg(*amount));
        context.offer(finding, setting, setting.text() + u'G');
        context.offer(finding, setting, setting.text() + u'M');
    }
}

void checkGpuCount(CheckContext &context, const Setting &setting)
{
    const auto entries = parseGresRequests(setting.id(), setting.text(), context.script().dialect().version)
                             .value_or(QList<GresRequest>());
    if (entries.size() != 1 || !entries[0].isGpu() || entries[0].count != 0)
        return;
    Finding &finding = context.warning(
        Rule::ZeroGpus, setting, Tr::tr("This asks for no GPU. Slurm takes it, but some sites do not."));
    finding.severity = Severity::Note;
    context.offerRemoval(finding, setting);
}

void checkMailTypes(CheckContext &context, const Setting &setting)
{
    const QStringList keywords = keywordsOf(*setting.option, context.script().dialect());
    for (const QString &word : setting.text().split(u',', Qt::SkipEmptyParts)) {
        if (keywords.contains(word, Qt::CaseInsensitive))
            continue;
        Finding &finding =
            context.warning(Rule::BadValue, setting,
                            Tr::tr("Slurm ignores the unknown mail type %1.").arg(quoted(word)), word);
        if (!context.isListed(finding))
            return;
        for (const QString &keyword : nearest(word, keywords))
            context.offer(finding, setting, keyword, word);
    }
}

} // namespace

void checkValues(CheckContext &context)
{
    for (const Setting &setting : context.script().settings()) {
        if (!setting.value
            || (setting.origin == Origin::Environment && setting.option->argument != Argument::Required))
            continue;
        checkVariables(context, setting);
        if (!checkGrammar(context, setting))
            continue;
        if (setting.id() == Opt::Time)
            checkTime(context, setting);
        else if (std::ranges::count(memoryOptions, setting.id()) > 0)
            checkMemory(context, setting);
        else if (std::ranges::count(gpuOptions, setting.id()) > 0)
            checkGpuCount(context, setting);
        else if (setting.id() == Opt::MailType)
            checkMailTypes(context, setting);
    }
}

} // namespace slurm
