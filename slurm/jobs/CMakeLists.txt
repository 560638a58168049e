add_library(jobsmith_jobs STATIC
    Federation.cpp Federation.h
    GpuMap.cpp GpuMap.h
    Job.cpp Job.h
    JobEvents.cpp JobEvents.h
    JobFilter.cpp JobFilter.h
    JobListing.cpp JobListing.h
    JobMerge.cpp JobMerge.h
    JobRole.h
    JobTable.cpp JobTable.h
    JobText.cpp JobText.h
    LimitReasons.cpp
    LogPaths.cpp LogPaths.h
    PendingReason.cpp PendingReason.h
    ResumePoint.cpp ResumePoint.h
    Timeline.cpp Timeline.h
)
target_link_libraries(jobsmith_jobs PUBLIC jobsmith_cluster)
jobsmith_precompile(jobsmith_jobs LIKE jobsmith_core)
