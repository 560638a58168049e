#include "slurm/output/LogDecoder.h"

#include <algorithm>

namespace slurm {
namespace {

constexpr QChar escape{0x1b};
constexpr qsizetype longestParameters = 64;

/// The nearest of the eight colours, which a theme can keep readable. Greys are the ordinary colour.
qint8 nearestColour(int red, int green, int blue)
{
    const int middle = (std::max({red, green, blue}) + std::min({red, green, blue})) / 2;
    const int bits = (red > middle ? 1 : 0) | (green > middle ? 2 : 0) | (blue > middle ? 4 : 0);
    return static_cast<qint8>(bits == 0 ? -1 : bits);
}

} // namespace

LogDecoder::LogDecoder(qint64 offset)
    : m_lineOffset(offset)
    , m_offset(offset)
{
}

QList<LogLine> LogDecoder::feed(QByteArrayView bytes)
{
    QList<LogLine> finished;
    // A byte at a time, so that each line knows where in the file it begins.
    for (const char &byte : bytes) {
        const bool isAscii = static_cast<uchar>(byte) < 0x80;
        if (m_column >= longestLine && byte != '\n' && byte != '\r' && (byte & 0xc0) != 0x80)
            endLine(m_offset, finished);
        ++m_offset;
        if (isAscii && std::exchange(m_insideCharacter, false)) {
            m_utf8.resetState();
            put(QChar::ReplacementCharacter, finished);
        }
        if (isAscii) {
            put(QLatin1Char(byte), finished);
            continue;
        }
        const QString decoded = m_utf8(QByteArrayView(&byte, 1));
        m_insideCharacter = decoded.isEmpty();
        for (const QChar c : decoded)
            put(c, finished);
    }
    return finished;
}

QList<LogLine> LogDecoder::linesOf(QByteArrayView bytes, qint64 offset)
{
    LogDecoder decoder(offset);
    QList<LogLine> lines = decoder.feed(bytes);
    return decoder.m_line.isEmpty() ? lines : lines << decoder.openLine();
}

LogLine LogDecoder::openLine() const
{
    LogLine line{m_lineOffset, m_line};
    for (const TextStyle &style : m_styles) {
        if (line.runs.isEmpty() || line.runs.last().style != style)
            line.runs << LogLine::Run{0, style};
        ++line.runs.last().length;
    }
    return line;
}

void LogDecoder::endLine(qint64 nextOffset, QList<LogLine> &finished)
{
    finished << openLine();
    m_line = QString();
    m_styles.clear();
    m_column = 0;
    m_lineOffset = nextOffset;
}

void LogDecoder::put(QChar c, QList<LogLine> &finished)
{
    if (m_state != State::Text && c != u'\n')
        return readEscaped(c);
    m_state = c == escape ? State::Escape : State::Text;
    if (c == u'\n' || m_column > longestLine + 4)
        endLine(m_offset, finished);
    if (c == u'\r' || c == u'\b')
        m_column = c == u'\r' ? 0 : std::max<qsizetype>(m_column - 1, 0);
    if (c < u' ' && c != u'\t')
        return;
    // A text document would take these for the end of a line.
    if (c == QChar::ParagraphSeparator || c == QChar::LineSeparator || c.unicode() == 0xfdd0
        || c.unicode() == 0xfdd1)
        c = u' ';
    if (m_column == m_line.size())
        m_line += c;
    else
        m_line[m_column] = c;
    if (m_style != TextStyle() || !m_styles.isEmpty()) {
        m_styles.resize(m_line.size());
        m_styles[m_column] = m_style;
    }
    ++m_column;
}

void LogDecoder::readEscaped(QChar c)
{
    if (m_state == State::Escape) {
        m_parameters.clear();
        m_state = c == u'[' ? State::ControlSequence
            : c == u']'     ? State::SystemCommand
            : c < u'0'      ? State::Escape
                            : State::Text;
    } else if (m_state == State::SystemCommand) {
        m_state = c == u'\a' ? State::Text : c == escape ? State::Escape : State::SystemCommand;
    } else if (c < u'@') {
        if (m_parameters.size() < longestParameters)
            m_parameters += c == u':' ? u';' : c;
    } else {
        m_state = State::Text;
        if (c == u'm')
            setStyle(QStringView(m_parameters).split(u';'));
        if ((c == u'G' && m_parameters.toInt() <= 1) || (c == u'K' && m_parameters == u"2"))
            m_column = 0;
        if (c == u'K' && m_parameters != u"1") {
            m_line.truncate(m_column);
            m_styles.resize(std::min(m_styles.size(), m_column));
        }
    }
}

void LogDecoder::setStyle(const QList<QStringView> &codes)
{
    for (qsizetype i = 0; i < codes.size(); ++i) {
        const auto next = [&] { return codes.value(++i).toInt() & 0xff; };
        const int code = codes[i].toInt();
        if (code == 0) {
            m_style = {};
        } else if (code == 1 || code == 22) {
            m_style.bold = code == 1;
        } else if (code == 38 || code == 48) {
            const bool isIndexed = next() == 5;
            const int first = next();
            const int green = isIndexed ? 0 : next();
            const int cube = first - 16;
            const qint8 colour = !isIndexed ? nearestColour(first, green, next())
                : first < 16                ? static_cast<qint8>(first % 8)
                : cube < 216                ? nearestColour(cube / 36, cube / 6 % 6, cube % 6)
                                            : qint8(-1);
            m_style.colour = code == 38 ? colour : m_style.colour;
        } else if (code / 10 == 3 || code / 10 == 9) {
            m_style.colour = static_cast<qint8>(code % 10 < 8 ? code % 10 : -1);
        }
    }
}

} // namespace slurm
