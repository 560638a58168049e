#pragma once

#include "gui/files/FilesPane.h"
#include "slurm/client/project/Runs.h"

namespace gui {

class Banner;

/// A job's folder, with what the job wrote first.
class JobFiles : public FilesPane
{
    Q_OBJECT

public:
    explicit JobFiles(TransferBar &transfers);

    /// `session` may be null, or offline.
    void showJob(slurm::ClusterSession *session, const slurm::Job &job);
    /// Looks again at the folder and at the results.
    void catchUp();

private:
    void findResults();
    void download();
    void offerDownload(const slurm::JobResults &results);

    TransferBar &m_transfers;
    slurm::Job m_job;
    /// The context of the search for results.
    std::unique_ptr<QObject> m_finding;
    /// It outlasts a search that a refresh replaces.
    bool m_wantsDownload = false;
    Banner *m_banner;
    QPushButton *m_download;
};

} // namespace gui
