#include "slurm/shell/SweptWords.h"

#include <QRegularExpression>

namespace slurm {
namespace {

QList<Word> assignmentsIn(const ShellCommand &command)
{
    static const QStringList declarers{u"export"_s, u"declare"_s, u"typeset"_s, u"readonly"_s, u"env"_s};
    if (declarers.contains(command.program()))
        return command.assignments + command.words.sliced(1);
    return command.assignments;
}

bool isInComment(const Script &script, qsizetype position)
{
    const Range line = script.lines().range(script.lines().lineAt(position));
    return script.text(line).trimmed().startsWith(u'#');
}

/// The end of the text if there is none.
qsizetype firstUseOf(const Script &script, const QString &name)
{
    const QRegularExpression use(uR"(\$\{?[!#]?%1\b|\(\([^()\n]{0,200}\b%1\b)"_s.arg(name));
    for (const QRegularExpressionMatch &match : use.globalMatch(script.text())) {
        if (!isInComment(script, match.capturedStart()))
            return match.capturedStart();
    }
    return script.text().size();
}

bool isMentioned(const Script &script, const QString &name, const QList<Range> &except)
{
    const QRegularExpression mention(uR"(\b%1\b)"_s.arg(name));
    for (const QRegularExpressionMatch &match : mention.globalMatch(script.text())) {
        const qsizetype position = match.capturedStart();
        if (!isInComment(script, position) && std::ranges::count(except, position, &Range::begin) == 0)
            return true;
    }
    return false;
}

} // namespace

SweptWords sweptWordsOf(const Script &script, const Body &body, const QString &name)
{
    constexpr qsizetype mostAssignments = 100;
    const qsizetype firstUse = firstUseOf(script, name);
    SweptWords words{.isExported = true, .isUsed = firstUse < script.text().size()};
    for (const ShellCommand &command : body.commands) {
        for (const Word &word : assignmentsIn(command)) {
            if (word.range.begin > firstUse || !word.text.startsWith(name + u'=')
                || words.assignments.size() >= mostAssignments)
                continue;
            words.assignments << word.range;
            if (!command.words.isEmpty())
                words.isUsed = true;
            if (!command.conditional && (command.words.isEmpty() || command.assignments.isEmpty())
                && command.program() != u"env")
                words.isExported = false;
        }
    }
    // As in "export LR", or a program's own ${oc.env:LR}.
    words.isUsed = words.isUsed || isMentioned(script, name, words.assignments);
    return words;
}

bool isSetByLoop(const Script &script, const QString &name)
{
    const QRegularExpression loop(
        uR"(^[ \t]*for(?:\s+%1\s+in\b(?![^;\n]*\$\{?%1\b)|\s*\(\(\s*%1\s*=))"_s.arg(name),
        QRegularExpression::MultilineOption);
    return script.text().contains(loop);
}

QList<SweptVariable> variablesToSweep(const Script &script)
{
    constexpr qsizetype mostVariables = 60;
    static const QRegularExpression assignment(uR"(^([A-Za-z_]\w*)=(.*)$)"_s);
    static const QRegularExpression withDefault(uR"(^\$\{\w+:?[-=]([^$`}]*)\}$)"_s);
    static const QRegularExpression use(uR"(\$\{?([A-Za-z_]\w*))"_s);
    static const QRegularExpression ofTheSystem(
        u"^(?:SLURM_|CUDA_|LD_|NCCL_|MASTER_)|PATH$|^(?:HOME|USER|PWD|TMPDIR|SCRATCH|WORK|HOSTNAME|RANDOM|SECONDS)$"_s);
    QList<SweptVariable> variables;
    QSet<QString> seen;
    const auto add = [&](const QString &name, const QStringList &values) {
        if (!seen.contains(name) && !name.contains(ofTheSystem) && variables.size() < mostVariables
            && !isSetByLoop(script, name))
            variables << SweptVariable{name, values};
        seen << name;
    };
    for (const ShellCommand &command : bodyOf(script).commands) {
        for (const Word &word : assignmentsIn(command)) {
            const QRegularExpressionMatch match = assignment.match(word.text);
            const QRegularExpressionMatch fallback = withDefault.match(match.captured(2));
            if (match.hasMatch() && word.literal)
                add(match.captured(1), {match.captured(2)});
            else if (fallback.hasMatch())
                add(match.captured(1), {fallback.captured(1)});
            else
                seen << match.captured(1);
        }
    }
    for (const QRegularExpressionMatch &match : use.globalMatch(script.text())) {
        if (!isInComment(script, match.capturedStart()))
            add(match.captured(1), {});
    }
    return variables;
}

} // namespace slurm
