add_library(jobsmith_core STATIC
    Background.cpp Background.h
    Clock.cpp Clock.h
    FileSystem.cpp FileSystem.h
    Global.h
    Json.cpp Json.h
    Result.h
    SafeFile.cpp SafeFile.h
    Storage.cpp Storage.h
    Translations.cpp Translations.h
)
target_link_libraries(jobsmith_core PUBLIC Qt6::Core Qt6::Concurrent tl::expected)
if(APPLE)
    set(data_from_programs ../Resources)
elseif(WIN32)
    set(data_from_programs .)
else()
    set(data_from_programs ../share/jobsmith)
endif()
set_source_files_properties(Storage.cpp PROPERTIES
    COMPILE_DEFINITIONS JOBSMITH_DATA_FROM_PROGRAMS="${data_from_programs}")
set(english ${PROJECT_SOURCE_DIR}/resources/translations/jobsmith_en.ts)
qt_add_translation(english_plurals ${english} OPTIONS -silent)
qt_add_resources(jobsmith_core plurals BASE ${CMAKE_CURRENT_BINARY_DIR} PREFIX /translations FILES ${english_plurals})
jobsmith_precompile(jobsmith_core)
