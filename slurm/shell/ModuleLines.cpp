#include "slurm/shell/ModuleLines.h"

#include "slurm/text/Wording.h"

#include "slurm/shell/Variables.h"

namespace slurm {
namespace {

struct ModuleMention {
    ShellCommand command;
    Word module;
};

bool isModuleCommand(const ShellCommand &command)
{
    return command.program() == u"module" || command.program() == u"ml";
}

QList<ModuleMention> moduleMentions(const Script &script)
{
    QList<ModuleMention> mentions;
    for (const ShellCommand &command : bodyOf(script).commands) {
        for (const Word &module : modulesLoadedBy(command))
            mentions << ModuleMention{command, module};
    }
    return mentions;
}

bool fillsItsLine(const Script &script, const ShellCommand &command)
{
    const Range range = command.range();
    const Range line = script.lines().range(script.lines().lineAt(range.begin));
    if (command.conditional || range.end > line.end)
        return false;
    // Outwards from the command, so that each of many on one line reads only its own neighbourhood.
    const auto isSpace = [](QChar c) { return c.isSpace(); };
    const QStringView before = script.text({line.begin, range.begin});
    return std::all_of(before.rbegin(), before.rend(), isSpace)
        && std::ranges::all_of(script.text({range.end, line.end}), isSpace);
}

TextEdit removeCommand(const Script &script, const ShellCommand &command)
{
    if (fillsItsLine(script, command))
        return {script.lines().rangeWithBreak(script.lines().lineAt(command.range().begin)), {}};
    // The shell allows no empty branch, and no operator without its command.
    return {command.range(), u"true"_s};
}

/// A command goes too if it is left with no module.
QList<TextEdit> removeModules(const Script &script, const QList<ModuleMention> &mentions)
{
    QMap<Range, QList<ModuleMention>> byCommand;
    for (const ModuleMention &mention : mentions)
        byCommand[mention.command.range()] << mention;
    QList<TextEdit> edits;
    for (const QList<ModuleMention> &removed : std::as_const(byCommand)) {
        const ShellCommand &command = removed.first().command;
        if (removed.size() == modulesLoadedBy(command).size()) {
            edits << removeCommand(script, command);
            continue;
        }
        for (const ModuleMention &mention : removed) {
            // From the end of the word before, since a line may be continued between them.
            const auto word = std::ranges::find(command.words, mention.module.range, &Word::range);
            edits << TextEdit{{std::prev(word)->range.end, mention.module.range.end}, {}};
        }
    }
    return edits;
}

/// A line for each: after the last module command that has one, or else before the first command.
TextEdit addModuleLines(const Script &script, const QStringList &words)
{
    qsizetype line = script.firstCommandLine();
    for (const ShellCommand &command : bodyOf(script).commands) {
        if (isModuleCommand(command) && fillsItsLine(script, command))
            line = script.lines().lineAt(command.words.first().range.begin) + 1;
    }
    QString text;
    for (const QString &word : words)
        text += u"module load "_s + word + u'\n';
    const qsizetype end = script.text().size();
    if (line == script.lines().count())
        return {{end, end}, end == 0 || script.text().endsWith(u'\n') ? text : u'\n' + text};
    return {{script.lines().range(line).begin, script.lines().range(line).begin}, text};
}

/// Puts modules before `mentions[index]`, or after them all.
TextEdit insertModules(const Script &script, const QList<ModuleMention> &mentions, qsizetype index,
                       const QStringList &names)
{
    QStringList words;
    for (const QString &name : names)
        words << quoteForShell(name);
    if (index < mentions.size()) {
        const qsizetype position = mentions[index].module.range.begin;
        return {{position, position}, words.join(u' ') + u' '};
    }
    if (!mentions.isEmpty() && !fillsItsLine(script, mentions.last().command)) {
        const qsizetype position = mentions.last().module.range.end;
        return {{position, position}, u' ' + words.join(u' ')};
    }
    return addModuleLines(script, words);
}

} // namespace

QList<Word> modulesLoadedBy(const ShellCommand &command)
{
    static const QStringList otherActions =
        u"purge reset restore r save s list li avail av spider show whatis help use unuse unload rm del swap "
        u"sw "
        "switch update refresh keyword key describe savelist disable overview try-load try-add load-any add-any source display is-loaded is-avail"_s
            .split(u' ');
    if (!isModuleCommand(command))
        return {};
    QList<Word> words = command.words.sliced(1);
    words.removeIf([](const Word &word) { return word.text.startsWith(u'-'); });
    if (words.isEmpty())
        return {};
    if (words[0].text == u"load" || words[0].text == u"add")
        return words.sliced(1);
    return command.program() == u"ml" && !otherActions.contains(words[0].text) ? words : QList<Word>();
}

QStringList modulesOf(const Script &script)
{
    QStringList names;
    for (const ModuleMention &mention : moduleMentions(script))
        names << mention.module.text;
    return names;
}

Script withModules(const Script &script, const QStringList &modules)
{
    // Only what lies between the common head and the common tail changes.
    const QStringList present = modulesOf(script);
    const qsizetype head = std::ranges::mismatch(present, modules).in1 - present.begin();
    const qsizetype tail =
        std::mismatch(present.rbegin(), present.rend() - head, modules.rbegin(), modules.rend() - head).first
        - present.rbegin();
    const qsizetype oldEnd = present.size() - tail;
    const qsizetype newEnd = modules.size() - tail;
    const qsizetype replacedEnd = std::min(oldEnd, newEnd);

    const QList<ModuleMention> mentions = moduleMentions(script);
    QList<TextEdit> edits = removeModules(script, mentions.sliced(replacedEnd, oldEnd - replacedEnd));
    for (qsizetype i = head; i < replacedEnd; ++i)
        edits << TextEdit{mentions[i].module.range, quoteForShell(modules[i])};
    if (newEnd > oldEnd)
        edits << insertModules(script, mentions, oldEnd, modules.sliced(oldEnd, newEnd - oldEnd));
    const Script result = script.edited(edits);
    // In a half-typed script, an edit can vanish into an open quote.
    return modulesOf(result).size() == modules.size() ? result : script;
}

} // namespace slurm
