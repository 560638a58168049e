#include "gui/app/Workshops.h"

#include "gui/welcome/JoinWorkshopDialog.h"
#include "gui/welcome/MakeWorkshopDialog.h"
#include "gui/widgets/Banner.h"
#include "gui/widgets/Views.h"

#include <QDir>

namespace gui {

Workshops::Workshops(Workspace &workspace, Banner &notice)
    : QObject(&notice)
    , m_workspace(workspace)
    , m_notice(notice)
{
}

void Workshops::chooseAndOpen()
{
    askForFiles(m_notice.window(), tr("Open a workshop file"), {},
                [this](const QStringList &paths) { open(paths.first()); });
}

void Workshops::open(const QString &path)
{
    m_notice.clear();
    const core::Result<templates::Workshop> workshop = templates::readWorkshop(path);
    if (!workshop)
        return m_notice.post(Tone::Danger,
                             tr("The workshop was not added. %1").arg(workshop.error().message));
    auto *dialog = new JoinWorkshopDialog(m_workspace, *workshop, m_notice.window());
    connect(dialog, &JoinWorkshopDialog::added, this, &Workshops::added);
    // A file on the command line comes before the window is shown.
    QMetaObject::invokeMethod(dialog, &QDialog::open, Qt::QueuedConnection);
}

void Workshops::make(const slurm::ClassChoices &suggested)
{
    auto *dialog = new MakeWorkshopDialog(m_workspace, suggested, m_notice.window());
    connect(dialog, &MakeWorkshopDialog::written, this, [this](const QString &path) {
        m_notice.post(Tone::Success, tr("Saved as %1.").arg(QDir::toNativeSeparators(path)));
    });
    dialog->open();
}

} // namespace gui
