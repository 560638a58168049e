#pragma once

#include "slurm/jobs/JobTable.h"

namespace gui {

/// How a column of the job list looks at first. slurm::describeCell() gives its text.
struct JobColumnLook {
    slurm::JobColumn column;
    QString title;
    int width;
    bool isHidden = false;

    int section() const { return static_cast<int>(column); }
};

/// One for each JobColumn before those of a Comparison.
const QList<JobColumnLook> &jobColumns();

} // namespace gui
