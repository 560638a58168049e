#include "gui/widgets/ActionTable.h"

#include "gui/platform/Keyboard.h"
#include "gui/widgets/Parts.h"

namespace gui {
namespace {

QList<QKeySequence> keysOrOnMac(const QKeySequence &usual, const QKeySequence &onMac)
{
    return {isMac ? onMac : usual};
}

} // namespace

const QList<ActionInfo> &actionTable()
{
    const QList<QKeySequence> deleteKeys = keysOrOnMac(QKeySequence::Delete, Qt::CTRL | Qt::Key_Backspace);
    static const QList<ActionInfo> table = {
        {ActionId::Connect, Menu::File, Tr::tr("Connect")},
        {ActionId::StartPractice, Menu::File, Tr::tr("Start the practice cluster")},
        {ActionId::OpenSample, Menu::File, Tr::tr("Open the sample cluster")},
        {ActionId::ComposeOffline, Menu::File, Tr::tr("Compose a script")},
        {ActionId::AddCluster, Menu::File, Tr::tr("Add with options…")},
        {ActionId::EditCluster, Menu::File, Tr::tr("Edit the cluster…")},
        {ActionId::NewScript, Menu::File, Tr::tr("New script"), {QKeySequence::New}},
        {ActionId::EmptyScript, Menu::File, Tr::tr("Empty script")},
        {ActionId::OpenScript, Menu::File, Tr::tr("Open a file on this computer…"), {QKeySequence::Open}},
        {ActionId::OpenRemoteScript,
         Menu::File,
         Tr::tr("Open a file on the cluster…"),
         {Qt::CTRL | Qt::SHIFT | Qt::Key_O}},
        {ActionId::OpenRecent, Menu::File, Tr::tr("Open a recent file…"), {Qt::CTRL | Qt::Key_E}},
        {ActionId::OpenProject, Menu::File, Tr::tr("Open a folder as a project…")},
        {ActionId::OpenProjectFile,
         Menu::File,
         Tr::tr("Open a file of the project…"),
         {Qt::CTRL | Qt::Key_P}},
        {ActionId::OpenTemplate, Menu::File, Tr::tr("Open a template folder on this computer…")},
        {ActionId::OpenRemoteTemplate, Menu::File, Tr::tr("Open a template folder on the cluster…")},
        {ActionId::OpenWorkshop, Menu::File, Tr::tr("Open a workshop file…")},
        {ActionId::Save, Menu::File, Tr::tr("Save"), {QKeySequence::Save}},
        {ActionId::SaveAs, Menu::File, Tr::tr("Save as…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S}},
        {ActionId::SaveRemote, Menu::File, Tr::tr("Save on the cluster…")},
        {ActionId::SaveTemplate, Menu::File, Tr::tr("Save as a template…")},
        {ActionId::MakeWorkshop, Menu::File, Tr::tr("Make a workshop file…")},
        {ActionId::CloseScript, Menu::File, Tr::tr("Close the script"), {Qt::CTRL | Qt::Key_W}},
        {ActionId::SaveLog, Menu::File, Tr::tr("Save the log on this computer"), {QKeySequence::Save}},
        {ActionId::SaveActivity, Menu::File, Tr::tr("Save the commands sent…")},
        {ActionId::UploadFiles, Menu::File, Tr::tr("Upload files…")},
        {ActionId::UploadFolder, Menu::File, Tr::tr("Upload a folder…")},
        {ActionId::Download, Menu::File, Tr::tr("Download…")},
        {ActionId::DownloadResults, Menu::File, Tr::tr("Download the job's results…")},
        {ActionId::EditFile, Menu::File, Tr::tr("Open the file")},
        {ActionId::NewFolder, Menu::File, Tr::tr("New folder…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_N}},
        {ActionId::RenameFile, Menu::File, Tr::tr("Rename…"), {Qt::Key_F2}},
        {ActionId::MoveFiles, Menu::File, Tr::tr("Move into…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_M}},
        {ActionId::CopyFiles, Menu::File, Tr::tr("Copy into…"), {Qt::CTRL | Qt::Key_D}},
        {ActionId::DeleteFiles, Menu::File, Tr::tr("Delete…"), deleteKeys, Qt::WidgetShortcut},
        {ActionId::NewTerminal,
         Menu::File,
         Tr::tr("New terminal on the login node"),
         {Qt::CTRL | Qt::SHIFT | Qt::Key_T}},
        {ActionId::CloseTerminal,
         Menu::File,
         Tr::tr("Close the terminal"),
         {Qt::CTRL | Qt::SHIFT | Qt::Key_W}},
        {ActionId::AddToMenu, Menu::File, Tr::tr("Add to the applications menu")},
        {ActionId::Quit, Menu::File, Tr::tr("Quit"), {Qt::CTRL | Qt::Key_Q}},

        {ActionId::Undo, Menu::Edit, Tr::tr("Undo"), {QKeySequence::Undo}},
        {ActionId::Redo, Menu::Edit, Tr::tr("Redo"), {QKeySequence::Redo}},
        // Text widgets take these four keys themselves.
        {ActionId::Cut, Menu::Edit, Tr::tr("Cut"), {QKeySequence::Cut}, Qt::WidgetShortcut},
        {ActionId::Copy, Menu::Edit, Tr::tr("Copy"), {QKeySequence::Copy}, Qt::WidgetShortcut},
        {ActionId::Paste, Menu::Edit, Tr::tr("Paste"), {QKeySequence::Paste}, Qt::WidgetShortcut},
        {ActionId::SelectAll,
         Menu::Edit,
         Tr::tr("Select all"),
         {QKeySequence::SelectAll},
         Qt::WidgetShortcut},
        {ActionId::Find, Menu::Edit, Tr::tr("Find"), {QKeySequence::Find}},
        {ActionId::Replace, Menu::Edit, Tr::tr("Replace"),
         keysOrOnMac(Qt::CTRL | Qt::Key_H, Qt::CTRL | Qt::ALT | Qt::Key_F)},
        {ActionId::SearchLog, Menu::Edit, Tr::tr("Search the log"), {QKeySequence::Find}},
        {ActionId::FindNext, Menu::Edit, Tr::tr("Next match"), keysOrOnMac(Qt::Key_F3, Qt::CTRL | Qt::Key_G)},
        {ActionId::FindPrevious, Menu::Edit, Tr::tr("Previous match"),
         keysOrOnMac(Qt::SHIFT | Qt::Key_F3, Qt::CTRL | Qt::SHIFT | Qt::Key_G)},
        {ActionId::GoToLine, Menu::Edit, Tr::tr("Go to line…"), {QKeyCombination(controlKey, Qt::Key_G)}},
        {ActionId::ToggleComment, Menu::Edit, Tr::tr("Toggle comment"), {Qt::CTRL | Qt::Key_Slash}},
        {ActionId::FixAll, Menu::Edit, Tr::tr("Fix all")},
        {ActionId::Settings, Menu::Edit, Tr::tr("Settings…"), {Qt::CTRL | Qt::Key_Comma}},

        {ActionId::Submit, Menu::Job, Tr::tr("Submit"), {Qt::CTRL | Qt::Key_Return}},
        {ActionId::Rehearse, Menu::Job, Tr::tr("Rehearse"), {Qt::CTRL | Qt::Key_R}},
        {ActionId::TryBriefly, Menu::Job, Tr::tr("Try it for five minutes")},
        {ActionId::RehearseBeforeSubmit, Menu::Job, Tr::tr("Rehearse before each Submit")},
        {ActionId::StartInteractive, Menu::Job, Tr::tr("Start an interactive job")},
        {ActionId::CompareStarts, Menu::Job, Tr::tr("Start sooner: where would it start first?")},
        {ActionId::AttachFiles, Menu::Job, Tr::tr("Attach files…")},
        {ActionId::AttachFolder, Menu::Job, Tr::tr("Attach a folder…")},
        {ActionId::ReviewProject, Menu::Job, Tr::tr("Review what is sent…")},
        {ActionId::CleanUpRuns, Menu::Job, Tr::tr("Clean up old runs…")},
        {ActionId::CopyJob, Menu::Job, Tr::tr("Edit a copy")},
        {ActionId::RunAgain, Menu::Job, Tr::tr("Run exactly this again…")},
        {ActionId::RunWithTodaysCode, Menu::Job, Tr::tr("Run again with today's code…")},
        {ActionId::CarryOn, Menu::Job, Tr::tr("Carry on in this run's folder with today's code…")},
        {ActionId::RerunFailedTasks, Menu::Job, Tr::tr("Rerun the failed tasks")},
        {ActionId::ResumeGroup, Menu::Job, Tr::tr("Resume what did not succeed…")},
        {ActionId::CompareRuns, Menu::Job, Tr::tr("Compare the two selected jobs")},
        {ActionId::EditNote, Menu::Job, Tr::tr("Edit the note…")},
        {ActionId::CopyIds, Menu::Job, Tr::tr("Copy the ids")},
        {ActionId::CopyRows, Menu::Job, Tr::tr("Copy the rows"), {QKeySequence::Copy}, Qt::WidgetShortcut},
        {ActionId::ExportJob, Menu::Job, Tr::tr("Export the job as one file…")},
        {ActionId::ShellInJob, Menu::Job, Tr::tr("Open a shell in the job")},
        {ActionId::OpenInBrowser, Menu::Job, Tr::tr("Open in browser…")},
        {ActionId::OpenInVsCode, Menu::Job, Tr::tr("Open in VS Code…")},
        {ActionId::HoldJob, Menu::Job, Tr::tr("Hold")},
        {ActionId::ReleaseJob, Menu::Job, Tr::tr("Release")},
        {ActionId::ChangeJob, Menu::Job, Tr::tr("Change time or partition…")},
        {ActionId::RequeueJob, Menu::Job, Tr::tr("Requeue")},
        {ActionId::CancelJob, Menu::Job, Tr::tr("Cancel job"), deleteKeys, Qt::WidgetShortcut},
        {ActionId::WatchGpus, Menu::Job, Tr::tr("Watch GPUs")},

        {ActionId::ComposePage, Menu::View, Tr::tr("Compose"), {Qt::CTRL | Qt::Key_1}},
        {ActionId::JobsPage, Menu::View, Tr::tr("Jobs"), {Qt::CTRL | Qt::Key_2}},
        {ActionId::ClusterPage, Menu::View, Tr::tr("Cluster"), {Qt::CTRL | Qt::Key_3}},
        {ActionId::FilesPage, Menu::View, Tr::tr("Files"), {Qt::CTRL | Qt::Key_4}},
        {ActionId::TerminalPage, Menu::View, Tr::tr("Terminal"), {Qt::CTRL | Qt::Key_5}},
        {ActionId::ActivityPage, Menu::View, Tr::tr("Activity"), {Qt::CTRL | Qt::Key_6}},
        {ActionId::Refresh, Menu::View, Tr::tr("Refresh"), {QKeySequence::Refresh}},
        {ActionId::ShowCommands, Menu::View, Tr::tr("Show the plain commands")},
        {ActionId::Clusters, Menu::View, Tr::tr("Clusters…")},
        {ActionId::Projects, Menu::View, Tr::tr("Projects…")},
        {ActionId::NextScript, Menu::View, Tr::tr("Next script"), {QKeySequence::NextChild}},
        {ActionId::SwitchFocus, Menu::View, Tr::tr("Between the form and the script"), {Qt::Key_F6}},
        {ActionId::ResourcesTab, Menu::View, Tr::tr("The form's Resources tab")},
        {ActionId::RunTab, Menu::View, Tr::tr("The form's Run tab")},
        {ActionId::MyJobs, Menu::View, Tr::tr("My jobs")},
        {ActionId::EveryonesJobs, Menu::View, Tr::tr("Everyone's jobs")},
        {ActionId::FilterJobs, Menu::View, Tr::tr("Filter the jobs"), {Qt::CTRL | Qt::Key_L}},
        {ActionId::OutputTab, Menu::View, Tr::tr("The job's Output tab")},
        {ActionId::ErrorsTab, Menu::View, Tr::tr("The job's Errors tab")},
        {ActionId::SummaryTab, Menu::View, Tr::tr("The job's Summary tab")},
        {ActionId::ScriptTab, Menu::View, Tr::tr("The job's Script tab")},
        {ActionId::FilesTab, Menu::View, Tr::tr("The job's Files tab")},
        {ActionId::CodeTab, Menu::View, Tr::tr("The job's Code tab")},
        {ActionId::CurvesTab, Menu::View, Tr::tr("The selected jobs' Curves tab")},
        {ActionId::ParentFolder, Menu::View, Tr::tr("Parent folder"),
         keysOrOnMac(Qt::ALT | Qt::Key_Up, Qt::CTRL | Qt::Key_Up)},
        {ActionId::ShowHiddenFiles, Menu::View, Tr::tr("Hidden files"),
         keysOrOnMac(Qt::CTRL | Qt::Key_H, Qt::CTRL | Qt::SHIFT | Qt::Key_Period)},
        {ActionId::ZoomIn, Menu::View, Tr::tr("Zoom in"), {QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal}},
        {ActionId::ZoomOut, Menu::View, Tr::tr("Zoom out"), {QKeySequence::ZoomOut}},
        {ActionId::ResetZoom, Menu::View, Tr::tr("Usual size"), {Qt::CTRL | Qt::Key_0}},
        {ActionId::NextTerminal,
         Menu::View,
         Tr::tr("Next terminal"),
         {QKeyCombination(controlKey, Qt::Key_Tab)}},

        // A terminal keeps the first key for its programs.
        {ActionId::FindCommand,
         Menu::Help,
         Tr::tr("Find a command…"),
         {Qt::CTRL | Qt::Key_K, Qt::CTRL | Qt::SHIFT | Qt::Key_K}},
        {ActionId::Manual, Menu::Help, Tr::tr("Manual"), {QKeySequence::HelpContents}},
        {ActionId::About, Menu::Help, Tr::tr("About Jobsmith")},
    };
    return table;
}

const ActionInfo &actionInfo(ActionId id)
{
    const auto found = std::ranges::find(actionTable(), id, &ActionInfo::id);
    Q_ASSERT_X(found != actionTable().end(), "actionInfo", "Every ActionId needs a row.");
    return *found;
}

} // namespace gui
