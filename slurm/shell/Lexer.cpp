#include "slurm/shell/Lexer.h"

#include <algorithm>

namespace slurm {

bool isNameCharacter(QChar c)
{
    return c.isLetterOrNumber() || c == u'_';
}

qsizetype endOfOrdinaryText(QStringView text, qsizetype start)
{
    const auto isOrdinary = [](QChar c) {
        return c.isLetterOrNumber() || c == u'-' || c == u'_' || c == u'.' || c == u'/' || c == u'=';
    };
    return std::find_if_not(text.begin() + start, text.end(), isOrdinary) - text.begin();
}

bool isAssignment(QStringView word)
{
    const auto *end = std::ranges::find_if_not(word, isNameCharacter);
    const QStringView rest = word.sliced(end - word.begin());
    return end != word.begin() && (rest.startsWith(u'=') || rest.startsWith(u"+="));
}

qsizetype endOfBrackets(QStringView text, qsizetype start)
{
    const QChar open = text[start];
    QChar close = open;
    if (open == u'(')
        close = u')';
    else if (open == u'{')
        close = u'}';
    int depth = 1;
    QChar quote;
    for (qsizetype at = start + 1; at < text.size(); ++at) {
        const QChar c = text[at];
        if (c == u'\\' && quote != u'\'') {
            ++at;
        } else if (!quote.isNull()) {
            if (c == quote)
                quote = QChar();
        } else if (c == close) {
            if (--depth == 0)
                return at + 1;
        } else if (c == open) {
            ++depth;
        } else if (c == u'\'' || c == u'"') {
            quote = c;
        } else if (c == u'#' && open == u'(' && isBlank(text[at - 1])) {
            at = text.indexOf(u'\n', at);
            if (at < 0)
                break;
        }
    }
    return text.size();
}

ShellLexer::ShellLexer(const QString &text, qsizetype start)
    : m_text(text)
    , m_position(start)
{
}

QChar ShellLexer::peek(qsizetype ahead) const
{
    return m_position + ahead < m_text.size() ? m_text[m_position + ahead] : QChar();
}

void ShellLexer::skipTo(QChar end)
{
    const qsizetype found = m_text.indexOf(end, m_position);
    m_position = found < 0 ? m_text.size() : found;
}

void ShellLexer::skipBlanks()
{
    while (true) {
        if (isBlank(peek()) && peek() != u'\n')
            ++m_position;
        else if (peek() == u'\\' && peek(1) == u'\n')
            m_position += 2;
        else if (peek() == u'#')
            skipTo(u'\n');
        else
            return;
    }
}

void ShellLexer::skipHereDocuments()
{
    while (!m_hereDocumentEnds.isEmpty() && m_position < m_text.size()) {
        const qsizetype begin = m_position;
        skipTo(u'\n');
        if (QStringView(m_text).sliced(begin, m_position - begin).trimmed() == m_hereDocumentEnds.first())
            m_hereDocumentEnds.removeFirst();
        m_position = std::min(m_position + 1, m_text.size());
        m_data << Range{begin, m_position};
    }
}

/// To the shell, <NAME> is two redirections. To its reader it is a word to replace.
qsizetype ShellLexer::placeholderLength() const
{
    if (peek() != u'<' || !peek(1).isLetter())
        return 0;
    qsizetype length = 1;
    while (isNameCharacter(peek(length)) || peek(length) == u'-')
        ++length;
    return peek(length) == u'>' && !isNameCharacter(peek(length + 1)) ? length + 1 : 0;
}

bool ShellLexer::isAtRedirection() const
{
    if (peek().isDigit())
        return peek(1) == u'>' || (peek(1) == u'<' && !peek(2).isLetter());
    return peek() == u'>' || (peek() == u'<' && placeholderLength() == 0)
        || (peek() == u'&' && peek(1) == u'>');
}

ShellToken ShellLexer::take(ShellToken::Kind kind, qsizetype length)
{
    m_position += length;
    return {kind, {.range = {m_position - length, m_position}}};
}

ShellToken ShellLexer::takeAsWord(qsizetype end)
{
    const Range range{m_position, end};
    m_position = end;
    return {ShellToken::Kind::Word, {m_text.sliced(range.begin, range.size()), range, false}};
}

ShellToken ShellLexer::next()
{
    skipBlanks();
    if (m_position >= m_text.size())
        return take(ShellToken::Kind::End, 0);
    if (m_isInTest && QStringView(u"&|()<>").contains(peek()) && placeholderLength() == 0)
        return takeAsWord(m_position + (peek(1) == peek() ? 2 : 1));
    if (peek() == u'(' && peek(1) == u'(')
        return takeAsWord(endOfBrackets(m_text, m_position));
    if (isAtRedirection())
        return readRedirection();
    if (QStringView(u"\n;&|()").contains(peek()))
        return readOperator();
    Word word = readWord();
    if (word.text == u"[[" || word.text == u"]]")
        m_isInTest = word.text == u"[[";
    return {ShellToken::Kind::Word, std::move(word)};
}

ShellToken ShellLexer::readOperator()
{
    using enum ShellToken::Kind;
    m_isInTest = false;
    switch (peek().unicode()) {
    case u';':
        if (peek(1) == u';')
            return take(CaseEnd, peek(2) == u'&' ? 3 : 2);
        return peek(1) == u'&' ? take(CaseEnd, 2) : take(Semicolon, 1);
    case u'&':
        return peek(1) == u'&' ? take(And, 2) : take(Background, 1);
    case u'|':
        if (peek(1) == u'|')
            return take(Or, 2);
        return take(Pipe, peek(1) == u'&' ? 2 : 1);
    case u'(':
        return take(Open, 1);
    case u')':
        return take(Close, 1);
    default:
        break;
    }
    ShellToken newline = take(Newline, 1);
    skipHereDocuments();
    return newline;
}

ShellToken ShellLexer::readRedirection()
{
    if (peek().isDigit())
        ++m_position;
    const qsizetype begin = m_position;
    while (peek() == u'<' || peek() == u'>' || peek() == u'&')
        ++m_position;
    const QStringView arrows = QStringView(m_text).sliced(begin, m_position - begin);
    if (peek() == u'(')
        return take(ShellToken::Kind::OtherRedirection, endOfBrackets(m_text, m_position) - m_position);
    if (peek() == u'|' || (arrows == u"<<" && peek() == u'-'))
        ++m_position;
    while (peek() == u' ' || peek() == u'\t')
        ++m_position;
    const Word target = readWord();
    if (arrows == u"<<")
        m_hereDocumentEnds << target.text;
    if (arrows == u"<")
        return {ShellToken::Kind::Input, target};
    const bool namesDescriptor = arrows.endsWith(u'&') && target.text.size() == 1;
    if (arrows.contains(u'>') && !namesDescriptor)
        return {ShellToken::Kind::Output, target};
    return {ShellToken::Kind::OtherRedirection, target};
}

/// At a $ or a backquote.
void ShellLexer::readExpansion(Word &word)
{
    const qsizetype begin = m_position;
    if (peek() == u'$')
        ++m_position;
    if (peek() == u'(' || peek() == u'{' || m_position == begin)
        m_position = endOfBrackets(m_text, m_position);
    else if (peek() == u'#')
        ++m_position;
    word.text += QStringView(m_text).sliced(begin, m_position - begin);
    word.literal = false;
}

Word ShellLexer::readWord()
{
    Word word{.range = {m_position, m_position}};
    QChar quote;
    while (m_position < m_text.size()) {
        const QChar c = peek();
        qsizetype plainLength = endOfOrdinaryText(m_text, m_position) - m_position;
        if (plainLength == 0 && quote.isNull())
            plainLength = placeholderLength();
        if (plainLength > 0) {
            word.text += m_text.sliced(m_position, plainLength);
            m_position += plainLength;
        } else if (quote.isNull() && c == u'(' && word.text.endsWith(u'=')) {
            m_position = endOfBrackets(m_text, m_position);
            word.literal = false;
        } else if (quote.isNull() && (isBlank(c) || QStringView(u";&|()<>").contains(c))) {
            break;
        } else if (quote != u'\'' && (c == u'$' || c == u'`')) {
            readExpansion(word);
        } else if (quote != u'\'' && c == u'\\') {
            if (peek(1) != u'\n' && !peek(1).isNull())
                word.text += peek(1);
            m_position = std::min(m_position + 2, m_text.size());
        } else if (quote.isNull() && (c == u'\'' || c == u'"')) {
            quote = c;
            ++m_position;
        } else if (!quote.isNull() && c == quote) {
            quote = QChar();
            ++m_position;
        } else {
            word.text += c;
            ++m_position;
        }
    }
    word.range.end = m_position;
    if (word.text.contains(u'\n'))
        m_data << word.range;
    return word;
}

} // namespace slurm
