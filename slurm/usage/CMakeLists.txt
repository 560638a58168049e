add_library(jobsmith_usage STATIC
    AccountedRun.h
    Allowances.cpp Allowances.h
    Disks.cpp Disks.h
    Efficiency.cpp Efficiency.h
    Median.h
    NodeUse.cpp NodeUse.h
    Priority.cpp Priority.h
    Spending.cpp Spending.h
    Summary.cpp Summary.h
    WaitingLine.cpp WaitingLine.h
)
target_link_libraries(jobsmith_usage PUBLIC jobsmith_jobs)
jobsmith_precompile(jobsmith_usage LIKE jobsmith_core)
