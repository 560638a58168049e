#pragma once

#include <QKeySequence>
#include <QList>

namespace gui {

enum class Menu { File, Edit, Job, View, Help };

enum class ActionId {
    Connect,
    StartPractice,
    OpenSample,
    ComposeOffline,
    AddCluster,
    EditCluster,
    NewScript,
    EmptyScript,
    OpenScript,
    OpenRemoteScript,
    OpenRecent,
    OpenProject,
    OpenProjectFile,
    OpenTemplate,
    OpenRemoteTemplate,
    OpenWorkshop,
    Save,
    SaveAs,
    SaveRemote,
    SaveTemplate,
    MakeWorkshop,
    CloseScript,
    SaveLog,
    SaveActivity,
    UploadFiles,
    UploadFolder,
    Download,
    DownloadResults,
    EditFile,
    NewFolder,
    RenameFile,
    MoveFiles,
    CopyFiles,
    DeleteFiles,
    NewTerminal,
    CloseTerminal,
    AddToMenu,
    Quit,

    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    SelectAll,
    Find,
    Replace,
    SearchLog,
    FindNext,
    FindPrevious,
    GoToLine,
    ToggleComment,
    FixAll,
    Settings,

    Submit,
    Rehearse,
    TryBriefly,
    RehearseBeforeSubmit,
    StartInteractive,
    CompareStarts,
    AttachFiles,
    AttachFolder,
    ReviewProject,
    CleanUpRuns,
    CopyJob,
    RunAgain,
    RunWithTodaysCode,
    CarryOn,
    RerunFailedTasks,
    ResumeGroup,
    CompareRuns,
    EditNote,
    CopyIds,
    CopyRows,
    ExportJob,
    ShellInJob,
    OpenInBrowser,
    OpenInVsCode,
    HoldJob,
    ReleaseJob,
    ChangeJob,
    RequeueJob,
    CancelJob,
    WatchGpus,

    ComposePage,
    JobsPage,
    ClusterPage,
    FilesPage,
    TerminalPage,
    ActivityPage,
    Refresh,
    ShowCommands,
    Clusters,
    Projects,
    NextScript,
    SwitchFocus,
    ResourcesTab,
    RunTab,
    MyJobs,
    EveryonesJobs,
    FilterJobs,
    OutputTab,
    ErrorsTab,
    SummaryTab,
    ScriptTab,
    FilesTab,
    CodeTab,
    CurvesTab,
    ParentFolder,
    ShowHiddenFiles,
    ZoomIn,
    ZoomOut,
    ResetZoom,
    NextTerminal,

    FindCommand,
    Manual,
    About,
};

struct ActionInfo {
    ActionId id;
    Menu menu;
    QString title;
    QList<QKeySequence> shortcuts = {};
    Qt::ShortcutContext shortcutContext = Qt::WindowShortcut;
};

/// Every action of the window, in the order of the menus. Two may share a key only if no page shows both.
const QList<ActionInfo> &actionTable();

const ActionInfo &actionInfo(ActionId id);

} // namespace gui
