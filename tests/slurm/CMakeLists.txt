add_suites(unit
    CheckerTest.cpp
    CommandsTest.cpp
    EveryOptionTest.cpp
    ExperimentTest.cpp
    FailuresTest.cpp
    FlowTest.cpp
    FormTest.cpp
    MetricsTest.cpp
    MissingFactsTest.cpp
    ModuleNamesTest.cpp
    OutputTest.cpp
    PastedTest.cpp
    PropertiesTest.cpp
    RandomScripts.cpp
    RecordedVerdictsTest.cpp
    RulesTest.cpp
    ScriptTest.cpp
    SpendingTest.cpp
    UsageTest.cpp
)

add_suites(live
    DifferentialTest.cpp
    RandomRequests.cpp
    UsualRequests.cpp
)

target_sources(test_support PRIVATE Recording.cpp)
# tests/versions/run gives it 1,000 requests for each layout.
set_tests_properties(live.DifferentialTest PROPERTIES TIMEOUT 3600)
