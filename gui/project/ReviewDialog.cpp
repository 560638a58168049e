#include "gui/project/ReviewDialog.h"

#include "gui/project/CodeLists.h"
#include "gui/project/FolderBox.h"
#include "gui/project/Projects.h"
#include "gui/project/SharingList.h"
#include "gui/widgets/Banner.h"
#include "gui/widgets/CellModel.h"
#include "gui/widgets/Views.h"
#include "gui/workspace/Workspace.h"
#include "slurm/client/remote/Remote.h"

#include <QScrollArea>
#include <QTreeView>

namespace gui {

using slurm::Surprise;

ReviewDialog::ReviewDialog(Projects &projects, Subject subject, const QString &acceptText, QWidget *parent)
    : QDialog(parent)
    , m_projects(projects)
    , m_subject(std::move(subject))
    , m_banner(new Banner(u"reviewBanner"_s))
    , m_surprises(new CellModel({QString()}, this))
    , m_lists(new CodeLists)
    , m_remarks(paragraph({}, Look::Muted))
    , m_folder(new FolderBox(projects, u"reviewFolder"_s))
    , m_sharing(new SharingList(projects.workspace()))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setObjectName("reviewDialog"_L1);
    setWindowTitle(tr("What is sent with each job of %1").arg(projects.current()->name()));
    m_remarks->setObjectName("reviewRemarks"_L1);
    setLayout(column({m_banner,
                      stretched(column({makeSurprises(), stretched(m_lists), m_remarks, makeClusterPart(),
                                        dialogButtons(this, acceptText)},
                                       10, {20, 14, 20, 16}))}));
    resize(900, 640);

    connect(m_lists, &CodeLists::leaveOutRequested, this,
            [this](const QString &path) { setLeftOut(path, true); });
    connect(m_lists, &CodeLists::sendRequested, this,
            [this](const QString &path) { setLeftOut(path, false); });
    connect(m_lists, &CodeLists::shareRequested, this, [this](const QString &path) {
        m_sharing->add(missingInputAt(m_subject.freeze.listing, path), false);
        m_sharingPart->show();
    });
    connect(m_folder, &FolderBox::chosen, this, &ReviewDialog::setFolder);
    connect(&projects.workspace(), &Workspace::sessionChanged, this, &QDialog::reject);
    for (const slurm::MissingInput &input : std::as_const(m_subject.inputs))
        m_sharing->add(input, projects.current()->outputs.contains(input.path));
    m_sharingPart->setHidden(m_subject.inputs.isEmpty());
    display();
    setFolder(projects.folder());
}

QWidget *ReviewDialog::makeSurprises()
{
    QTreeView *view = table(u"surprises"_s, tr("Surprises"), m_surprises);
    view->setHeaderHidden(true);
    view->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    view->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    view->setMaximumHeight(100);
    m_surprisePart = panel(
        {},
        column({label(tr("Tick what may be sent. Each is asked about only once."), Look::Danger), view}, 4));
    return m_surprisePart;
}

QWidget *ReviewDialog::makeClusterPart()
{
    QScrollArea *rows = scrolling(m_sharing);
    rows->setFixedHeight(112);
    m_sharingPart = panel(
        {},
        column({label(tr("Data and environments that all runs share. What a job writes stays its run's own."),
                      Look::Caption),
                rows},
               4));
    QWidget *part =
        panel({},
              column({captionedField(
                          label(tr("Folder on the cluster, for the runs and what they share"), Look::Caption),
                          m_folder),
                      m_sharingPart},
                     10));
    part->setEnabled(m_projects.workspace().isReady());
    return part;
}

void ReviewDialog::display()
{
    const QList<Surprise> surprises = m_subject.freeze.surprises;
    m_surprises->setRows(surprises.size(), [surprises](int row, int) { return describe(surprises[row]); });
    QSet<int> ticked;
    QSet<QString> doubtful;
    for (int row = 0; row < surprises.size(); ++row) {
        const Surprise::Kind kind = surprises[row].kind;
        if (kind == Surprise::Kind::Secret || kind == Surprise::Kind::LargeFile)
            doubtful << surprises[row].path;
        else
            ticked << row;
    }
    m_surprises->setTicked(ticked);
    m_surprisePart->setHidden(surprises.isEmpty());
    m_lists->display(m_subject.freeze.listing, doubtful);
    showRemarks();
}

/// What the user has ticked or unticked stays so.
void ReviewDialog::displayAnew(const slurm::Freeze &freeze)
{
    QMap<std::pair<Surprise::Kind, QString>, bool> answers;
    for (int row = 0; row < m_subject.freeze.surprises.size(); ++row) {
        const Surprise &surprise = m_subject.freeze.surprises[row];
        answers.insert({surprise.kind, surprise.path}, m_surprises->ticked().contains(row));
    }
    m_subject.freeze = freeze;
    display();
    QSet<int> ticked;
    for (int row = 0; row < freeze.surprises.size(); ++row) {
        const Surprise &surprise = freeze.surprises[row];
        if (answers.value({surprise.kind, surprise.path}, m_surprises->ticked().contains(row)))
            ticked << row;
    }
    m_surprises->setTicked(ticked);
}

void ReviewDialog::showRemarks()
{
    const slurm::Listing &listing = m_subject.freeze.listing;
    QStringList shared = m_shared;
    for (const slurm::MissingInput &input : std::as_const(m_subject.inputs))
        shared << input.path;
    QStringList remarks;
    if (const QStringList hidden = hiddenByShared(listing.files, shared); !hidden.isEmpty())
        remarks << tr("What the runs share takes the place of %1.").arg(slurm::listed(hidden));
    for (const QString &path : std::as_const(shared)) {
        const auto inside = listing.files.lowerBound(path + u'/');
        if (inside != listing.files.end() && inside.key().startsWith(path + u'/'))
            remarks << tr("The code has a folder %1 too; the shared one wins.").arg(path);
    }
    if (const QStringList links = listing.outwardLinks(); !links.isEmpty())
        remarks << tr("Links that lead out of the project are sent as links, without what they lead to: %1.")
                       .arg(slurm::listed(links));
    remarks.removeDuplicates();
    m_remarks->setText(remarks.join(u' '));
    m_remarks->setHidden(remarks.isEmpty());
}

void ReviewDialog::setLeftOut(const QString &path, bool isLeftOut)
{
    if (isLeftOut && path == m_subject.order.scriptPath)
        return m_banner->post(Tone::Warning, tr("The script itself is always sent."));
    slurm::FreezeOrder &changed = m_subject.order;
    QStringList &undone = isLeftOut ? changed.added : changed.leftOut;
    QStringList &extended = isLeftOut ? changed.leftOut : changed.added;
    if (undone.removeAll(path) == 0)
        extended << path;
    if (!isLeftOut)
        m_sharing->markSent(path);
    changed.onlyLooks = true;
    m_looking.run(
        [this, order = m_subject.order, store = slurm::ContentStore(m_projects.workspace().dataFolder())] {
            return [this, looked = freezeProject(order, store)] {
                m_banner->post(Tone::Danger, errorMessage(looked));
                displayAnew(looked.value_or(m_subject.freeze));
            };
        });
}

void ReviewDialog::setFolder(const QString &folder)
{
    const QString wanted = folder.isEmpty() ? m_projects.folder() : folder;
    // The user may accept before the new folder is listed, and it has none of the old one's links.
    if (wanted != m_folderText)
        m_sharing->setShared({}, {});
    m_folderText = wanted;
    m_folder->display(m_folderText);
    if (!m_projects.workspace().isReady())
        return;
    slurm::ClusterSession &session = *m_projects.workspace().session();
    m_asking = std::make_unique<QObject>();
    listShared(session, slurm::absoluteFolder(m_folderText, session.home()), m_asking.get(),
               [this](const core::Result<slurm::SharedEntries> &shared) {
                   m_banner->post(Tone::Danger, errorMessage(shared));
                   QList<slurm::MissingInput> uploaded;
                   for (const QString &path : m_subject.order.uploads.keys())
                       uploaded << missingInputAt(m_subject.freeze.listing, path);
                   m_sharing->setShared(shared.value_or(slurm::SharedEntries()), uploaded);
                   m_shared = shared.value_or(slurm::SharedEntries()).keys();
                   if (!m_shared.isEmpty())
                       m_sharingPart->show();
                   showRemarks();
               });
}

void ReviewDialog::saveFileChoices(slurm::Project &project) const
{
    project.leftOut = m_subject.order.leftOut;
    project.added = m_subject.order.added;
    const QList<Surprise> &surprises = m_subject.freeze.surprises;
    for (int row = 0; row < surprises.size(); ++row) {
        const Surprise &surprise = surprises[row];
        const bool isTicked = m_surprises->ticked().contains(row);
        if (surprise.kind == Surprise::Kind::ChangedUpload) {
            if (!isTicked)
                project.places[m_projects.clusterKey()].uploads[surprise.path] =
                    slurm::stampOf(project.root + u'/' + surprise.path);
        } else if (!isTicked) {
            project.leftOut << surprise.path;
        } else if (surprise.kind != Surprise::Kind::ManyFiles) {
            project.approved << surprise.path;
        }
    }
}

QStringList ReviewDialog::tickedUploads() const
{
    QStringList paths;
    for (const int row : m_surprises->ticked()) {
        if (const Surprise surprise = m_subject.freeze.surprises.value(row);
            surprise.kind == Surprise::Kind::ChangedUpload)
            paths << surprise.path;
    }
    return paths;
}

void ReviewDialog::accept()
{
    const QString root = m_subject.order.root;
    m_banner->clear();
    for (int row = 0; row < m_subject.freeze.surprises.size(); ++row) {
        const Surprise &surprise = m_subject.freeze.surprises[row];
        const bool canBeLeftOut = !surprise.path.isEmpty() && surprise.path != m_subject.order.scriptPath;
        if (!canBeLeftOut && !m_surprises->ticked().contains(row))
            return m_banner->post(
                Tone::Warning,
                tr("%1 That cannot be left out: tick it, or cancel and change it.").arg(describe(surprise)));
    }
    if (!m_projects.workspace().isReady()) {
        m_projects.change(root, std::bind_front(&ReviewDialog::saveFileChoices, this));
        return QDialog::accept();
    }
    m_folder->commit();
    const core::Result<SharingList::Answers> answers = m_sharing->answers();
    if (!answers)
        return m_banner->post(Tone::Warning, answers.error().message);
    const auto save = [this, root, answers](const core::Result<void> &linked) {
        if (!linked)
            return m_banner->post(Tone::Danger, linked.error().message);
        m_uploads = answers->uploads + tickedUploads();
        m_uploads.removeIf([&](const QString &path) { return !answers->shared.contains(path); });
        m_uploads.removeDuplicates();
        m_projects.change(root, [&](slurm::Project &project) {
            saveFileChoices(project);
            project.outputs.removeIf([&](const QString &path) { return answers->shared.contains(path); });
            project.added += answers->added;
            project.added.removeDuplicates();
            project.outputs += answers->unshared;
            project.outputs.removeDuplicates();
            slurm::ProjectPlace &place = project.places[m_projects.clusterKey()];
            place.folder = m_folderText;
            place.shared = answers->shared;
            // Until the uploads are there, the next submission must ask again.
            place.isReviewed = m_uploads.isEmpty();
        });
        QDialog::accept();
    };
    slurm::ClusterSession &session = *m_projects.workspace().session();
    m_asking = std::make_unique<QObject>();
    linkShared(session, {root}, slurm::absoluteFolder(m_folderText, session.home()), answers->links,
               m_asking.get(), save);
}

} // namespace gui
