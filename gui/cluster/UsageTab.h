#pragma once

#include "core/Background.h"

#include <QTimer>
#include <QWidget>

class QBoxLayout;
class QComboBox;
class QLabel;
class QPushButton;
class QTreeView;

namespace slurm {
class UsageReader;
struct UsageReport;
} // namespace slurm

namespace gui {

class HoursChart;
class RowsModel;
class SummaryCard;
class Workspace;

/// What the user has used, and may use. It is read when opened and when asked for, and never polled.
class UsageTab : public QWidget
{
    Q_OBJECT

public:
    explicit UsageTab(Workspace &workspace);

    /// The report's age and its period, for the caller to place.
    QWidget *tools() const { return m_tools; }

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    QWidget *makeCards();
    /// An empty one while no cluster is shown.
    const slurm::UsageReport &report() const;
    void followSession();
    void read();
    void readUnlessFresh();
    /// Of the report, which must have been asked for.
    std::chrono::minutes age() const;
    void showReport();
    void showSpending();
    void showEfficiency();
    void showAge();

    Workspace &m_workspace;
    slurm::UsageReader *m_reader = nullptr;
    QMetaObject::Connection m_following;
    QTimer m_ageTimer;
    QLabel *m_age;
    QComboBox *m_period;
    QWidget *m_tools;
    QLabel *m_offline;
    SummaryCard *m_priority;
    SummaryCard *m_limits;
    SummaryCard *m_disks;
    SummaryCard *m_hours;
    SummaryCard *m_efficiency;
    HoursChart *m_chart;
    QWidget *m_legend;
    QPushButton *m_allKinds;
    RowsModel *m_kinds;
    QTreeView *m_table;
    QWidget *m_tableCard;
    QBoxLayout *m_firstRow = nullptr;
    QBoxLayout *m_secondRow = nullptr;
    QWidget *m_cards;
    core::Background m_background;
};

} // namespace gui
