#pragma once

#include "core/Background.h"
#include "core/Result.h"
#include "slurm/usage/Priority.h"
#include "slurm/usage/Spending.h"

namespace slurm {

class ClusterSession;

/// Each part arrives in its own time, and is known, hidden or failed by itself.
struct UsageReport {
    qint64 askedAt = 0; ///< By the cluster's clock; 0 if never.
    int days = 0;
    Summary priority;
    Summary line;
    Summary limits;
    Summary disks;
    Summary history; ///< Whether `spending` is known, and else why not.
    Spending spending;
    bool countsGpus = true; ///< Accounting records them only where the site asks it to.
};

/// Asks a cluster what its user has used, and keeps the answer. It never asks by itself.
/// Get it through ClusterSession::attached().
class UsageReader : public QObject
{
    Q_OBJECT

public:
    explicit UsageReader(ClusterSession &session);

    const UsageReport &report() const { return m_report; }
    /// Starts a new report, so that no part is older than `askedAt`. The session must be ready.
    void read(int days);

signals:
    void changed();

private:
    using Part = Summary UsageReport::*;

    void readRules();
    void readPriority(const PriorityRules &rules);
    void readLimits(const PriorityRules &rules);
    void readLine();
    void readHistory();
    /// `digest` runs on another thread. If the command fails, that is put in the part instead.
    void ask(const QStringList &command, Part part,
             const std::function<core::Background::Delivery(const QString &)> &digest);
    /// For a digest, which may call it on its thread.
    core::Background::Delivery delivery(Part part, const Summary &summary);
    void set(Part part, const Summary &summary);

    ClusterSession &m_session;
    UsageReport m_report;
    /// The context of the commands under way.
    std::unique_ptr<QObject> m_asking;
};

} // namespace slurm
