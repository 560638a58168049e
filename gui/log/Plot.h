#pragma once

#include "gui/theme/Theme.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace gui {

struct PlotData {
    QString title;
    QString reading; ///< The latest value, in words.
    QList<QList<QPointF>> curves;
    /// What stands at the two ends of the x axis.
    QString firstLabel;
    QString lastLabel;
    /// With it, the y axis runs from 0 to here, and has no log scale.
    std::optional<double> ceiling;
    Tone tone = Tone::Accent;
};

/// A small line chart on a card. It is painted here because Qt Charts would add its start-up
/// time and memory to every run.
class Plot : public QFrame
{
    Q_OBJECT

public:
    explicit Plot(const QString &objectName);

    const PlotData &shown() const { return m_data; }
    void display(const PlotData &plotted);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    /// On the chosen scale, which may leave points out.
    QList<QPolygonF> scaledCurves() const;

    PlotData m_data;
    QLabel *m_title;
    QLabel *m_reading;
    QPushButton *m_logScale;
};

} // namespace gui
