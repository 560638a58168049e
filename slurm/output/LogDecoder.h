#pragma once

#include <QString>
#include <QStringDecoder>

namespace slurm {

/// Turns a log's bytes into the lines that a terminal would show. The bytes may be cut anywhere.
class LogDecoder
{
public:
    /// Returns the lines that these bytes complete, each with its line feed.
    QString feed(const QByteArray &bytes);
    /// The line that has not ended yet. A carriage return may still change it.
    const QString &openLine() const { return m_line; }

private:
    enum class State { Text, Escape, ControlSequence, SystemCommand };

    void put(QChar c, QString &finished);
    void skipEscaped(QChar c);

    QStringDecoder m_utf8{QStringDecoder::Utf8};
    State m_state = State::Text;
    QString m_line;
    qsizetype m_column = 0;
};

} // namespace slurm
