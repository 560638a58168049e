#pragma once

#include "slurm/check/Finding.h"
#include "slurm/client/rehearsal/RehearsalPlan.h"

namespace slurm {

struct JobOrigin;

/// One of the notes of remote/rehearsal-steps.sh.
struct RehearsalNote {
    qsizetype call = -1;
    QString kind;
    QString first;
    QString second;
};

QList<RehearsalNote> parseRehearsalNotes(const QByteArray &output);

struct RehearsalReport {
    QList<Finding> findings;
    /// Sentences: what was found to be right, and what could not be looked at.
    QStringList confirmed;
    QStringList unchecked;

    bool operator==(const RehearsalReport &) const = default;
};

RehearsalReport judgeRehearsal(const Script &script, const Flow &flow, const QList<RehearsalNote> &notes,
                               const JobOrigin &origin);

} // namespace slurm
