#pragma once

#include "slurm/usage/Efficiency.h"

#include <QDate>

namespace slurm {

struct GpuHours {
    double completed = 0;
    double failed = 0; ///< With those that timed out.
    double other = 0; ///< Running, cancelled or requeued.

    double total() const { return completed + failed + other; }
};

struct DaySpending {
    QDate date;
    GpuHours hours;
};

/// All jobs of one name. Each task of an array is a job, and one that was requeued is still one.
struct JobKind {
    QString name;
    int jobs = 0;
    int failed = 0;
    double gpuHours = 0;
    std::optional<std::chrono::seconds> medianWait;
    Efficiency efficiency;
    QString advice;
};

/// What the user's jobs have cost in a period.
struct Spending {
    QList<DaySpending> days;
    QList<JobKind> kinds; ///< The costliest first.
    Efficiency efficiency;
    double gpuHours = 0;
};

/// The midnight, on this computer, with which the last so many days begin. Today is one of them.
qint64 startOfPeriod(int days, qint64 now);

/// Counts only the part of each run that lies in the period.
Spending addUpSpending(QList<AccountedRun> runs, int days, qint64 now);

} // namespace slurm
