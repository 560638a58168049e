#include "slurm/check/Blanks.h"

#include "slurm/script/ScriptEdits.h"
#include "slurm/shell/Variables.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace slurm {

namespace {

/// Its value is a program with its arguments, and so several words.
bool standsForCommand(const Blank &blank)
{
    static const QRegularExpression command(
        uR"((?<![a-z])(?:executable|program|command|application|arg(?:ument)?s|options)\z)"_s,
        QRegularExpression::CaseInsensitiveOption);
    return blank.name().contains(command);
}

} // namespace

QString Blank::name() const
{
    static const QRegularExpression brackets(uR"([][<>{}])"_s);
    return QString(text).remove(brackets).trimmed();
}

QList<Blank> blanksIn(const Script &script, const QList<Finding> &findings)
{
    QList<Blank> blanks;
    for (const Finding &finding : findings) {
        if (finding.rule != Rule::Placeholder)
            continue;
        const QString text = script.text(finding.range).toString();
        const auto known = std::ranges::find(blanks, text, &Blank::text);
        if (known == blanks.end())
            blanks << Blank{text, {finding.range}, finding.fixes};
        else
            known->places << finding.range;
    }
    return blanks;
}

Script withBlankFilled(const Script &script, const Blank &blank, const QString &value)
{
    QList<TextEdit> edits;
    for (const Range place : blank.places) {
        const auto setting = std::ranges::find_if(script.settings(), [&](const Setting &one) {
            return one.valueRange.begin <= place.begin && place.end <= one.valueRange.end;
        });
        const bool isDirective = script.lines().lineAt(place.begin) < script.firstCommandLine();
        TextEdit edit{place, isDirective ? quoteForDirective(value) : quoteForShell(value)};
        if (!isDirective && standsForCommand(blank))
            edit.text = joinArguments(splitArguments(value).value_or(QStringList(value)));
        if (setting != script.settings().end())
            edit = replaceValue(script, *setting, setting->text().replace(blank.text, value));
        if (!edits.contains(edit))
            edits << edit;
    }
    return script.edited(edits);
}

} // namespace slurm
