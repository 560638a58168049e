#pragma once

#include "slurm/script/Script.h"

// What people copy from a centre's guide.
namespace slurm {

struct Pasted {
    enum class Kind {
        Other,
        Script,
        Options, ///< Of sbatch, bare or as #SBATCH lines, and nothing else.
        Interactive, ///< An `srun … --pty` or `salloc` line.
    };

    Kind kind = Kind::Other;
    /// A script that asks for the same. A script's own text is left as it is, for the checker to mend.
    QString script;
};

Pasted readPasted(const QString &text);

/// `script`, with each option of `options` set in it or added to it.
Script withDirectivesOf(Script script, const Script &options);

} // namespace slurm
