#pragma once

#include "slurm/client/jobs/Interactive.h"
#include "slurm/text/Wording.h"

#include <QObject>

namespace slurm {

class ClusterSession;

/// An interactive job, which needs no terminal to live. What is known of it comes from the session's
/// own polls. It belongs to the session.
class InteractiveAllocation : public QObject
{
    Q_OBJECT

public:
    enum class State {
        Starting, ///< The queue does not list it yet.
        Refused,
        Waiting, ///< For resources, or for its nodes to be ready.
        Running,
        Ending,
        Ended,
    };

    /// What an attached terminal sends now and then, to prove that it is there.
    static constexpr char heartbeat = '\xff';
    /// The status of attachCommand() when another terminal has attached.
    static constexpr int takenOver = 75;

    /// `jobName` is one that no other job has.
    InteractiveAllocation(ClusterSession &session, QString jobName);

    /// Whether it is ending, or has been told to from here.
    static bool isBeingEnded(const ClusterSession &session, const Job &job);

    const ClusterSession &session() const { return m_session; }
    const QString &jobName() const { return m_jobName; }
    /// As of the last poll. Null if none has listed it.
    const Job *job() const;
    State state() const;
    /// Whether it is in the queue, for all that is known, and has not been told to end.
    bool isHeld() const;
    /// What the cluster said against it.
    const QString &refusal() const { return m_refusal; }
    /// Why its node could not keep a shell; empty unless it has ended for that.
    QString nodeProblem() const;

    void start(const InteractiveRequest &request, std::chrono::seconds idleLimit);
    /// The job then ends by itself. If it does not, it is cancelled.
    void noteShellEnded();
    /// Cancels the job, as soon as the cluster can be reached.
    void end();
    /// Ends it, and deletes this object afterwards.
    void endAndDelete();

signals:
    /// It is also emitted when nothing has.
    void changed();

private:
    void finishStart(const Result<ssh::Reply> &reply);
    void countPoll();
    void advance();

    ClusterSession &m_session;
    QString m_jobName;
    QString m_refusal;
    /// Those that succeeded since the job was asked for.
    int m_polls = 0;
    bool m_isAsking = false;
    bool m_isEnding = false;
    bool m_mustCancel = false;
    bool m_isReleased = false;
};

} // namespace slurm
