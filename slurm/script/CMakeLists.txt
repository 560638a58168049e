add_library(jobsmith_script STATIC
    Comments.cpp Comments.h
    FileKind.cpp FileKind.h
    Placeholders.cpp Placeholders.h
    Request.cpp Request.h
    Script.cpp Script.h
    ScriptEdits.cpp ScriptEdits.h
    ScriptFile.cpp ScriptFile.h
    Shape.cpp Shape.h
    Sweep.cpp Sweep.h
    options/Constraint.cpp options/Constraint.h
    options/Grammars.cpp options/Grammars.h
    options/GresRequest.cpp options/GresRequest.h
    options/Hostlist.cpp
    options/OptionReader.cpp options/OptionReader.h
    options/OptionTable.cpp
    options/Options.cpp options/Options.h
    options/Overrides.cpp options/Overrides.h
    options/Values.cpp options/Values.h
    options/Version.h
    options/Words.cpp options/Words.h
)
target_link_libraries(jobsmith_script PUBLIC jobsmith_text)
jobsmith_precompile(jobsmith_script LIKE jobsmith_core)
