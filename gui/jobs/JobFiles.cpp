#include "gui/jobs/JobFiles.h"

#include "gui/jobs/ResultsDialog.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Banner.h"
#include "gui/widgets/Parts.h"
#include "slurm/client/project/ProjectFolder.h"
#include "slurm/client/session/ClusterSession.h"
#include "slurm/text/Paths.h"

namespace gui {

JobFiles::JobFiles(TransferBar &transfers)
    : FilesPane(transfers)
    , m_transfers(transfers)
    , m_banner(new Banner(u"resultsBanner"_s))
    , m_download(primaryButton(tr("Download results…"), u"downloadResults"_s))
{
    addTool(m_download);
    addBanner(m_banner);
    registerButton(ActionId::DownloadResults, m_download);
    connect(m_download, &QPushButton::clicked, this, &JobFiles::download);
}

void JobFiles::showJob(slurm::ClusterSession *session, const slurm::Job &job)
{
    const bool isSameJob = session == this->session() && job.number == m_job.number && !folder().isEmpty();
    m_job = job;
    m_banner->clear();
    if (isSameJob)
        return catchUp();
    m_wantsDownload = false;
    setResults({});
    browse(session, job.workDir);
    findResults();
}

void JobFiles::catchUp()
{
    reload();
    findResults();
}

void JobFiles::findResults()
{
    m_finding = std::make_unique<QObject>();
    const bool canAsk =
        session() && session()->state() == slurm::ClusterSession::State::Ready && session()->isMine(m_job);
    m_download->setEnabled(canAsk && m_job.hasRun());
    if (!canAsk)
        return;
    slurm::findResults(*session(), m_job, m_finding.get(), [this](const Result<slurm::JobResults> &results) {
        const bool isWanted = std::exchange(m_wantsDownload, false);
        m_banner->post(Tone::Warning, errorMessage(results));
        if (!results)
            return;
        QSet<QString> paths;
        for (const ssh::FileEntry &file : results->files) {
            for (const QString &level : slurm::pathsDownTo(file.path))
                paths << slurm::joinedPath(results->folder, level);
        }
        setResults(paths);
        if (isWanted)
            offerDownload(*results);
    });
}

void JobFiles::download()
{
    m_wantsDownload = true;
    findResults();
}

void JobFiles::offerDownload(const slurm::JobResults &results)
{
    if (results.files.isEmpty())
        return m_banner->post(Tone::Accent, tr("The job has written nothing in its folder."));
    const QString name = slurm::folderNameFor(m_job.name) + u'-' + QString::number(m_job.parent);
    (new ResultsDialog(*session(), m_transfers, results, name, this))->open();
}

} // namespace gui
