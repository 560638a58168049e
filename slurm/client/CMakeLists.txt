add_library(jobsmith_client STATIC)
add_subdirectory(remote)
add_subdirectory(queue)
add_subdirectory(session)
add_subdirectory(logs)
add_subdirectory(jobs)
add_subdirectory(project)
add_subdirectory(submit)
add_subdirectory(rehearsal)
add_subdirectory(usage)

file(GLOB remote_scripts CONFIGURE_DEPENDS remote/*.sh remote/*.py)
qt_add_resources(jobsmith_client client_remote BASE ${CMAKE_CURRENT_SOURCE_DIR} PREFIX /slurm/client FILES ${remote_scripts})
qt_add_resources(jobsmith_client client_data BASE ${PROJECT_SOURCE_DIR}/resources PREFIX /
    FILES ${PROJECT_SOURCE_DIR}/resources/sample-cluster.json ${PROJECT_SOURCE_DIR}/resources/secrets.txt)

# Debian ships no CMake file for libgit2.
find_path(GIT2_INCLUDE_DIR git2.h REQUIRED)
find_library(GIT2_LIBRARY git2 REQUIRED)
target_include_directories(jobsmith_client SYSTEM PRIVATE ${GIT2_INCLUDE_DIR})
target_link_libraries(jobsmith_client PUBLIC jobsmith_check jobsmith_output jobsmith_ssh PRIVATE Qt6::Sql ${GIT2_LIBRARY})
jobsmith_precompile(jobsmith_client)
