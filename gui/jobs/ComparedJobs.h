#pragma once

#include "gui/log/CurvesPanel.h"

namespace gui {

class JobsView;

/// The selected jobs whose curves are drawn.
struct ComparedJobs {
    /// More would only be a tangle.
    static constexpr qsizetype most = 24;

    /// Sorting the table does not change their order, and so their colours.
    QList<ComparedJob> jobs;
    /// That only the topmost are drawn; empty if all are.
    QString remark;
};

ComparedJobs comparedJobsIn(const JobsView &view, const slurm::ClusterSession *session);

} // namespace gui
