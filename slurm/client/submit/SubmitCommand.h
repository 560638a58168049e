#pragma once

#include "slurm/client/queue/JobStore.h"
#include "slurm/client/submit/SubmitRequest.h"
#include "slurm/commands/Sbatch.h"
#include "ssh/channel/Command.h"

// What is sent to run sbatch, and what comes back. `remote/claim.sh` describes both.
namespace slurm {

/// The name of its folder there.
QString claimOf(const Submission &submission);

ssh::Command submitCommand(const Submission &submission, const SubmitRequest &request,
                           const JobStore &record);

struct Receipt {
    struct PlannedJob {
        qsizetype stage = 0; ///< Its place in the plan.
        JobNumber number = 0;
    };

    qint64 began = 0;
    int status = 0;
    SbatchReply sbatch;
    /// In the order of their submission. If a stage failed, they have been cancelled.
    QList<PlannedJob> jobs;
    std::optional<qsizetype> failedStage;
    /// Slurm did not let the first job's start be brought forward.
    bool isLate = false;
};

/// Unset if it is cut short.
std::optional<Receipt> parseReceipt(const QString &text);

/// By which the first job of several is held back while the others are submitted.
inline constexpr Minutes startDelay{5};

} // namespace slurm
