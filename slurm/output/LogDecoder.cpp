#include "slurm/output/LogDecoder.h"

namespace slurm {
namespace {

/// Longer lines are broken, because laying one out again costs its whole length.
constexpr qsizetype longestLine = 4096;
constexpr QChar escape{0x1b};

} // namespace

QString LogDecoder::feed(const QByteArray &bytes)
{
    QString finished;
    const QString text = m_utf8(bytes);
    for (const QChar c : text) {
        if (m_state == State::Text || c == u'\n')
            put(c, finished);
        else
            skipEscaped(c);
    }
    return finished;
}

void LogDecoder::put(QChar c, QString &finished)
{
    m_state = c == escape ? State::Escape : State::Text;
    if (c == u'\n' || (m_column >= longestLine && !c.isLowSurrogate())) {
        finished += std::exchange(m_line, {}) + u'\n';
        m_column = 0;
    }
    if (c == u'\r' || c == u'\b')
        m_column = c == u'\r' ? 0 : std::max<qsizetype>(m_column - 1, 0);
    else if (c >= u' ' || c == u'\t')
        m_line.replace(m_column++, 1, c);
}

void LogDecoder::skipEscaped(QChar c)
{
    if (m_state == State::Escape) {
        m_state = c == u'[' ? State::ControlSequence
            : c == u']'     ? State::SystemCommand
            : c < u'0'      ? State::Escape
                            : State::Text;
    } else if (m_state == State::SystemCommand) {
        m_state = c == u'\a' ? State::Text : c == escape ? State::Escape : State::SystemCommand;
    } else if (c >= u'@') {
        if (c == u'K')
            m_line.truncate(m_column);
        m_state = State::Text;
    }
}

} // namespace slurm
