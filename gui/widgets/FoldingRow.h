#pragma once

#include "gui/widgets/Parts.h"

namespace gui {

/// Two groups of widgets side by side, or one above the other where the window is too narrow for that.
class FoldingRow : public QWidget
{
    Q_OBJECT

public:
    /// The first takes the spare room.
    FoldingRow(QLayout *first, QLayout *second, const QMargins &margins);

    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent *event) override;

private:
    int widthWith(int content) const;

    QLayout *m_first;
    QLayout *m_second;
    QBoxLayout *m_layout;
};

} // namespace gui
