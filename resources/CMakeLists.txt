# The programs look for these in ../share/jobsmith, in the build tree as when installed.
set(built_data ${PROJECT_BINARY_DIR}/share/jobsmith)
file(MAKE_DIRECTORY ${built_data})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs ${built_data}/manual RESULT linked SYMBOLIC)

if(APPLE)
    include(packaging/MacOS.cmake)
elseif(WIN32)
    include(packaging/Windows.cmake)
else()
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/practice ${built_data}/practice SYMBOLIC)
    include(packaging/Linux.cmake)
endif()

set(CPACK_PACKAGE_NAME jobsmith)
set(CPACK_PACKAGE_VENDOR "Jobsmith maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
