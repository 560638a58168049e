#include "gui/welcome/ClassFields.h"

#include "gui/widgets/Parts.h"

#include <QLineEdit>

namespace gui {

ClassFields::ClassFields(const slurm::ClassChoices &choices)
    : m_partition(lineEdit(u"classPartition"_s, choices.partition, tr("Optional")))
    , m_account(lineEdit(u"classAccount"_s, choices.account, tr("Optional")))
    , m_reservation(lineEdit(u"classReservation"_s, choices.reservation, tr("Optional")))
{
    setLayout(row({stretched(captioned(tr("Partition for templates"), m_partition)),
                   stretched(captioned(tr("Account"), m_account)),
                   stretched(captioned(tr("Reservation"), m_reservation))},
                  10));
}

slurm::ClassChoices ClassFields::choices() const
{
    return {m_partition->text().trimmed(), m_account->text().trimmed(), m_reservation->text().trimmed()};
}

} // namespace gui
