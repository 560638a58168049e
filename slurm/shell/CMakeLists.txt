add_library(jobsmith_shell STATIC
    Body.cpp Body.h
    Expander.cpp Expander.h
    Experiment.cpp Experiment.h
    Flow.cpp Flow.h
    JobSize.cpp JobSize.h
    Lexer.cpp Lexer.h
    ModuleLines.cpp ModuleLines.h
    NamedPaths.cpp NamedPaths.h
    Needs.cpp Needs.h
    Pasted.cpp Pasted.h
    Programs.cpp Programs.h
    ShellState.cpp ShellState.h
    ShellText.cpp ShellText.h
    SrunOptions.cpp SrunOptions.h
    SweptWords.cpp SweptWords.h
    Syntax.cpp Syntax.h
    Tracer.cpp Tracer.h TracerCalls.cpp
    Variables.cpp Variables.h
)
qt_add_resources(jobsmith_shell programs BASE ${PROJECT_SOURCE_DIR}/resources FILES ${PROJECT_SOURCE_DIR}/resources/programs.txt PREFIX /)
target_link_libraries(jobsmith_shell PUBLIC jobsmith_script)
jobsmith_precompile(jobsmith_shell LIKE jobsmith_core)
