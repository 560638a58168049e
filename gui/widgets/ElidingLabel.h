#pragma once

#include <QLabel>

namespace gui {

/// A line that has too little room ends in an ellipsis, and is whole in the tool tip.
class ElidingLabel : public QLabel
{
    Q_OBJECT

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    bool isCutShort() const;
};

} // namespace gui
