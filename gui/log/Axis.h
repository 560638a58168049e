#pragma once

#include <QList>
#include <QString>

namespace gui {

/// A stretch of values, laid over a stretch of pixels.
struct Axis {
    struct Tick {
        double value = 0;
        QString label;
    };

    double low = 0;
    double high = 1;
    double lowPixel = 0;
    double highPixel = 1;
    /// `low` must then be above 0.
    bool isLogarithmic = false;

    double pixelOf(double value) const;
    double valueAt(double pixel) const;
    /// At round values, and about `spacing` pixels apart or more.
    QList<Tick> ticks(double spacing) const;
};

} // namespace gui
