#include "gui/form/FolderDialog.h"

#include "gui/theme/Icons.h"
#include "gui/widgets/Parts.h"
#include "slurm/client/ClusterSession.h"
#include "slurm/client/Remote.h"
#include "ssh/Files.h"

#include <QFileInfo>
#include <QLineEdit>
#include <QListWidget>

namespace gui {

FolderDialog::FolderDialog(slurm::ClusterSession &session, const QString &start, QWidget *parent)
    : QDialog(parent)
    , m_session(session)
    , m_path(new QLineEdit)
    , m_folders(new QListWidget)
    , m_remark(paragraph({}, Look::Muted))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Folder on the cluster"));
    m_folders->setObjectName("choices"_L1);
    m_folders->setSpacing(2);
    m_path->setAccessibleName(tr("Path"));
    QToolButton *up = iconButton(u"up"_s, tr("Parent folder"), Qt::ALT | Qt::Key_Up);
    setLayout(column(
        {row({up, stretched(m_path)}, 6), stretched(m_folders), m_remark, dialogButtons(this, tr("Choose"))},
        10, {16, 16, 16, 16}));
    resize(480, 420);

    connect(up, &QToolButton::clicked, this, [this] { enter(QFileInfo(m_shown).path()); });
    connect(m_folders, &QListWidget::itemDoubleClicked, this,
            [this](const QListWidgetItem *item) { enter(m_shown + u'/' + item->text()); });
    connect(m_folders, &QListWidget::itemSelectionChanged, this, [this] {
        for (const QListWidgetItem *item : m_folders->selectedItems())
            m_path->setText(slurm::abbreviatedPath(
                slurm::absoluteFolder(item->text().prepend(u"./"), m_shown), m_session.home()));
    });
    connect(this, &QDialog::accepted, this, [this] { emit chosen(m_path->text().trimmed()); });
    connect(&session, &QObject::destroyed, this, &QObject::deleteLater);
    enter(slurm::absoluteFolder(start, session.home()), true);
}

void FolderDialog::enter(const QString &path, bool orAbove)
{
    m_remark->setText(tr("Reading…"));
    ssh::listFolders(m_session.connection(), path, this,
                     [this, path, orAbove](const ssh::Result<ssh::FolderListing> &listing) {
                         if (!listing && orAbove && listing.error().kind == ssh::Error::Kind::Command
                             && path.size() > 1)
                             return enter(QFileInfo(path).path(), true);
                         m_remark->setText(listing ? tr("For a new folder, type its name at the end of the "
                                                        "path. It is made when you submit.")
                                                   : listing.error().message);
                         if (!listing)
                             return;
                         m_shown = listing->path;
                         m_folders->clear();
                         for (const QString &name : listing->folders)
                             new QListWidgetItem(icon(u"open"_s), name, m_folders);
                         m_path->setText(slurm::abbreviatedPath(m_shown, m_session.home()));
                     });
}

} // namespace gui
