#pragma once

#include "slurm/client/queue/JobStore.h"
#include "slurm/client/submit/SubmitRequest.h"

#include <QObject>
#include <QTimer>

namespace slurm {

class ClusterSession;

/// Takes one request to its outcome: its stages, the duplicate check, the files, and sbatch. The window and
/// the command line both submit through this, and nothing else does.
class SubmitFlow : public QObject
{
    Q_OBJECT

public:
    /// Copies files of this computer to a folder on the cluster, and says whether all arrived. The
    /// caller supplies it, since a copy may need the user's word on what it replaces.
    using Uploader = std::function<void(const QStringList &paths, const QString &folder, QObject *context,
                                        const std::function<void(bool copied)> &done)>;

    /// It starts from the event loop. It belongs to the session, and deletes itself after finished().
    /// `upload` is needed only for attachments.
    SubmitFlow(ClusterSession &session, SubmitRequest request, Uploader upload = {},
               RunMaker::UploadViewer showUpload = {});

    const SubmitRequest &request() const { return m_request; }

signals:
    void finished(const slurm::SubmitOutcome &outcome);

private:
    /// Those of the same script, code, folder and arguments, newest first.
    QList<Submission> earlierAttempts() const;
    bool hasSamePlace(const Submission &earlier) const;
    void readNextStage();
    void readStage(const QString &path, const Callback<QString> &done);
    void checkPlan();
    void findInterruptedAttempt();
    void awaitRecovery();
    void checkDuplicates();
    bool isWaiting(const Submission &earlier) const;
    void answerWith(Submission earlier);
    void copyFiles();
    void makeRun();
    void runSbatch();
    void finish(const SubmitOutcome &outcome);

    ClusterSession &m_session;
    /// Only its stages are added to.
    SubmitRequest m_request;
    Uploader m_upload;
    RunMaker::UploadViewer m_showUpload;
    /// The token of an earlier attempt whose outcome was unknown at the start.
    QString m_interrupted;
    QTimer m_recoveryTimer;
    bool m_hasPolled = false;
};

void readRemoteScript(ClusterSession &session, const QString &path, QObject *context,
                      const Callback<QString> &done);

/// For an interactive job: makes the request's run, and gives the folder in which to start.
void makeRunWithoutJob(ClusterSession &session, const SubmitRequest &request,
                       const RunMaker::UploadViewer &showUpload, const Callback<QString> &done);

} // namespace slurm
