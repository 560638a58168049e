#pragma once

#include "slurm/script/Wording.h"

namespace templates {

/// A folder with a script and a manifest.yml. docs/templates.md describes the format.
struct Template {
    QString name;
    QString notes;
    QString category;
    int order = 0;
    QString fileName;
    QString script;
};

slurm::Result<Template> load(const QString &folder);

/// Those that are compiled in, in the gallery's order.
const QList<Template> &builtIn();

} // namespace templates
