add_library(jobsmith_check STATIC
    Assistance.cpp Assistance.h
    Blanks.cpp Blanks.h
    CheckContext.cpp CheckContext.h
    Checker.cpp Checker.h
    FileFacts.cpp FileFacts.h
    Finding.cpp Finding.h
    Review.cpp Review.h
    Rules.h
    ShellCheck.cpp ShellCheck.h
    Silencing.cpp Silencing.h
    SiteRules.cpp SiteRules.h
    StageCheck.cpp StageCheck.h
    rules/Cluster.cpp
    rules/Combinations.cpp
    rules/Containers.cpp
    rules/Dependencies.cpp
    rules/Directives.cpp
    rules/Environment.cpp
    rules/Experiment.cpp
    rules/File.cpp
    rules/GpuTools.cpp
    rules/GpuUse.cpp
    rules/Guesses.cpp
    rules/Ignored.cpp
    rules/Interpreter.cpp
    rules/Launch.cpp rules/Launch.h
    rules/Launchers.cpp
    rules/Login.cpp
    rules/Modules.cpp
    rules/NamedFiles.cpp
    rules/Names.cpp
    rules/NoNodeFits.cpp
    rules/ParallelSteps.cpp
    rules/Paths.cpp
    rules/Placeholders.cpp
    rules/Project.cpp
    rules/Ranks.cpp
    rules/ShellSlips.cpp
    rules/Signals.cpp
    rules/StepSizes.cpp rules/StepSizes.h
    rules/Steps.cpp
    rules/Sweep.cpp
    rules/Typography.cpp
    rules/Values.cpp
    rules/Variables.cpp
)
qt_add_resources(jobsmith_check shellcheck BASE ${PROJECT_SOURCE_DIR}/resources FILES ${PROJECT_SOURCE_DIR}/resources/shellcheck.txt PREFIX /)
target_link_libraries(jobsmith_check PUBLIC jobsmith_commands jobsmith_form)
jobsmith_precompile(jobsmith_check LIKE jobsmith_core)
