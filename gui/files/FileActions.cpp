#include "gui/files/FileActions.h"

#include "gui/files/FolderView.h"
#include "gui/files/RemoteDialogs.h"
#include "gui/theme/Global.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Banner.h"
#include "gui/widgets/Confirm.h"
#include "gui/workspace/PlainCommands.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/client/session/ClusterSession.h"

#include <QDir>
#include <QMenu>

#include <algorithm>

namespace gui {

using Kind = ssh::FileChange::Kind;

namespace {

QStringList plainCommandFor(const ssh::FileChange &change)
{
    switch (change.kind) {
    case Kind::MakeFolder:
        return QStringList(u"mkdir"_s) << change.names;
    case Kind::Rename:
    case Kind::Move:
        return QStringList(u"mv"_s) << change.names << change.target;
    case Kind::Copy:
        return QStringList{u"cp"_s, u"-r"_s} << change.names << change.target;
    case Kind::Delete:
        break;
    }
    return QStringList{u"rm"_s, u"-r"_s} << change.names;
}

} // namespace

FileActions::FileActions(FolderView &view, QMenu &menu, Banner &banner)
    : QObject(&view)
    , m_view(view)
    , m_banner(banner)
{
    QAction *make = registerAction(ActionId::NewFolder, &menu, this, &FileActions::makeFolder);
    QAction *renameFile = registerAction(ActionId::RenameFile, &menu, this, &FileActions::rename);
    QAction *move = registerAction(ActionId::MoveFiles, &menu, this, [this] { moveOrCopy(Kind::Move); });
    QAction *copy = registerAction(ActionId::CopyFiles, &menu, this, [this] { moveOrCopy(Kind::Copy); });
    QAction *erase = registerAction(ActionId::DeleteFiles, &menu, this, &FileActions::remove);
    // Its key works only in the list.
    view.focusProxy()->addAction(erase);
    connect(&view, &FolderView::changed, this, [=, this] {
        const qsizetype selected = m_view.selectedNames().size();
        make->setEnabled(!m_view.folder().isEmpty());
        renameFile->setEnabled(selected == 1);
        for (QAction *action : {move, copy, erase})
            action->setEnabled(selected > 0);
    });
}

ssh::FileChange FileActions::changeOf(Kind kind) const
{
    return {kind, m_view.folder(), m_view.selectedNames(), {}};
}

void FileActions::makeFolder()
{
    askForText(&m_view, tr("Name of the new folder"), {}, tr("Make"),
               [this, folder = m_view.folder()](const QString &name) {
                   apply({Kind::MakeFolder, folder, {name.trimmed()}, {}});
               });
}

void FileActions::rename()
{
    ssh::FileChange change = changeOf(Kind::Rename);
    askForText(&m_view, tr("New name"), change.names.first(), tr("Rename"),
               [this, change](const QString &name) mutable {
                   change.target = name.trimmed();
                   if (name != change.names.first())
                       applyOrAsk(change);
               });
}

void FileActions::moveOrCopy(Kind kind)
{
    if (!m_view.session())
        return;
    ssh::FileChange change = changeOf(kind);
    askForRemoteFolder(&m_view, *m_view.session(), kind == Kind::Move ? tr("Move into") : tr("Copy into"),
                       change.folder, [this, change](const QString &path) mutable {
                           change.target = path;
                           applyOrAsk(change);
                       });
}

void FileActions::remove()
{
    const ssh::FileChange change = changeOf(Kind::Delete);
    QString question = tr("Delete %n item(s) on the cluster, with all that is in them?", nullptr,
                          static_cast<int>(change.names.size()));
    if (m_view.selectsALink())
        question = tr("Delete the link “%1”? What it leads to stays.").arg(change.names.first());
    else if (m_view.selectsAFile())
        question = tr("Delete “%1” on the cluster?").arg(change.names.first());
    else if (change.names.size() == 1)
        question = tr("Delete “%1” on the cluster, with all that is in it?").arg(change.names.first());
    const QStringList parts{question, tr("This cannot be undone."), warningAboutJobs(change)};
    confirm(&m_view, parts.join(u' ').trimmed(), tr("Delete"), tr("Cancel"),
            [this, change] { apply(change); });
}

QString FileActions::warningAboutJobs(const ssh::FileChange &change) const
{
    if (!m_view.session())
        return {};
    for (const slurm::Job &job : m_view.session()->jobs()) {
        if (job.phase() == slurm::Phase::Ended || job.workDir.isEmpty())
            continue;
        const QString work = QDir::cleanPath(job.workDir) + u'/';
        const auto holdsJob = [&](const QString &name) {
            return work.startsWith(QDir::cleanPath(change.folder + u'/' + name) + u'/');
        };
        if (work == change.folder + u'/' || std::ranges::any_of(change.names, holdsJob))
            return tr("Job %1 has not ended, and works there.").arg(job.id);
    }
    return {};
}

void FileActions::applyOrAsk(const ssh::FileChange &change)
{
    const QString warning = change.kind == Kind::Copy ? QString() : warningAboutJobs(change);
    if (warning.isEmpty())
        return apply(change);
    confirm(&m_view, tr("%1 It may not find its files any more.").arg(warning), tr("Go on"), tr("Cancel"),
            [this, change] { apply(change); });
}

void FileActions::apply(const ssh::FileChange &change)
{
    if (!m_view.session())
        return;
    m_banner.clear();
    PlainCommands::of(*m_view.session()).onCluster(plainCommandFor(change), change.folder);
    const QString target = slurm::abbreviatedPath(change.target, m_view.session()->home());
    const bool goesElsewhere = change.kind == Kind::Move || change.kind == Kind::Copy;
    if (goesElsewhere || change.kind == Kind::Delete)
        m_banner.post(Tone::Neutral, tr("The cluster is at work…"));
    ssh::changeFiles(
        m_view.session()->connection(), change, this, [=, this](const core::Result<void> &changed) {
            if (!changed)
                m_banner.post(Tone::Danger, changed.error().message);
            else if (change.kind == Kind::Move)
                m_banner.post(Tone::Success, tr("Moved into %1.").arg(target));
            else if (change.kind == Kind::Copy)
                m_banner.post(Tone::Success, tr("Copied into %1.").arg(target));
            else
                m_banner.clear();
            m_view.reload(change.kind == Kind::Rename && changed ? QStringList(change.target) : change.names);
        });
}

} // namespace gui
