#include "slurm/form/ClassChoices.h"

#include "slurm/script/Placeholders.h"
#include "slurm/script/ScriptEdits.h"

namespace slurm {
namespace {

/// Empty for a placeholder.
QString chosenValue(const Script &script, Opt option)
{
    const QString value = script.writtenValue(option);
    return hasPlaceholder(value) ? QString() : value;
}

} // namespace

ClassChoices ClassChoices::of(const Script &script)
{
    return {chosenValue(script, Opt::Partition), chosenValue(script, Opt::Account),
            chosenValue(script, Opt::Reservation)};
}

Script withClassChoices(Script script, const ClassChoices &choices)
{
    const QString partition = chosenValue(script, Opt::Partition);
    if (!partition.isEmpty() && !choices.partition.isEmpty() && partition != choices.partition)
        return script;
    for (const auto &[option, value] : {std::pair(Opt::Partition, choices.partition),
                                        {Opt::Account, choices.account},
                                        {Opt::Reservation, choices.reservation}}) {
        if (!value.isEmpty() && chosenValue(script, option).isEmpty())
            script = withOption(script, option, value);
    }
    return script;
}

} // namespace slurm
