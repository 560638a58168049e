#pragma once

#include "core/Result.h"
#include "slurm/jobs/Job.h"

#include <QDialog>
#include <QUrl>

class QLabel;
class QLineEdit;

namespace slurm {
class ClusterSession;
}

namespace gui {

/// Opens a port of a running job in the browser. The tunnel lasts as long as the job.
class BrowserDialog : public QDialog
{
    Q_OBJECT

public:
    /// Without `address`, it looks for one in the log.
    BrowserDialog(slurm::ClusterSession &session, const slurm::Job &job, QWidget *parent,
                  const QUrl &address = {});

    void accept() override;

private:
    void suggest(const QUrl &address);
    void offerLogin(const core::Error &cause);
    void logInAndOpen();

    slurm::ClusterSession &m_session;
    slurm::Job m_job;
    /// From the log. Its host is never used.
    QUrl m_announced;
    QLineEdit *m_port;
    QLabel *m_remark;
    bool m_needsLogin = false;
};

} // namespace gui
