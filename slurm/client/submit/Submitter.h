#pragma once

#include "slurm/client/submit/SubmitCommand.h"

#include <QObject>
#include <QSet>

class QLockFile;

namespace slurm {

class ClusterSession;

/// Runs sbatch at most once for each request. A token is recorded here first; on the cluster it is
/// claimed, and sbatch's answer is left in a receipt. `remote/claim.sh` has the details.
class Submitter : public QObject
{
    Q_OBJECT

public:
    using Done = std::function<void(const SubmitOutcome &)>;

    /// The session's one submitter, which belongs to it. From the first call on, it looks for
    /// interrupted submissions after each poll.
    static Submitter &of(ClusterSession &session);

    /// The script alone. The submission goes on even if `context` is destroyed.
    void submit(const SubmitRequest &request, QObject *context, const Done &done);
    /// Publishes the run that `maker` has staged, and submits its script. A run that gets no job is removed.
    /// `maker` must live until `done`.
    void submitRun(const SubmitRequest &request, RunMaker &maker, const Done &done);
    /// Finds out what became of interrupted submissions, by their receipts or else in the queue.
    void recover();
    /// Whether any copy of the program is sending that submission, or finding out what became of it.
    bool isBeingSent(const QString &token) const;
    bool isBeingRecovered(const QString &token) const;
    void stopLookingFor(const QString &token);

signals:
    void recovered(const slurm::SubmitOutcome &outcome);
    /// Follows an acceptance or a refusal, once the receipt is dealt with. A program that quits
    /// sooner leaves it on the cluster.
    void tidied();

private:
    /// Held, against every copy of the program, for as long as a copy of the pointer lives.
    using Lock = std::shared_ptr<QLockFile>;
    enum class Work { Sending, Recovering };

    friend class ClusterSession;
    explicit Submitter(ClusterSession &session);

    /// Null if it is taken.
    Lock lockToken(const QString &token, Work work) const;
    void send(const SubmitRequest &request, const QString &token, const Lock &lock, const Done &done);
    SubmitOutcome readReply(const Submission &submission, const Result<ssh::Reply> &reply);
    void recoverOne(const QString &token);
    SubmitOutcome readRecovery(const Submission &submission, const ssh::Reply &reply);
    /// `ifAccepted` is the state to record for a job.
    SubmitOutcome readReceipt(Submission submission, const QString &text, Submission::State ifAccepted);
    SubmitOutcome accept(const Submission &submission, const QList<Receipt::PlannedJob> &planned);
    /// For one whose sbatch gave no answer, and whose job the queue may have all the same.
    std::optional<SubmitOutcome> acceptIfListed(Submission submission);
    SubmitOutcome rejectStage(const Submission &submission, const Receipt &receipt);
    SubmitOutcome acceptElsewhere(Submission submission, const QString &cluster);
    SubmitOutcome reject(Submission submission, const SubmitOutcome &outcome);
    SubmitOutcome rejectClaimed(const Submission &submission, const SubmitOutcome &outcome);
    /// After a failure it is tried again at each poll.
    void removeRun(Submission submission, const std::function<void()> &done);
    void removeUnsentRuns();
    void removeClaim(const Submission &submission);

    ClusterSession &m_session;
    QSet<QString> m_reportedUnknown;
};

} // namespace slurm
