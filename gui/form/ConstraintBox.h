#pragma once

#include "gui/form/FieldBox.h"

namespace gui {

/// Takes any expression. At rest, it shows a plain "and" or "or" of features as chips to remove.
class ConstraintBox : public FieldBox
{
    Q_OBJECT

public:
    using FieldBox::FieldBox;

    /// A menu that adds one of them with "and" or "or".
    void offer(const QList<slurm::Choice> &features);

protected:
    QString arrowIcon() const override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void focusInEvent(QFocusEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;

private:
    QChar joiner() const;
    QString joinWord() const;
    /// One for each term; none where chips cannot show the expression, or do not fit.
    QList<QRect> chips() const;
    void setTyping(bool typing);

    bool m_typing = false;
};

} // namespace gui
