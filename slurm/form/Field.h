#pragma once

#include "slurm/script/options/Options.h"

#include <QString>

namespace slurm {

/// What the form can show and set of a script.
enum class Field {
    Partition,
    Flavour,
    GpuCount,
    GpuMemory,
    Constraint,
    Nodes,
    Tasks,
    Cpus,
    Memory,
    MemoryScope,
    Time,
    Name,
    Account,
    Qos,
    Output,
    Error,
    Modules,
    Array,
    Dependency,
    MailUser,
    MailType,
    /// Where the script is submitted from. Findings name it, but it is no part of a script or a Form.
    Folder,
};

inline constexpr Field allFields[] = {
    Field::Partition,  Field::Flavour,  Field::GpuCount, Field::GpuMemory,   Field::Constraint, Field::Nodes,
    Field::Tasks,      Field::Cpus,     Field::Memory,   Field::MemoryScope, Field::Time,       Field::Name,
    Field::Account,    Field::Qos,      Field::Output,   Field::Error,       Field::Modules,    Field::Array,
    Field::Dependency, Field::MailUser, Field::MailType};

/// The field that shows this option, if one does.
std::optional<Field> fieldFor(Opt option);

/// How a site likes GPUs to be asked for. These numbers are stored.
enum class GpuSpelling { Guess = 0, Gres = 1, Gpus = 2, Features = 3 };

struct FieldState {
    QString caption;
    QString value; ///< What Form::with() would take to change nothing.
    QString display; ///< The value in the user's words.
    QString placeholder; ///< What holds while there is no value.
    QString hint; ///< "of 28", "14 of 29 free".
    QString lock; ///< Why it cannot be changed here; empty if it can.
    QString help; ///< What it means, and on a line of its own what Slurm calls it.
};

struct Choice {
    QString value;
    QString label;
    QString detail;
    QString objection; ///< In a few words, why the job could not run with it; empty if it could.
};

} // namespace slurm
