#include "slurm/shell/Syntax.h"

#include "slurm/shell/Lexer.h"

#include <QScopedValueRollback>

#include <algorithm>

namespace slurm {
namespace {

class ShellParser
{
public:
    ShellParser(const QString &text, qsizetype start)
        : m_lexer(text, start)
        , m_token(m_lexer.next())
    {
    }

    ShellSyntax parse();

private:
    using Kind = ShellNode::Kind;
    using Token = ShellToken::Kind;

    /// Deeper blocks are read as plain commands, so that nothing which walks the tree runs out of stack.
    static constexpr int mostDepth = 40;

    Word advance();
    bool isAt(QStringView keyword) const;
    bool skip(QStringView keyword);
    bool skip(Token kind);
    void skipNewlines();
    bool isAtCloser() const;
    bool readRedirection(ShellNode &node);

    ShellNode readSequence();
    ShellNode readAndOr();
    ShellNode readPipeline();
    ShellNode readCommand();
    std::optional<ShellNode> readBlock();
    ShellNode readSimpleCommand();
    ShellNode readIf();
    ShellNode readLoop(ShellNode loop);
    ShellNode readCase();
    ShellNode readFunction(const Word &name);

    ShellLexer m_lexer;
    ShellToken m_token;
    /// Of the last token that was taken, apart from line ends.
    qsizetype m_end = 0;
    int m_depth = 0;
};

Word ShellParser::advance()
{
    if (m_token.kind != Token::Newline)
        m_end = m_token.word.range.end;
    return std::exchange(m_token, m_lexer.next()).word;
}

bool ShellParser::isAt(QStringView keyword) const
{
    return m_token.kind == Token::Word && m_token.word.range.size() == keyword.size()
        && m_token.word.text == keyword;
}

bool ShellParser::skip(QStringView keyword)
{
    if (!isAt(keyword))
        return false;
    advance();
    return true;
}

bool ShellParser::skip(Token kind)
{
    if (m_token.kind != kind)
        return false;
    advance();
    return true;
}

void ShellParser::skipNewlines()
{
    while (m_token.kind == Token::Newline)
        advance();
}

bool ShellParser::isAtCloser() const
{
    static constexpr QStringView closers[] = {u"then", u"else", u"elif", u"fi",
                                              u"do",   u"done", u"esac", u"}"};
    return m_token.kind == Token::End || m_token.kind == Token::Close || m_token.kind == Token::CaseEnd
        || std::ranges::any_of(closers, [this](QStringView closer) { return isAt(closer); });
}

bool ShellParser::readRedirection(ShellNode &node)
{
    if (m_token.kind == Token::Output)
        node.outputs << advance();
    else if (m_token.kind == Token::Input)
        node.inputs << advance();
    else
        return skip(Token::OtherRedirection);
    return true;
}

ShellSyntax ShellParser::parse()
{
    ShellNode root;
    do {
        root.children += readSequence().children;
        advance();
    } while (m_token.kind != Token::End);
    return {root, m_lexer.data()};
}

ShellNode ShellParser::readSequence()
{
    ShellNode sequence;
    while (!isAtCloser()) {
        if (skip(Token::Newline) || skip(Token::Semicolon) || skip(Token::Background))
            continue;
        ShellNode statement = readAndOr();
        statement.isBackground = skip(Token::Background);
        sequence.children << std::move(statement);
    }
    return sequence;
}

ShellNode ShellParser::readAndOr()
{
    ShellNode first = readPipeline();
    if (m_token.kind != Token::And && m_token.kind != Token::Or)
        return first;
    ShellNode list{.kind = Kind::AndOr, .children = {first}};
    while (m_token.kind == Token::And || m_token.kind == Token::Or) {
        const bool isOr = m_token.kind == Token::Or;
        advance();
        skipNewlines();
        list.children << readPipeline();
        list.children.last().followsOr = isOr;
    }
    list.range = {first.range.begin, m_end};
    return list;
}

ShellNode ShellParser::readPipeline()
{
    const qsizetype begin = m_token.word.range.begin;
    const bool isNegated = skip(u"!");
    if (skip(u"time"))
        skip(u"-p");
    ShellNode node = readCommand();
    if (m_token.kind == Token::Pipe)
        node = ShellNode{.kind = Kind::Pipeline, .children = {node}};
    while (skip(Token::Pipe)) {
        skipNewlines();
        node.children << readCommand();
    }
    node.range = {begin, std::max(begin, m_end)};
    node.isNegated = isNegated;
    return node;
}

ShellNode ShellParser::readCommand()
{
    const QScopedValueRollback deeper(m_depth, m_depth + 1);
    if (isAtCloser())
        return {};
    std::optional<ShellNode> block = m_depth < mostDepth ? readBlock() : std::nullopt;
    if (!block)
        return readSimpleCommand();
    while (readRedirection(*block)) {}
    return *block;
}

std::optional<ShellNode> ShellParser::readBlock()
{
    if (skip(u"if"))
        return readIf();
    if (skip(u"case"))
        return readCase();
    if (skip(u"function"))
        return readFunction(advance());
    if (skip(u"while") || skip(u"until"))
        return readLoop({.kind = Kind::While, .children = {readSequence()}});
    if (isAt(u"for") || isAt(u"select")) {
        ShellNode loop{.kind = Kind::For};
        while (m_token.kind == Token::Word && !isAt(u"do"))
            loop.command.words << advance();
        skip(Token::Semicolon);
        return readLoop(loop);
    }
    if (skip(u"{")) {
        ShellNode group = readSequence();
        skip(u"}");
        return group;
    }
    if (skip(Token::Open)) {
        ShellNode subshell = readSequence();
        subshell.kind = Kind::Subshell;
        skip(Token::Close);
        return subshell;
    }
    return std::nullopt;
}

ShellNode ShellParser::readSimpleCommand()
{
    ShellNode node{.kind = Kind::Command};
    ShellCommand &command = node.command;
    while (true) {
        if (m_token.kind == Token::Word) {
            if (command.words.isEmpty() && isAssignment(m_token.word.text))
                command.assignments << advance();
            else
                command.words << advance();
        } else if (skip(Token::Open)) {
            if (command.words.size() == 1 && skip(Token::Close) && m_depth < mostDepth)
                return readFunction(command.words.first());
            // A mistake, such as print("a"). Its bracket must not close the block around it.
            while (skip(Token::Word)) {}
            skip(Token::Close);
        } else if (!readRedirection(node)) {
            return node;
        }
    }
}

ShellNode ShellParser::readIf()
{
    ShellNode node{.kind = Kind::If};
    do {
        node.children << readSequence();
        skip(u"then");
        node.children << readSequence();
    } while (skip(u"elif"));
    if (skip(u"else"))
        node.children << readSequence();
    skip(u"fi");
    return node;
}

ShellNode ShellParser::readLoop(ShellNode loop)
{
    skipNewlines();
    skip(u"do");
    loop.children << readSequence();
    skip(u"done");
    return loop;
}

ShellNode ShellParser::readCase()
{
    ShellNode node{.kind = Kind::Case};
    skip(Token::Word);
    skipNewlines();
    skip(u"in");
    do {
        skipNewlines();
        while (!isAt(u"esac") && (skip(Token::Word) || skip(Token::Pipe) || skip(Token::Open))) {}
        if (!skip(Token::Close))
            break;
        node.children << readSequence();
    } while (skip(Token::CaseEnd));
    skip(u"esac");
    return node;
}

ShellNode ShellParser::readFunction(const Word &name)
{
    if (skip(Token::Open))
        skip(Token::Close);
    skipNewlines();
    return {.kind = Kind::Function, .command = {.words = {name}}, .children = {readCommand()}};
}

void collectCommands(const ShellNode &node, bool isConditional, QList<ShellCommand> &commands)
{
    using enum ShellNode::Kind;
    const ShellCommand &command = node.command;
    const bool isArithmetic = !command.words.isEmpty() && command.words.last().text.startsWith(u"((");
    if (node.kind != Function && !isArithmetic
        && !(command.words.isEmpty() && command.assignments.isEmpty())) {
        commands << command;
        commands.last().conditional = isConditional;
    }
    const bool branches = node.kind == If || node.kind == Case || node.kind == Function;
    for (qsizetype i = 0; i < node.children.size(); ++i)
        collectCommands(node.children[i], isConditional || branches || (node.kind == AndOr && i > 0),
                        commands);
}

} // namespace

QStringView ShellCommand::program() const
{
    if (words.isEmpty())
        return {};
    const QStringView path = words.first().text;
    return path.sliced(path.lastIndexOf(u'/') + 1);
}

ShellSyntax parseShell(const QString &text, qsizetype start)
{
    return ShellParser(text, start).parse();
}

QList<ShellCommand> commandsIn(const ShellNode &root)
{
    QList<ShellCommand> commands;
    collectCommands(root, false, commands);
    return commands;
}

} // namespace slurm
