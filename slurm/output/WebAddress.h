#pragma once

#include "slurm/output/LogDecoder.h"

#include <QUrl>

namespace slurm {

/// Where a server such as Jupyter or TensorBoard says that it listens: the last address with a
/// port, and with a token if any has one. Empty if there is none.
QUrl findWebAddress(const QList<LogLine> &log);

} // namespace slurm
