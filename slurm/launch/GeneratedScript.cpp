#include "slurm/launch/GeneratedScript.h"

#include "slurm/shell/SweptWords.h"
#include "slurm/shell/Variables.h"

#include <QFile>
#include <QRegularExpression>

namespace slurm {
namespace {

/// Unlike quoteForShell(), it leaves no ~ to expand.
QString quoteValue(QString text)
{
    if (text.startsWith(u'~'))
        return u'\'' + text.replace(u'\'', uR"('\'')"_s) + u'\'';
    return quoteForShell(text);
}

qsizetype startOfCommands(const Script &script)
{
    if (script.firstCommandLine() == script.lines().count())
        return script.text().size();
    return script.lines().range(script.firstCommandLine()).begin;
}

/// With as many line breaks as it replaces, so that the shell's messages name the user's own lines.
TextEdit assignment(const Script &script, Range range, const QString &name, const QString &word)
{
    return {range, name + u'=' + u"\\\n"_s.repeated(script.text(range).count(u'\n')) + word};
}

QString choiceOfValue(const Sweep &sweep, qsizetype index, bool isExported)
{
    const SweptVariable &variable = sweep.variables[index];
    QString code = u"case $((SLURM_ARRAY_TASK_ID / %1 % %2)) in\n"_s.arg(sweep.strideOf(index))
                       .arg(variable.values.size());
    for (qsizetype i = 0; i < variable.values.size(); ++i)
        code += u"%1) jobsmith_value_%2=%3 ;;\n"_s.arg(QString::number(i), variable.name,
                                                       quoteValue(variable.values[i]));
    code += u"esac\n"_s;
    if (isExported)
        code += u"export %1=\"$jobsmith_value_%1\"\n"_s.arg(variable.name);
    return code;
}

QString watchOver(const Script &script, int continuations, const GenerationOrder &order)
{
    const auto yesIf = [](bool holds) { return holds ? u"yes"_s : u"no"_s; };
    // Without B:, the script's own --signal is meant for its steps.
    const Setting *own = script.effective(Opt::Signal);
    const bool warnsSteps = own && !own->text().contains(QRegularExpression(u"^[Rr]?[Bb][Rr]?:"_s));
    QStringList staleLogs;
    for (const int stream : order.staleLogs)
        staleLogs << u"/dev/fd/%1"_s.arg(stream);
    const QStringList settings{
        u"continuations=%1"_s.arg(continuations),     u"signal=%1"_s.arg(signalNumber(order.warning.signal)),
        u"lead=%1"_s.arg(order.warning.lead.count()), u"is_trapped="_s + yesIf(order.warning.isTrapped),
        u"warns_steps="_s + yesIf(warnsSteps),        u"stale_logs="_s + quoteValue(staleLogs.join(u' ')),
        u"folder="_s + quoteValue(order.turnsFolder)};
    QFile file(u":/slurm/launch/continue.sh"_s);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("continue.sh was not built in.");
    file.readLine();
    return u'_' + settings.join(u"\n_"_s) + u'\n' + QString::fromUtf8(file.readAll());
}

} // namespace

QString generateScript(const Script &script, const Experiment &experiment, const GenerationOrder &order)
{
    const QString heading = u"# Added by Jobsmith "_s + order.token.left(8);
    const qsizetype start = startOfCommands(script);
    const QString lineBreak = start > 0 && script.text()[start - 1] != u'\n' ? u"\n"_s : QString();
    const QString readEnd = u"%1eval \"$(sed -n '/^%2/,$p' \"$0\")\"; "_s.arg(lineBreak, heading);

    QString added = u"%1. The first command above runs these lines.\n# Submitted with: sbatch %2\n"_s.arg(
        heading, joinArguments(order.options).replace(u'\n', u' '));
    // First, so that the watcher has none of the run's values in its environment.
    if (experiment.continuations > 0)
        added += watchOver(script, experiment.continuations, order);
    const Body body = bodyOf(script);
    QList<TextEdit> edits;
    for (qsizetype i = 0; i < experiment.sweep.variables.size(); ++i) {
        const QString &name = experiment.sweep.variables[i].name;
        const SweptWords words = sweptWordsOf(script, body, name);
        added += choiceOfValue(experiment.sweep, i, words.isExported);
        for (const Range range : words.assignments)
            edits << assignment(script, range, name, u"\"$jobsmith_value_%1\""_s.arg(name));
    }
    return applyEdits(script.text(), edits).insert(start, readEnd) + u"\n\nexit\n\n"_s + added;
}

Script singleRunOf(const Script &script, qint64 task)
{
    const Sweep sweep = Experiment::of(script).sweep;
    const Body body = bodyOf(script);
    QList<TextEdit> edits;
    QString exports;
    for (const QString &name : sweep.names()) {
        const QString word = quoteValue(sweep.valueOf(name, task).value_or(QString()));
        const SweptWords words = sweptWordsOf(script, body, name);
        if (words.isExported)
            exports += u"export %1=%2\n"_s.arg(name, word);
        for (const Range range : words.assignments)
            edits << assignment(script, range, name, word);
    }
    const Script run(applyEdits(script.text(), edits).insert(startOfCommands(script), exports),
                     script.dialect());
    return withoutComments(withoutComments(run, ExperimentComment::Kind::Sweep),
                           ExperimentComment::Kind::AtOnce);
}

} // namespace slurm
