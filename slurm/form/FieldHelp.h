#pragma once

#include "slurm/form/Field.h"

namespace slurm {

/// What the field means, for someone who does not know Slurm. It fits two lines of the form.
QString explain(Field field);

} // namespace slurm
