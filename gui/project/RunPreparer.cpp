#include "gui/project/RunPreparer.h"

#include "gui/project/CodeWording.h"
#include "gui/project/Projects.h"
#include "gui/project/Sharing.h"
#include "gui/theme/Global.h"
#include "gui/workspace/Workspace.h"
#include "slurm/client/project/Runs.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/shell/Variables.h"
#include "slurm/text/Paths.h"

namespace gui {

RunPreparer::RunPreparer(Projects &projects, TransferBar &transfers, Order order, QWidget *window)
    : QObject(window)
    , m_projects(projects)
    , m_transfers(transfers)
    , m_order(std::move(order))
    , m_window(window)
{
    connect(&projects.workspace(), &Workspace::sessionChanged, this,
            [this] { finish(failure(Error::Kind::Cancelled, tr("The cluster was left meanwhile."))); });
    QMetaObject::invokeMethod(this, &RunPreparer::start, Qt::QueuedConnection);
}

bool RunPreparer::isOnCopiedCluster() const
{
    return m_order.draft.copied && m_order.draft.copied->cluster == m_projects.clusterKey();
}

void RunPreparer::start()
{
    const Draft &draft = m_order.draft;
    if (m_order.purpose == Purpose::Review || draft.codeChoice() == CodeChoice::Today)
        return freeze(false);
    if (draft.codeChoice() == CodeChoice::OfThatRun)
        return reuseCode();
    const slurm::JobOrigin &origin = draft.copied->origin;
    if (!isOnCopiedCluster())
        finish(failure(Error::Kind::Input,
                       tr("The folder of %1 is on another cluster.").arg(nameOfRun(origin))));
    else if (hasUnfinishedJob(*m_projects.workspace().session(), origin))
        finish(failure(Error::Kind::Input,
                       tr("A job of %1 has not ended, and still needs its code.").arg(nameOfRun(origin))));
    else
        freeze(false);
}

void RunPreparer::reuseCode()
{
    const slurm::ContentStore store(m_projects.workspace().dataFolder());
    core::Background::runFor(this, [this, draft = m_order.draft, store] {
        return [this, code = withScript(draft.copied->origin.code, draft.scriptPath, draft.text, store)] {
            if (code)
                finishWith(*code);
            else
                finish(failure(code.error()));
        };
    });
}

void RunPreparer::freeze(bool wasReviewed)
{
    const Draft &draft = m_order.draft;
    const slurm::Project project = m_projects.read(draft.project);
    slurm::FreezeOrder order = freezeOrderFor(project, m_projects.clusterKey());
    order.unsaved = m_order.unsaved;
    order.scriptPath = draft.scriptPath;
    order.script = draft.text;
    const bool isFirst = !project.places.value(m_projects.clusterKey()).isReviewed && !isOnCopiedCluster();
    order.onlyLooks = !wasReviewed && (isFirst || m_order.purpose == Purpose::Review);
    if (wasReviewed)
        order.accepted << slurm::Surprise::Kind::ManyFiles << slurm::Surprise::Kind::ChangedUpload;

    const slurm::ContentStore store(m_projects.workspace().dataFolder());
    core::Background::runFor(this, [this, order, store, draft]() -> core::Background::Delivery {
        const core::Result<slurm::Freeze> frozen = freezeProject(order, store);
        if (!frozen)
            return [this, error = frozen.error()] { finish(failure(error)); };
        if (frozen->code)
            return [this, code = *frozen->code] { finishWith(code); };
        const QList<slurm::MissingInput> inputs =
            findMissingInputs(frozen->listing, slurm::Script(draft.text),
                              slurm::splitArguments(draft.arguments).value_or(QStringList()),
                              draft.startsBesideScript ? slurm::parentOf(draft.scriptPath) : QString());
        return [this, subject = ReviewDialog::Subject{order, *frozen, inputs}] { review(subject); };
    });
}

void RunPreparer::review(const ReviewDialog::Subject &subject)
{
    if (m_isFinished)
        return;
    m_projects.open(subject.order.root);
    QString verb = tr("Save");
    if (m_order.purpose == Purpose::Submit)
        verb = tr("Submit");
    else if (m_order.purpose == Purpose::Rehearse)
        verb = tr("Rehearse");
    auto *dialog = new ReviewDialog(m_projects, subject, verb, m_window);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { upload(dialog->uploads()); });
    connect(dialog, &QDialog::rejected, this, [this] { finish(failure(Error::Kind::Cancelled, {})); });
    dialog->open();
}

void RunPreparer::upload(const QStringList &paths)
{
    const auto goOn = [this] {
        if (m_projects.workspace().isReady())
            m_projects.workspace().session()->files().refresh();
        if (m_order.purpose == Purpose::Review)
            finish(slurm::JobOrigin());
        else
            freeze(true);
    };
    if (paths.isEmpty())
        return goOn();
    // Another project may be opened while the stamps are taken.
    const slurm::Project reviewed = m_projects.read(m_order.draft.project);
    const QString folder = m_projects.folder();
    const auto send = [this, paths, goOn, reviewed, folder](const QMap<QString, QString> &stamps) {
        if (m_isFinished)
            return;
        slurm::ClusterSession &session = *m_projects.workspace().session();
        uploadShared(session, m_transfers, reviewed, slurm::absoluteFolder(folder, session.home()), paths,
                     this, [=, this, key = m_projects.clusterKey()](const core::Result<void> &uploaded) {
                         if (!uploaded)
                             return finish(failure(uploaded.error()));
                         m_projects.change(m_order.draft.project, [&](slurm::Project &project) {
                             project.places[key].isReviewed = true;
                             project.places[key].uploads.insert(stamps);
                         });
                         goOn();
                     });
    };
    // Taken first, so that a change during the upload is noticed.
    core::Background::runFor(this, [paths, send, root = m_order.draft.project] {
        QMap<QString, QString> stamps;
        for (const QString &path : paths)
            stamps.insert(path, slurm::stampOf(slurm::joinedPath(root, path)));
        return [send, stamps] { send(stamps); };
    });
}

void RunPreparer::finishWith(const slurm::FrozenCode &code)
{
    if (m_isFinished)
        return;
    const Draft &draft = m_order.draft;
    slurm::JobOrigin origin{.project = draft.project,
                            .scriptPath = draft.scriptPath,
                            .startsBesideScript = draft.startsBesideScript,
                            .code = code};
    if (draft.codeChoice() == CodeChoice::CarryOn) {
        origin.runFolder = draft.copied->origin.runFolder;
        origin.carriesOn = true;
    }
    const slurm::Project project = m_projects.read(draft.project);
    const bool hasFolder = !project.places.value(m_projects.clusterKey()).folder.isEmpty();
    // What that run shared is beside it.
    if (isOnCopiedCluster() && (draft.codeChoice() != CodeChoice::Today || !hasFolder)) {
        origin.projectFolder = draft.copied->origin.projectFolder;
        return finish(origin);
    }
    findProjectFolder(*m_projects.workspace().session(), project, u"~"_s, slurm::Claim::Take, this,
                      [this, origin](const core::Result<QString> &folder) mutable {
                          if (!folder)
                              return finish(failure(folder.error()));
                          origin.projectFolder = *folder;
                          finish(origin);
                      });
}

void RunPreparer::finish(const core::Result<slurm::JobOrigin> &origin)
{
    if (m_isFinished)
        return;
    m_isFinished = true;
    deleteLater();
    emit finished(origin);
}

} // namespace gui
