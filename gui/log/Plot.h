#pragma once

#include "gui/log/PlotData.h"

#include <QFrame>

class QLabel;
class QPushButton;
class QToolButton;

namespace gui {

class Chart;

/// A line chart on a card, with buttons to smooth, scale and save it.
///
/// A plotting library would be one more thing to load at each launch and to build for each system, and would
/// replace only ChartPainter and Axis.
class Plot : public QFrame
{
    Q_OBJECT

public:
    explicit Plot(const QString &objectName, int height = 176);

    const PlotData &shown() const { return m_data; }
    Chart &chart() const { return *m_chart; }
    /// Zoom, scale and smoothing stay while the title does.
    void display(const PlotData &plotted);

signals:
    void saveFailed(const QString &message);

private:
    void saveImage();

    PlotData m_data;
    QLabel *m_title;
    QLabel *m_reading;
    Chart *m_chart;
    QPushButton *m_reset;
    QPushButton *m_smooth;
    QPushButton *m_logScale;
    QToolButton *m_save;
};

/// Asks for a file, and writes the plots' points to it. `failed` gets a message for the user.
void exportAsCsv(QWidget *parent, const QString &name, const QList<PlotData> &plots,
                 const std::function<void(const QString &)> &failed);

} // namespace gui
