#pragma once

#include "slurm/client/logs/LogStream.h"
#include "slurm/client/session/ClusterSession.h"
#include "slurm/client/submit/SubmitRequest.h"

namespace cli {

/// Copies a job's output to standard output, and quits when the job has ended. The tasks of an
/// array come one after another, and so do its stages.
class Follow : public QObject
{
public:
    Follow(slurm::ClusterSession &session, QObject *owner);

    /// Before the submission: notes what the job's logs hold already, so that none of that is printed.
    void prepare(const slurm::SubmitRequest &request, const std::function<void()> &done);
    void start(const slurm::SubmitOutcome &outcome);

private:
    using Marks = QHash<QString, ssh::FileRange>;

    void readMarks(QStringList paths, const Marks &marks, const std::function<void(const Marks &)> &done);
    void renewMarks();
    QList<slurm::Job> rows() const;
    void advance();
    void report(const slurm::Job &job);
    void follow(const slurm::Job &job, const QString &path);

    slurm::ClusterSession &m_session;
    slurm::JobNumber m_number = 0;
    bool m_appends = false;
    /// By path, for the logs whose names another job may have too: their state before this one began.
    Marks m_marks;
    /// Newer ones, which count once a poll has shown the job still waiting.
    std::optional<Marks> m_nextMarks;
    slurm::LogStream *m_log = nullptr;
    QString m_followed; ///< The job's id.
    QString m_followedPath;
    QSet<QString> m_copied;
    QHash<QString, QString> m_reportedStates;
    bool m_lostOutput = false;
};

} // namespace cli
