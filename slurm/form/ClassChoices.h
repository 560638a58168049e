#pragma once

#include "slurm/script/Script.h"

namespace slurm {

/// Where a class's jobs are to run. What is empty is left to each script.
struct ClassChoices {
    QString partition;
    QString account;
    QString reservation;

    static ClassChoices of(const Script &script);
    bool operator==(const ClassChoices &) const = default;
};

void visitFields(auto &&field, ClassChoices &choices)
{
    field("partition", choices.partition);
    field("account", choices.account);
    field("reservation", choices.reservation);
}

/// Fills in what the script leaves out or has a placeholder for. A script that names another partition
/// gets neither the account nor the reservation, which may not hold there.
Script withClassChoices(Script script, const ClassChoices &choices);

} // namespace slurm
