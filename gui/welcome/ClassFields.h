#pragma once

#include "slurm/form/ClassChoices.h"

#include <QWidget>

class QLineEdit;

namespace gui {

/// A class's partition, account and reservation, side by side.
class ClassFields : public QWidget
{
    Q_OBJECT

public:
    explicit ClassFields(const slurm::ClassChoices &choices);

    slurm::ClassChoices choices() const;

private:
    QLineEdit *m_partition;
    QLineEdit *m_account;
    QLineEdit *m_reservation;
};

} // namespace gui
