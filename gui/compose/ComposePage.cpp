#include "gui/compose/ComposePage.h"

#include "gui/compose/DraftStages.h"
#include "gui/compose/JobCopies.h"
#include "gui/compose/JobResumer.h"
#include "gui/compose/LiveCheck.h"
#include "gui/compose/Pasting.h"
#include "gui/compose/ProblemsPanel.h"
#include "gui/compose/ProjectTabs.h"
#include "gui/compose/RecentFiles.h"
#include "gui/compose/StartDialog.h"
#include "gui/compose/SubmitBar.h"
#include "gui/compose/SubmitController.h"
#include "gui/editor/EditingTools.h"
#include "gui/editor/EditorTabs.h"
#include "gui/editor/LocalScripts.h"
#include "gui/editor/RemoteScripts.h"
#include "gui/form/ExperimentPanel.h"
#include "gui/form/FormPanel.h"
#include "gui/gallery/Gallery.h"
#include "gui/gallery/SaveTemplateDialog.h"
#include "gui/project/Projects.h"
#include "gui/project/RunPanel.h"
#include "gui/project/ScriptMemory.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Banner.h"
#include "gui/widgets/Confirm.h"
#include "gui/widgets/Parts.h"
#include "gui/workspace/Workspace.h"
#include "slurm/form/Retargeting.h"
#include "templates/Fitting.h"
#include "templates/Folders.h"

#include <QApplication>
#include <QFileInfo>
#include <QMenu>
#include <QScrollBar>
#include <QStackedWidget>

namespace gui {

ComposePage::ComposePage(Projects &projects, TransferBar &transfers)
    : m_workspace(projects.workspace())
    , m_projects(projects)
    , m_views(new QStackedWidget)
    , m_gallery(new Gallery(m_workspace, transfers))
    , m_banner(new Banner(u"composeBanner"_s))
    , m_tabs(new EditorTabs(
          m_workspace.dataFolder() + u"/drafts"_s,
          [&workspace = m_workspace]() -> const slurm::ClusterFacts & { return workspace.facts(); },
          std::bind_front(&RemoteScripts::readFile, std::cref(m_workspace))))
    , m_runPanel(new RunPanel(projects))
    , m_experiment(new ExperimentPanel([this] { return currentScript(); },
                                       [this] { return scriptsBeside(m_tabs->current()->draft(), *m_tabs); }))
    , m_form(new FormPanel(
          m_workspace, [this] { return currentScript(); }, panel({}, column({m_runPanel, m_experiment}, 7))))
    , m_problems(new ProblemsPanel)
    , m_submitBar(new SubmitBar)
    , m_check(new LiveCheck(m_workspace, this))
    , m_local(new LocalScripts(*m_tabs))
    , m_remote(new RemoteScripts(m_workspace, *m_tabs))
    , m_projectTabs(new ProjectTabs(projects, *m_tabs, *m_local, *m_runPanel))
    , m_copies(new JobCopies(m_workspace, *m_tabs))
    , m_resumer(new JobResumer(m_workspace, *m_tabs))
    , m_pasting(new Pasting(*m_tabs))
    , m_submitter(new SubmitController(projects, *m_tabs, transfers, *m_banner))
{
    m_views->addWidget(m_gallery);
    m_views->addWidget(panel(
        {},
        column({stretched(row({m_form, stretched(column({stretched(m_tabs), m_problems}))})), m_submitBar})));
    setLayout(column({stretched(m_views), m_banner}));
    m_afterEdit.setSingleShot(true);

    m_tabs->raise([&](const Draft &draft) { return draft.fileName == m_workspace.settings().tab; });
    connectOpening();
    connectSubmitting();
    connectRehearsing();
    connectEditing();
    connectWorkspace();
    connectProjects();
    showReadiness();
    showCurrent();
}

void ComposePage::connectOpening()
{
    connect(m_gallery, &Gallery::chosen, this, &ComposePage::openTemplate);
    connect(m_gallery, &Gallery::errorOccurred, this,
            [this](const QString &message) { post(Tone::Danger, message); });
    connect(m_gallery, &Gallery::fileRequested, m_local, &LocalScripts::chooseAndOpen);
    connect(m_gallery, &Gallery::remoteFileRequested, m_remote, &RemoteScripts::chooseAndOpen);
    connect(m_pasting, &Pasting::interactiveJobRequested, this, &ComposePage::startInteractive);
    connect(m_pasting, &Pasting::pasted, this, [this](const QString &message, const BannerAction &action) {
        emit attentionRequested();
        post(Tone::Accent, message, action);
    });
    connect(m_gallery, &Gallery::backRequested, this, &ComposePage::showCurrent);
    connect(m_form, &FormPanel::galleryRequested, this, &ComposePage::showGallery);
    connect(m_tabs, &EditorTabs::newRequested, this, &ComposePage::showGallery);
    connect(m_tabs, &EditorTabs::openRequested, m_local, &LocalScripts::chooseAndOpen);
    connect(m_tabs, &EditorTabs::saveRequested, this, &ComposePage::save);
    connect(m_tabs, &EditorTabs::saveAsRequested, this, [this] {
        m_form->commit();
        m_local->chooseAndSave(m_tabs->current());
    });
    connect(m_tabs, &EditorTabs::messagePosted, this,
            [this](Tone tone, const QString &message) { post(tone, message); });
    connect(m_local, &LocalScripts::messagePosted, this, &ComposePage::post);
    connect(m_local, &LocalScripts::workshopRequested, this, &ComposePage::workshopRequested);
    auto *recent = new RecentFiles(m_workspace, *this);
    connect(m_local, &LocalScripts::fileUsed, recent, &RecentFiles::add);
    connect(recent, &RecentFiles::chosen, m_local, [this](const QString &path) { m_local->open(path); });
    connect(m_remote, &RemoteScripts::messagePosted, this, &ComposePage::post);
    connect(m_local, &LocalScripts::viewRequested, this,
            [this](const QString &path, slurm::FileKind kind) { emit viewRequested(path, kind, false); });
    connect(m_remote, &RemoteScripts::viewRequested, this,
            [this](const QString &path, slurm::FileKind kind) { emit viewRequested(path, kind, true); });
    connect(m_form, &FormPanel::fileRequested, m_local, [this](const QString &path) { m_local->open(path); });
    const auto saveAsTemplate = [this] {
        m_form->commit();
        auto *dialog =
            new SaveTemplateDialog(m_tabs->current()->draftWithText(), m_workspace.templateFolder(), this);
        connect(dialog, &QDialog::accepted, this,
                [this] { post(Tone::Success, tr("It is among the templates now.")); });
        dialog->open();
    };
    registerAction(ActionId::SaveTemplate, m_tabs->menu(), this, saveAsTemplate);
}

void ComposePage::connectSubmitting()
{
    connect(m_submitBar, &SubmitBar::submitRequested, this, [this] {
        m_form->commit();
        m_submitter->submit(*m_tabs->current());
    });
    connect(m_submitter, &SubmitController::heldBackAsEmpty, this, [this] {
        post(Tone::Accent,
             tr("The script has no commands yet. Add some below the #SBATCH lines, or type them on a node."),
             {tr("Start an interactive job"), [this] { startInteractive(); }});
    });
    connect(m_submitBar, &SubmitBar::interactiveRequested, this, &ComposePage::startInteractive);
    connect(m_submitBar, &SubmitBar::comparisonRequested, this, [this] {
        auto *dialog = new StartDialog(*m_workspace.session(), currentScript(), m_check->folder(), this);
        connect(dialog, &StartDialog::adopted, this, &ComposePage::changeScript);
        dialog->open();
    });
    connect(m_submitter, &SubmitController::busyChanged, this, &ComposePage::showReadiness);
    connect(m_submitter, &SubmitController::busyChanged, this, &ComposePage::check);
    connect(m_submitter, &SubmitController::submitted, this, &ComposePage::submitted);
    connect(m_submitter, &SubmitController::failed, this, &ComposePage::submissionFailed);
    connect(m_submitter, &SubmitController::terminalRequested, this, &ComposePage::terminalRequested);
    connect(m_submitter, &SubmitController::clusterRequested, this, &ComposePage::clusterRequested);
}

void ComposePage::connectRehearsing()
{
    connect(m_submitBar, &SubmitBar::rehearsalRequested, this, [this] {
        m_form->commit();
        m_submitter->rehearse(*m_tabs->current());
    });
    connect(m_submitBar, &SubmitBar::shortTryRequested, this, [this] {
        m_form->commit();
        const auto start = [this] { m_submitter->tryBriefly(*m_tabs->current(), m_check->folder()); };
        if (m_check->report().isClean())
            return start();
        confirm(this, tr("The script has errors. Try it all the same?"), tr("Try it anyway"), tr("Cancel"),
                start);
    });
    connect(m_submitBar, &SubmitBar::rehearsesFirstChosen, this, [this](bool rehearses) {
        m_workspace.changeSettings(
            [rehearses](Settings &settings) { settings.rehearsesBeforeSubmit = rehearses; });
    });
    const auto showChoice = [this] {
        m_submitBar->setRehearsesFirst(m_workspace.settings().rehearsesBeforeSubmit);
    };
    connect(&m_workspace, &Workspace::settingsChanged, this, showChoice);
    showChoice();
    connect(m_submitter, &SubmitController::rehearsed, m_check, &LiveCheck::takeRehearsal);
    connect(m_tabs, &EditorTabs::currentChanged, m_check, &LiveCheck::forgetRehearsal);
    // The user may mend the code in another program, or the environment in a terminal.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, m_check, [this](Qt::ApplicationState state) {
        if (state != Qt::ApplicationActive)
            return;
        m_check->outdateRehearsal();
        if (!m_check->review().experiment.stages.isEmpty())
            check();
    });
    connect(&m_workspace, &Workspace::sessionChanged, m_check, &LiveCheck::forgetRehearsal);
}

void ComposePage::connectEditing()
{
    m_tabs->tools().setZoom(m_workspace.settings().editorZoom);
    connect(&m_tabs->tools(), &EditingTools::zoomChanged, this, [this](int zoom) {
        m_workspace.changeSettings([zoom](Settings &settings) { settings.editorZoom = zoom; });
    });
    connect(m_tabs, &EditorTabs::aboutToLeave, m_form, &FormPanel::commit);
    connect(m_tabs, &EditorTabs::aboutToLeave, this, [this] {
        if (Document *left = m_tabs->current())
            left->setProperty("formPosition", m_form->verticalScrollBar()->value());
    });
    connect(m_tabs, &EditorTabs::currentChanged, m_banner, &Banner::clear);
    connect(m_tabs, &EditorTabs::currentChanged, this, &ComposePage::showCurrent);
    connect(m_tabs, &EditorTabs::currentEdited, this, [this] {
        // Checking a long script takes more than a frame, so it waits for a gap in the typing.
        constexpr int longScriptLines = 400;
        m_afterEdit.start(m_tabs->current() && m_tabs->current()->lines() > longScriptLines ? 150 : 0);
    });
    connect(&m_afterEdit, &QTimer::timeout, this, &ComposePage::check);
    connect(m_check, &LiveCheck::reported, this, &ComposePage::display);
    connect(m_form, &FormPanel::scriptChanged, this, &ComposePage::changeScript);
    connect(m_experiment, &ExperimentPanel::scriptChanged, this, &ComposePage::changeScript);
    connect(m_form, &FormPanel::draftEdited, this,
            [this](const DraftEdit &edit) { m_tabs->current()->changeDraft(edit); });
    connect(m_problems, &ProblemsPanel::fixChosen, this, &ComposePage::applyFix);
    connect(m_problems, &ProblemsPanel::findingChosen, this, [this](qsizetype finding) {
        if (reportIsCurrent())
            m_tabs->current()->select(m_check->report().findings.value(finding).range);
    });
    connect(m_problems, &ProblemsPanel::allFixesRequested, this, [this] {
        check();
        const auto needsChoice = [](const slurm::Finding &finding) {
            return !finding.isFolded() && !finding.fixes.isEmpty()
                && std::ranges::none_of(finding.fixes, &slurm::Fix::safe);
        };
        if (std::ranges::any_of(m_check->report().findings, needsChoice))
            post(Tone::Accent,
                 tr("The remaining fixes change what the job asks for or does, so choose them one by one."));
        m_check->applySafeFixes();
    });
    connect(m_check, &LiveCheck::fixed, this, [this](const QString &text) {
        if (reportIsCurrent())
            changeScript(text);
    });
    registerAction(ActionId::Undo, m_tabs, this, [this] { m_tabs->current()->undo(); });
    registerAction(ActionId::Redo, m_tabs, this, [this] { m_tabs->current()->redo(); });
    // Tab belongs to the editor, so this is the way out of it.
    const auto cross = [this] {
        if (m_tabs->current()->hasFocus())
            m_form->setFocus(Qt::TabFocusReason);
        else
            m_tabs->current()->setFocus(Qt::TabFocusReason);
    };
    registerAction(ActionId::SwitchFocus, m_form, this, cross);
}

void ComposePage::connectWorkspace()
{
    connect(&m_workspace, &Workspace::factsChanged, this, [this] {
        for (Document *document : m_tabs->documents())
            document->fit(m_workspace.facts(), m_workspace.gpuSpelling());
        check();
    });
    connect(&m_workspace, &Workspace::sessionChanged, m_banner, &Banner::clear);
    connect(&m_workspace, &Workspace::lookupsChanged, this, &ComposePage::check);
    connect(&m_workspace, &Workspace::settingsChanged, this, &ComposePage::check);
    connect(&m_workspace, &Workspace::loadChanged, m_check, &LiveCheck::recheck);
    connect(&m_workspace, &Workspace::readinessChanged, this, &ComposePage::showReadiness);
    connect(&m_workspace, &Workspace::readinessChanged, this, &ComposePage::check);
}

void ComposePage::connectProjects()
{
    connect(&m_projects, &Projects::changed, this, &ComposePage::check);
    connect(m_gallery, &Gallery::projectRequested, this, &ComposePage::projectRequested);
    connect(m_form, &FormPanel::attachRequested, m_projectTabs, &ProjectTabs::attach);
    connect(m_runPanel, &RunPanel::reviewRequested, this, &ComposePage::reviewProject);
    connect(m_projectTabs, &ProjectTabs::messagePosted, this, &ComposePage::post);
    connect(m_copies, &JobCopies::opened, this,
            [this](Tone tone, const QString &message) { post(tone, message); });
    connect(m_copies, &JobCopies::submitRequested, m_submitter,
            qOverload<const Draft &>(&SubmitController::submit));
    connect(m_resumer, &JobResumer::ordered, m_submitter, &SubmitController::resume);
    const auto fail = [this](const QString &message) { emit submissionFailed(message, {}); };
    connect(m_copies, &JobCopies::errorOccurred, this, fail);
    connect(m_resumer, &JobResumer::errorOccurred, this, fail);
}

void ComposePage::suggestTemplate(const QString &projectName)
{
    showGallery();
    post(Tone::Accent,
         tr("%1 has no job script yet. Choose a template, and save it in the project.").arg(projectName));
}

void ComposePage::reviewProject()
{
    m_form->commit();
    const Document *document = m_tabs->current();
    const QString root = m_projects.current()->root;
    const bool showsItsScript = document && !document->draft().isPlain && document->draft().project == root;
    m_submitter->review(showsItsScript ? document->draftWithText() : Draft{.project = root});
}

QString ComposePage::startupProblem() const
{
    return m_tabs->startupProblem();
}

QString ComposePage::currentFileName() const
{
    return m_tabs->current() ? m_tabs->current()->draft().fileName : QString();
}

slurm::ClassChoices ComposePage::currentChoices() const
{
    return m_tabs->current() ? slurm::ClassChoices::of(currentScript()) : slurm::ClassChoices();
}

void ComposePage::openFile(const QString &path, OpenMode mode)
{
    m_local->open(path, mode);
}

void ComposePage::openRemoteFile(const QString &path, OpenMode mode)
{
    m_remote->open(path, mode);
}

void ComposePage::startInteractive()
{
    if (!m_tabs->current() || m_tabs->current()->draft().isPlain) {
        return post(Tone::Accent,
                    tr("An interactive job takes its resources from the form. Open a template, and "
                       "choose Interactive."));
    }
    m_form->commit();
    const auto start = [this, document = QPointer(m_tabs->current())] {
        if (document)
            m_submitter->startInteractive(*document);
    };
    if (reportIsCurrent() && m_check->report().verdict() == slurm::Verdict::Refused)
        return post(Tone::Warning,
                    tr("Slurm would refuse this. Mend its problems, and then choose Interactive."),
                    {tr("Start it anyway"), start});
    start();
}

bool ComposePage::isSubmitting() const
{
    return m_submitter->isBusy() && !m_submitter->isRehearsing();
}

void ComposePage::save()
{
    m_form->commit();
    Document *document = m_tabs->current();
    if (document->draft().remotePath.isEmpty())
        m_local->save(document);
    else
        m_remote->save(document);
}

void ComposePage::post(Tone tone, const QString &message, const BannerAction &action)
{
    m_banner->clear();
    m_banner->post(tone, message, {}, action);
}

void ComposePage::openTemplate(const templates::Template &choice)
{
    const slurm::ClusterFacts &facts = m_workspace.facts();
    Draft fresh{.title = choice.name.simplified(),
                .fileName = choice.fileName,
                .text = m_workspace.forClass(choice.script),
                .needs = choice.needs,
                .parameters = choice.parameters};
    if (choice.wantsFitting) {
        fresh.text = fit(fresh.text, facts, choice.needs, m_workspace.gpuSpelling());
        fresh.fitsItself = !facts.modules;
    } else if (!choice.folder.isEmpty()) {
        // Courses call every script job.sh, so the folder takes the template's name.
        fresh.folder = m_projectTabs->memory().unusedFolder(QFileInfo(choice.folder).fileName());
        fresh.hasDefaultFolder = true;
    }
    Document &document = m_tabs->add(fresh);
    if (const auto files = copyFilesOf(choice, document.filesFolder()))
        document.changeDraft([&](Draft &draft) { draft.attach(*files); });
    else
        post(Tone::Danger, tr("Only the script was opened. %1").arg(files.error().message));
}

void ComposePage::composeFor(const QString &flavour)
{
    const slurm::ClusterFacts &facts = m_workspace.facts();
    const auto &all = templates::builtIn();
    const templates::Template &single =
        *std::ranges::find(all, u"single-gpu.sh"_s, &templates::Template::fileName);
    const slurm::GpuSpelling spelling = m_workspace.gpuSpelling();
    const std::optional<QString> script = templates::fitOnFlavour(single.script, flavour, facts, spelling);
    m_tabs->add({.title = single.name,
                 .fileName = single.fileName,
                 .text = script ? *script : templates::fit(single.script, facts, {}, spelling),
                 .fitsItself = !facts.modules});
    if (!script)
        m_banner->post(
            Tone::Warning,
            tr("No partition that you may use runs this job on %1 alone, so the script asks for other cards.")
                .arg(flavour));
}

QStringList ComposePage::keepDrafts()
{
    m_form->commit();
    QStringList losses;
    for (Document *document : m_tabs->documents()) {
        document->checkFile();
        if (const auto kept = document->keepDraft(); !kept && document->holdsOnlyCopy())
            losses << tr("The changes to %1 will be lost. %2")
                          .arg(document->draft().fileName, kept.error().message);
    }
    return losses;
}

void ComposePage::clearNotice()
{
    m_banner->clear();
}

void ComposePage::showEvent(QShowEvent *)
{
    m_projects.resurvey();
    m_check->outdateRehearsal();
}

void ComposePage::resizeEvent(QResizeEvent *)
{
    constexpr int narrowestForFullForm = 800;
    m_form->setNarrow(width() < narrowestForFullForm);
}

void ComposePage::showGallery()
{
    m_form->commit();
    m_gallery->setCanGoBack(m_tabs->current() != nullptr);
    m_views->setCurrentWidget(m_gallery);
    setFocusProxy(m_gallery);
    setFocus();
}

void ComposePage::showCurrent()
{
    if (!m_tabs->current())
        return showGallery();
    m_projectTabs->followCurrent();
    m_projectTabs->warnOfFrozenFile();
    m_views->setCurrentIndex(1);
    for (QWidget *part : std::initializer_list<QWidget *>{m_form, m_problems, m_submitBar})
        part->setHidden(m_tabs->current()->draft().isPlain);
    setFocusProxy(m_tabs->current());
    setFocus();
    check();
    m_form->verticalScrollBar()->setValue(m_tabs->current()->property("formPosition").toInt());
}

slurm::Script ComposePage::currentScript() const
{
    return slurm::Script(m_tabs->current()->text(), m_workspace.facts().dialect());
}

void ComposePage::check()
{
    m_afterEdit.stop();
    const Document *document = m_tabs->current();
    if (!document || document->draft().isPlain)
        return;
    // The form would show one project's folder for the other's script.
    if (m_projectTabs->isInOtherProject()) {
        if (m_views->currentWidget() != m_gallery)
            showGallery();
        return;
    }
    m_projectTabs->showPanel();
    m_check->check(document->text(), m_projectTabs->place());
    if (!m_check->isCurrent())
        m_submitBar->showChecking();
}

bool ComposePage::reportIsCurrent() const
{
    return m_tabs->current() && !m_tabs->current()->draft().isPlain && !m_afterEdit.isActive()
        && m_check->isCurrent();
}

void ComposePage::display()
{
    // A pending edit brings a report of its own.
    if (!reportIsCurrent())
        return;
    Document *document = m_tabs->current();
    const slurm::Review &review = m_check->review();
    document->showReview(review);
    m_form->display(review, document->draft());
    m_experiment->display(review);
    m_problems->display(review.script, review.report, m_check->rehearsal());
    const QString code = m_projectTabs->describeCode(review.report);
    const QString summary = code.isEmpty() ? review.summary : tr("%1 · with %2").arg(review.summary, code);
    const auto &rehearsal = m_check->rehearsal();
    const bool failsRehearsal = rehearsal
        && std::ranges::count(rehearsal->findings, slurm::Severity::Error, &slurm::Finding::severity) > 0;
    m_submitBar->display(review.report, summary, m_workspace.facts().snapshot.has_value(), failsRehearsal);
}

void ComposePage::showReadiness()
{
    using enum SubmitBar::Readiness;
    if (m_submitter->isBusy())
        m_submitBar->setReadiness(m_submitter->isRehearsing() ? Rehearsing : Submitting);
    else
        m_submitBar->setReadiness(m_workspace.isReady() ? Ready : Offline);
}

void ComposePage::changeScript(const QString &text)
{
    m_tabs->current()->changeTo(text);
    check();
}

void ComposePage::applyFix(qsizetype finding, qsizetype fix)
{
    const slurm::Fix chosen = m_check->report().findings.value(finding).fixes.value(fix);
    if (!reportIsCurrent())
        return;
    if (chosen.folder.isEmpty()) {
        m_tabs->current()->applyEdits(chosen.edits);
        // The button is about to go.
        if (m_problems->isAncestorOf(QApplication::focusWidget()))
            m_tabs->current()->setFocus();
        return check();
    }
    m_workspace.session()->files().createFolder(chosen.folder, this, [this](const core::Result<void> &made) {
        m_banner->post(Tone::Danger, errorMessage(made));
    });
}

} // namespace gui
