target_sources(jobsmith_client PRIVATE
    PlannedJobs.cpp PlannedJobs.h
    StartComparison.cpp StartComparison.h
    SubmitCommand.cpp SubmitCommand.h
    SubmitFlow.cpp SubmitFlow.h
    SubmitRequest.cpp SubmitRequest.h
    Submitter.cpp Submitter.h
)
