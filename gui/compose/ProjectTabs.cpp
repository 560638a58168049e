#include "gui/compose/ProjectTabs.h"

#include "gui/compose/DraftRequest.h"
#include "gui/compose/DraftStages.h"
#include "gui/editor/EditorTabs.h"
#include "gui/editor/LocalScripts.h"
#include "gui/project/CodeWording.h"
#include "gui/project/Projects.h"
#include "gui/project/RunPanel.h"
#include "gui/project/ScriptMemory.h"
#include "gui/widgets/Views.h"
#include "gui/workspace/Workspace.h"
#include "slurm/client/project/Repository.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/shell/Variables.h"
#include "slurm/text/Paths.h"

#include <QFileInfo>
#include <QPointer>

namespace gui {

ProjectTabs::ProjectTabs(Projects &projects, EditorTabs &tabs, LocalScripts &local, RunPanel &panel)
    : QObject(&tabs)
    , m_projects(projects)
    , m_tabs(tabs)
    , m_local(local)
    , m_panel(panel)
    , m_memory(new ScriptMemory(projects, tabs))
{
    connect(&tabs, &EditorTabs::currentChanged, this, &ProjectTabs::followCurrent);
    connect(&tabs, &EditorTabs::kindChanged, this,
            [this](Document *document) { m_memory->adopt(*document); });
    connect(&tabs, &EditorTabs::saved, this, &ProjectTabs::noteSaved);
    connect(&panel, &RunPanel::projectRequested, this, &ProjectTabs::joinProject);
    connect(&panel, &RunPanel::standsAloneChosen, this,
            [this](bool standsAlone) { m_memory->setStandsAlone(*m_tabs.current(), standsAlone); });
    connect(&panel, &RunPanel::draftEdited, this,
            [this](const DraftEdit &edit) { m_tabs.current()->changeDraft(edit); });
    if (const QString last = projects.workspace().settings().project; QFileInfo(last).isDir())
        projects.open(last);
    followCurrent();
}

void ProjectTabs::followCurrent()
{
    const Document *document = m_tabs.current();
    if (document && !document->draft().project.isEmpty())
        m_projects.open(document->draft().project);
}

bool ProjectTabs::isInOtherProject() const
{
    const QString &root = m_tabs.current()->draft().project;
    return !root.isEmpty() && m_projects.current() && m_projects.current()->root != root;
}

void ProjectTabs::noteSaved(Document *document)
{
    m_memory->adopt(*document);
    for (Document *owner : m_tabs.documents()) {
        if (slurm::isWithin(document->draft().localPath, owner->filesFolder()))
            owner->changeDraft([](Draft &draft) { draft.hasEditedFiles = true; });
    }
    followCurrent();
    m_projects.resurvey();
}

QString ProjectTabs::absolute(const QString &typedFolder) const
{
    const slurm::ClusterFacts &facts = m_projects.workspace().facts();
    return facts.snapshot ? slurm::absoluteFolder(typedFolder, facts.snapshot->home) : QString();
}

slurm::FileFacts ProjectTabs::place() const
{
    const Draft draft = m_tabs.current()->draftWithText();
    slurm::FileFacts facts = folderFacts();
    facts.fileName = draft.fileName;
    if (draft.codeChoice() != CodeChoice::OfThatRun)
        facts.stages = stagesOf(draft, m_tabs);
    return facts;
}

slurm::FileFacts ProjectTabs::folderFacts() const
{
    const Draft &draft = m_tabs.current()->draft();
    if (draft.project.isEmpty()) {
        slurm::FileFacts lone{
            .folder = absolute(draft.folder), .isFolderChosen = true, .attached = {draft.fileName}};
        for (const QString &path : draft.attachments)
            lone.attached << QFileInfo(path).fileName();
        return lone;
    }
    const QString start = draft.startsBesideScript ? slurm::parentOf(draft.scriptPath) : QString();
    const slurm::ProjectPlace chosen = m_projects.place();
    if (!makesRun(draft, chosen))
        return {.folder = chosen.checkout.isEmpty() ? QString()
                                                    : slurm::joinedPath(absolute(chosen.checkout), start),
                .isFolderChosen = true};
    // Without a listing of the code, nothing relative can be judged.
    const auto &survey = m_projects.survey();
    if (!survey || !*survey || (*survey)->listing.root != draft.project
        || draft.codeChoice() != CodeChoice::Today)
        return {.folder = slurm::RunFacts().folder(),
                .run = slurm::RunFacts{.localRoot = draft.project, .isKnown = false}};
    slurm::RunFacts run = (*survey)->facts;
    run.projectFolder = absolute(m_projects.folder());
    run.arguments = slurm::splitArguments(draft.arguments).value_or(QStringList());
    return {.folder = slurm::joinedPath(run.folder(), start), .run = run, .isFolderChosen = true};
}

QString ProjectTabs::describeCode(const slurm::Report &report) const
{
    const Draft &draft = m_tabs.current()->draft();
    if (std::ranges::count(report.findings, slurm::Rule::OtherCheckout, &slurm::Finding::rule) > 0)
        return tr("code from outside the run");
    if (draft.copied)
        return gui::describeCode(draft.copied->code, draft.copied->origin);
    if (draft.project.isEmpty())
        return m_projects.current() ? tr("none of the code of %1").arg(m_projects.current()->name())
                                    : QString();
    if (!makesRun(draft, m_projects.place()))
        return tr("the checkout on the cluster");
    return tr("today's code of %1").arg(slurm::lastPartOf(draft.project));
}

void ProjectTabs::showPanel()
{
    const Draft &draft = m_tabs.current()->draft();
    m_panel.display(draft, unsavedTabsIn(m_tabs, draft.project).size());
}

void ProjectTabs::warnOfFrozenFile()
{
    const Draft &draft = m_tabs.current()->draft();
    const slurm::ClusterSession *session = m_projects.workspace().sessionOf(draft.remoteCluster);
    if (!session)
        return;
    QList<slurm::Submission> submissions;
    for (qsizetype at = draft.remotePath.indexOf(u"/runs/"); at >= 0;
         at = draft.remotePath.indexOf(u"/runs/", at + 1))
        submissions << session->record().submissionsBelow(draft.remotePath.first(at));
    for (const slurm::Submission &submission : std::as_const(submissions)) {
        const slurm::JobOrigin &origin = submission.origin;
        if (!draft.remotePath.startsWith(origin.runFolder + u'/'))
            continue;
        const QString own = origin.project + draft.remotePath.sliced(origin.runFolder.size());
        if (QFileInfo(own).isFile()) {
            emit messagePosted(Tone::Warning,
                               tr("This is the copy that %1 has on the cluster. A change here reaches "
                                  "neither your project nor its next job.")
                                   .arg(nameOfRun(origin)),
                               {tr("Open the project's file"), [this, own] { openOwnFile(own); }});
        }
        return;
    }
}

void ProjectTabs::openOwnFile(const QString &path)
{
    const Document *copy = m_tabs.current();
    const qsizetype line = slurm::Lines(copy->text()).lineAt(copy->selection().begin);
    m_local.open(path);
    if (m_tabs.current()->draft().localPath == path && line > 0)
        m_tabs.current()->selectLine(static_cast<int>(line) + 1);
}

void ProjectTabs::joinProject()
{
    Document *document = m_tabs.current();
    const QString path = document->draft().localPath;
    const QString root = path.isEmpty() ? QString() : m_projects.rootAround(path);
    if (!root.isEmpty())
        return joinFolder(document, root);
    if (m_projects.current())
        return joinFolder(document, m_projects.current()->root);
    askForFolder(document, tr("Open a folder as a project"), [this, document](const QString &folder) {
        joinFolder(document, QFileInfo(folder).canonicalFilePath());
    });
}

void ProjectTabs::joinFolder(Document *document, const QString &root)
{
    m_projects.open(root);
    if (!slurm::pathInProject(root, document->draft().localPath))
        return m_local.chooseAndSave(document, root);
    m_memory->setStandsAlone(*document, false);
    followCurrent();
}

void ProjectTabs::attach(const QStringList &paths)
{
    Document *document = m_tabs.current();
    QStringList others;
    QStringList repositories;
    for (const QString &path : paths) {
        if (slurm::workTreeAround(path) == QFileInfo(path).canonicalFilePath() && QFileInfo(path).isDir())
            repositories << path;
        else
            others << path;
    }
    document->changeDraft([&](Draft &draft) { draft.attach(others); });
    if (repositories.isEmpty())
        return;
    const QString root = QFileInfo(repositories.first()).canonicalFilePath();
    m_projects.open(root);
    emit messagePosted(
        Tone::Warning,
        tr("%1 is a repository, and was not attached: that would copy its history and all that git ignores, "
           "keys too. As a project it sends only its code.")
            .arg(slurm::lastPartOf(root)),
        {tr("Run this script in the project"), [this, root, tab = QPointer(document)] {
             if (tab)
                 joinFolder(tab, root);
         }});
}

} // namespace gui
