target_sources(jobsmith PRIVATE ${CMAKE_CURRENT_LIST_DIR}/jobsmith.rc)

# The other libraries' files must be on the path when installing. windeployqt adds Qt's.
install(TARGETS jobsmith jobsmith-cli jobsmith-askpass
    RUNTIME_DEPENDENCIES DIRECTORIES $ENV{PATH} PRE_EXCLUDE_REGEXES "^api-ms-" "^ext-ms-" POST_EXCLUDE_REGEXES "[Ss]ystem32"
    RUNTIME DESTINATION bin)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/jobsmith/manual)

find_program(WINDEPLOYQT windeployqt HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} REQUIRED)
install(CODE "execute_process(COMMAND \"${WINDEPLOYQT}\" jobsmith.exe
    WORKING_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}/bin\" COMMAND_ERROR_IS_FATAL ANY)")
set(CPACK_GENERATOR NSIS)
set(CPACK_NSIS_MUI_ICON ${CMAKE_CURRENT_LIST_DIR}/jobsmith.ico)
set(CPACK_PACKAGE_EXECUTABLES jobsmith Jobsmith)
