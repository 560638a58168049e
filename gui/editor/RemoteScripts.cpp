#include "gui/editor/RemoteScripts.h"

#include "gui/editor/EditorTabs.h"
#include "gui/files/RemoteDialogs.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Confirm.h"
#include "gui/widgets/Parts.h"
#include "gui/workspace/Workspace.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/jobs/JobText.h"
#include "slurm/script/ScriptFile.h"
#include "ssh/Files.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QMenu>

namespace gui {
namespace {

DraftEdit placedAt(const slurm::ClusterSession &session, const QString &path, const QString &sum)
{
    return [path, sum, key = session.profile().key(), home = session.home()](Draft &draft) {
        draft.remotePath = path;
        draft.remoteSum = sum;
        draft.remoteCluster = key;
        draft.fileName = QFileInfo(path).fileName();
        draft.folder = slurm::abbreviatedPath(QFileInfo(path).path(), home);
        draft.hasDefaultFolder = false;
    };
}

core::Result<OpenedDraft> openRange(const QString &path, const core::Result<ssh::FileRange> &file,
                                    OpenMode mode)
{
    if (!file)
        return core::failure(file.error());
    if (!file->exists)
        return core::failure(core::Error::Kind::File, RemoteScripts::tr("There is no such file."));
    return openDraft(path, file->bytes, mode);
}

} // namespace

RemoteScripts::RemoteScripts(Workspace &workspace, EditorTabs &tabs)
    : QObject(&tabs)
    , m_workspace(workspace)
    , m_tabs(tabs)
{
    registerAction(ActionId::OpenRemoteScript, tabs.menu(), this, &RemoteScripts::chooseAndOpen);
    registerAction(ActionId::SaveRemote, tabs.menu(), this, &RemoteScripts::chooseAndSave);
    // The cluster tells of no change, so a file is looked at whenever the user comes back to it.
    connect(&tabs, &EditorTabs::currentChanged, this, &RemoteScripts::checkCurrent);
    connect(&workspace, &Workspace::readinessChanged, this, &RemoteScripts::checkCurrent);
    connect(&workspace, &Workspace::refreshRequested, this, &RemoteScripts::checkCurrent);
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, &RemoteScripts::checkCurrent);
}

bool RemoteScripts::readFile(const Workspace &workspace, const Draft &draft, QObject *context,
                             const core::Callback<ssh::FileRange> &done)
{
    slurm::ClusterSession *session = workspace.sessionOf(draft.remoteCluster);
    if (!session || session->state() != slurm::ClusterSession::State::Ready)
        return false;
    ssh::readFileRange(session->connection(), draft.remotePath, 0, slurm::largestScriptBytes + 1, context,
                       done);
    return true;
}

void RemoteScripts::checkCurrent()
{
    Document *document = m_tabs.current();
    if (document && !document->draft().remotePath.isEmpty())
        document->checkFileThen(document, [] {});
}

bool RemoteScripts::requireConnection()
{
    if (!m_workspace.isReady())
        emit messagePosted(Tone::Warning, tr("Connect to a cluster first."));
    return m_workspace.isReady();
}

void RemoteScripts::chooseAndOpen()
{
    if (requireConnection())
        askForRemoteFile(m_tabs.window(), *m_workspace.session(),
                         m_tabs.current() ? m_tabs.current()->draft().folder : QString(), {},
                         [this](const QString &path) { open(path); });
}

void RemoteScripts::open(const QString &path, OpenMode mode)
{
    if (!requireConnection())
        return;
    const bool mayView = mode.kind == OpenMode::Kind::ByContent;
    if (const auto viewed = slurm::kindOfViewer(path, 0); viewed && mayView) {
        emit viewRequested(path, *viewed);
        return;
    }
    slurm::ClusterSession &session = *m_workspace.session();
    const auto take = [=, this, &session](const core::Result<ssh::FileRange> &file) {
        const auto opened = openRange(path, file, mode);
        if (opened) {
            showOpened(session, path, *opened);
            if (mode.line)
                m_tabs.current()->selectLine(*mode.line);
            return;
        }
        const bool isLargeText =
            file && file->fileSize > slurm::largestScriptBytes && !file->bytes.contains('\0');
        if (isLargeText && mayView) {
            emit viewRequested(path, slurm::FileKind::Log);
            return;
        }
        BannerAction action;
        if (opened.error().kind == core::Error::Kind::NotUtf8)
            action = {tr("Open it as Latin-1"),
                      [=, this] { open(path, {mode.kind, slurm::Encodings::Utf8OrLatin1, mode.line}); }};
        emit messagePosted(Tone::Danger, tr("Cannot open %1. %2").arg(path, opened.error().message), action);
    };
    ssh::readFileRange(session.connection(), path, 0, slurm::largestScriptBytes + 1, this, take);
}

void RemoteScripts::showOpened(const slurm::ClusterSession &session, const QString &path, OpenedDraft opened)
{
    const auto isIt = [&](const Draft &draft) {
        return draft.remotePath == path && draft.remoteCluster == session.profile().key();
    };
    // Raising a tab has its file checked.
    if (m_tabs.raise(isIt))
        return;
    const DraftEdit place = placedAt(session, path, opened.file.sum);
    place(opened.draft);
    m_tabs.add(opened.draft);
    if (!opened.file.note.isEmpty())
        emit messagePosted(Tone::Accent, opened.file.note);
}

void RemoteScripts::save(Document *document)
{
    const Draft draft = document->draft();
    if (m_workspace.isReady() && m_workspace.session()->profile().key() == draft.remoteCluster)
        return saveAs(document, draft.remotePath);
    emit messagePosted(
        Tone::Warning,
        tr("Connect to the cluster that has %1 to save it there. Your changes are kept meanwhile.")
            .arg(draft.remotePath));
}

void RemoteScripts::chooseAndSave()
{
    Document *document = m_tabs.current();
    if (requireConnection())
        askForRemoteFile(document, *m_workspace.session(), document->draft().folder,
                         document->draft().fileName,
                         [this, document](const QString &path) { saveAs(document, path); });
}

void RemoteScripts::saveAs(Document *document, const QString &path)
{
    const slurm::ClusterSession &session = *m_workspace.session();
    const Draft &draft = document->draft();
    const bool isItsOwn = draft.remotePath == path;
    QStringList replaceable;
    // Submitting it has written the file too.
    if (isItsOwn)
        replaceable << draft.remoteSum
                    << session.record().sumsWrittenTo(QFileInfo(path).path(), draft.fileName).value(0);
    const QString warning =
        isItsOwn ? slurm::describeWaitingUse({path}, session.jobs(), session.home()) : QString();
    if (warning.isEmpty())
        write(document, path, replaceable);
    else
        confirm(
            document,
            tr("%1 Slurm keeps its own copy of a job's batch script, but not of other files.").arg(warning),
            tr("Save"), tr("Cancel"), [=, this] { write(document, path, replaceable); });
}

void RemoteScripts::write(Document *document, const QString &path, const QStringList &replaceable)
{
    if (!requireConnection())
        return;
    slurm::ClusterSession &session = *m_workspace.session();
    const QString text = document->text();
    const core::Result<QByteArray> bytes = document->draft().encode(text);
    if (!bytes) {
        emit messagePosted(Tone::Danger, bytes.error().message);
        return;
    }
    const DraftEdit place = placedAt(session, path, slurm::sha256OfBytes(*bytes));
    const auto finish = [=, this, asked = &session](const core::Result<bool> &written) {
        if (written && !*written && asked != m_workspace.session()) {
            emit messagePosted(Tone::Warning,
                               tr("%1 was not saved, because the cluster was left meanwhile.").arg(path));
            return;
        }
        if (written && !*written)
            return askToReplace(document, path, !replaceable.isEmpty());
        if (written)
            document->markSaved(text, place);
        emit messagePosted(Tone::Danger, errorMessage(written));
    };
    ssh::writeFile(session.connection(), path, *bytes, replaceable, document, finish);
}

void RemoteScripts::askToReplace(Document *document, const QString &path, bool isItsOwn)
{
    if (!requireConnection())
        return;
    const slurm::ClusterSession &session = *m_workspace.session();
    const QString question = isItsOwn
        ? tr("%1 has changed on the cluster since you opened it. Replace those changes with this tab?")
              .arg(path)
        : tr("%1 already exists on the cluster. Replace it? %2")
              .arg(path, slurm::describeWaitingUse({path}, session.jobs(), session.home()));
    confirm(document, question.trimmed(), tr("Replace"), tr("Cancel"),
            [=, this] { write(document, path, {u"any"_s}); });
}

} // namespace gui
