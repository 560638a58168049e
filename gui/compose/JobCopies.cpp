#include "gui/compose/JobCopies.h"

#include "gui/compose/DraftRequest.h"
#include "gui/editor/EditorTabs.h"
#include "gui/project/CodeWording.h"
#include "gui/project/RunAgainDialog.h"
#include "gui/theme/Global.h"
#include "gui/workspace/Workspace.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/script/ScriptEdits.h"
#include "slurm/shell/Variables.h"
#include "slurm/text/Paths.h"

#include <QFileInfo>

namespace gui {

JobCopies::JobCopies(Workspace &workspace, EditorTabs &tabs)
    : QObject(&tabs)
    , m_workspace(workspace)
    , m_tabs(tabs)
{
}

Draft JobCopies::draftOf(const slurm::Submission &submission) const
{
    return {.title = tr("Copy of job %1").arg(submission.number),
            .fileName = submission.fileName,
            .text = submission.script,
            .arguments = slurm::joinArguments(submission.arguments)};
}

Draft JobCopies::draftOfRun(const slurm::Submission &submission, CodeChoice choice, const QString &note) const
{
    const slurm::JobOrigin &origin = submission.origin;
    Draft draft = draftOf(submission);
    draft.fileName = slurm::lastPartOf(origin.scriptPath);
    draft.note = note;
    draft.project = origin.project;
    draft.scriptPath = origin.scriptPath;
    draft.startsBesideScript = origin.startsBesideScript;
    draft.copied = CopiedRun{m_workspace.session()->profile().key(), origin, choice};
    return draft;
}

void JobCopies::open(const slurm::Submission &submission, const QString &caveat)
{
    if (!submission.origin.isRun())
        return openLone(submission, caveat);
    // A job that carried on needs the checkpoints in its folder.
    const CodeChoice suggested = submission.origin.carriesOn ? CodeChoice::CarryOn : CodeChoice::OfThatRun;
    auto *dialog = new RunAgainDialog(*m_workspace.session(), submission, suggested,
                                      RunAgainDialog::Purpose::Edit, {}, m_tabs.window());
    connect(&m_workspace, &Workspace::sessionChanged, dialog, &QDialog::reject);
    connect(dialog, &RunAgainDialog::chosen, this, [=, this](CodeChoice choice, const QString &note) {
        Draft draft = draftOfRun(submission, choice, note);
        const QString remark =
            choice == CodeChoice::OfThatRun ? QString() : takeTodaysScript(draft, submission);
        m_tabs.add(draft);
        emit opened(Tone::Accent,
                    tr("%1 This script will run with %2. %3")
                        .arg(caveat, describeCode(choice, submission.origin), remark)
                        .trimmed());
    });
    dialog->open();
}

QString JobCopies::takeTodaysScript(Draft &copy, const slurm::Submission &submission) const
{
    const QString &path = submission.origin.scriptPath;
    const QString ran =
        m_workspace.session()->record().submissionWithToken(submission.token).value_or(submission).script;
    const Result<QString> today = todaysScript(submission.origin);
    if (!today)
        return tr("The project no longer has %1, so the script itself is the job's.").arg(path);
    if (*today == ran)
        return {};
    const std::optional<slurm::Script> merged =
        withSameChanges(slurm::Script(ran), slurm::Script(copy.text), slurm::Script(*today));
    if (!merged)
        return tr("The script itself is the job's, without your changes to %1 since.").arg(path);
    copy.text = merged->text();
    return tr("It has your changes to %1 since that job.").arg(path);
}

QString JobCopies::describeTodaysScript(const slurm::Submission &submission) const
{
    const slurm::Script today(todaysScript(submission.origin).value_or(submission.script));
    QStringList options;
    for (const slurm::Option *option : differingOptions(slurm::Script(submission.script), today))
        options << u"--"_s + option->name;
    if (options.isEmpty())
        return {};
    return tr("Today's script differs from this job's in %1.").arg(slurm::listed(options));
}

void JobCopies::openLone(const slurm::Submission &submission, const QString &caveat)
{
    Draft draft = draftOf(submission);
    draft.folder = slurm::abbreviatedPath(submission.folder, m_workspace.session()->home());
    draft.copiedPath = submission.origin.localScript;
    QStringList present;
    QStringList gone;
    for (const QString &path : submission.origin.attachments) {
        const QFileInfo file(path);
        if (file.exists()) {
            draft.attachments << path;
            present << file.fileName();
        } else {
            gone << file.fileName();
        }
    }
    QStringList sentences{caveat};
    if (!present.isEmpty())
        sentences << tr("It will run with %1 as this computer has them today.").arg(slurm::listed(present));
    if (!gone.isEmpty())
        sentences << tr("This computer no longer has %1.").arg(slurm::listed(gone));
    if (present.isEmpty() || !gone.isEmpty())
        sentences << tr("It will use the files that are in %1 when it starts.").arg(draft.folder);
    m_tabs.add(draft);
    emit opened(gone.isEmpty() ? Tone::Accent : Tone::Warning, sentences.join(u' ').trimmed());
}

void JobCopies::runAgain(const slurm::Submission &submission, CodeChoice suggested)
{
    auto *dialog =
        new RunAgainDialog(*m_workspace.session(), submission, suggested, RunAgainDialog::Purpose::Submit,
                           describeTodaysScript(submission), m_tabs.window());
    connect(&m_workspace, &Workspace::sessionChanged, dialog, &QDialog::reject);
    connect(dialog, &RunAgainDialog::chosen, this, [=, this](CodeChoice choice, const QString &note) {
        submit(draftOfRun(submission, choice, note));
    });
    dialog->open();
}

Result<QString> JobCopies::todaysScript(const slurm::JobOrigin &origin) const
{
    if (const Document *tab = unsavedTabsIn(m_tabs, origin.project).value(origin.scriptPath))
        return tab->text();
    return slurm::readScriptFile(slurm::joinedPath(origin.project, origin.scriptPath))
        .map([](const QString &text) { return slurm::mendFileFormat(text).text; });
}

void JobCopies::submit(Draft draft)
{
    if (draft.codeChoice() != CodeChoice::OfThatRun) {
        const Result<QString> text = todaysScript(draft.copied->origin);
        if (!text) {
            emit errorOccurred(text.error().message);
            return;
        }
        draft.text = *text;
    }
    const slurm::ClusterFacts &facts = m_workspace.facts();
    if (slurm::check(slurm::Script(draft.text, facts.dialect()), facts).isClean()) {
        emit submitRequested(draft);
        return;
    }
    m_tabs.add(draft);
    emit opened(Tone::Warning,
                tr("Nothing was submitted yet, because the script has errors. This copy will run with %1.")
                    .arg(describeCode(draft.codeChoice(), draft.copied->origin)));
}

} // namespace gui
