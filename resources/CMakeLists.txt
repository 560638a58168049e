# The programs look for the practice cluster in ../share/jobsmith, in the build tree as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/jobsmith)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/practice ${PROJECT_BINARY_DIR}/share/jobsmith/practice SYMBOLIC)
install(DIRECTORY practice DESTINATION share/jobsmith USE_SOURCE_PERMISSIONS)

install(FILES icons/jobsmith.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
# The launcher names the program by its full path, which is known only when installing.
install(CODE "
    get_filename_component(PROGRAM_FOLDER \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}\" ABSOLUTE)
    configure_file(\"${CMAKE_CURRENT_SOURCE_DIR}/jobsmith.desktop.in\" \"${CMAKE_CURRENT_BINARY_DIR}/jobsmith.desktop\" @ONLY)")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/jobsmith.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
