#pragma once

#include "gui/theme/Theme.h"

#include <QLabel>

namespace gui {

/// A word on a rounded, tinted ground. Delegates paint it with the static functions.
class Pill : public QLabel
{
    Q_OBJECT

public:
    explicit Pill(const QString &text = {}, Tone tone = Tone::Neutral);

    void set(const QString &text, Tone tone);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

    static QSize sizeFor(const QString &text);
    /// At the left of `area`, centred in its height. Returns where it is.
    static QRect paint(QPainter &painter, const QRect &area, const QString &text, Tone tone);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Tone m_tone = Tone::Neutral;
};

} // namespace gui
