target_sources(jobsmith_client PRIVATE
    FileMetrics.cpp FileMetrics.h
    FilePieces.cpp FilePieces.h
    JobKey.h
    JobMetrics.cpp JobMetrics.h
    LogFollower.cpp LogFollower.h
    LogMetrics.cpp LogMetrics.h
    LogStream.cpp LogStream.h
    LogWindow.cpp LogWindow.h
    MetricSet.h
    MetricSources.cpp MetricSources.h
    MetricsCsv.cpp MetricsCsv.h
    MetricsReader.cpp MetricsReader.h
    MetricsScheduler.cpp MetricsScheduler.h
    MetricsStore.cpp MetricsStore.h
    WholeLog.cpp WholeLog.h
)
