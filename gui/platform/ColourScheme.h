#pragma once

#include <QObject>

namespace gui {

/// Whether the desktop is light or dark. Make it before a palette of ours hides the desktop's.
class ColourScheme : public QObject
{
    Q_OBJECT

public:
    ColourScheme();

    bool isDark() const { return m_isDark; }

signals:
    void changed();

private:
    void setDark(bool dark);

    bool m_isDark = false;
};

} // namespace gui
