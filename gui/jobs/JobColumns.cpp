#include "gui/jobs/JobColumns.h"

#include "gui/theme/Global.h"

namespace gui {

const QList<JobColumnLook> &jobColumns()
{
    using enum slurm::JobColumn;
    static const QList<JobColumnLook> columns = {
        {.column = Id, .title = Tr::tr("Job"), .width = 110},
        {.column = Name, .title = Tr::tr("Name"), .width = 260},
        {.column = User, .title = Tr::tr("User"), .width = 110, .isHidden = true},
        {.column = State, .title = Tr::tr("State"), .width = 125},
        {.column = Gpus, .title = Tr::tr("GPUs"), .width = 140},
        {.column = Time, .title = Tr::tr("Time"), .width = 260},
        {.column = Partition, .title = Tr::tr("Partition"), .width = 120, .isHidden = true},
        {.column = Account, .title = Tr::tr("Account"), .width = 100, .isHidden = true},
        {.column = Submitted, .title = Tr::tr("Submitted"), .width = 120, .isHidden = true},
        {.column = Situation, .title = Tr::tr("Details"), .width = 100},
    };
    return columns;
}

} // namespace gui
