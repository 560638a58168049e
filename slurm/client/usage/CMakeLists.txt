target_sources(jobsmith_client PRIVATE
    DiskSurvey.cpp DiskSurvey.h
    UsageReader.cpp UsageReader.h
)
