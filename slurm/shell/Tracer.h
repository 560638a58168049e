#pragma once

#include "slurm/shell/Expander.h"
#include "slurm/shell/SweptWords.h"

namespace slurm {

/// Walks a script as the shell would, for traceFlow(). Tracer.cpp has the control flow, and TracerCalls.cpp
/// the simple commands.
class Tracer
{
public:
    Tracer(const QString &script, const FlowInputs &inputs);

    /// Gives a swept variable the value of the run that is followed.
    void sweep(const QString &name, const QString &value, const SweptWords &words);
    Flow trace(const ShellNode &root);

private:
    /// Where the walk is.
    struct Frame : CallPlace {
        ShellCode code;
        int depth = 0;
    };

    /// The call whose status a node ends with, if it is as simple as that.
    struct Status {
        FlowIndex call;
        bool isInverted = false;
    };

    Status walk(const ShellNode &node, Frame frame);
    Status walkKind(const ShellNode &node, const Frame &frame);
    Status walkChildren(const ShellNode &node, const Frame &frame);
    void walkPipeline(const ShellNode &node, const Frame &frame);
    bool isMeantToSucceed(Status status) const;
    void walkAndOr(const ShellNode &node, const Frame &frame);
    void walkIf(const ShellNode &node, Frame frame);
    void walkFor(const ShellNode &node, Frame frame);
    /// For code that may or may not run.
    Status walkMaybe(const ShellNode &node, const Frame &frame);
    void walkCode(const ShellText &text, qsizetype starter, Frame frame);
    void inSubshell(Frame frame, const std::function<void(const Frame &)> &work);
    Frame inBranch(Frame frame, Status test, bool onSuccess);

    FlowIndex walkCommand(const ShellNode &node, const Frame &frame);
    FlowIndex declare(const ShellCommand &command, const Frame &frame);
    FlowIndex assign(const QList<Assignment> &assignments, const Frame &frame);
    FlowIndex run(Call call, const Frame &frame);
    qsizetype record(Call call, const Frame &frame);
    void runFunction(qsizetype index, Frame frame);
    void runInner(qsizetype index, Frame frame);
    void runShell(qsizetype index, Frame frame);
    void runInPlace(qsizetype index, const Frame &frame);

    ShellText typed(Range range, const Frame &frame) const;
    Expander expanderFor(const ShellText &word, const Frame &frame);
    QList<CallWord> expand(const ShellText &word, const Frame &frame);
    QList<CallWord> expand(const QList<Word> &words, const Frame &frame);
    Assignment readAssignment(const Word &word, const Frame &frame);
    bool isSpent();

    const QString &m_script;
    const FlowInputs &m_inputs;
    Flow m_flow;
    ShellState m_state;
    /// By where their assignments begin in the script.
    QHash<qsizetype, QString> m_sweptValues;
    qsizetype m_charactersLeft = 400'000;
    qsizetype m_nodesLeft = 12'000;
};

} // namespace slurm
