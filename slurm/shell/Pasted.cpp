#include "slurm/shell/Pasted.h"

#include "slurm/script/ScriptEdits.h"
#include "slurm/script/ScriptFile.h"
#include "slurm/shell/Lexer.h"
#include "slurm/shell/SrunOptions.h"
#include "slurm/text/Wording.h"

#include <QRegularExpression>

namespace slurm {
namespace {

/// In characters. Anything longer is no line from a guide.
constexpr qsizetype longestOptions = 4000;

QString directiveOf(const Setting &setting)
{
    const QString name = setting.option->longForm();
    return setting.value ? name + u'=' + quoteForDirective(*setting.value) : name;
}

/// Those of srun's options that sbatch lacks, such as --pty, are left out.
QString scriptAskingFor(const QList<Setting> &settings)
{
    QString script = u"#!/bin/bash\n"_s;
    for (const Setting &setting : settings) {
        if (std::ranges::count(sbatchOptions(), setting.option->name, &Option::name) > 0)
            script += u"#SBATCH %1\n"_s.arg(directiveOf(setting));
    }
    return script;
}

/// Unset if the text has more than words, such as a pipe.
std::optional<QList<Word>> wordsOf(const QString &text)
{
    QList<Word> words;
    ShellLexer lexer(text, 0);
    for (ShellToken token = lexer.next(); token.kind != ShellToken::Kind::End; token = lexer.next()) {
        if (token.kind == ShellToken::Kind::Word)
            words << token.word;
        else if (token.kind != ShellToken::Kind::Newline)
            return std::nullopt;
    }
    return words;
}

Pasted pastedOptions(const OptionList &options)
{
    if (options.settings.isEmpty() || !options.faults.isEmpty())
        return {};
    return {Pasted::Kind::Options, scriptAskingFor(options.settings)};
}

Pasted readCommand(const QString &text)
{
    const QList<Word> words = wordsOf(text).value_or(QList<Word>());
    const QString program = words.value(0).text;
    if (program == u"sbatch")
        return pastedOptions(readOptions(text, words.sliced(1), sbatchOptions(), {}, Operands::EndOptions));
    if (program != u"srun" && program != u"salloc")
        return {};
    const OptionList options = readOptions(text, words.sliced(1), srunOptions(), {}, Operands::EndOptions);
    const auto isPty = [](const Setting &setting) { return setting.option->name == u"pty"; };
    const bool hasCommand = options.operands + 1 < words.size();
    const bool isInteractive =
        program == u"salloc" ? !hasCommand : std::ranges::any_of(options.settings, isPty);
    if (!isInteractive || text.contains(u"--jobid"))
        return {};
    QString script = scriptAskingFor(options.settings);
    // The checker explains them.
    for (const OptionFault &fault : options.faults)
        script += u"#SBATCH %1\n"_s.arg(fault.word.text.simplified());
    return {Pasted::Kind::Interactive, script};
}

Pasted readBareOptions(QString text)
{
    // No shell reads them, so & and | are part of a constraint.
    text.replace(u"\\\n"_s, u" "_s).replace(u'\n', u' ');
    const QList<Word> words = splitDirective(text, {0, text.size()}, true).words;
    return pastedOptions(readOptions(text, words, sbatchOptions(), {}, Operands::AreFaults));
}

} // namespace

Pasted readPasted(const QString &text)
{
    static const QRegularExpression interpreter(uR"(\A#? ?! ?/)"_s);
    static const QRegularExpression directive(uR"(^[ \t]*#?SBATCH[ \t])"_s,
                                              QRegularExpression::MultilineOption);
    static const QRegularExpression prompt(uR"(\A(?:\[[^\]\n]*\]|\S*) ?[$%>] )"_s);
    const QString clean = mendFileFormat(text).text.trimmed();
    if (clean.contains(interpreter))
        return {Pasted::Kind::Script, clean + u'\n'};
    if (clean.contains(directive)) {
        const Script script(u"#!/bin/bash\n"_s + clean + u'\n');
        const bool isOnlyOptions =
            script.firstCommandLine() >= script.lines().count() && script.faults().isEmpty();
        return {isOnlyOptions ? Pasted::Kind::Options : Pasted::Kind::Script, script.text()};
    }
    if (clean.size() > longestOptions)
        return {};
    // Web pages make one dash of two hyphens, and keep words together with no-break spaces.
    const QString line = QString(clean).replace(u'–', u"--"_s).replace(QChar::Nbsp, u' ').remove(prompt);
    return line.startsWith(u'-') ? readBareOptions(line) : readCommand(line);
}

Script withDirectivesOf(Script script, const Script &options)
{
    for (const Setting &setting : options.settings()) {
        if (setting.id() != Opt::Other && !setting.text().isEmpty())
            script = withOption(script, setting.id(), setting.text());
        else
            script = script.edited({addDirective(script, directiveOf(setting))});
    }
    return script;
}

} // namespace slurm
