#include "gui/compose/DraftStages.h"

#include "gui/editor/EditorTabs.h"
#include "slurm/script/FileKind.h"
#include "slurm/text/Paths.h"

#include <QDir>

namespace gui {
namespace {

QString pathBeside(const QString &file, const QString &path)
{
    return QDir::cleanPath(slurm::joinedPath(slurm::parentOf(file), path));
}

bool isBeside(const Draft &other, const Draft &draft, const QString &path)
{
    if (const QString local = localScriptOf(draft); !local.isEmpty())
        return other.localPath == pathBeside(local, path);
    if (!draft.remotePath.isEmpty())
        return other.remoteCluster == draft.remoteCluster
            && other.remotePath == pathBeside(draft.remotePath, path);
    return !other.hasFile() && other.project.isEmpty() && other.fileName == path;
}

} // namespace

QString localScriptOf(const Draft &draft)
{
    if (!draft.project.isEmpty())
        return slurm::joinedPath(draft.project, draft.scriptPath);
    return draft.hasFile() ? draft.localPath : draft.copiedPath;
}

std::optional<core::Result<QString>> readScriptBeside(const Draft &draft, const QString &path,
                                                      const EditorTabs &tabs)
{
    // An unchanged tab may be behind its file.
    for (const Document *document : tabs.documents()) {
        if (isBeside(document->draft(), draft, path)
            && (document->draft().edited || !document->draft().hasFile()))
            return document->text();
    }
    for (const QString &attached : draft.attachments) {
        if (slurm::lastPartOf(attached) == path.section(u'/', 0, 0))
            return slurm::readScriptFile(pathBeside(attached, path));
    }
    if (const QString local = localScriptOf(draft); !local.isEmpty())
        return slurm::readScriptFile(pathBeside(local, path));
    return std::nullopt;
}

slurm::StageTexts stagesOf(const Draft &draft, const EditorTabs &tabs)
{
    const slurm::StageScript first{slurm::lastPartOf(draft.fileName), draft.text};
    slurm::StageTexts texts;
    for (;;) {
        const std::optional<slurm::StageList::Fault> fault = listStages(first, texts).fault;
        const auto text =
            fault && fault->isUnread ? readScriptBeside(draft, fault->path, tabs) : std::nullopt;
        if (!text)
            return texts;
        texts.insert(fault->path, *text);
    }
}

QStringList scriptsBeside(const Draft &draft, const EditorTabs &tabs)
{
    QStringList names;
    for (const Document *document : tabs.documents()) {
        if (!document->draft().isPlain && isBeside(document->draft(), draft, document->draft().fileName))
            names << document->draft().fileName;
    }
    if (const QString local = localScriptOf(draft); !local.isEmpty()) {
        for (const QString &name : QFileInfo(local).dir().entryList(QDir::Files)) {
            if (name.contains(u'.') && slurm::isNamedLikeShellScript(name))
                names << name;
        }
    }
    names.removeAll(draft.fileName);
    names.removeDuplicates();
    names.sort();
    return names;
}

} // namespace gui
