set(icon ${CMAKE_CURRENT_LIST_DIR}/jobsmith.icns)
target_sources(jobsmith PRIVATE ${icon})
set_source_files_properties(${icon} TARGET_DIRECTORY jobsmith PROPERTIES MACOSX_PACKAGE_LOCATION Resources)
set_target_properties(jobsmith PROPERTIES
    OUTPUT_NAME Jobsmith
    MACOSX_BUNDLE_BUNDLE_NAME Jobsmith
    MACOSX_BUNDLE_GUI_IDENTIFIER app.jobsmith.Jobsmith
    MACOSX_BUNDLE_ICON_FILE jobsmith.icns
    MACOSX_BUNDLE_BUNDLE_VERSION ${PROJECT_VERSION}
    MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION})

set(contents Jobsmith.app/Contents)
install(TARGETS jobsmith BUNDLE DESTINATION .)
install(TARGETS jobsmith-cli jobsmith-askpass DESTINATION ${contents}/MacOS)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${contents}/Resources/manual)

find_program(MACDEPLOYQT macdeployqt HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} REQUIRED)
install(CODE "execute_process(
    COMMAND \"${MACDEPLOYQT}\" Jobsmith.app -codesign=-
        -executable=${contents}/MacOS/jobsmith-cli -executable=${contents}/MacOS/jobsmith-askpass
    WORKING_DIRECTORY \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\" COMMAND_ERROR_IS_FATAL ANY)")
set(CPACK_GENERATOR DragNDrop)
