#pragma once

#include "slurm/usage/Spending.h"

#include <QWidget>

namespace gui {

/// A bar for each day's GPU-hours, divided by how the jobs ended.
class HoursChart : public QWidget
{
    Q_OBJECT

public:
    HoursChart();

    void setDays(const QList<slurm::DaySpending> &days);
    /// What hovering there shows.
    QString describeAt(const QPoint &position) const;
    /// A key to the colours. The caller owns it.
    static QWidget *makeLegend();

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    QRectF plotArea() const;
    void paintAxes(QPainter &painter) const;

    QList<slurm::DaySpending> m_days;
    double m_top = 1; ///< The hours at the upper line.
};

} // namespace gui
