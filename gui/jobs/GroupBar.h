#pragma once

#include "slurm/jobs/JobRole.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace gui {

class JobsView;
class Workspace;

/// Under the table: the metric of the open sweeps, and the way to resume the current group. It is hidden when
/// it has neither.
class GroupBar : public QFrame
{
    Q_OBJECT

public:
    GroupBar(Workspace &workspace, JobsView &view);

signals:
    void resumeRequested(slurm::JobNumber group);

private:
    void refresh();

    Workspace &m_workspace;
    JobsView &m_view;
    QLabel *m_remark;
    QPushButton *m_resume;
    slurm::JobNumber m_group = 0;
    bool m_hasOpenSweep = false;
};

} // namespace gui
