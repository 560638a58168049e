#include "gui/compose/DraftRequest.h"

#include "gui/compose/DraftStages.h"
#include "gui/editor/EditorTabs.h"
#include "gui/theme/Global.h"
#include "slurm/client/project/Listing.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/client/session/ClusterSession.h"
#include "slurm/shell/Variables.h"
#include "slurm/text/Paths.h"

#include <QFileInfo>

namespace gui {

bool makesRun(const Draft &draft, const slurm::ProjectPlace &place)
{
    return !draft.project.isEmpty() && (draft.copied || !place.runsInPlace);
}

Result<slurm::SubmitRequest> requestFor(const Draft &draft, const slurm::ClusterSession &session,
                                        const slurm::ProjectPlace &place, const EditorTabs &tabs)
{
    const Result<QStringList> arguments = slurm::splitArguments(draft.arguments);
    if (!arguments)
        return failure(arguments.error());
    slurm::SubmitRequest request{.script = slurm::Script(draft.text, session.facts().dialect()),
                                 .folder = slurm::absoluteFolder(draft.folder, session.home()),
                                 .fileName = draft.fileName,
                                 .arguments = *arguments,
                                 .origin = {.note = draft.note}};
    if (makesRun(draft, place))
        return request;
    request.stages = stagesOf(draft, tabs);
    request.origin.localScript = localScriptOf(draft);
    if (QFile::exists(draft.localPath))
        request.permissions = QFile::permissions(draft.localPath);
    if (draft.project.isEmpty()) {
        if (draft.remotePath == request.path())
            request.knownSum = draft.remoteSum;
        request.origin.attachments = draft.attachments;
        // The script itself goes with the job.
        request.origin.attachments.removeIf(
            [&](const QString &path) { return QFileInfo(path).fileName() == draft.fileName; });
        return request;
    }
    if (place.checkout.isEmpty())
        return failure(Error::Kind::Input,
                       Tr::tr("Say on the form's Run tab where the checkout is on the cluster."));
    request.origin.project = draft.project;
    request.origin.scriptPath = draft.scriptPath;
    request.origin.startsBesideScript = draft.startsBesideScript;
    request.placeIn(slurm::absoluteFolder(place.checkout, session.home()));
    request.knownSum = draft.localSum;
    return request;
}

void ResumeOrder::applyTo(slurm::SubmitRequest &request) const
{
    request.resumption = resumption;
    if (!origin.isRun()) {
        request.stages.insert(stages);
        request.origin.project = origin.project;
        request.origin.scriptPath = origin.scriptPath;
        return;
    }
    request.origin.runFolder = origin.runFolder;
    request.origin.carriesOn = true;
    request.keepsFolder = keepsFolder;
    if (keepsFolder)
        request.placeIn(origin.runFolder);
}

QMap<QString, Document *> unsavedTabsIn(const EditorTabs &tabs, const QString &root)
{
    QMap<QString, Document *> unsaved;
    for (Document *document : tabs.documents()) {
        if (!document->draft().edited)
            continue;
        if (const std::optional<QString> path = slurm::pathInProject(root, document->draft().localPath))
            unsaved.insert(*path, document);
    }
    return unsaved;
}

Result<QMap<QString, QByteArray>> textsOf(const QMap<QString, Document *> &tabs)
{
    QMap<QString, QByteArray> texts;
    for (const auto &[path, document] : tabs.asKeyValueRange()) {
        const Result<QByteArray> bytes = document->draft().encode(document->text());
        if (!bytes)
            return failure(Error::Kind::Input, path + u": "_s + bytes.error().message);
        texts.insert(path, *bytes);
    }
    return texts;
}

QList<Document *> unsavedAttachmentsOf(const EditorTabs &tabs, const Draft &draft)
{
    QList<Document *> unsaved = tabs.documents();
    unsaved.removeIf([&](const Document *document) {
        const Draft &other = document->draft();
        return !other.edited || other.localPath.isEmpty() || other.localPath == draft.localPath
            || !slurm::isWithinAny(other.localPath, draft.attachments);
    });
    return unsaved;
}

} // namespace gui
