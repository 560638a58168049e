#include "gui/log/Axis.h"

#include <algorithm>
#include <cmath>

namespace gui {
namespace {

/// 1, 2 or 5 times a power of ten, and at least `least`.
double roundStep(double least)
{
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least)
            return factor * power;
    }
    return 10 * power;
}

QList<double> multiplesBetween(double low, double high, double step)
{
    // Where the two ends are nearly one number, adding a step may change nothing.
    constexpr int most = 50;
    QList<double> values;
    const double first = std::ceil(low / step);
    for (int i = 0; i < most && (first + i) * step <= high + step * 1e-9; ++i)
        values << (first + i) * step;
    return values;
}

QString tickLabel(double value, double step)
{
    constexpr int digits = 10;
    if (value != 0 && step >= 500'000 && std::abs(value) < 1e10)
        return QString::number(value / 1e6, 'g', digits) + u'M';
    if (value != 0 && step >= 1000 && std::abs(value) < 1e10)
        return QString::number(value / 1e3, 'g', digits) + u'k';
    return QString::number(value, 'g', digits);
}

} // namespace

double Axis::pixelOf(double value) const
{
    // What lies far outside a zoomed view must still fit a painter's whole numbers.
    constexpr double farthest = 10'000;
    const double share = isLogarithmic ? (std::log(value) - std::log(low)) / (std::log(high) - std::log(low))
                                       : (value - low) / (high - low);
    return lowPixel
        + (std::isnan(share) ? 0.5 : std::clamp(share, -farthest, farthest)) * (highPixel - lowPixel);
}

double Axis::valueAt(double pixel) const
{
    const double share = (pixel - lowPixel) / (highPixel - lowPixel);
    return isLogarithmic ? low * std::pow(high / low, share) : low + share * (high - low);
}

QList<Axis::Tick> Axis::ticks(double spacing) const
{
    if (high <= low)
        return {{low, QString::number(low)}};
    const double count = std::max(std::abs(highPixel - lowPixel) / spacing, 5.0);
    QList<Tick> found;
    if (isLogarithmic && high / low > 8) {
        const double decadesPerTick = (std::log10(high) - std::log10(low)) / count;
        QList<double> factors{1};
        if (decadesPerTick < 0.6)
            factors = decadesPerTick < 0.35 ? QList<double>{1, 2, 5} : QList<double>{1, 3};
        for (const double exponent :
             multiplesBetween(std::floor(std::log10(low)), std::log10(high), std::ceil(decadesPerTick))) {
            for (const double factor : std::as_const(factors)) {
                const double value = factor * std::pow(10, exponent);
                if (value >= low && value <= high)
                    found << Tick{value, tickLabel(value, value)};
            }
        }
        return found;
    }
    const double step = roundStep((high - low) / count);
    for (const double value : multiplesBetween(low, high, step))
        found << Tick{value, tickLabel(value, step)};
    return found;
}

} // namespace gui
