#pragma once

#include "core/Background.h"
#include "slurm/jobs/GpuMap.h"

#include <QWidget>

class QComboBox;
class QGridLayout;
class QLabel;

namespace gui {

class FlavourCard;
class TimelineView;
class Workspace;

/// The GPU map, and the timeline of one flavour.
class GpusTab : public QWidget
{
    Q_OBJECT

public:
    explicit GpusTab(Workspace &workspace);

signals:
    /// A GpuKind's label, to compose a job for.
    void flavourChosen(const QString &flavour);

protected:
    void showEvent(QShowEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    QWidget *makeTimelineSection();
    void refresh();
    void showFlavours(const QList<slurm::FlavourMap> &flavours, const QString &ofTimeline);
    void arrange();
    QString remark() const;

    Workspace &m_workspace;
    QGridLayout *m_grid;
    QLabel *m_remark;
    QComboBox *m_flavour;
    TimelineView *m_timeline;
    QWidget *m_timelineSection;
    QList<FlavourCard *> m_cards;
    core::Background m_background;
};

} // namespace gui
