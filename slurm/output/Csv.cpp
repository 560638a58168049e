#include "slurm/output/Csv.h"

#include <QRegularExpression>

#include <algorithm>
#include <utility>

using namespace Qt::StringLiterals;

namespace slurm {

CsvReader::CsvReader(std::optional<char> separator)
    : m_separator(separator)
{
}

char CsvReader::separatorIn(QByteArrayView start)
{
    const QByteArrayView line(start.begin(), std::ranges::find(start, '\n'));
    return std::ranges::max({',', ';', '\t'}, {}, [line](char c) { return line.count(c); });
}

void CsvReader::append(char c)
{
    if (m_cell.size() < longestCell)
        m_cell += c;
}

void CsvReader::endCell()
{
    if (m_row.size() < mostColumns)
        m_row << QString::fromUtf8(m_cell);
    m_cell.clear();
    m_state = State::CellStart;
}

QList<QStringList> CsvReader::read(QByteArrayView bytes)
{
    constexpr QByteArrayView byteOrderMark("\xEF\xBB\xBF");
    if (m_isAtStart && bytes.startsWith(byteOrderMark))
        bytes = bytes.sliced(byteOrderMark.size());
    m_isAtStart = false;
    QList<QStringList> rows;
    for (const char c : bytes) {
        if (m_state == State::Quoted && c == '"') {
            m_state = State::AfterQuote;
        } else if (m_state == State::Quoted) {
            append(c);
        } else if (c == '"' && m_separator && m_state != State::Plain) {
            // Two quotes inside quotes are one.
            if (m_state == State::AfterQuote)
                append(c);
            m_state = State::Quoted;
        } else if (c == m_separator) {
            endCell();
        } else if (c == '\n') {
            endCell();
            rows << std::exchange(m_row, {});
        } else if (c != '\r') {
            append(c);
            m_state = State::Plain;
        }
    }
    return rows;
}

QList<QStringList> CsvReader::finish()
{
    if (m_row.isEmpty() && m_state == State::CellStart)
        return {};
    endCell();
    return {std::exchange(m_row, {})};
}

QString csvCell(QString text)
{
    static const QRegularExpression formula(uR"(^(?![-+](?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?\z)\s*[-+=@])"_s);
    static const QRegularExpression needsQuotes(uR"([,;"\t\r\n])"_s);
    if (text.contains(formula))
        text.prepend(u'\'');
    return text.contains(needsQuotes) ? u'"' + text.replace(u'"', u"\"\""_s) + u'"' : text;
}

QString clipboardRow(QStringList cells)
{
    for (QString &cell : cells)
        cell = csvCell(cell.replace(u'\t', u' '));
    return cells.join(u'\t') + u'\n';
}

QString csvRow(const QStringList &cells)
{
    QStringList written;
    for (const QString &cell : cells)
        written << csvCell(cell);
    return written.join(u',') + u'\n';
}

} // namespace slurm
