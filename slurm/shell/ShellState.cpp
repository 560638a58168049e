#include "slurm/shell/ShellState.h"

#include "slurm/text/Paths.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace slurm {

void ShellState::assign(const QString &name, ShellVariable variable)
{
    // Each call keeps a copy of the variables.
    constexpr qsizetype mostVariables = 400;
    static const QRegularExpression inherited(
        uR"(^(?:PATH|LD_LIBRARY_PATH|HOME|USER|TMPDIR|SCRATCH|WORK|SLURM_\w+|CUDA_VISIBLE_DEVICES)$)"_s);
    if (variables.size() >= mostVariables && !variables.contains(name)) {
        hasRunUnknownCode = true;
        return;
    }
    if (exportsAll || variables.value(name).isExported || name.contains(inherited))
        variable.isExported = true;
    // Modules and activation scripts change these search paths unseen.
    if (name == u"PATH" || name == u"PYTHONPATH" || name.endsWith(u"LIBRARY_PATH"))
        variable.values.reset();
    variables.insert(name, variable);
}

void ShellState::forget(const QString &name)
{
    if (variables.contains(name))
        variables[name].values.reset();
    unexported.remove(name);
}

void ShellState::merge(const ShellState &other)
{
    if (!variables.isSharedWith(other.variables)) {
        for (auto [name, variable] : variables.asKeyValueRange()) {
            const ShellVariable theirs = other.variables.value(name);
            if (theirs.values != variable.values)
                variable.values.reset();
            variable.isExported = variable.isExported || theirs.isExported;
        }
        for (const auto &[name, variable] : other.variables.asKeyValueRange()) {
            if (!variables.contains(name))
                assign(name, {std::nullopt, variable.isExported, variable.range});
        }
    }
    if (!functions.isSharedWith(other.functions))
        functions.insert(other.functions);
    if (arguments != other.arguments)
        arguments.reset();
    stopsAtErrors = stopsAtErrors && other.stopsAtErrors;
    stopsAtUnset = stopsAtUnset && other.stopsAtUnset;
    hasPipefail = hasPipefail || other.hasPipefail;
    exportsAll = exportsAll || other.exportsAll;
    hasRunUnknownCode = hasRunUnknownCode || other.hasRunUnknownCode;
}

ShellState ShellState::child() const
{
    ShellState result{.unexported = unexported, .hasRunUnknownCode = hasRunUnknownCode};
    for (const auto &[name, variable] : variables.asKeyValueRange()) {
        if (variable.isExported)
            result.variables.insert(name, variable);
        else if (!variable.range.isEmpty())
            result.unexported.insert(name, variable.range);
    }
    for (const auto &[name, function] : functions.asKeyValueRange()) {
        if (function.isExported)
            result.functions.insert(name, function);
    }
    return result;
}

void ShellState::follow(const Call &call)
{
    static const QStringList readers{u"read"_s,    u"mapfile"_s, u"readarray"_s,
                                     u"getopts"_s, u"let"_s,     u"unset"_s};
    static const QRegularExpression name(uR"([A-Za-z_]\w*)"_s);
    const bool printsIntoVariable = call.program == u"printf" && call.words.value(1).text() == u"-v";
    if (call.program == u"set") {
        followSet(call);
    } else if (call.program == u"cd" || call.program == u"pushd" || call.program == u"popd") {
        followCd(call);
    } else if (call.program == u"shift") {
        arguments.reset();
    } else if (readers.contains(call.program) || printsIntoVariable) {
        for (const CallWord &word : call.words.sliced(1))
            forget(name.match(word.text()).captured());
    }
}

void ShellState::followSet(const Call &call)
{
    bool turnsOn = true;
    for (const CallWord &word : call.words.sliced(1)) {
        const QString &text = word.text();
        const bool isLetters = text.startsWith(u'-') || text.startsWith(u'+');
        if (text == u"--")
            return arguments.reset();
        if (isLetters)
            turnsOn = text.startsWith(u'-');
        if (text == u"errexit" || (isLetters && text.contains(u'e')))
            stopsAtErrors = turnsOn;
        if (text == u"allexport" || (isLetters && text.contains(u'a')))
            exportsAll = turnsOn;
        if (text == u"nounset" || (isLetters && text.contains(u'u')))
            stopsAtUnset = turnsOn;
        if (text == u"pipefail")
            hasPipefail = turnsOn;
    }
}

void ShellState::followCd(const Call &call)
{
    const CallWord target = call.words.value(1);
    const QString from = variables.value(u"PWD"_s).value().text();
    const bool isAbsolute = target.text().startsWith(u'/');
    if (call.words.size() != 2 || !target.isPlain() || target.text().startsWith(u'-')
        || (from.isEmpty() && !isAbsolute))
        return forget(u"PWD"_s);
    const QString folder = cleanedPath(isAbsolute ? target.text() : from + u'/' + target.text());
    variables.insert(u"PWD"_s, {QList{ShellText(folder)}, true});
}

} // namespace slurm
