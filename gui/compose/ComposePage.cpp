#include "gui/compose/ComposePage.h"

#include "gui/app/Workspace.h"
#include "gui/compose/Gallery.h"
#include "gui/compose/LiveCheck.h"
#include "gui/compose/ProblemsPanel.h"
#include "gui/compose/StartDialog.h"
#include "gui/compose/SubmitBar.h"
#include "gui/editor/EditorTabs.h"
#include "gui/form/FormPanel.h"
#include "gui/widgets/Banner.h"
#include "gui/widgets/Confirm.h"
#include "gui/widgets/Parts.h"
#include "slurm/client/Remote.h"
#include "slurm/form/Retargeting.h"
#include "templates/Fitting.h"
#include "templates/Template.h"

#include <QShortcut>
#include <QStackedWidget>

namespace gui {

ComposePage::ComposePage(Workspace &workspace)
    : m_workspace(workspace)
    , m_views(new QStackedWidget)
    , m_gallery(new Gallery)
    , m_banner(new Banner(u"composeBanner"_s))
    , m_tabs(new EditorTabs(workspace.dataFolder() + u"/drafts"_s,
                            [&workspace]() -> const slurm::ClusterFacts & { return workspace.facts(); }))
    , m_form(new FormPanel(
          workspace,
          [this] { return slurm::Script(m_tabs->current()->text(), m_workspace.facts().dialect()); }))
    , m_problems(new ProblemsPanel)
    , m_submitBar(new SubmitBar)
    , m_check(new LiveCheck(workspace, this))
{
    m_views->addWidget(m_gallery);
    m_views->addWidget(panel(
        {},
        column({stretched(row({m_form, stretched(column({stretched(m_tabs), m_problems}))})), m_submitBar})));
    setLayout(column({m_banner, stretched(m_views)}));
    m_afterEdit.setSingleShot(true);

    connect(m_gallery, &Gallery::chosen, this, [this](const templates::Template &choice) {
        const slurm::ClusterFacts &facts = m_workspace.facts();
        m_tabs->add({.title = choice.name,
                     .fileName = choice.fileName,
                     .text = templates::fit(choice.script, facts),
                     .fitsItself = !facts.modules});
    });
    connect(m_gallery, &Gallery::fileWanted, m_tabs, &EditorTabs::chooseFiles);
    connect(m_gallery, &Gallery::backWanted, this, &ComposePage::showCurrent);
    connect(m_form, &FormPanel::galleryWanted, this, &ComposePage::showGallery);
    connect(m_tabs, &EditorTabs::newWanted, this, &ComposePage::showGallery);
    connect(m_tabs, &EditorTabs::noticed, this, [this](Tone tone, const QString &message) {
        m_banner->clear();
        m_banner->post(tone, message);
    });
    connect(m_submitBar, &SubmitBar::submitWanted, this, [this] { submit(); });
    connect(m_submitBar, &SubmitBar::comparisonWanted, this, [this] {
        check();
        auto *dialog = new StartDialog(*m_workspace.session(), m_check->script(), this);
        connect(dialog, &StartDialog::adopted, this, &ComposePage::changeScript);
        dialog->open();
    });
    connectEditing();
    connectWorkspace();
    showCurrent();
}

void ComposePage::connectEditing()
{
    connect(m_tabs, &EditorTabs::aboutToLeave, m_form, &FormPanel::commit);
    connect(m_tabs, &EditorTabs::currentChanged, m_banner, &Banner::clear);
    connect(m_tabs, &EditorTabs::currentChanged, this, &ComposePage::showCurrent);
    connect(m_tabs, &EditorTabs::currentEdited, &m_afterEdit, qOverload<>(&QTimer::start));
    connect(&m_afterEdit, &QTimer::timeout, this, &ComposePage::check);
    connect(m_check, &LiveCheck::reported, this, &ComposePage::display);
    connect(m_form, &FormPanel::scriptChanged, this, &ComposePage::changeScript);
    connect(m_form, &FormPanel::folderChanged, this,
            [this](const QString &folder) { m_tabs->current()->setFolder(folder); });
    connect(m_problems, &ProblemsPanel::fixChosen, this, &ComposePage::applyFix);
    connect(m_problems, &ProblemsPanel::findingChosen, this, [this](qsizetype finding) {
        m_tabs->current()->select(m_check->report().findings.value(finding).range);
    });
    connect(m_problems, &ProblemsPanel::allFixesWanted, this, [this] {
        check();
        changeScript(m_check->withSafeFixes());
    });
    new QShortcut(QKeySequence::Undo, m_form, [this] { m_tabs->current()->undo(); });
    new QShortcut(QKeySequence::Redo, m_form, [this] { m_tabs->current()->redo(); });
    // Tab belongs to the editor, so this is the way out of it.
    new QShortcut(Qt::Key_F6, m_form, [this] {
        (m_tabs->current()->hasFocus() ? static_cast<QWidget *>(m_form) : m_tabs->current())
            ->setFocus(Qt::TabFocusReason);
    });
}

void ComposePage::connectWorkspace()
{
    connect(&m_workspace, &Workspace::factsChanged, this, [this] {
        for (Document *document : m_tabs->documents())
            document->fit(m_workspace.facts());
        check();
    });
    connect(&m_workspace, &Workspace::sessionChanged, m_banner, &Banner::clear);
    connect(&m_workspace, &Workspace::filesChanged, this, &ComposePage::check);
    connect(&m_workspace, &Workspace::loadChanged, this, &ComposePage::display);
    connect(&m_workspace, &Workspace::statusChanged, this, [this, wasReady = false]() mutable {
        if (std::exchange(wasReady, m_workspace.isReady()) != m_workspace.isReady())
            check();
    });
}

QString ComposePage::startupProblem() const
{
    return m_tabs->startupProblem();
}

void ComposePage::openFile(const QString &path)
{
    m_tabs->openFile(path);
}

void ComposePage::composeFor(const QString &flavour)
{
    const slurm::ClusterFacts &facts = m_workspace.facts();
    const auto &all = templates::builtIn();
    const templates::Template &single =
        *std::ranges::find(all, u"single-gpu.sh"_s, &templates::Template::fileName);
    const slurm::Script fitted(templates::fit(single.script, facts), facts.dialect());
    const std::optional<slurm::Script> script = onFlavour(fitted, flavour, facts.snapshot.value());
    m_tabs->add({.title = single.name, .fileName = single.fileName, .text = script.value_or(fitted).text()});
    if (!script)
        m_banner->post(
            Tone::Warning,
            tr("No partition that you may use runs this job on %1 alone, so the script asks for other cards.")
                .arg(flavour));
}

void ComposePage::openCopy(const slurm::Submission &submission, const QString &caveat)
{
    m_tabs->add({.title = tr("Copy of job %1").arg(submission.number),
                 .fileName = submission.fileName,
                 .folder = slurm::abbreviatedPath(submission.folder, m_workspace.session()->home()),
                 .text = submission.script});
    m_banner->post(Tone::Accent, caveat);
}

bool ComposePage::keepDrafts(QWidget *window)
{
    m_form->commit();
    for (Document *document : m_tabs->documents()) {
        if (const auto kept = document->keepDraft(); !kept && document->draft().edited && !m_mayLoseDrafts) {
            confirm(this,
                    tr("%1\nQuit, and lose the changes to %2?").arg(kept.error(), document->draft().fileName),
                    tr("Quit"), tr("Stay"), [this, window] {
                        m_mayLoseDrafts = true;
                        window->close();
                    });
            return false;
        }
    }
    return true;
}

void ComposePage::clearNotice()
{
    m_banner->clear();
}

void ComposePage::showGallery()
{
    m_form->commit();
    m_gallery->setCanGoBack(m_tabs->current() != nullptr);
    m_views->setCurrentWidget(m_gallery);
    setFocusProxy(nullptr);
}

void ComposePage::showCurrent()
{
    if (!m_tabs->current())
        return showGallery();
    m_views->setCurrentIndex(1);
    setFocusProxy(m_tabs->current());
    setFocus();
    check();
}

void ComposePage::check()
{
    m_afterEdit.stop();
    if (const Document *document = m_tabs->current())
        m_check->check(document->text(), document->draft().folder);
}

void ComposePage::display()
{
    using enum SubmitBar::Readiness;
    Document *document = m_tabs->current();
    // A pending edit brings a report of its own.
    if (!document || m_afterEdit.isActive())
        return;
    const slurm::Script &script = m_check->script();
    const slurm::Report &report = m_check->report();
    document->showFindings(script, report.findings);
    m_form->display(script, report.findings, document->draft());
    m_problems->display(script, report);
    m_submitBar->display(report, slurm::Form(script, m_workspace.facts()).summary(),
                         m_workspace.facts().snapshot.has_value(),
                         m_submittingTo              ? Submitting
                             : m_workspace.isReady() ? Ready
                                                     : Offline);
}

void ComposePage::changeScript(const QString &text)
{
    m_tabs->current()->changeTo(text);
    check();
}

void ComposePage::applyFix(qsizetype finding, qsizetype fix)
{
    const slurm::Fix chosen = m_check->report().findings.value(finding).fixes.value(fix);
    if (m_afterEdit.isActive())
        return;
    if (chosen.folder.isEmpty()) {
        m_tabs->current()->applyEdits(chosen.edits);
        m_tabs->current()->setFocus();
        return check();
    }
    m_workspace.session()->files().createFolder(chosen.folder, this, [this](const slurm::Result<void> &made) {
        m_banner->post(Tone::Danger, made ? QString() : made.error());
    });
}

void ComposePage::submit()
{
    m_form->commit();
    slurm::ClusterSession *session = m_workspace.session();
    if (!session || !session->snapshot())
        emit clusterWanted();
    else if (!m_workspace.isReady())
        session->open();
    else if (const QString twin =
                 session->submitter().describeTwin(m_tabs->current()->text(), session->jobs());
             !twin.isEmpty() && !m_submittingTo)
        confirm(this, tr("%1 Submit it a second time?").arg(twin), tr("Submit again"), tr("Cancel"),
                [this] { send(); });
    else
        send();
}

void ComposePage::send(const QString &replaceable)
{
    m_form->commit();
    check();
    if (!m_workspace.isReady() || !m_tabs->current() || m_submittingTo)
        return;
    m_submittingTo = m_workspace.session();
    const QString fileName = m_tabs->current()->draft().fileName;
    const QString path = m_check->folder() + u'/' + fileName;
    const slurm::SubmitRequest request{
        m_check->script(), m_check->folder(), fileName, {}, path == replaceable};
    m_banner->clear();
    display();
    m_workspace.session()->submitter().submit(
        request, this, [this, path](const slurm::SubmitOutcome &outcome) { showOutcome(outcome, path); });
}

void ComposePage::showOutcome(const slurm::SubmitOutcome &outcome, const QString &path)
{
    using enum slurm::SubmitOutcome::Kind;
    const bool clusterIsShown = std::exchange(m_submittingTo, nullptr) == m_workspace.session();
    display();
    if (outcome.kind == Accepted && clusterIsShown)
        emit submitted(outcome);
    else if (outcome.kind == FileInTheWay && clusterIsShown)
        m_banner->post(Tone::Warning, tr("%1 Choose another folder, or replace it.").arg(outcome.message), {},
                       {tr("Replace it and submit"), [this, path] { send(path); }});
    else
        m_banner->post(outcome.kind == Accepted ? Tone::Success : Tone::Danger, outcome.message,
                       outcome.slurmSaid);
}

} // namespace gui
