# Debian ships neither a CMake nor a pkg-config file for QScintilla.
get_target_property(qt_include_folders Qt6::Widgets INTERFACE_INCLUDE_DIRECTORIES)
find_path(QSCINTILLA_INCLUDE_DIR Qsci/qsciscintilla.h HINTS ${qt_include_folders} REQUIRED)
find_library(QSCINTILLA_LIBRARY NAMES qscintilla2_qt6 REQUIRED)
find_path(VTERM_INCLUDE_DIR vterm.h REQUIRED)
find_library(VTERM_LIBRARY vterm REQUIRED)

add_library(jobsmith_gui STATIC
    activity/ActivityModel.cpp activity/ActivityModel.h
    activity/ActivityPage.cpp activity/ActivityPage.h
    app/ClusterDialog.cpp app/ClusterDialog.h
    app/Launch.cpp app/Launch.h
    app/MainWindow.cpp app/MainWindow.h
    app/Manual.cpp app/Manual.h
    app/MenuBar.cpp app/MenuBar.h
    app/NavigationRail.cpp app/NavigationRail.h
    app/Remedy.cpp app/Remedy.h
    app/Settings.cpp app/Settings.h
    app/SettingsDialog.cpp app/SettingsDialog.h
    app/SystemKeychain.cpp app/SystemKeychain.h
    app/TopBar.cpp app/TopBar.h
    app/Workspace.cpp app/Workspace.h
    cluster/ClusterPage.cpp cluster/ClusterPage.h
    cluster/FlavourCard.cpp cluster/FlavourCard.h
    cluster/TimelineView.cpp cluster/TimelineView.h
    compose/ComposePage.cpp compose/ComposePage.h
    compose/Dispatcher.cpp compose/Dispatcher.h
    compose/LiveCheck.cpp compose/LiveCheck.h
    compose/ProblemsPanel.cpp compose/ProblemsPanel.h
    compose/SeverityLook.h
    compose/StartDialog.cpp compose/StartDialog.h
    compose/SubmitBar.cpp compose/SubmitBar.h
    editor/Document.cpp editor/Document.h
    editor/Draft.cpp editor/Draft.h
    editor/EditorTabs.cpp editor/EditorTabs.h
    editor/EditorTheme.cpp editor/EditorTheme.h
    editor/FindBar.cpp editor/FindBar.h
    editor/RemoteScripts.cpp editor/RemoteScripts.h
    editor/ScriptEditor.cpp editor/ScriptEditor.h
    editor/Utf8Offsets.cpp editor/Utf8Offsets.h
    files/FilesPage.cpp files/FilesPage.h
    files/FilesPane.cpp files/FilesPane.h
    files/FolderModel.cpp files/FolderModel.h
    files/FolderView.cpp files/FolderView.h
    files/RemoteDialogs.cpp files/RemoteDialogs.h
    files/TransferBar.cpp files/TransferBar.h
    files/TransferRow.cpp files/TransferRow.h
    form/Attachments.cpp form/Attachments.h
    form/ChoicePopup.cpp form/ChoicePopup.h
    form/ConstraintBox.cpp form/ConstraintBox.h
    form/FieldBox.cpp form/FieldBox.h
    form/FormPanel.cpp form/FormPanel.h
    form/Questions.cpp form/Questions.h
    gallery/ClusterTemplates.cpp gallery/ClusterTemplates.h
    gallery/Gallery.cpp gallery/Gallery.h
    gallery/Preview.cpp gallery/Preview.h
    gallery/SaveTemplateDialog.cpp gallery/SaveTemplateDialog.h
    jobs/BrowserDialog.cpp jobs/BrowserDialog.h
    jobs/ChangeDialog.cpp jobs/ChangeDialog.h
    jobs/JobActions.cpp jobs/JobActions.h
    jobs/JobDelegate.cpp jobs/JobDelegate.h
    jobs/JobDetails.cpp jobs/JobDetails.h
    jobs/JobsModel.cpp jobs/JobsModel.h
    jobs/JobsPage.cpp jobs/JobsPage.h
    jobs/JobsView.cpp jobs/JobsView.h
    jobs/SummaryView.cpp jobs/SummaryView.h
    log/LogPane.cpp log/LogPane.h
    log/LogSearchBar.cpp log/LogSearchBar.h
    log/LogView.cpp log/LogView.h
    log/Plot.cpp log/Plot.h
    log/PlotPanel.cpp log/PlotPanel.h
    platform/ColourScheme.cpp platform/ColourScheme.h
    platform/Keyboard.h
    platform/Notifications.cpp platform/Notifications.h
    terminal/TerminalPage.cpp terminal/TerminalPage.h
    terminal/TerminalScreen.cpp terminal/TerminalScreen.h
    terminal/TerminalTab.cpp terminal/TerminalTab.h
    terminal/TerminalView.cpp terminal/TerminalView.h
    theme/Icons.cpp theme/Icons.h
    theme/Theme.cpp theme/Theme.h
    welcome/PromptDialog.cpp welcome/PromptDialog.h
    welcome/WelcomePage.cpp welcome/WelcomePage.h
    widgets/Banner.cpp widgets/Banner.h
    widgets/Commands.cpp widgets/Commands.h
    widgets/Confirm.cpp widgets/Confirm.h
    widgets/Parts.cpp widgets/Parts.h
    widgets/Pill.cpp widgets/Pill.h
    widgets/Views.cpp widgets/Views.h
)
file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(jobsmith_gui gui_icons BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${icons})
qt_add_resources(jobsmith_gui gui_style PREFIX /gui FILES theme/style.qss)
target_include_directories(jobsmith_gui SYSTEM PUBLIC ${QSCINTILLA_INCLUDE_DIR} ${VTERM_INCLUDE_DIR})
target_link_libraries(jobsmith_gui PUBLIC jobsmith_client jobsmith_templates Qt6::Widgets ${QSCINTILLA_LIBRARY} PRIVATE Qt6::Svg qt6keychain ${VTERM_LIBRARY})
if(LINUX)
    find_package(Qt6 REQUIRED COMPONENTS DBus)
    target_link_libraries(jobsmith_gui PRIVATE Qt6::DBus)
endif()
jobsmith_precompile(jobsmith_gui <QApplication> <QBoxLayout> <QDialog> <QLabel> <QLineEdit> <QPainter> <QPushButton> <QToolButton>)

add_executable(jobsmith WIN32 MACOSX_BUNDLE main.cpp)
target_compile_definitions(jobsmith PRIVATE JOBSMITH_VERSION="${PROJECT_VERSION}")
target_link_libraries(jobsmith PRIVATE jobsmith_gui)

