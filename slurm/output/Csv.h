#pragma once

#include <QStringList>

#include <optional>

namespace slurm {

/// Reads comma-separated values in pieces of any size.
class CsvReader
{
public:
    /// A longer cell is cut, and further columns are dropped.
    static constexpr qsizetype longestCell = 2000;
    static constexpr qsizetype mostColumns = 1000;

    /// Without a separator, each line is one cell and quotes are text.
    explicit CsvReader(std::optional<char> separator);

    /// A comma, a semicolon or a tab: whichever the first line has most of.
    static char separatorIn(QByteArrayView start);

    /// The rows that these bytes complete.
    QList<QStringList> read(QByteArrayView bytes);
    /// A last row that no line end follows.
    QList<QStringList> finish();

private:
    enum class State { CellStart, Plain, Quoted, AfterQuote };

    void append(char c);
    void endCell();

    std::optional<char> m_separator;
    State m_state = State::CellStart;
    QByteArray m_cell;
    QStringList m_row;
    bool m_isAtStart = true;
};

/// `text` as one cell of a file for a spreadsheet. What that would take for a formula gets an apostrophe
/// first.
QString csvCell(QString text);
/// The cells, with commas and a line end.
QString csvRow(const QStringList &cells);
/// The same with tabs, as a spreadsheet takes it from the clipboard.
QString clipboardRow(QStringList cells);

} // namespace slurm
