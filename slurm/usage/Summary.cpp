#include "slurm/usage/Summary.h"

#include "slurm/text/Wording.h"

#include <QLocale>

#include <cmath>

namespace slurm {

Gauge limitGauge(const QString &title, const QString &amount, double share, const QString &hint)
{
    constexpr double nearlyAll = 0.9;
    return {title, amount, share, hint, share >= nearlyAll};
}

QString describeHours(double hours)
{
    const QLocale locale;
    if (hours >= 10)
        return locale.toString(std::llround(hours));
    if (hours > 0 && hours < 0.01)
        return u'<' + locale.toString(0.01);
    const double steps = hours >= 1 ? 10 : 100;
    return locale.toString(std::round(hours * steps) / steps);
}

QString describeShare(double share)
{
    if (share > 0 && share < 0.01)
        return Tr::tr("<1%");
    return Tr::tr("%1%").arg(std::llround(share * 100));
}

} // namespace slurm
