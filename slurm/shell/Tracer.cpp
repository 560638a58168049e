#include "slurm/shell/Tracer.h"

#include "slurm/script/Script.h"
#include "slurm/shell/Body.h"
#include "slurm/shell/Experiment.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace slurm {

Tracer::Tracer(const QString &script, const FlowInputs &inputs)
    : m_script(script)
    , m_inputs(inputs)
{
    for (const auto &[name, value] : inputs.environment.asKeyValueRange())
        m_state.variables.insert(name, {QList{ShellText(value)}, true});
    if (inputs.arguments) {
        m_state.arguments.emplace();
        for (const QString &argument : *inputs.arguments)
            m_state.arguments->append(ShellText(argument));
    }
    static const QRegularExpression stopsAtErrors(uR"(^#!\S+ +-[a-z]*e)"_s);
    m_state.stopsAtErrors = script.left(100).contains(stopsAtErrors);
}

void Tracer::sweep(const QString &name, const QString &value, const SweptWords &words)
{
    if (words.isExported)
        m_state.variables.insert(name, {QList{ShellText(value)}, true});
    for (const Range assignment : words.assignments)
        m_sweptValues.insert(assignment.begin, value);
}

Flow Tracer::trace(const ShellNode &root)
{
    for (const ShellNode &statement : root.children) {
        Frame frame;
        frame.statement = statement.range;
        frame.code.range = statement.range;
        walk(statement, frame);
        const QStringView program = statement.command.program();
        if (m_flow.isCutShort || (statement.kind == ShellNode::Kind::Command && program == u"exit"))
            break;
    }
    return std::move(m_flow);
}

bool Tracer::isSpent()
{
    constexpr qsizetype mostCalls = 3000;
    if (--m_nodesLeft < 0 || m_charactersLeft < 0 || m_flow.calls.size() >= mostCalls)
        m_flow.isCutShort = true;
    return m_flow.isCutShort;
}

Tracer::Status Tracer::walk(const ShellNode &node, Frame frame)
{
    // Only a function that calls itself goes deeper.
    constexpr int mostDepth = 80;
    if (++frame.depth > mostDepth)
        m_flow.isCutShort = true;
    if (isSpent())
        return {};
    if (node.isBackground) {
        frame.isBackground = true;
        inSubshell(frame, [&](const Frame &inner) { walkKind(node, inner); });
        return {};
    }
    Status status = walkKind(node, frame);
    status.isInverted = status.isInverted != node.isNegated;
    return status;
}

Tracer::Status Tracer::walkKind(const ShellNode &node, const Frame &frame)
{
    constexpr qsizetype mostFunctions = 200;
    if (node.kind != ShellNode::Kind::Command && !(node.inputs.isEmpty() && node.outputs.isEmpty()))
        walkCommand({.inputs = node.inputs, .outputs = node.outputs}, frame);
    switch (node.kind) {
        using enum ShellNode::Kind;
    case Command:
        return {walkCommand(node, frame)};
    case Sequence:
        return walkChildren(node, frame);
    case Subshell:
        inSubshell(frame, [&](const Frame &inner) { walkChildren(node, inner); });
        break;
    case Pipeline:
        walkPipeline(node, frame);
        break;
    case AndOr:
        walkAndOr(node, frame);
        break;
    case If:
        walkIf(node, frame);
        break;
    case For:
        walkFor(node, frame);
        break;
    case While:
    case Case:
        for (const ShellNode &child : node.children) {
            Frame inner = inBranch(frame, {}, true);
            inner.isInLoop = frame.isInLoop || node.kind == While;
            walkMaybe(child, inner);
        }
        break;
    case Function:
        if (m_state.functions.size() < mostFunctions)
            m_state.functions.insert(node.command.words.first().text, {node.children.first(), frame.code});
        else
            m_flow.isCutShort = true;
        break;
    }
    return {};
}

Tracer::Status Tracer::walkChildren(const ShellNode &node, const Frame &frame)
{
    Status status;
    for (const ShellNode &child : node.children)
        status = walk(child, frame);
    return status;
}

void Tracer::walkPipeline(const ShellNode &node, const Frame &frame)
{
    for (const ShellNode &child : node.children) {
        Frame part = frame;
        part.isPiped = frame.isPiped || &child != &node.children.last();
        inSubshell(part, [&](const Frame &inner) { walk(child, inner); });
    }
}

bool Tracer::isMeantToSucceed(Status status) const
{
    static const QStringList setUp{u"cd"_s, u"pushd"_s, u"module"_s, u"ml"_s, u"echo"_s, u"set"_s};
    if (!status.call || status.isInverted)
        return false;
    const Call &call = m_flow.calls[*status.call];
    if (call.role == ProgramRole::Quiet)
        return call.words.isEmpty() || setUp.contains(call.program);
    return call.role != ProgramRole::Monitor && call.program != u"command";
}

void Tracer::walkAndOr(const ShellNode &node, const Frame &frame)
{
    Frame place = frame;
    Status status;
    bool isExpected = !frame.isTested;
    for (qsizetype i = 0; i < node.children.size() && !m_flow.isCutShort; ++i) {
        const ShellNode &child = node.children[i];
        const bool isMixed = i > 1 && child.followsOr != node.children[i - 1].followsOr;
        // In "a && b || c", c hangs on both.
        if (isMixed)
            place = inBranch(frame, {}, true);
        else if (i > 0)
            place = inBranch(place, status, !child.followsOr);
        // After "cd a &&" the script means to go on. After "[ -f a ] &&" it may not.
        isExpected = isExpected && (i == 0 || (!child.followsOr && isMeantToSucceed(status)));
        if (isExpected)
            place.isConditional = frame.isConditional;
        status = isExpected || i == 0 ? walk(child, place) : walkMaybe(child, place);
    }
}

void Tracer::walkIf(const ShellNode &node, Frame frame)
{
    QList<ShellState> endings;
    qsizetype next = 0;
    for (; next + 1 < node.children.size() && !m_flow.isCutShort; next += 2) {
        Frame testing = frame;
        testing.isTested = true;
        const Status test = walk(node.children[next], testing);
        const ShellState before = m_state;
        walk(node.children[next + 1], inBranch(frame, test, true));
        endings << std::exchange(m_state, before);
        frame = inBranch(frame, test, false);
    }
    if (next < node.children.size())
        walk(node.children[next], frame);
    for (const ShellState &ending : std::as_const(endings))
        m_state.merge(ending);
}

void Tracer::walkFor(const ShellNode &node, Frame frame)
{
    static const QRegularExpression variableName(uR"([A-Za-z_]\w*)"_s);
    const QString name = variableName.match(node.command.words.value(1).text).captured();
    const ShellText head = typed(node.command.range(), frame);
    const ShellText value = expanderFor(head, frame).unknown(Expansion::Kind::Changing, head);
    assign({{name, {QList{value}}}}, frame);
    frame.isInLoop = true;
    walkMaybe(node.children.first(), frame);
}

Tracer::Status Tracer::walkMaybe(const ShellNode &node, const Frame &frame)
{
    const ShellState before = m_state;
    const Status status = walk(node, frame);
    m_state.merge(before);
    return status;
}

void Tracer::walkCode(const ShellText &text, qsizetype starter, Frame frame)
{
    m_charactersLeft -= text.size();
    if (isSpent())
        return;
    m_flow.calls[starter].isFollowedInside = true;
    frame.starter = starter;
    frame.code = {text, m_flow.calls[starter].range};
    walk(parseShell(text.text()).root, frame);
}

void Tracer::inSubshell(Frame frame, const std::function<void(const Frame &)> &work)
{
    if (m_flow.isCutShort)
        return;
    m_flow.blocks << FlowBlock{FlowBlock::Kind::Subshell, frame.block};
    frame.block = m_flow.blocks.size() - 1;
    const ShellState before = m_state;
    work(frame);
    m_state = before;
}

Tracer::Frame Tracer::inBranch(Frame frame, Status test, bool onSuccess)
{
    m_flow.blocks << FlowBlock{FlowBlock::Kind::Branch, frame.block, test.call, onSuccess != test.isInverted};
    frame.block = m_flow.blocks.size() - 1;
    frame.isConditional = true;
    return frame;
}

Flow traceFlow(const Script &script, const Body &body, const FlowInputs &inputs)
{
    Tracer tracer(script.text(), inputs);
    const Sweep sweep = Experiment::of(script).sweep;
    for (const QString &name : sweep.names())
        tracer.sweep(name, sweep.valueOf(name, inputs.sweepTask).value_or(QString()),
                     sweptWordsOf(script, body, name));
    return tracer.trace(body.tree);
}

} // namespace slurm
