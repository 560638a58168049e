#include "slurm/client/rehearsal/RehearsalPlan.h"

#include "slurm/client/rehearsal/Harmless.h"
#include "slurm/shell/JobSize.h"
#include "slurm/shell/NamedPaths.h"
#include "slurm/shell/Needs.h"
#include "ssh/channel/Command.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace slurm {
namespace {

/// Setting one of the others would change how the rehearsal's own shell works.
bool isPlainVariable(const QString &name)
{
    static const QRegularExpression plain(
        uR"(^(?!(?:IFS|ENV|CDPATH|GLOBIGNORE|SHELLOPTS|POSIXLY_CORRECT|PS\d|E?UID|PPID|LD_PRELOAD|TMOUT|BASH\w*|jobsmith_\w*)\z)[A-Za-z_]\w*\z)"_s);
    return name.contains(plain);
}

QString wordFor(const ShellText &text)
{
    const QList<qsizetype> parts = text.unknownParts();
    const QStringList pieces = text.text().split(ShellText::unknownMark);
    QString word = ssh::quote(pieces[0]);
    for (qsizetype i = 1; i < pieces.size(); ++i) {
        word += i <= parts.size() ? u"\"${jobsmith_value[%1]-$jobsmith_unknown}\""_s.arg(parts[i - 1])
                                  : u"$jobsmith_unknown"_s;
        word += ssh::quote(pieces[i]);
    }
    return word;
}

QString wordsFor(const QList<CallWord> &words)
{
    QStringList result;
    for (const CallWord &word : words)
        result << wordFor(word);
    return result.join(u' ');
}

QString kindOfLook(Need::Kind kind, bool isShellFile)
{
    if (kind == Need::Kind::Program)
        return u"program"_s;
    if (isShellFile)
        return u"shell"_s;
    return kind == Need::Kind::Script ? u"script"_s : u"file"_s;
}

class Planner
{
public:
    explicit Planner(const Flow &flow);

    QString write();

private:
    void add(const QString &line) { m_code += line + u'\n'; }
    void moveTo(FlowIndex block);
    void writeExpansions(qsizetype call);
    void writeAssignments(const Call &call);
    /// False if the call is none that the shell itself carries out.
    bool writeShellsOwn(const Call &call);
    bool writeTest(const Call &call);
    void writeSource(const Call &call);
    void writeLooks(const Call &call);
    void writeProbe(const Call &call);
    void writeEffects(const Call &call);

    const Flow &m_flow;
    QString m_code;
    QList<qsizetype> m_openBlocks;
    qsizetype m_nextExpansion = 0;
    /// The calls whose failure the script expects, and goes on from.
    QSet<qsizetype> m_tolerated;
    int m_probesLeft = 10;
    int m_argumentsLeft = 100;
};

Planner::Planner(const Flow &flow)
    : m_flow(flow)
{
    for (const FlowBlock &block : flow.blocks) {
        if (block.test && (!block.isTakenOnSuccess || flow.calls[*block.test].isTested))
            m_tolerated << *block.test;
    }
    for (const Call &call : flow.calls) {
        if (call.program != u"exit" || !call.block)
            continue;
        const FlowBlock &block = flow.blocks[*call.block];
        if (block.test && !block.isTakenOnSuccess)
            m_tolerated.remove(*block.test);
    }
}

QString Planner::write()
{
    for (qsizetype i = 0; i < m_flow.calls.size(); ++i) {
        const Call &call = m_flow.calls[i];
        moveTo(call.block);
        add(u"jobsmith_at %1 %2"_s.arg(QString::number(i), m_tolerated.contains(i) ? u"yes"_s : u"''"_s));
        if (!call.isSealed) {
            writeExpansions(i);
            writeAssignments(call);
        }
        if (!call.isSealed && !writeShellsOwn(call))
            writeLooks(call);
        writeEffects(call);
    }
    moveTo(std::nullopt);
    add(u"jobsmith_note end"_s);
    return m_code;
}

void Planner::moveTo(FlowIndex block)
{
    QList<qsizetype> wanted;
    for (FlowIndex at = block; at; at = m_flow.blocks[*at].parent)
        wanted.prepend(*at);
    const qsizetype shared = std::ranges::mismatch(wanted, m_openBlocks).in1 - wanted.begin();
    while (m_openBlocks.size() > shared)
        add(m_flow.blocks[m_openBlocks.takeLast()].kind == FlowBlock::Kind::Subshell
                ? u")"_s
                : u"jobsmith_leaves; fi"_s);
    for (const qsizetype index : wanted.sliced(shared)) {
        const FlowBlock &opened = m_flow.blocks[index];
        const QString test = opened.test ? QString::number(*opened.test) : QString();
        if (opened.kind == FlowBlock::Kind::Subshell)
            add(u"("_s);
        else
            add(u"if jobsmith_enters '%1' %2; then"_s.arg(test, opened.isTakenOnSuccess ? u"1"_s : u"0"_s));
    }
    m_openBlocks = wanted;
}

void Planner::writeExpansions(qsizetype call)
{
    for (; m_nextExpansion < m_flow.expansions.size() && m_flow.expansions[m_nextExpansion].call <= call;
         ++m_nextExpansion) {
        const Expansion &expansion = m_flow.expansions[m_nextExpansion];
        const QString index = QString::number(m_nextExpansion);
        if (!isHarmless(expansion) || expansion.unexported)
            continue;
        if (expansion.mustBeInherited && isPlainVariable(expansion.name)
            && expansion.name == expansion.name.toUpper())
            add(u"jobsmith_needs_variable "_s + expansion.name);
        if (expansion.kind != Expansion::Kind::Variable)
            add(u"jobsmith_evaluate %1 %2"_s.arg(index, ssh::quote(expansion.code)));
        else if (isPlainVariable(expansion.name) && expansion.name.endsWith(u"PATH"))
            add(u"jobsmith_value[%1]=${%2-}"_s.arg(index, expansion.name));
        else if (isPlainVariable(expansion.name))
            add(u"jobsmith_value[%1]=${%2-$jobsmith_unknown}"_s.arg(index, expansion.name));
    }
}

void Planner::writeAssignments(const Call &call)
{
    for (const auto &[name, variable] : call.assignments) {
        if (!isPlainVariable(name))
            continue;
        if (variable.values)
            add(u"jobsmith_assign %1 %2"_s.arg(
                name, variable.values->size() == 1 ? wordFor(variable.value()) : u"$jobsmith_unknown"_s));
        if (variable.isExported)
            add(u"export "_s + name);
    }
}

bool Planner::writeTest(const Call &call)
{
    static const QRegularExpression simple(uR"(^(?:! )?(?:-[defrsxnz] x|x (?:==?|!=) x)$)"_s);
    static const QRegularExpression isOperator(u"^(?:!|-[a-z]|==?|!=)$"_s);
    if (call.program == u"which" || call.program == u"type" || call.program == u"hash"
        || (call.program == u"command" && call.words.value(1).text() == u"-v")) {
        // Login nodes often lack a program that the nodes have.
        if (!invocationOf({call.words.last()}).isOnlyOnNodes)
            add(u"jobsmith_has_program "_s + wordFor(call.words.last()));
        return true;
    }
    if (call.program != u"[" && call.program != u"[[" && call.program != u"test")
        return false;
    const QList<CallWord> operands = call.words.mid(1, call.program == u"test" ? -1 : call.words.size() - 2);
    QStringList shape;
    for (const CallWord &word : operands)
        shape << (word.text().contains(isOperator) ? word.text() : u"x"_s);
    if (shape.join(u' ').contains(simple))
        add(u"jobsmith_test "_s + wordsFor(operands));
    return true;
}

void Planner::writeSource(const Call &call)
{
    // Conda's own scripts for one package. They set variables that no look depends on.
    if (m_flow.describe(call.words.value(1)).contains(u"/activate.d/"))
        return;
    if (call.words.size() < 2)
        return add(u"jobsmith_blind environment"_s);
    const qsizetype need = needsOf(call).size() - 1;
    const QString text = call.sourcedText ? u'=' + *call.sourcedText : QString();
    add(u"jobsmith_source %1 %2 %3"_s.arg(QString::number(need), ssh::quote(text),
                                          wordsFor(call.words.sliced(1))));
}

bool Planner::writeShellsOwn(const Call &call)
{
    const CallWord first = call.words.value(1);
    const QList<qsizetype> parts = first.unknownParts();
    const QString hook =
        parts.size() == 1 && first.size() == 1 ? hookProgramOf(m_flow.expansions[parts[0]]) : QString();
    if (call.sources()) {
        writeSource(call);
    } else if (call.isFollowedInside) {
        return !call.sourcedText;
    } else if (isSetUp(call)) {
        add(u"jobsmith_run_tool "_s + wordsFor(call.words));
    } else if (call.program == u"eval" && !hook.isEmpty()) {
        add(u"jobsmith_hook %1 %2"_s.arg(wordFor(first), ssh::quote(hook)));
    } else if (call.program == u"eval" || call.program == u"return" || first.text() == u"activate") {
        add(u"jobsmith_blind environment"_s);
    } else if (call.program == u"cd" || call.program == u"pushd" || call.program == u"popd") {
        const bool isPlain = call.words.size() == 2 && !first.text().startsWith(u'-');
        add(u"jobsmith_cd %1 %2"_s.arg(isPlain ? wordFor(first) : u"$jobsmith_unknown"_s,
                                       QString::number(call.inputs.size() + call.outputs.size())));
    } else if (call.program == u"exit") {
        const auto isSubshell = [this](qsizetype block) {
            return m_flow.blocks[block].kind == FlowBlock::Kind::Subshell;
        };
        add(u"jobsmith_leaves_script "_s + wordFor(first)
            + (std::ranges::any_of(m_openBlocks, isSubshell) ? u" yes"_s : QString()));
    } else if (call.program == u"unset" || call.program == u"read") {
        for (const CallWord &name : call.words.sliced(1)) {
            if (isPlainVariable(name.text()))
                add((call.program == u"read" ? u"jobsmith_assign %1 $jobsmith_unknown"_s : u"unset -v %1"_s)
                        .arg(name.text()));
        }
    } else {
        return writeTest(call);
    }
    return true;
}

void Planner::writeLooks(const Call &call)
{
    const bool isLikelyToSucceed =
        call.role != ProgramRole::Quiet || call.program == u"echo" || call.words.isEmpty();
    if (isLikelyToSucceed && !call.isTested && call.role != ProgramRole::Monitor)
        add(u"jobsmith_ends_with 0"_s);
    const QList<Need> needs = needsOf(call);
    const std::optional<CallWord> shellFile = call.shellFile();
    for (qsizetype i = 0; i < needs.size(); ++i) {
        const QString word = wordFor(needs[i].word);
        const bool isShellFile = shellFile && needs[i].word == *shellFile;
        QString look =
            u"jobsmith_look %1 %2 %3"_s.arg(QString::number(i), kindOfLook(needs[i].kind, isShellFile), word);
        if (isShellFile && call.program == u"bash")
            look += u" && jobsmith_parse "_s + word;
        if (isShellFile)
            look += u" && jobsmith_follow "_s
                + ssh::quote(call.sourcedText ? u'=' + *call.sourcedText : QString());
        add(look);
    }
    if (call.role == ProgramRole::Python || call.role == ProgramRole::Launcher)
        writeProbe(call);
    for (qsizetype i = 1; i < call.words.size(); ++i) {
        if (const std::optional<CallWord> path = pathArgument(call, i); path && --m_argumentsLeft >= 0)
            add(u"jobsmith_argument %1 %2"_s.arg(QString::number(i), wordFor(*path)));
    }
}

void Planner::writeProbe(const Call &call)
{
    QString entry;
    if (const GivenOption *module = call.option({u"m", u"module"}))
        entry = u"module "_s + wordFor(module->value);
    else if (const GivenOption *code = call.option({u"c"}))
        entry = u"code "_s + wordFor(code->value);
    else if (call.operand)
        entry = u"file "_s + wordFor(call.words[*call.operand]);
    if (entry.isEmpty() || --m_probesLeft < 0)
        return;
    const bool isLauncher =
        call.role == ProgramRole::Launcher && !call.words.first().text().contains(u"python");
    add(u"jobsmith_python %1 '%2' %3"_s.arg(wordFor(call.words.first()), isLauncher ? u"yes"_s : QString(),
                                            entry));
}

void Planner::writeEffects(const Call &call)
{
    const Effects effects = effectsOf(call);
    for (const CallWord &made : effects.made)
        add(u"jobsmith_makes "_s + wordFor(made));
    if (effects.mayMakeOtherFiles)
        add(u"jobsmith_blind files"_s);
    if (effects.mayInstall)
        add(u"jobsmith_blind environment"_s);
}

} // namespace

std::optional<CallWord> pathArgument(const Call &call, qsizetype index)
{
    static const QRegularExpression labelled(uR"(^[-+\w.]+=)"_s);
    static const QRegularExpression likePath(uR"(^(?!-|\w+://)(?:\S*/\S*|\S+\.[A-Za-z]\w{0,10})$)"_s);
    if (!call.doesWork() || call.role == ProgramRole::Compiler || call.role == ProgramRole::Installer
        || index <= call.operand)
        return std::nullopt;
    QString label = labelled.match(call.words[index].text()).captured();
    const CallWord value = call.words[index].tail(label.size());
    if (label.isEmpty() && call.words[index - 1].text().startsWith(u'-'))
        label = call.words[index - 1].text();
    label.remove(u'=');
    if (!value.text().contains(likePath) || roleOfPath(value.text(), label) == NamedPath::Role::Output)
        return std::nullopt;
    return value;
}

RehearsalPlan planRehearsal(const Script &script, FlowInputs inputs)
{
    inputs.environment = slurmEnvironment(script, JobSize::of(script));
    RehearsalPlan plan{traceFlow(script, bodyOf(script), inputs)};
    if (interpreterOf(script) == u"bash" || interpreterOf(script) == u"sh")
        plan.code = u"printf %s "_s + ssh::quote(script.text()) + u" | jobsmith_parse\n"_s;
    if (const Setting *chdir = script.effective(Opt::Chdir))
        plan.code += u"builtin cd -- %1 || jobsmith_is_lost=yes\n"_s.arg(ssh::quote(chdir->text()));
    for (const QString &folder : logFolders(script, {}, {}))
        plan.code += u"jobsmith_makes "_s + ssh::quote(folder) + u'\n';
    plan.code += Planner(plan.flow).write();
    return plan;
}

} // namespace slurm
