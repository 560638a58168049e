#pragma once

#include "slurm/check/Finding.h"
#include "slurm/script/Script.h"

namespace slurm {

/// A placeholder, as something to fill in.
struct Blank {
    QString text; ///< "<GPU_FLAVOR>".
    QList<Range> places;
    QList<Fix> suggestions;

    /// "GPU_FLAVOR".
    QString name() const;
};

/// Each once, in the script's order.
QList<Blank> blanksIn(const Script &script, const QList<Finding> &findings);
/// The value is quoted as each place needs.
Script withBlankFilled(const Script &script, const Blank &blank, const QString &value);

} // namespace slurm
