add_suites(live
    CliExperimentTest.cpp
    CliProjectTest.cpp
    CliRun.cpp
    CliTest.cpp
)
