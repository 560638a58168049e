target_sources(jobsmith_client PRIVATE
    JobControl.cpp JobControl.h
    JobStore.cpp JobStore.h JobStoreMemos.cpp
    JobTracker.cpp JobTracker.h
    JobWriter.cpp JobWriter.h
    JobOrigin.h
)
