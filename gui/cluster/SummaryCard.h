#pragma once

#include "slurm/usage/Summary.h"

#include <QFrame>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace gui {

class Pill;

/// Shows a slurm::Summary: its words, its first few gauges, and a mark unless it is known.
class SummaryCard : public QFrame
{
    Q_OBJECT
    Q_PROPERTY(QString text READ text)

public:
    SummaryCard(const QString &objectName, const QString &title);

    void setTitle(const QString &title);
    void setSummary(const slurm::Summary &summary);
    /// Beside the title.
    void addTool(QWidget *tool);
    /// Under the gauges. It takes the room that is left.
    void addBody(QWidget *body);
    /// All that it shows in words, a line for each.
    QString text() const;

private:
    void showGauges();

    QLabel *m_title;
    Pill *m_mark;
    QBoxLayout *m_heading;
    QLabel *m_lead;
    QBoxLayout *m_rows;
    QPushButton *m_more;
    QLabel *m_notes;
    QBoxLayout *m_column;
    QList<slurm::Gauge> m_gauges;
    bool m_showsAll = false;
};

} // namespace gui
