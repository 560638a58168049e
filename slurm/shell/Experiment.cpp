#include "slurm/shell/Experiment.h"

#include "slurm/script/options/Values.h"
#include "slurm/shell/Body.h"

#include <QRegularExpression>

namespace slurm {
namespace {

using Kind = ExperimentComment::Kind;

constexpr qsizetype mostComments = 200;

const QMap<QString, Kind> &kindsByVerb()
{
    static const QMap<QString, Kind> kinds{{u"sweep"_s, Kind::Sweep},
                                           {u"at-once"_s, Kind::AtOnce},
                                           {u"continue"_s, Kind::Continue},
                                           {u"then"_s, Kind::Then}};
    return kinds;
}

/// A # with blanks around it starts a remark, unless it is quoted.
QString withoutRemark(const QString &text)
{
    bool isQuoted = false;
    for (qsizetype i = 0; i + 2 < text.size(); ++i) {
        if (text[i] == u'"')
            isQuoted = !isQuoted;
        if (!isQuoted && isBlank(text[i]) && text[i + 1] == u'#' && isBlank(text[i + 2]))
            return text.first(i).trimmed();
    }
    return text.trimmed();
}

QList<ExperimentComment> commentsIn(const Script &script)
{
    static const QRegularExpression line(
        uR"(^[ \t]*(#[ \t]*jobsmith:[ \t]*)([\w-]+)(?:[ \t]+|(?=\r?$))(.*))"_s,
        QRegularExpression::MultilineOption | QRegularExpression::CaseInsensitiveOption);
    QList<ExperimentComment> comments;
    if (!script.text().contains(u"jobsmith:", Qt::CaseInsensitive))
        return comments;
    std::optional<QList<Range>> data;
    for (const QRegularExpressionMatch &match : line.globalMatch(script.text())) {
        const QString argument = withoutRemark(match.captured(3));
        const Range range{match.capturedStart(1), match.capturedStart(3) + argument.size()};
        // A here-document may hold another job's script.
        if (!data && script.lines().lineAt(range.begin) > script.firstCommandLine())
            data = bodyOf(script).data;
        if (data && std::ranges::any_of(*data, [&](Range text) { return text.overlaps(range); }))
            continue;
        comments << ExperimentComment{kindsByVerb().value(match.captured(2).toLower(), Kind::Unknown),
                                      range,
                                      {match.capturedStart(2), match.capturedEnd(2)},
                                      argument};
        if (comments.size() > mostComments) {
            comments.last().kind = Kind::Sweep;
            comments.last().fault = Tr::tr("A script can have %1 such comments at most.").arg(mostComments);
            break;
        }
    }
    return comments;
}

/// Each of these gives the comment's fault.
QString addVariable(Sweep &sweep, const ExperimentComment &comment)
{
    static const QRegularExpression name(uR"(^[A-Za-z_]\w*$)"_s);
    if (!comment.argument.contains(u'=') || !comment.variable().contains(name))
        return Tr::tr("Write a variable's name and its values, as in: sweep LR=1e-4,1e-3");
    if (sweep.names().contains(comment.variable()))
        return Tr::tr("%1 is swept twice. Put all its values on one line.").arg(comment.variable());
    const Result<QStringList> values = parseSweepValues(comment.typedValues());
    if (!values)
        return values.error().message;
    if (cappedProduct(sweep.runs(), values->size()) > Sweep::mostRuns)
        return Tr::tr("A sweep can have %L1 runs at most.").arg(Sweep::mostRuns);
    sweep.variables << SweptVariable{comment.variable(), *values};
    return {};
}

QString takeComment(Experiment &experiment, const ExperimentComment &comment)
{
    const std::optional<int> number = parseNumber(comment.argument);
    const bool isRepeat = !experiment.commentsOf(comment.kind).isEmpty();
    switch (comment.kind) {
    case Kind::Sweep:
        return addVariable(experiment.sweep, comment);
    case Kind::AtOnce:
        if (number.value_or(0) < 1 || isRepeat)
            return Tr::tr("Say once how many runs may go at a time, as in: at-once 4");
        experiment.atOnce = number.value_or(1);
        break;
    case Kind::Continue:
        if (!number || *number > Experiment::mostContinuations || isRepeat)
            return Tr::tr("Say once how often it may go on, up to %1 times, as in: continue 3")
                .arg(Experiment::mostContinuations);
        experiment.continuations = *number;
        break;
    case Kind::Then:
        if (comment.path().isEmpty() || comment.path().startsWith(u'/') || comment.path().startsWith(u'~'))
            return Tr::tr("Name the next script by its path from this one, as in: then evaluate.sbatch");
        experiment.stages << comment.path();
        break;
    case Kind::Unknown:
        break;
    }
    return {};
}

/// After the last comment of its kind, or else of any kind, or else after the directives.
qsizetype lineForNew(const Script &script, const Experiment &experiment, Kind kind)
{
    QList<ExperimentComment> before = experiment.commentsOf(kind);
    if (before.isEmpty())
        before = experiment.comments;
    if (!before.isEmpty())
        return script.lines().lineAt(before.last().range.begin) + 1;
    if (!script.directiveLines().isEmpty())
        return script.directiveLines().last().line + 1;
    return script.text().startsWith(u"#!") ? 1 : 0;
}

TextEdit removalOf(const Script &script, const ExperimentComment &comment)
{
    return {script.lines().rangeWithBreak(script.lines().lineAt(comment.range.begin)), {}};
}

} // namespace

QString ExperimentComment::path() const
{
    const bool isQuoted = argument.size() >= 2 && argument.startsWith(u'"') && argument.endsWith(u'"');
    return isQuoted ? argument.sliced(1, argument.size() - 2) : argument;
}

Experiment Experiment::of(const Script &script)
{
    Experiment experiment;
    for (ExperimentComment comment : commentsIn(script)) {
        if (comment.fault.isEmpty())
            comment.fault = takeComment(experiment, comment);
        experiment.comments << comment;
    }
    return experiment;
}

QStringList Experiment::verbs()
{
    return kindsByVerb().keys();
}

QList<ExperimentComment> Experiment::commentsOf(Kind kind) const
{
    QList<ExperimentComment> found = comments;
    found.removeIf([kind](const ExperimentComment &comment) { return comment.kind != kind; });
    return found;
}

Script withComment(const Script &script, Kind kind, qsizetype index, const QString &argument)
{
    const Experiment experiment = Experiment::of(script);
    const QList<ExperimentComment> present = experiment.commentsOf(kind);
    // Pasted text must not leave the comment.
    const QString text = u"# jobsmith: %1 %2"_s.arg(
        kindsByVerb().key(kind), QString(argument).replace(u'\n', u' ').replace(u'\r', u' '));
    if (index < present.size())
        return script.edited(
            {argument.isEmpty() ? removalOf(script, present[index]) : TextEdit{present[index].range, text}});
    if (argument.isEmpty())
        return script;
    const qsizetype line = lineForNew(script, experiment, kind);
    if (line >= script.lines().count())
        return Script(script.text() + u'\n' + text + u'\n', script.dialect());
    const qsizetype place = script.lines().range(line).begin;
    return script.edited({{{place, place}, text + u'\n'}});
}

Script withoutComments(const Script &script, Kind kind)
{
    QList<TextEdit> edits;
    for (const ExperimentComment &comment : Experiment::of(script).commentsOf(kind))
        edits << removalOf(script, comment);
    return script.edited(edits);
}

Script withSweep(const Script &script, const Sweep &sweep)
{
    if (Experiment::of(script).sweep == sweep)
        return script;
    Script result = withoutComments(script, Kind::Sweep);
    for (const SweptVariable &variable : sweep.variables)
        result = withComment(result, Kind::Sweep, sweep.variables.size(),
                             variable.name + u'=' + formatSweepValues(variable.values));
    return result;
}

} // namespace slurm
