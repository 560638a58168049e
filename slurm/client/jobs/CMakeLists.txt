target_sources(jobsmith_client PRIVATE
    GpuWatch.cpp GpuWatch.h
    Interactive.cpp Interactive.h
    InteractiveAllocation.cpp InteractiveAllocation.h
    JobDetailsLoader.cpp JobDetailsLoader.h
    JobHosts.cpp JobHosts.h
    JobQueries.cpp JobQueries.h
    JobTunnels.cpp JobTunnels.h
)
