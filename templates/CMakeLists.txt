add_library(jobsmith_templates STATIC
    Centres.cpp Centres.h
    Fitting.cpp Fitting.h
    Folders.cpp Folders.h
    Manifest.cpp Manifest.h
    Template.cpp Template.h
    Workshop.cpp Workshop.h
)
file(GLOB_RECURSE builtin RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS builtin/*)
qt_add_resources(jobsmith_templates builtin_templates PREFIX /templates FILES ${builtin})
target_link_libraries(jobsmith_templates PUBLIC jobsmith_form PRIVATE yaml-cpp::yaml-cpp)
jobsmith_precompile(jobsmith_templates LIKE jobsmith_core)
