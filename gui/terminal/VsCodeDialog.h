#pragma once

#include "slurm/client/jobs/JobHosts.h"

#include <QDialog>

class QLabel;
class QPushButton;

namespace gui {

/// Gives a running job an SSH host entry, and hands that to VS Code. Where the user's ssh_config does not
/// lead to the entry yet, it asks first.
class VsCodeDialog : public QDialog
{
    Q_OBJECT

public:
    /// The session is connected.
    VsCodeDialog(slurm::ClusterSession &session, const slurm::Job &job, QWidget *parent);

private:
    void checkConfig();
    void askToInclude();
    void include();
    void explainWithoutInclude();
    void launch();
    void say(const QString &message, const QString &quotation = {});
    /// Hides the button if `title` is empty.
    void offer(QPushButton *choice, const QString &title, void (VsCodeDialog::*step)() = nullptr);

    ssh::HostFile m_file;
    ssh::HostEntry m_entry;
    QString m_folder;
    QLabel *m_message;
    QLabel *m_quotation;
    QLabel *m_remark;
    QPushButton *m_decline;
    QPushButton *m_accept;
};

} // namespace gui
