#include "gui/log/PlotData.h"

#include "gui/theme/Global.h"
#include "slurm/output/Csv.h"

#include <QLocale>

#include <array>
#include <cmath>

namespace gui {

QColor curveColour(int index)
{
    static constexpr std::array<QRgb, 12> onLight{0x2d5fd8, 0xd96c06, 0x11763f, 0xc2317e, 0x7a4fd1, 0x0b93a6,
                                                  0xbf3030, 0x8c8a00, 0x85522d, 0x5f687b, 0x14306e, 0x4caf32};
    static constexpr std::array<QRgb, 12> onDark{0x82a3ff, 0xffa24d, 0x5cd698, 0xff85c2, 0xb693ff, 0x4fd6e8,
                                                 0xff6b61, 0xe0dc55, 0xc99a73, 0x98a1b3, 0xd6e2ff, 0x9be34f};
    const auto &colours = Theme::current().surface.lightnessF() < 0.5F ? onDark : onLight;
    return colours[static_cast<size_t>(index) % colours.size()];
}

QColor PlotData::colourOf(const Curve &curve) const
{
    return curve.colour ? curveColour(*curve.colour) : Theme::current().ink(tone);
}

QList<QPointF> smoothed(const QList<QPointF> &points, double plotWidth)
{
    constexpr double shareOfPlot = 0.005;
    if (points.size() < 2)
        return points;
    const double spacing = (points.last().x() - points.first().x()) / static_cast<double>(points.size() - 1);
    const double reach = std::max(shareOfPlot * plotWidth, spacing);
    const auto fading = [&](qsizetype left) {
        return std::exp((points[left].x() - points[left + 1].x()) / reach);
    };

    // Of the points to the right of each.
    QList<double> sums(points.size());
    QList<double> weights(points.size());
    for (qsizetype i = points.size() - 2; i >= 0; --i) {
        const double share = fading(i);
        sums[i] = (sums[i + 1] + points[i + 1].y()) * share;
        weights[i] = (weights[i + 1] + 1) * share;
    }
    QList<QPointF> result;
    double sum = 0;
    double weight = 0;
    for (qsizetype i = 0; i < points.size(); ++i) {
        const double share = i > 0 ? fading(i - 1) : 0;
        sum = sum * share + points[i].y();
        weight = weight * share + 1;
        result << QPointF(points[i].x(), (sum + sums[i]) / (weight + weights[i]));
    }
    return result;
}

QString csvOf(const QList<PlotData> &plots)
{
    QString text = slurm::csvRow({u"job"_s, u"metric"_s, u"x_name"_s, u"x"_s, u"y"_s});
    for (const PlotData &plot : plots) {
        const QString xName = plot.xName.isEmpty() ? u"byte in log"_s : plot.xName;
        for (const Curve &curve : plot.curves) {
            const QString firstCells = slurm::csvRow({curve.label, plot.title, xName}).chopped(1);
            for (const QPointF &point : curve.points)
                text += firstCells + u',' + QString::number(point.x(), 'g', 15) + u','
                    + QString::number(point.y(), 'g', QLocale::FloatingPointShortest) + u'\n';
        }
    }
    return text;
}

} // namespace gui
