#include "gui/log/Plot.h"

#include "core/Background.h"
#include "core/SafeFile.h"
#include "gui/log/Chart.h"
#include "gui/widgets/Views.h"

#include <QBuffer>
#include <QMenu>
#include <QRegularExpression>

namespace gui {
namespace {

QPushButton *smallButton(const QString &text, const QString &objectName, const QString &title)
{
    QPushButton *result = button(text, objectName);
    result->setProperty("small", true);
    result->setAccessibleName(title);
    result->setToolTip(title);
    return result;
}

/// `bytes` runs on another thread.
void askAndSave(QWidget *parent, const QString &title, QString name, const std::function<QByteArray()> &bytes,
                const std::function<void(const QString &)> &failed)
{
    static const QRegularExpression unfitForFileName(uR"([/\\:*?"<>|])"_s);
    askWhereToSave(parent, title, name.replace(unfitForFileName, u"-"_s), [=](const QString &path) {
        core::Background::runFor(parent, [=] {
            return [failed, saved = core::saveFile(path, bytes())] {
                if (!saved)
                    failed(saved.error().message);
            };
        });
    });
}

} // namespace

void exportAsCsv(QWidget *parent, const QString &name, const QList<PlotData> &plots,
                 const std::function<void(const QString &)> &failed)
{
    askAndSave(
        parent, Tr::tr("Export as CSV"), name + u".csv"_s, [plots] { return csvOf(plots).toUtf8(); }, failed);
}

Plot::Plot(const QString &objectName, int height)
    : m_title(label({}, Look::Strong))
    , m_reading(label({}, Look::Muted))
    , m_chart(new Chart)
    , m_reset(smallButton(tr("reset"), u"resetZoom"_s, tr("Show all of the curves again")))
    , m_smooth(smallButton(tr("smooth"), u"smooth"_s, tr("Smooth the curves")))
    , m_logScale(smallButton(tr("log"), u"logScale"_s, tr("Logarithmic scale")))
    , m_save(iconButton(u"download"_s, tr("Save the plot")))
{
    setObjectName(objectName);
    setProperty("card", true);
    setFixedHeight(height);
    m_title->setMinimumWidth(1);
    m_reading->setMinimumWidth(1);
    m_smooth->setCheckable(true);
    m_logScale->setCheckable(true);
    m_save->setObjectName("savePlot"_L1);
    m_save->setPopupMode(QToolButton::InstantPopup);
    m_save->setMenu(new QMenu(m_save));
    m_save->menu()->addAction(tr("Save as an image…"), this, &Plot::saveImage);
    m_save->menu()->addAction(tr("Export as CSV…"), this, [this] {
        exportAsCsv(this, m_data.title, {m_data}, std::bind_front(&Plot::saveFailed, this));
    });
    setLayout(
        column({row({m_title, stretched(m_reading), m_reset, m_smooth, m_logScale, m_save}, 5, {12, 0, 6, 0}),
                stretched(m_chart)},
               2, {2, 8, 2, 5}));
    m_reset->hide();

    connect(m_reset, &QPushButton::clicked, m_chart, &Chart::resetZoom);
    connect(m_chart, &Chart::zoomChanged, m_reset, &QWidget::setVisible);
    connect(m_smooth, &QPushButton::toggled, m_chart, &Chart::setSmooth);
    connect(m_logScale, &QPushButton::toggled, m_chart, &Chart::setLogarithmic);
}

void Plot::display(const PlotData &plotted)
{
    const auto hasPositive = [](const Curve &curve) {
        return std::ranges::any_of(curve.points, [](const QPointF &point) { return point.y() > 0; });
    };
    const bool canBeLog = !plotted.ceiling && std::ranges::any_of(plotted.curves, hasPositive);
    if (plotted.title != m_data.title || !canBeLog)
        m_logScale->setChecked(false);
    if (plotted.title != m_data.title)
        m_smooth->setChecked(false);
    if (plotted.title != m_data.title || plotted.xName != m_data.xName)
        m_chart->resetZoom();
    m_data = plotted;
    m_chart->setData(plotted);
    m_title->setText(plotted.title);
    m_reading->setText(plotted.reading);
    m_logScale->setVisible(canBeLog);
    m_smooth->setVisible(!plotted.ceiling);
    m_save->setVisible(!plotted.ceiling);
    setAccessibleName(tr("Plot of %1: %2").arg(plotted.title, plotted.reading));
    m_chart->setAccessibleName(accessibleName());
}

void Plot::saveImage()
{
    const auto png = [image = imageOf(m_chart->drawn(), m_chart->view(), font())] {
        QBuffer buffer;
        image.save(&buffer, "PNG");
        return buffer.data();
    };
    askAndSave(this, tr("Save as an image"), m_data.title + u".png"_s, png,
               std::bind_front(&Plot::saveFailed, this));
}

} // namespace gui
