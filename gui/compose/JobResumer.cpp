#include "gui/compose/JobResumer.h"

#include "gui/compose/DraftStages.h"
#include "gui/editor/EditorTabs.h"
#include "gui/project/CodeWording.h"
#include "gui/theme/Global.h"
#include "gui/workspace/Workspace.h"
#include "slurm/client/project/Freezing.h"
#include "slurm/client/project/Runs.h"
#include "slurm/client/submit/SubmitFlow.h"
#include "slurm/shell/Variables.h"
#include "slurm/text/Paths.h"

#include <QFileInfo>

namespace gui {
namespace {

QString describeWhatRuns(const slurm::ResumePoint &point)
{
    const QString name = point.name.simplified();
    const QString what =
        point.runs == 0 ? name : Tr::tr("%n run(s) of %1", nullptr, slurm::pluralCount(point.runs)).arg(name);
    return (point.hasLaterStages ? Tr::tr("Submit %1 again, and the stages that follow?")
                                 : Tr::tr("Submit %1 again?"))
        .arg(what);
}

QString describeWhatStays(const slurm::ResumePoint &point)
{
    const QString place = Tr::tr("What has succeeded stays as it is. The rest runs in the same folder, and "
                                 "takes its place in the list.");
    if (point.resumption.role.sweep.isEmpty())
        return place;
    return Tr::tr("%1 Each run keeps its values; to try others, submit the script again.").arg(place);
}

} // namespace

JobResumer::JobResumer(Workspace &workspace, EditorTabs &tabs)
    : QObject(&tabs)
    , m_workspace(workspace)
    , m_tabs(tabs)
{
}

QList<slurm::Submission> JobResumer::submissionsOf(const QList<slurm::Job> &jobs) const
{
    QMap<std::pair<qint64, slurm::JobNumber>, QString> tokens;
    for (const slurm::Job &job : jobs)
        tokens.insert({job.memo->submitTime, job.parent}, job.memo->token);
    QStringList inOrder = tokens.values();
    inOrder.removeDuplicates();
    QList<slurm::Submission> submissions;
    for (const QString &token : std::as_const(inOrder)) {
        if (const auto submission = m_workspace.session()->record().submissionWithToken(token))
            submissions << *submission;
    }
    return submissions;
}

void JobResumer::resume(slurm::JobNumber group)
{
    const QList<slurm::Job> jobs = jobsOfGroup(group, m_workspace.session()->listedJobs());
    const std::optional<slurm::ResumePoint> point = resumePointOf(jobs);
    const QList<slurm::Submission> submissions = submissionsOf(jobs);
    if (!point || !point->isPossible() || submissions.isEmpty()) {
        emit errorOccurred(tr("Job %1 has nothing that could be submitted again now.").arg(group));
        return;
    }
    const slurm::Submission &latest = submissions.last();
    const bool isInUse = latest.origin.isRun() && hasUnfinishedJob(*m_workspace.session(), latest.origin);
    const QList<CodeOffer> offers = offersFor(latest, isInUse);
    const RunAgainDialog::Question question{.title = tr("Resume job %1").arg(group),
                                            .text = describeWhatRuns(*point),
                                            .offers = offers,
                                            .suggested = offers[offers.first().isPossible ? 0 : 1].choice,
                                            .remark = describeWhatStays(*point),
                                            .verb = tr("Submit"),
                                            .note = jobs.first().memo->note};
    auto *dialog = new RunAgainDialog(question, m_tabs.window());
    connect(&m_workspace, &Workspace::sessionChanged, dialog, &QDialog::reject);
    connect(dialog, &RunAgainDialog::chosen, this, [=, this](CodeChoice choice, const QString &note) {
        ResumeOrder order = orderFor(submissions, choice);
        order.draft.note = note;
        order.resumption = point->resumption;
        order.keepsFolder = isInUse;
        if (choice == CodeChoice::OfThatRun)
            emit ordered(order);
        else
            orderWithTodaysScript(order, slurm::joinedPath(latest.folder, latest.fileName));
    });
    dialog->open();
}

QString JobResumer::describeTodaysScripts(const slurm::Submission &latest) const
{
    const Draft draft = orderFor({latest}, CodeChoice::CarryOn).draft;
    QStringList changed;
    for (const slurm::StageLaunch &stage : latest.plan) {
        const std::optional<Result<QString>> today = readScriptBeside(draft, stage.source.path, m_tabs);
        if (!today || !*today)
            return tr("With your changes to the scripts and the attached files since.");
        if (slurm::mendFileFormat(**today).text != stage.source.text)
            changed << stage.source.path;
    }
    if (changed.isEmpty())
        return tr("No script has changed since. To mend one, edit the script itself: a tab from Edit a copy "
                  "does not count.");
    return tr("With your changes to %1, and any stage that they add.").arg(slurm::listed(changed));
}

QList<CodeOffer> JobResumer::offersFor(const slurm::Submission &latest, bool isInUse) const
{
    const slurm::JobOrigin &origin = latest.origin;
    if (!origin.isRun()) {
        return {{CodeChoice::CarryOn, tr("With today's scripts"), describeTodaysScripts(latest)},
                {CodeChoice::OfThatRun, tr("With the same scripts"),
                 tr("As they were submitted, with the files that the folder has now.")}};
    }
    CodeOffer today{CodeChoice::CarryOn, tr("With today's code"),
                    tr("What the project holds now, beside the results so far.")};
    CodeOffer same{CodeChoice::OfThatRun, tr("With the same code"), describe(origin.code)};
    if (!QFileInfo(origin.project).isDir())
        today = {today.choice, today.title, tr("The project is no longer on this computer."), false};
    if (isInUse)
        today = {today.choice, today.title,
                 tr("Not until the other runs have ended: they still need their code."), false};
    if (isInUse && successorOf(*m_workspace.session(), latest))
        same = {same.choice, same.title, tr("Another job is using the folder, with other code."), false};
    return {today, same};
}

ResumeOrder JobResumer::orderFor(const QList<slurm::Submission> &submissions, CodeChoice choice) const
{
    const slurm::Submission &latest = submissions.last();
    const slurm::JobOrigin &origin = latest.origin;
    ResumeOrder order{.draft = {.fileName = latest.fileName,
                                .folder = latest.folder,
                                .text = latest.script,
                                .arguments = slurm::joinArguments(latest.arguments),
                                .copiedPath = origin.localScript},
                      .origin = origin};
    if (origin.isRun()) {
        order.draft.fileName = slurm::lastPartOf(origin.scriptPath);
        order.draft.project = origin.project;
        order.draft.scriptPath = origin.scriptPath;
        order.draft.startsBesideScript = origin.startsBesideScript;
        order.draft.copied = CopiedRun{m_workspace.session()->profile().key(), origin, choice};
        return order;
    }
    for (const slurm::Submission &submission : submissions) {
        if (choice == CodeChoice::CarryOn) {
            order.draft.attach(submission.origin.attachments);
            continue;
        }
        for (const slurm::StageLaunch &stage : submission.plan)
            order.stages.insert(stage.source.path, stage.source.text);
    }
    return order;
}

void JobResumer::orderWithTodaysScript(ResumeOrder order, const QString &pathOnCluster)
{
    const auto take = [this, order](const Result<QString> &text) mutable {
        if (!text) {
            emit errorOccurred(slurm::nothingSubmitted(text.error()).message);
            return;
        }
        order.draft.text = slurm::mendFileFormat(*text).text;
        emit ordered(order);
    };
    if (const auto local = readScriptBeside(order.draft, slurm::lastPartOf(order.draft.fileName), m_tabs))
        return core::Callback<QString>(take)(*local);
    readRemoteScript(*m_workspace.session(), pathOnCluster, this, take);
}

} // namespace gui
