#include "gui/welcome/MakeWorkshopDialog.h"

#include "gui/welcome/ClassFields.h"
#include "gui/widgets/Views.h"
#include "gui/workspace/Workspace.h"
#include "slurm/client/project/Secrets.h"
#include "ssh/transport/LoginLine.h"
#include "templates/Folders.h"

#include <QFile>
#include <QLineEdit>
#include <QListWidget>

namespace gui {
namespace {

/// Students have neither the teacher's user name nor the teacher's aliases.
QString publicAddressOf(slurm::ClusterSession *session)
{
    if (!session || session->profile().destination.host.isEmpty())
        return {};
    if (const ssh::Route &route = session->connection().route(); !route.isEmpty())
        return route.last().title();
    ssh::LoginLine login =
        ssh::parseLoginLine(session->profile().destination.host).value_or(ssh::LoginLine());
    login.user.clear();
    return login.address();
}

core::Result<void> refuseSecrets(const templates::PackedTemplate &packed)
{
    for (const templates::PackedFile &file : packed.files) {
        if (slurm::isNamedLikeSecret(file.path)
            || slurm::holdsSecret(file.content().left(slurm::largestSearchedForSecrets)))
            return core::failure(
                core::Error::Kind::Input,
                Tr::tr("%1 of the template %2 seems to hold a password or a key. Take it out first.")
                    .arg(file.path, packed.name));
    }
    return {};
}

} // namespace

MakeWorkshopDialog::MakeWorkshopDialog(Workspace &workspace, const slurm::ClassChoices &suggested,
                                       QWidget *parent)
    : QDialog(parent)
    , m_title(lineEdit(u"workshopTitle"_s, tr("GPU workshop"), {}))
    , m_host(lineEdit(u"workshopHost"_s, publicAddressOf(workspace.session()),
                      tr("Empty for the practice cluster")))
    , m_class(new ClassFields(suggested))
    , m_list(new QListWidget)
    , m_complaint(paragraph({}, Look::Danger))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Make a workshop file"));
    m_complaint->setObjectName("complaint"_L1);
    m_list->setObjectName("workshopTemplates"_L1);
    QStringList problems;
    m_templates = templates::loadAll(workspace.templateFolder(), problems);
    m_complaint->setText(problems.value(0));
    for (const templates::Template &own : std::as_const(m_templates))
        (new QListWidgetItem(own.name.simplified(), m_list))->setCheckState(Qt::Checked);
    setLayout(
        column({paragraph(tr("Hand this one file to your class. It holds what you see here, and nothing of "
                             "your own login.")),
                captioned(tr("Title"), m_title), captioned(tr("Address of the login node"), m_host), m_class,
                stretched(captioned(tr("Your templates to hand out"), m_list)),
                paragraph(tr("To list a script here, open it and choose File, then Save as a template."),
                          Look::Caption),
                m_complaint, dialogButtons(this, tr("Save…"))},
               10, {20, 16, 20, 16}));
    resize(560, 480);
}

core::Result<templates::Workshop> MakeWorkshopDialog::gather() const
{
    templates::Workshop workshop{m_title->text().simplified(), m_host->text().trimmed(), m_class->choices()};
    for (int row = 0; row < m_list->count(); ++row) {
        if (m_list->item(row)->checkState() != Qt::Checked)
            continue;
        const core::Result<templates::PackedTemplate> packed = pack(m_templates[row]);
        if (const core::Result<void> clean = packed.and_then(refuseSecrets); !clean)
            return core::failure(clean.error());
        workshop.templates << *packed;
    }
    return workshop;
}

void MakeWorkshopDialog::accept()
{
    const core::Result<templates::Workshop> workshop = gather();
    m_complaint->setText(errorMessage(workshop));
    if (!workshop)
        return;
    askWhereToSave(
        this, windowTitle(), u"workshop"_s + templates::workshopEnding, [this, workshop](QString path) {
            if (!path.endsWith(templates::workshopEnding) && !QFile::exists(path + templates::workshopEnding))
                path += templates::workshopEnding;
            if (const core::Result<void> saved = writeWorkshop(*workshop, path); !saved)
                return m_complaint->setText(saved.error().message);
            emit written(path);
            QDialog::accept();
        });
}

} // namespace gui
