#include "gui/terminal/VsCodeDialog.h"

#include "gui/theme/Theme.h"
#include "gui/widgets/Parts.h"
#include "slurm/client/jobs/Interactive.h"
#include "slurm/client/session/ClusterSession.h"

#include <QDesktopServices>
#include <QDir>
#include <QUrl>

namespace gui {

VsCodeDialog::VsCodeDialog(slurm::ClusterSession &session, const slurm::Job &job, QWidget *parent)
    : QDialog(parent)
    , m_file(slurm::jobHostFile(session.dataFolder()))
    , m_entry(hostEntryOf(session, job))
    , m_folder(job.workDir)
    , m_message(paragraph(tr("Reading your SSH settings…")))
    , m_quotation(paragraph({}))
    , m_remark(
          paragraph(tr("VS Code needs its Remote - SSH extension, and your centre must let you log in to "
                       "your job's node."),
                    Look::Muted))
    , m_decline(button({}, u"decline"_s))
    , m_accept(primaryButton({}, u"accept"_s))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Open job %1 in VS Code").arg(job.id));
    m_message->setObjectName("vsCodeMessage"_L1);
    m_quotation->setObjectName("vsCodeQuotation"_L1);
    m_quotation->setFont(Theme::codeFont());
    for (QLabel *text : {m_message, m_quotation})
        text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    if (isInteractive(job)) {
        m_remark->setText(tr("%1 Keep this job's tab open in Jobsmith: VS Code does not count as attached.")
                              .arg(m_remark->text()));
    }
    QPushButton *dismiss = button(tr("Close"), u"cancel"_s);
    connect(dismiss, &QPushButton::clicked, this, &QDialog::reject);
    setLayout(column(
        {m_message, m_quotation, m_remark, stretch(), row({stretch(), dismiss, m_decline, m_accept}, 8)}, 12,
        {20, 16, 20, 16}));
    resize(600, 260);
    offer(m_decline, {});
    offer(m_accept, {});

    if (const core::Result<void> written = m_file.add(m_entry))
        checkConfig();
    else
        say(written.error().message);
}

void VsCodeDialog::checkConfig()
{
    ssh::checkReachedFrom(ssh::userConfigFile(), m_entry, this, [this](const core::Result<bool> &isReached) {
        if (!isReached) {
            say(isReached.error().message);
            offer(m_decline, tr("Do without that file"), &VsCodeDialog::explainWithoutInclude);
        } else if (*isReached) {
            launch();
        } else {
            askToInclude();
        }
    });
}

void VsCodeDialog::askToInclude()
{
    const core::Result<QString> line = m_file.includeLine();
    if (!line)
        return explainWithoutInclude();
    say(tr("VS Code finds hosts in %1. May Jobsmith add this line at the top of that file? The rest stays as "
           "it is, and the one line serves all later jobs.")
            .arg(QDir::toNativeSeparators(ssh::userConfigFile())),
        *line);
    offer(m_decline, tr("Leave the file alone"), &VsCodeDialog::explainWithoutInclude);
    offer(m_accept, tr("Add the line"), &VsCodeDialog::include);
}

void VsCodeDialog::include()
{
    const core::Result<void> included = m_file.includeIn(ssh::userConfigFile());
    if (included)
        return launch();
    say(tr("%1 You can add this line at its top yourself.").arg(included.error().message),
        m_file.includeLine().value_or(QString()));
}

void VsCodeDialog::explainWithoutInclude()
{
    say(tr("Your SSH settings are unchanged. In VS Code, set “Remote.SSH: Config File” to the file below, "
           "and connect to the host %1. While that is set, VS Code lists only Jobsmith's hosts.")
            .arg(m_entry.name),
        QDir::toNativeSeparators(m_file.path()));
    offer(m_decline, {});
    offer(m_accept, tr("Open VS Code"), &VsCodeDialog::launch);
}

void VsCodeDialog::launch()
{
    QUrl address(u"vscode://vscode-remote"_s);
    address.setPath(u"/ssh-remote+"_s + m_entry.name + m_folder, QUrl::DecodedMode);
    // A desktop may report success though no program takes the address.
    const QString outcome = QDesktopServices::openUrl(address)
        ? tr("VS Code has been asked to open the job's folder. If no window comes, do it yourself.")
        : tr("VS Code could not be started from here.");
    say(tr("%1 In VS Code, choose “Remote-SSH: Connect to Host” and give this name, which lasts as long as "
           "the job runs.")
            .arg(outcome),
        m_entry.name);
    offer(m_decline, {});
    offer(m_accept, {});
}

void VsCodeDialog::say(const QString &message, const QString &quotation)
{
    m_message->setText(message);
    m_quotation->setText(quotation);
    m_quotation->setVisible(!quotation.isEmpty());
}

void VsCodeDialog::offer(QPushButton *choice, const QString &title, void (VsCodeDialog::*step)())
{
    choice->setText(title);
    choice->setVisible(!title.isEmpty());
    disconnect(choice, &QPushButton::clicked, this, nullptr);
    if (step)
        connect(choice, &QPushButton::clicked, this, step);
}

} // namespace gui
