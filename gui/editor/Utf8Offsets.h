#pragma once

#include <QList>
#include <QStringView>

namespace gui {

/// Converts between QString's UTF-16 positions and Scintilla's UTF-8 positions in one text.
class Utf8Offsets
{
public:
    explicit Utf8Offsets(QStringView text);

    long toBytes(qsizetype position) const;
    qsizetype fromBytes(long bytes) const;

private:
    struct Mark {
        qsizetype position = 0;
        long bytes = 0;
    };

    /// The start, and the end of each character beyond ASCII.
    QList<Mark> m_marks{Mark()};
};

} // namespace gui
