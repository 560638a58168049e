#include "slurm/check/Rules.h"

#include "slurm/launch/LaunchPlan.h"
#include "slurm/shell/NamedPaths.h"
#include "slurm/shell/SweptWords.h"
#include "slurm/text/Paths.h"

#include <QRegularExpression>

// Whether the runs of a sweep differ, and keep out of each other's way.
namespace slurm {
namespace {

/// Each costs a pass over the script.
constexpr qsizetype mostVariablesJudged = 8;

void checkUse(CheckContext &context, const ExperimentComment &comment)
{
    const QString name = comment.variable();
    const SweptWords words = sweptWordsOf(context.script(), context.body(), name);
    static const QRegularExpression readByPrograms(
        u"^(?:OMP|MKL|NCCL|CUDA|CUBLAS|TORCH|PYTORCH|PYTHON|XLA|TF|HF|WANDB)[_A-Z]"_s);
    if (isSetByLoop(context.script(), name)) {
        context.warning(
            Rule::UnusedSweep, comment.range,
            Tr::tr("A loop of the script sets %1 anew, so all runs do the same there.").arg(name));
        return;
    }
    if (words.isUsed || (words.isExported && name.contains(readByPrograms)))
        return;
    const QString message = words.isExported
        ? Tr::tr("The script never uses %1. Unless a program reads it from the environment, all runs do the "
                 "same.")
        : Tr::tr(
              "The script sets %1 and never uses it, so all runs do the same. Pass \"$%1\" to your program.");
    Finding &finding = context.warning(Rule::UnusedSweep, comment.range, message.arg(name));
    QStringList known;
    for (const SweptVariable &variable : variablesToSweep(context.script()))
        known << variable.name;
    const QString meant = nearest(name, known).value(0);
    const qsizetype place = context.script().text().indexOf(name, comment.verbRange.end);
    if (!meant.isEmpty() && meant != name)
        finding.fixes << Fix{Tr::tr("Use %1").arg(meant), {{{place, place + name.size()}, meant}}};
}

void checkLoneValue(CheckContext &context, const ExperimentComment &comment)
{
    static const QRegularExpression blankSeparated(uR"(^[-+.\de]*\d(?: +[-+.\de]*\d)+\z)"_s);
    static const QRegularExpression dashed(uR"(^\d{1,3}-\d{1,3}\z)"_s);
    const QString typed = comment.typedValues();
    QString meant;
    if (typed.contains(blankSeparated))
        meant = typed.simplified().replace(u' ', u',');
    else if (typed.contains(dashed))
        meant = QString(typed).replace(u'-', u".."_s);
    const qsizetype place = context.script().text(comment.range).lastIndexOf(typed);
    if (meant.isEmpty() || place < 0)
        return;
    const Range range{comment.range.begin + place, comment.range.begin + place + typed.size()};
    context.warning(
               Rule::BadComment, range,
               Tr::tr("%1 is a single value. If you mean that, put it in double quotes.").arg(quoted(typed)))
            .fixes
        << Fix{Tr::tr("Use %1").arg(meant), {{range, meant}}};
}

void checkLogs(CheckContext &context)
{
    for (const Opt id : {Opt::Output, Opt::Error}) {
        const Setting *log = context.script().effective(id);
        const QString own = log ? logForEachTask(log->text()) : QString();
        if (!log || log->text().isEmpty() || own == log->text())
            continue;
        context.offer(
            context.warning(
                Rule::SharedArrayLog, *log,
                Tr::tr("All runs would write this one file, so each will get %1 instead.").arg(own)),
            *log, own);
    }
}

/// What a call overwrites: its redirections, and the values of options that are named like outputs.
QList<CallWord> outputsOf(const Call &call, const Script &script)
{
    static const QRegularExpression labelled(uR"(^([-+\w.]+)=)"_s);
    static const QRegularExpression namesFile(
        u"out|save|dest|dump|result|ckpt|checkpoint|(?:log|run|work)[-_.]?dir|^-o$"_s);
    static const QRegularExpression namesOther(
        u"every|steps|freq|interval|limit|format|type|dim|size|dropout|timeout|strategy"_s);
    QList<CallWord> outputs = call.outputs;
    outputs.removeIf([&](const CallWord &word) {
        const Range before{std::max<qsizetype>(word.range.begin - 4, 0), word.range.begin};
        return script.text(before).contains(u">>");
    });
    for (qsizetype i = 1; i < call.words.size() && call.doesWork(); ++i) {
        const QRegularExpressionMatch match = labelled.match(call.words[i].text());
        const QString previous = call.words[i - 1].text();
        const bool followsOption = previous.startsWith(u'-') && !previous.contains(u'=');
        if (!match.hasMatch() && !followsOption)
            continue;
        const QString label = match.hasMatch() ? match.captured(1) : previous;
        const CallWord value = call.words[i].tail(match.capturedLength());
        const bool isRead = roleOfPath(u"out"_s, label) == NamedPath::Role::Input;
        if (label.contains(namesFile) && !label.contains(namesOther) && !isRead)
            outputs << value;
    }
    static const QRegularExpression noFile(uR"(^(?:-|/dev/|[\d.]*$|(?:true|false|none)$))"_s,
                                           QRegularExpression::CaseInsensitiveOption);
    outputs.removeIf([](const CallWord &word) { return !word.isKnown() || word.text().contains(noFile); });
    return outputs;
}

/// With the folder that it is written in. Unset if that is not known, and so may be the run's own.
std::optional<QString> placeOf(const Call &call, const CallWord &output, bool hasMoved)
{
    if (output.text().startsWith(u'/') || !hasMoved)
        return output.text();
    const QString folder = call.variables.value(u"PWD"_s).value().text();
    return folder.isEmpty() ? std::nullopt : std::optional(folder + u'/' + output.text());
}

QMap<Range, std::pair<QString, CallWord>> outputsIn(const Flow &flow, const Script &script)
{
    QMap<Range, std::pair<QString, CallWord>> found;
    bool hasMoved = false;
    for (const Call &call : flow.calls) {
        hasMoved = hasMoved || call.program == u"cd" || call.program == u"pushd";
        if (call.isConditional)
            continue;
        for (const CallWord &output : outputsOf(call, script)) {
            if (const std::optional<QString> place = placeOf(call, output, hasMoved))
                found.insert(output.range, {*place, output});
        }
    }
    return found;
}

void checkOutputs(CheckContext &context)
{
    const Sweep &sweep = context.experiment().sweep;
    const auto outputs = outputsIn(context.flow(), context.script());
    QMap<Range, QStringList> ignored;
    qsizetype varied = 0;
    for (qsizetype i = 0; i < std::min(sweep.variables.size(), mostVariablesJudged) && !outputs.isEmpty();
         ++i) {
        if (sweep.variables[i].values.size() < 2)
            continue;
        ++varied;
        const auto others = outputsIn(context.flowOfRun(sweep.strideOf(i)), context.script());
        for (const auto &[range, output] : outputs.asKeyValueRange()) {
            if (others.value(range).first == output.first)
                ignored[range] << sweep.variables[i].name;
        }
    }
    for (const auto &[range, names] : ignored.asKeyValueRange()) {
        const CallWord output = outputs.value(range).second;
        const QString message = names.size() == varied
            ? Tr::tr("All runs would write to %1, over each other.").arg(quoted(output.text()))
            : Tr::tr("Runs that differ only in %1 would write to %2, over each other.")
                  .arg(listed(names), quoted(output.text()));
        Finding &finding = context.warning(Rule::SharedOutput, range, message);
        const QString typed = context.script().text(range).toString();
        if (!output.typedRange() || typed.contains(u'\''))
            continue;
        const qsizetype dot = output.text().lastIndexOf(u'.');
        qsizetype end = output.text().endsWith(u'/') ? output.size() - 1 : output.size();
        if (dot > output.text().lastIndexOf(u'/') + 1)
            end = dot;
        const qsizetype place = output.typedRange().value_or(range).begin + end;
        // Under this name it is still found for comparing.
        const QString mark = lastPartOf(output.text()) == u"metrics.csv" ? u"_task"_s : u"_"_s;
        finding.fixes << Fix{Tr::tr("Add the run's number"),
                             {{{place, place}, mark + u"${SLURM_ARRAY_TASK_ID}"_s}}};
    }
}

} // namespace

void checkSweep(CheckContext &context)
{
    if (context.experiment().sweep.isEmpty() || !isForBourneShell(context.script()))
        return;
    for (const ExperimentComment &comment :
         context.experiment().commentsOf(ExperimentComment::Kind::Sweep).mid(0, mostVariablesJudged)) {
        if (!comment.fault.isEmpty())
            continue;
        checkUse(context, comment);
        checkLoneValue(context, comment);
    }
    checkLogs(context);
    if (context.wouldList(Rule::SharedOutput))
        checkOutputs(context);
}

} // namespace slurm
