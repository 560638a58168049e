#pragma once

#include "slurm/output/LogDecoder.h"

#include <QVersionNumber>

#include <optional>

// Reads what nvidia-smi prints.
namespace slurm {

/// The first card in a log. What is not known is empty.
struct CardReport {
    QString model;
    std::optional<qint64> memoryMiB;
    QString computeCapability; ///< As printed, or else known from the model.
    QString driver;
    QVersionNumber driverCuda; ///< The newest CUDA that the driver runs.
    std::optional<int> loadPercent;
};

/// From the table of any driver series, from `-L`, and from CSV with its heading.
std::optional<CardReport> findCard(const QList<LogLine> &lines);

struct GpuSample {
    QString card; ///< Node and device number.
    std::optional<int> loadPercent; ///< A MIG slice has none.
    qint64 usedMiB = 0;
    qint64 totalMiB = 0;
};

/// "NODE, INDEX, LOAD, USED, TOTAL", without units.
std::optional<GpuSample> parseGpuSample(const QString &line);

} // namespace slurm
