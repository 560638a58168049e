add_library(jobsmith_output STATIC
    Csv.cpp Csv.h
    Diagnosis.cpp Diagnosis.h
    FailureFinder.cpp FailureFinder.h
    FailureTable.cpp FailureTable.h
    GpuHistory.cpp GpuHistory.h
    JobExport.cpp JobExport.h
    JobReport.cpp JobReport.h
    LogDecoder.cpp LogDecoder.h
    LogTables.cpp LogTables.h
    Mends.cpp
    Metrics.cpp Metrics.h
    NvidiaSmi.cpp NvidiaSmi.h
    Readings.cpp Readings.h
    Traceback.cpp Traceback.h
    WebAddress.cpp WebAddress.h
)
qt_add_resources(jobsmith_output failures BASE ${PROJECT_SOURCE_DIR}/resources FILES ${PROJECT_SOURCE_DIR}/resources/failures.txt PREFIX /)
target_link_libraries(jobsmith_output PUBLIC jobsmith_check)
jobsmith_precompile(jobsmith_output LIKE jobsmith_core)
