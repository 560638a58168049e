#include "gui/jobs/ChangeDialog.h"

#include "gui/widgets/Parts.h"
#include "slurm/cluster/Snapshot.h"
#include "slurm/form/Form.h"

#include <QComboBox>
#include <QLineEdit>

namespace gui {

ChangeDialog::ChangeDialog(const QList<slurm::Job> &jobs, const slurm::Snapshot &snapshot, QWidget *parent)
    : QDialog(parent)
    , m_time(lineEdit(u"newTime"_s, {}, tr("As it is")))
    , m_partition(new QComboBox)
    , m_complaint(paragraph({}, Look::Danger))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(jobs.size() == 1 ? tr("Change job %1").arg(jobs[0].id)
                                    : tr("Change %1 jobs").arg(jobs.size()));
    m_partition->setObjectName("newPartition"_L1);
    m_partition->addItem(jobs.size() == 1 ? tr("As it is: %1").arg(jobs[0].partition) : tr("As it is"));
    m_partition->addItems(snapshot.partitionNames());
    if (const auto limit = jobs.size() == 1 ? jobs[0].timeLimit : std::nullopt)
        m_time->setPlaceholderText(tr("As it is: %1").arg(slurm::describeDuration(*limit)));

    setLayout(
        column({captioned(tr("Time limit"), m_time), captioned(tr("Partition"), m_partition),
                paragraph(tr("The job keeps its age in the queue. Slurm lets you shorten a limit; only an "
                             "administrator can lengthen one."),
                          Look::Muted),
                m_complaint, dialogButtons(this, tr("Change"))},
               10, {20, 16, 20, 16}));
    setMinimumWidth(400);
    m_time->setFocus();
}

void ChangeDialog::accept()
{
    slurm::JobChange change;
    if (const QString typed = m_time->text().trimmed(); !typed.isEmpty()) {
        change.timeLimit = slurm::parseTimeLimit(slurm::spellingOf(slurm::Field::Time, typed));
        if (change.timeLimit.value_or(slurm::unlimitedTime) == slurm::unlimitedTime)
            return m_complaint->setText(tr("“%1” is not a time limit. Try “90 min” or “2 h”.").arg(typed));
    }
    if (m_partition->currentIndex() > 0)
        change.partition = m_partition->currentText();
    if (change.timeLimit || change.partition)
        emit chosen(change);
    QDialog::accept();
}

} // namespace gui
