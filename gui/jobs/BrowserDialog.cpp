#include "gui/jobs/BrowserDialog.h"

#include "gui/widgets/Parts.h"
#include "gui/workspace/PlainCommands.h"
#include "slurm/client/jobs/JobHosts.h"
#include "slurm/client/jobs/JobQueries.h"
#include "slurm/client/jobs/JobTunnels.h"
#include "slurm/client/session/ClusterSession.h"
#include "ssh/Tunnel.h"

#include <QDesktopServices>
#include <QLineEdit>

namespace gui {

BrowserDialog::BrowserDialog(slurm::ClusterSession &session, const slurm::Job &job, QWidget *parent,
                             const QUrl &address)
    : QDialog(parent)
    , m_session(session)
    , m_job(job)
    , m_port(lineEdit(u"port"_s, {}, u"8888"_s))
    , m_remark(paragraph(tr("Looking for an address in the log…"), Look::Muted))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Open job %1 in the browser").arg(job.id));
    m_remark->setObjectName("browserRemark"_L1);
    m_remark->setTextInteractionFlags(Qt::TextSelectableByMouse);
    setLayout(column({captioned(tr("Port on %1").arg(job.batchHost), m_port), stretched(m_remark),
                      dialogButtons(this, tr("Open"))},
                     10, {20, 16, 20, 16}));
    resize(460, 200);
    m_port->setFocus();

    connect(&session, &QObject::destroyed, this, &QObject::deleteLater);
    if (address.isEmpty())
        findServer(session, job, this, std::bind_front(&BrowserDialog::suggest, this));
    else
        suggest(address);
}

void BrowserDialog::suggest(const QUrl &address)
{
    m_announced = address;
    if (!address.isEmpty() && m_port->text().isEmpty())
        m_port->setText(QString::number(address.port()));
    m_remark->setText(
        address.isEmpty()
            ? tr("The log names no address yet. Jupyter usually takes 8888, and TensorBoard 6006.")
            : tr("The log names this port. Only programs on this computer can use the tunnel."));
}

void BrowserDialog::accept()
{
    const quint16 port = (m_port->text().isEmpty() ? m_port->placeholderText() : m_port->text()).toUShort();
    if (port == 0)
        return m_remark->setText(tr("A port is a number from 1 to 65535."));
    if (m_needsLogin)
        return logInAndOpen();
    PlainCommands::of(m_session).ssh(
        {u"-N"_s, u"-L"_s, u"%1:%2:%1"_s.arg(QString::number(port), slurm::headNodeOf(m_job))});
    ssh::Tunnel &tunnel = slurm::JobTunnels::of(m_session).tunnelTo(m_job, port);
    QUrl address = m_announced.port() == port ? m_announced : QUrl(u"http://host/"_s);
    address.setHost(u"127.0.0.1"_s);
    address.setPort(tunnel.port());

    m_remark->setText(tr("Trying the port…"));
    tunnel.probe(this, [this, address](const core::Result<void> &reached) {
        if (!reached && reached.error().kind == core::Error::Kind::OneChannel)
            offerLogin(reached.error());
        else if (!reached)
            m_remark->setText(
                tr("Nothing answers there. The program may still be starting. It must listen on the node's "
                   "network address, "
                   "as with --ip=0.0.0.0 or --bind_all, and the centre must allow tunnels. (%1)")
                    .arg(reached.error().message));
        else if (!QDesktopServices::openUrl(address))
            m_remark->setText(
                tr("No browser could be started. Open this address in one: %1").arg(address.toString()));
        else
            QDialog::accept();
    });
}

void BrowserDialog::offerLogin(const core::Error &cause)
{
    m_needsLogin = true;
    m_remark->setText(tr("%1 Choose Open to log in again.").arg(cause.message));
}

void BrowserDialog::logInAndOpen()
{
    m_needsLogin = false;
    m_remark->setText(tr("Logging in…"));
    m_session.connection().addLogin(this, [this](const core::Result<void> &added) {
        if (added)
            accept();
        else
            offerLogin(added.error());
    });
}

} // namespace gui
