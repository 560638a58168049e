#pragma once

#include "slurm/client/submit/StartComparison.h"

namespace slurm {

class ClusterSession;

/// The script for five minutes and one task of its array, with nothing that delays it or sends mail.
Script shortCopyOf(const Script &script);

/// Gives that copy, changed to the partition and the flavour where Slurm expects it to start soonest.
void findShortTry(ClusterSession &session, const Script &script, const QString &folder, QObject *context,
                  const Callback<StartOption> &done);

} // namespace slurm
