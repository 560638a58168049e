#include "slurm/check/Rules.h"

#include "slurm/check/Blanks.h"
#include "slurm/form/Form.h"
#include "slurm/script/Placeholders.h"
#include "slurm/shell/ModuleLines.h"

#include <algorithm>

namespace slurm {
namespace {

Finding &reportPlaceholder(CheckContext &context, Range range)
{
    return context.error(
        Rule::Placeholder, Verdict::Ok, range,
        Tr::tr("%1 is a placeholder. Put the real value here.").arg(context.script().text(range)));
}

void offerText(Finding &finding, const QString &label, const QString &text)
{
    if (finding.fixes.size() < mostFixes && !text.isEmpty())
        finding.fixes << Fix{Tr::tr("Use %1").arg(label), {{finding.range, text}}};
}

/// In the directives' values.
QList<Range> placesOfSameText(const CheckContext &context, Range range)
{
    const Script &script = context.script();
    QList<Range> places;
    for (const Setting &setting : script.settings()) {
        const qsizetype start = script.text(setting.valueRange).indexOf(script.text(range));
        if (start >= 0)
            places << Range{setting.valueRange.begin + start,
                            setting.valueRange.begin + start + range.size()};
    }
    return places;
}

void offerForSetting(CheckContext &context, Finding &finding, const Setting &setting)
{
    const QString name = context.script().text(finding.range).toString().toLower();
    const auto field = fieldFor(setting.id());
    const bool isFlavour = field == Field::GpuCount
        && (name.contains(u"flav") || name.contains(u"type") || name.contains(u"model")
            || context.script().text().mid(finding.range.end, 1) == u":");
    if (field)
        finding.fields << (isFlavour ? Field::Flavour : *field);
    if (!context.snapshot() || !context.spendOnFix(finding))
        return;
    const Form form(context.script(), context.facts());
    if (field == Field::Partition) {
        Request request = context.request();
        for (GresRequest &entry : request.gres) {
            if (hasPlaceholder(entry.type))
                entry.type.clear();
        }
        if (hasPlaceholder(request.account))
            request.account.clear();
        for (const Partition *partition : partitionsThatRun(request, *context.snapshot()))
            offerText(finding, partition->name, partition->name);
    } else if (isFlavour) {
        for (const Choice &choice : form.choices(Field::Flavour)) {
            if (!choice.value.isEmpty())
                context.offerScript(finding, Tr::tr("Use %1").arg(choice.label),
                                    [&] { return form.with(Field::Flavour, choice.value); });
        }
    } else if (field == Field::Account || field == Field::Qos || field == Field::Constraint) {
        QList<Choice> choices = form.choices(*field);
        std::ranges::stable_partition(choices,
                                      [](const Choice &choice) { return choice.objection.isEmpty(); });
        for (const Choice &choice : std::as_const(choices))
            offerText(finding, choice.label, choice.value);
    } else if (setting.option->grammar == Grammar::Path
               && (name.contains(u"user") || name.contains(u"login"))) {
        const Blank blank{context.script().text(finding.range).toString(),
                          placesOfSameText(context, finding.range)};
        context.offerScript(finding, Tr::tr("Use %1").arg(context.snapshot()->user), [&] {
            return withBlankFilled(context.script(), blank, context.snapshot()->user);
        });
    }
}

void checkDirectivePlaceholders(CheckContext &context, const DirectiveLine &line)
{
    const Range span{line.marker.end, line.words.last().range.end};
    for (const Range found : findPlaceholders(context.script().text(span))) {
        if (context.isFull())
            return;
        const Range range{span.begin + found.begin, span.begin + found.end};
        const Setting *setting = context.script().settingWithValueAt(range);
        const Opt id = setting ? setting->id() : Opt::Other;
        const bool bracketsAreMeant =
            id == Opt::Constraint || id == Opt::Prefer || id == Opt::JobName || id == Opt::Comment;
        if (bracketsAreMeant && context.script().text()[range.begin] == u'[')
            continue;
        Finding &finding = reportPlaceholder(context, range);
        if (setting)
            offerForSetting(context, finding, *setting);
    }
}

/// The shell has its own uses for brackets and braces, so only what cannot be one of them counts.
bool isShellSyntax(QStringView word, QStringView placeholder)
{
    if (placeholder.startsWith(u'{'))
        return true;
    return placeholder.startsWith(u'[') && (!placeholder.contains(u'_') || word != placeholder);
}

bool quotesOrExpands(QStringView word)
{
    return word.contains(u'"') || word.contains(u'\'') || word.contains(u'$') || word.contains(u'`');
}

void checkCommandPlaceholders(CheckContext &context, const ShellCommand &command)
{
    const bool loadsModules = !modulesLoadedBy(command).isEmpty();
    for (const Word &word : command.assignments + command.words) {
        const QStringView source = context.script().text(word.range);
        const QList<Range> placeholders = findPlaceholders(source);
        if (placeholders.isEmpty() || (loadsModules ? source.contains(u'$') : quotesOrExpands(source)))
            continue;
        for (const Range found : placeholders) {
            if (context.isFull())
                return;
            if (!loadsModules && isShellSyntax(source, source.sliced(found.begin, found.size())))
                continue;
            Finding &finding =
                reportPlaceholder(context, {word.range.begin + found.begin, word.range.begin + found.end});
            const auto &modules = context.facts().modules;
            if (loadsModules)
                finding.fields << Field::Modules;
            if (!loadsModules || !modules || !source.contains(u"cuda", Qt::CaseInsensitive))
                continue;
            for (const QString &toolkit : modules->cudaToolkits().mid(0, mostFixes))
                finding.fixes << Fix{Tr::tr("Use %1").arg(toolkit),
                                     {{word.range, modules->withPrerequisites(toolkit).join(u' ')}}};
        }
    }
}

} // namespace

void checkPlaceholders(CheckContext &context)
{
    if (context.isSilenced(Rule::Placeholder))
        return;
    for (const DirectiveLine &line : context.script().directiveLines()) {
        if (!line.words.isEmpty())
            checkDirectivePlaceholders(context, line);
    }
    for (const ShellCommand &command : context.body().commands)
        checkCommandPlaceholders(context, command);
}

} // namespace slurm
