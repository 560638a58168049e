#include "slurm/shell/Tracer.h"

#include "slurm/shell/Lexer.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace slurm {

ShellText Tracer::typed(Range range, const Frame &frame) const
{
    if (frame.code.text)
        return frame.code.text->sliced(range.begin, range.size());
    return ShellText::typed(m_script, range);
}

Expander Tracer::expanderFor(const ShellText &word, const Frame &frame)
{
    return {m_flow, m_state, frame.step.has_value(), word.typedRange().value_or(frame.code.range),
            m_charactersLeft};
}

QList<CallWord> Tracer::expand(const ShellText &word, const Frame &frame)
{
    const Range range = word.typedRange().value_or(frame.code.range);
    QList<CallWord> result;
    for (const ShellText &text : expanderFor(word, frame).words(word))
        result << CallWord{text, range};
    return result;
}

QList<CallWord> Tracer::expand(const QList<Word> &words, const Frame &frame)
{
    QList<CallWord> result;
    result.reserve(words.size());
    for (qsizetype i = 0; i < words.size() && m_charactersLeft >= 0; ++i) {
        const ShellText word = typed(words[i].range, frame);
        // Most words are their own expansion.
        if (word.size() > 0 && endOfOrdinaryText(word.text(), 0) == word.size()) {
            m_charactersLeft -= word.size();
            result << CallWord{word, word.typedRange().value_or(frame.code.range)};
        } else {
            result += expand(word, frame);
        }
    }
    return result;
}

Assignment Tracer::readAssignment(const Word &word, const Frame &frame)
{
    const ShellText whole = typed(word.range, frame);
    const qsizetype equals = whole.text().indexOf(u'=');
    const ShellText rest = whole.sliced(equals + 1);
    QString name = word.text.section(u'=', 0, 0);
    if (!frame.code.text && m_sweptValues.contains(word.range.begin))
        return {name, {QList{ShellText(m_sweptValues[word.range.begin])}, false, word.range}};
    const bool appends = name.endsWith(u'+');
    if (appends)
        name.chop(1);

    const bool isArray = rest.text().startsWith(u'(');
    QList<ShellText> values;
    if (isArray) {
        ShellLexer lexer(rest.text(), 1);
        for (ShellToken token = lexer.next(); token.kind != ShellToken::Kind::End && m_charactersLeft >= 0;
             token = lexer.next()) {
            const ShellText element = rest.sliced(token.word.range.begin, token.word.range.size());
            if (token.kind == ShellToken::Kind::Word)
                values += expanderFor(element, frame).words(element);
        }
    } else {
        values << expanderFor(whole, frame).value(rest);
    }
    if (appends) {
        QList<ShellText> before = expanderFor(whole, frame).words(ShellText(u"\"${%1[@]}\""_s.arg(name)));
        if (!isArray && !before.isEmpty())
            before.last() += values.takeFirst();
        values = before + values;
    }
    return {name, {values, false, whole.typedRange().value_or(frame.code.range)}};
}

FlowIndex Tracer::assign(const QList<Assignment> &assignments, const Frame &frame)
{
    Call call;
    for (Assignment assignment : assignments) {
        m_state.assign(assignment.name, assignment.variable);
        assignment.variable.isExported = m_state.variables.value(assignment.name).isExported;
        call.assignments << assignment;
        call.range = assignment.variable.range;
    }
    return record(call, frame);
}

FlowIndex Tracer::declare(const ShellCommand &command, const Frame &frame)
{
    bool exports = command.program() == u"export";
    FlowIndex last;
    for (const Word &word : command.words.sliced(1)) {
        if (isSpent())
            break;
        Assignment assignment{word.text, m_state.variables.value(word.text)};
        if (word.text.startsWith(u'-')) {
            exports = exports || word.text.contains(u'x');
            continue;
        }
        if (m_state.functions.contains(word.text)) {
            m_state.functions[word.text].isExported = exports;
            continue;
        }
        if (isAssignment(word.text))
            assignment = readAssignment(word, frame);
        else if (!word.literal)
            m_state.hasRunUnknownCode = true;
        assignment.variable.isExported = assignment.variable.isExported || exports;
        last = assign({assignment}, frame);
    }
    return last;
}

FlowIndex Tracer::walkCommand(const ShellNode &node, const Frame &frame)
{
    static const QStringList declarers{u"export"_s, u"declare"_s, u"typeset"_s, u"local"_s, u"readonly"_s};
    static const QRegularExpression changedByArithmetic(uR"((\w+) *(?:\+\+|--|[-+*/]?=(?!=)))"_s);
    const ShellCommand &command = node.command;
    const QString first = command.words.value(0).text;
    if (declarers.contains(first))
        return declare(command, frame);
    if (first.startsWith(u"((")) {
        for (const QRegularExpressionMatch &match : changedByArithmetic.globalMatch(first.left(1000)))
            m_state.forget(match.captured(1));
        return std::nullopt;
    }

    // The words are expanded before the assignments in front of them take effect.
    Call call;
    call.words = expand(command.words, frame);
    call.inputs = expand(node.inputs, frame);
    call.outputs = expand(node.outputs, frame);
    if (!call.words.isEmpty())
        call.range = typed(command.range(), frame).typedRange().value_or(frame.code.range);
    const auto assignAndRun = [&](const Frame &place, bool exports) {
        FlowIndex last;
        for (qsizetype i = 0; i < command.assignments.size() && !isSpent(); ++i) {
            Assignment assignment = readAssignment(command.assignments[i], place);
            assignment.variable.isExported = exports;
            last = assign({assignment}, place);
        }
        return call.words.isEmpty() && call.inputs.isEmpty() && call.outputs.isEmpty() ? last
                                                                                       : run(call, place);
    };
    const bool changesThisShell =
        first == u"read" || first == u"source" || first == u"." || first == u"module";
    if (command.assignments.isEmpty() || command.words.isEmpty() || changesThisShell)
        return assignAndRun(frame, false);
    inSubshell(frame, [&](const Frame &inner) { assignAndRun(inner, true); });
    return std::nullopt;
}

qsizetype Tracer::record(Call call, const Frame &frame)
{
    static_cast<CallPlace &>(call) = frame;
    static_cast<Invocation &>(call) = invocationOf(call.words);
    call.variables = m_state.variables;
    call.missesPipeFailures = m_state.stopsAtErrors && !m_state.hasPipefail;
    call.followsUnknownCode = m_state.hasRunUnknownCode;
    m_charactersLeft -= call.words.size();
    m_flow.calls << std::move(call);
    return m_flow.calls.size() - 1;
}

FlowIndex Tracer::run(Call call, const Frame &frame)
{
    if (isSpent())
        return std::nullopt;
    const qsizetype index = record(std::move(call), frame);
    const Call &made = m_flow.calls.at(index);
    if (m_state.functions.contains(made.words.value(0).text())) {
        runFunction(index, frame);
        return std::nullopt;
    }
    if (made.startsCommand())
        runInner(index, frame);
    else if (made.sources() || made.program == u"eval")
        runInPlace(index, frame);
    else if (made.role == ProgramRole::Shell || made.shellFile())
        runShell(index, frame);
    else
        m_state.follow(made);
    return index;
}

void Tracer::runFunction(qsizetype index, Frame frame)
{
    Call &call = m_flow.calls[index];
    call.isFollowedInside = true;
    const ShellFunction function = m_state.functions.value(call.words.first().text());
    const auto outerArguments = m_state.arguments;
    m_state.arguments.emplace(call.words.cbegin() + 1, call.words.cend());
    frame.code = function.code;
    walk(function.body, frame);
    m_state.arguments = outerArguments;
}

void Tracer::runInner(qsizetype index, Frame frame)
{
    constexpr int mostDepth = 60;
    const Call outer = m_flow.calls.at(index);
    if (!outer.operand || ++frame.depth > mostDepth)
        return;
    frame.starter = index;
    if (outer.role == ProgramRole::Step || outer.role == ProgramRole::Mpi)
        frame.step = index;
    const bool hasOwnFolder =
        outer.option({u"chdir", u"container", u"container-image", u"environment", u"uenv"});
    if (outer.role == ProgramRole::Container || outer.role == ProgramRole::Runner || hasOwnFolder)
        frame.isSealed = true;

    inSubshell(frame, [&](const Frame &inner) {
        m_state.functions.removeIf([](auto entry) { return !entry.value().isExported; });
        if (outer.role == ProgramRole::Step && outer.option({u"nodes", u"ntasks", u"ntasks-per-node"})) {
            for (const QString &name : {u"SLURM_NNODES"_s, u"SLURM_NTASKS"_s, u"SLURM_NTASKS_PER_NODE"_s})
                m_state.forget(name);
        }
        if (outer.option({u"export", u"env", u"env-file", u"x"}))
            m_state.hasRunUnknownCode = true;
        Call call;
        call.words = outer.words.sliced(*outer.operand);
        while (outer.program == u"env" && isAssignment(call.words.value(0).text()) && !isSpent()) {
            const CallWord word = call.words.takeFirst();
            const qsizetype equals = word.text().indexOf(u'=');
            assign({{word.text().first(equals), {QList{word.sliced(equals + 1)}, true, word.range}}}, inner);
        }
        if (call.words.isEmpty())
            return;
        call.range = {std::clamp(call.words.first().range.begin, outer.range.begin, outer.range.end),
                      outer.range.end};
        run(call, inner);
    });
}

void Tracer::runShell(qsizetype index, Frame frame)
{
    const Call shell = m_flow.calls.at(index);
    const bool runsFile = shell.shellFile().has_value();
    if (runsFile && m_inputs.readSourced && !frame.isSealed)
        m_flow.calls[index].sourcedText = m_inputs.readSourced(shell, m_flow);
    const std::optional<QString> fileText = m_flow.calls.at(index).sourcedText;
    if (runsFile ? !fileText : !shell.operand)
        return;
    const auto readsProfile = [](const GivenOption &option) {
        return option.name.contains(u'l') || option.name.contains(u'i');
    };
    frame.isInChildShell = true;
    inSubshell(frame, [&](const Frame &inner) {
        m_state = m_state.child();
        if (std::ranges::any_of(shell.options, readsProfile))
            m_state.hasRunUnknownCode = true;
        if (runsFile)
            m_state.arguments.emplace(shell.words.cbegin() + shell.operand.value_or(0) + 1,
                                      shell.words.cend());
        walkCode(runsFile ? ShellText(*fileText) : ShellText(shell.words[*shell.operand]), index, inner);
    });
}

void Tracer::runInPlace(qsizetype index, const Frame &frame)
{
    const Call call = m_flow.calls.at(index);
    const bool evaluatesUnknown =
        !call.sources() && call.words.value(1).text().startsWith(ShellText::unknownMark);
    if (call.words.size() < 2 || evaluatesUnknown) {
        m_state.hasRunUnknownCode = true;
    } else if (call.sources()) {
        const auto text = m_inputs.readSourced ? m_inputs.readSourced(call, m_flow) : std::nullopt;
        m_flow.calls[index].sourcedText = text;
        if (text)
            walkCode(ShellText(*text), index, frame);
        else if (!call.words[1].text().endsWith(u"/activate"))
            m_state.hasRunUnknownCode = true;
    } else {
        ShellText code;
        for (const CallWord &word : call.words.sliced(1)) {
            code += word;
            code += ShellText(u" "_s);
        }
        walkCode(code, index, frame);
    }
}

} // namespace slurm
