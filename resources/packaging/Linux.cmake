install(TARGETS jobsmith jobsmith-cli jobsmith-askpass)
install(DIRECTORY practice DESTINATION share/jobsmith USE_SOURCE_PERMISSIONS)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/jobsmith/manual)
install(FILES icons/jobsmith.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES packaging/jobsmith.png DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/128x128/apps)
install(FILES packaging/app.jobsmith.Jobsmith.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES packaging/mime.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages RENAME jobsmith.xml)
install(FILES packaging/copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/jobsmith)

# The launcher names the program by its full path, which is known only when installing.
install(CODE "
    get_filename_component(PROGRAM_FOLDER \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}\" ABSOLUTE)
    configure_file(\"${CMAKE_CURRENT_LIST_DIR}/jobsmith.desktop.in\" \"${CMAKE_CURRENT_BINARY_DIR}/jobsmith.desktop\" @ONLY)")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/jobsmith.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)

# Debian wants these compressed, without a time stamp.
function(install_compressed name destination)
    set(compressed ${CMAKE_CURRENT_BINARY_DIR}/${name}.gz)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS packaging/${name})
    execute_process(COMMAND gzip -9n INPUT_FILE ${CMAKE_CURRENT_SOURCE_DIR}/packaging/${name} OUTPUT_FILE ${compressed}
        COMMAND_ERROR_IS_FATAL ANY)
    install(FILES ${compressed} DESTINATION ${destination})
endfunction()
foreach(page jobsmith.1 jobsmith-cli.1 jobsmith-askpass.1)
    install_compressed(${page} ${CMAKE_INSTALL_MANDIR}/man1)
endforeach()
install_compressed(changelog ${CMAKE_INSTALL_DATADIR}/doc/jobsmith)

file(STRINGS practice/packages practice_packages)
list(TRANSFORM practice_packages REPLACE " .*" "")
list(JOIN practice_packages ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
set(CPACK_GENERATOR DEB)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)

set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Jobsmith logs in over SSH, fits a template to the cluster, and shows the
mistakes in a batch script before it is submitted. It then follows the job's
output and explains failures. It installs nothing on the cluster.

The suggested packages are for its practice cluster only.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Plug-ins and programs, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "openssh-client, qt6-qpa-plugins, libqt6sql6-sqlite, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "shellcheck, fonts-inter, xdg-utils")
