add_suites(unit
    FreezingTest.cpp
    ProjectRulesTest.cpp
)

add_suites(live
    RehearsalTest.cpp
    RunFaultsTest.cpp
    RunsTest.cpp
)
