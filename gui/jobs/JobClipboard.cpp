#include "gui/jobs/JobClipboard.h"

#include "gui/jobs/JobsModel.h"
#include "gui/jobs/JobsView.h"
#include "gui/theme/Global.h"
#include "slurm/output/Csv.h"

#include <QHeaderView>

namespace gui {

QString selectedIds(const JobsView &view)
{
    QStringList ids;
    for (const QModelIndex &row : view.chosenRows()) {
        const bool isWhole = view.jobs().hasChildren(row);
        for (const slurm::Job *job : view.jobs().jobsAt(row))
            ids << (isWhole ? QString::number(job->parent) : job->controlId());
    }
    ids.removeDuplicates();
    return ids.join(u',');
}

QString selectedRowsAsText(const JobsView &view)
{
    const JobsModel &jobs = view.jobs();
    QList<int> sections;
    QStringList titles;
    for (int place = 0; place < jobs.columnCount(); ++place) {
        const int section = view.header()->logicalIndex(place);
        if (view.isColumnHidden(section))
            continue;
        sections << section;
        titles << jobs.headerData(section, Qt::Horizontal, Qt::DisplayRole).toString();
    }
    QString text = slurm::clipboardRow(titles << Tr::tr("Note"));
    const auto add = [&](const QModelIndex &row) {
        QStringList cells;
        for (const int section : std::as_const(sections))
            cells << row.siblingAtColumn(section).data().toString();
        const slurm::Job &job = jobs.jobAt(row);
        text += slurm::clipboardRow(cells << (job.memo ? job.memo->note : QString()));
    };
    QModelIndex whole;
    for (const QModelIndex &row : view.chosenRows()) {
        if (jobs.hasChildren(row)) {
            whole = row;
            for (int part = 0; part < jobs.rowCount(row); ++part)
                add(jobs.index(part, 0, row));
        } else if (!whole.isValid() || row.parent() != whole) {
            add(row);
        }
    }
    return text;
}

} // namespace gui
