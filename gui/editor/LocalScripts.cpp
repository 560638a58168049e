#include "gui/editor/LocalScripts.h"

#include "gui/editor/EditorTabs.h"
#include "gui/editor/FileWatch.h"
#include "gui/widgets/Confirm.h"
#include "gui/widgets/Views.h"
#include "templates/Workshop.h"

#include <QFileInfo>

namespace gui {

LocalScripts::LocalScripts(EditorTabs &tabs)
    : QObject(&tabs)
    , m_tabs(tabs)
    , m_watch(new FileWatch(this))
{
    connect(&tabs, &EditorTabs::draftsChanged, this, &LocalScripts::watchOpenFiles);
    connect(m_watch, &FileWatch::suspected, this, &LocalScripts::checkFiles);
    // An edit can end a conflict, by making the two texts the same.
    connect(&tabs, &EditorTabs::currentEdited, this, [this] {
        if (m_tabs.current() && m_tabs.current()->fileState() == Document::FileState::Changed)
            m_watch->suspect();
    });
    watchOpenFiles();
    checkFiles();
}

void LocalScripts::watchOpenFiles()
{
    QStringList paths;
    for (const Document *document : m_tabs.documents()) {
        if (!document->draft().localPath.isEmpty())
            paths << document->draft().localPath;
    }
    m_watch->setPaths(paths);
}

void LocalScripts::checkFiles()
{
    for (Document *document : m_tabs.documents())
        document->checkFile();
}

void LocalScripts::chooseAndOpen()
{
    const Document *document = m_tabs.current();
    const QString folder = document ? QFileInfo(document->draft().localPath).path() : QString();
    askForFiles(&m_tabs, tr("Open a file"), folder, [this](const QStringList &paths) {
        for (const QString &path : paths)
            open(path);
    });
}

void LocalScripts::open(const QString &path, OpenMode mode)
{
    if (mode.kind == OpenMode::Kind::ByContent && path.endsWith(templates::workshopEnding)) {
        emit workshopRequested(path);
        return;
    }
    const QFileInfo file(path);
    if (m_tabs.raise([&](const Draft &draft) { return draft.localPath == file.absoluteFilePath(); })) {
        m_tabs.current()->checkFile();
        return;
    }
    if (mode.kind == OpenMode::Kind::ByContent && file.isFile()) {
        const std::optional<slurm::FileKind> viewed = slurm::kindOfViewer(path, file.size());
        if (viewed) {
            emit viewRequested(file.absoluteFilePath(), *viewed);
            return;
        }
    }
    auto opened = slurm::readScriptBytes(path).and_then(
        [&](const QByteArray &bytes) { return openDraft(path, bytes, mode); });
    if (!opened) {
        BannerAction action;
        mode.encodings = slurm::Encodings::Utf8OrLatin1;
        if (opened.error().kind == core::Error::Kind::NotUtf8)
            action = {tr("Open it as Latin-1"), [this, path, mode] { open(path, mode); }};
        emit messagePosted(Tone::Danger, slurm::cannotOpen(path, opened.error()).message, action);
        return;
    }
    opened->draft.localPath = file.absoluteFilePath();
    opened->draft.localSum = opened->file.sum;
    m_tabs.add(opened->draft);
    emit fileUsed(file.absoluteFilePath());
    if (!opened->file.note.isEmpty()) {
        emit messagePosted(
            Tone::Accent,
            tr("%1: %2 The file itself changes when you save.").arg(file.fileName(), opened->file.note));
    }
}

void LocalScripts::save(Document *document)
{
    const QString path = document->draft().localPath;
    if (path.isEmpty())
        return chooseAndSave(document);
    const Document::FileState state = document->checkFile();
    if (state == Document::FileState::Same || state == Document::FileState::Deleted)
        return write(document, path);
    confirm(document, tr("%1 Replace the file with this tab?").arg(document->describeFileState()),
            tr("Replace"), tr("Cancel"), [this, document, path] { write(document, path); });
}

void LocalScripts::chooseAndSave(Document *document, const QString &folder)
{
    const Draft &draft = document->draft();
    QString suggestion = draft.localPath.isEmpty() ? draft.fileName : draft.localPath;
    if (!folder.isEmpty())
        suggestion = folder + u'/' + draft.fileName;
    askWhereToSave(document, draft.isPlain ? tr("Save the file") : tr("Save the script"), suggestion,
                   [this, document](const QString &path) { write(document, path); });
}

void LocalScripts::write(Document *document, const QString &path)
{
    // A success takes away the message of an earlier failure.
    const core::Result<void> written = document->saveAs(path);
    emit messagePosted(Tone::Danger, errorMessage(written));
    if (written)
        emit fileUsed(document->draft().localPath);
}

} // namespace gui
