#pragma once

#include <QListWidget>

namespace gui {

/// A dot in curveColour() and a label for each job, in up to three lines that scroll.
class CurveLegend : public QListWidget
{
    Q_OBJECT

public:
    CurveLegend();

    void setLabels(const QStringList &labels);
    /// The job under the pointer, or else the current one while the keyboard is here.
    std::optional<int> pointedAt() const { return m_pointedAt; }

signals:
    void pointedAtChanged();

protected:
    void updateGeometries() override;
    void changeEvent(QEvent *event) override;
    void leaveEvent(QEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;

private:
    void paintDots();
    void pointAt(std::optional<int> index);

    QStringList m_labels;
    std::optional<int> m_pointedAt;
};

} // namespace gui
