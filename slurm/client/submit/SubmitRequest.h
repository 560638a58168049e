#pragma once

#include "slurm/client/project/RunMaker.h"
#include "slurm/launch/LaunchPlan.h"

#include <QFileDevice>

namespace slurm {

/// All that one press of Submit asks for. Nothing that happens afterwards changes it.
struct SubmitRequest {
    /// What to do where the same script may be in the queue already.
    enum class Duplicates {
        Ask, ///< End with SubmitOutcome::Kind::Duplicate.
        /// Nobody can be asked. A second job is allowed, unless the first one's number was never told.
        AnswerRetry,
        Allow,
    };

    Script script;
    QString folder; ///< Absolute; made if need be. A run's is known only once it has its number.
    QString fileName; ///< Relative to that.
    QStringList arguments;
    /// Replace a file of that name even if it was not written from here.
    bool overwrite = false;
    /// The SHA-256 of that file as the user opened it, which may be replaced too.
    QString knownSum;
    JobOrigin origin;
    Duplicates duplicates = Duplicates::Allow;
    /// Of the script's file on this computer. Whoever may not read that cannot read the copy.
    std::optional<QFileDevice::Permissions> permissions;
    /// The scripts that may follow it. The flow reads any others from the run's code, or else from the
    /// cluster.
    StageTexts stages;
    std::optional<Resumption> resumption;
    /// It joins jobs that have not ended, so the run's folder has this code already.
    bool keepsFolder = false;

    QString path() const { return folder + u'/' + fileName; }
    StageScript firstStage() const;
    LaunchOrder launchOrder(const QString &token) const;
    /// Sets `folder` and `fileName` for a project's script, where `root` has the project's code.
    void placeIn(const QString &root);
};

struct SubmitOutcome {
    enum class Kind {
        Accepted,
        Refused, ///< By Slurm.
        Impossible, ///< Its comments cannot be followed, or Slurm would refuse so many jobs. Nothing was
                    ///< sent.
        Duplicate, ///< Ask the user, and try again with Duplicates::Allow.
        FileInTheWay, ///< Ask the user, and try again with `overwrite`.
        NotSubmitted,
        Unknown, ///< The job may exist. It is looked for after each poll, and never sent again.
    };

    Kind kind = Kind::NotSubmitted;
    QString message;
    QString slurmSaid; ///< Unchanged: its reasons, or its notices.
    JobNumber number = 0;
    /// The number under which the job is listed: for a rerun, that of what it repeats.
    JobNumber family = 0;
    QString token; ///< Of an unknown outcome, for Submitter::stopLookingFor().
    /// The job went to another cluster, so its number means nothing here.
    bool isElsewhere = false;
    bool wasEarlier = false; ///< The job is that of an interrupted attempt; nothing was sent now.
    QString remark; ///< What the user should know about the run's folder, or its start.
};

SubmitOutcome nothingSubmitted(const Error &error);

/// For a request whose origin is a run.
RunMaker::Order runOrderFor(const SubmitRequest &request, const QString &user);

/// What the script tells about the job that it would make.
Job jobExpectedFrom(const SubmitRequest &request);

} // namespace slurm
