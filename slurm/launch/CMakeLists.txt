add_library(jobsmith_launch STATIC
    Continuation.cpp Continuation.h
    Cost.cpp Cost.h
    GeneratedScript.cpp GeneratedScript.h
    LaunchPlan.cpp LaunchPlan.h
    Stages.cpp Stages.h
)
qt_add_resources(jobsmith_launch launch_scripts PREFIX /slurm/launch FILES continue.sh)
target_link_libraries(jobsmith_launch PUBLIC jobsmith_admission jobsmith_jobs jobsmith_shell)
jobsmith_precompile(jobsmith_launch LIKE jobsmith_core)
