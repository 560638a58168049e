target_sources(jobsmith_client PRIVATE
    ContentStore.cpp ContentStore.h
    Differences.cpp Differences.h
    Freezing.cpp Freezing.h
    Git.h
    IgnoreExceptions.cpp IgnoreExceptions.h
    Inputs.cpp Inputs.h
    LineEnds.cpp LineEnds.h
    Listing.cpp Listing.h
    Manifest.cpp Manifest.h
    ProjectFolder.cpp ProjectFolder.h
    ProjectStore.cpp ProjectStore.h
    Repository.cpp Repository.h
    RunMaker.cpp RunMaker.h
    Runs.cpp Runs.h
    Secrets.cpp Secrets.h
    StagePlan.cpp StagePlan.h
)
