#pragma once

#include "slurm/output/Diagnosis.h"

// A job's summary, as named facts.
namespace slurm {

struct ReportLine {
    QString name;
    QString value;
    /// Of what was requested, where the value is an amount used.
    std::optional<double> share;

    bool operator==(const ReportLine &) const = default;
};

struct ReportSection {
    QString title;
    QList<ReportLine> lines;

    bool operator==(const ReportSection &) const = default;
};

/// What is not known is left out. The evidence may hold no more than the job.
QList<ReportSection> reportOn(const Evidence &evidence, const Snapshot *snapshot, qint64 now);

} // namespace slurm
