if(JOBSMITH_FUZZER)
    add_executable(fuzzer fuzz/Fuzzer.cpp)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
    # So that the compiler and the linter keep it in step.
    add_library(fuzzer OBJECT fuzz/Fuzzer.cpp)
endif()
target_compile_definitions(fuzzer PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzzer PRIVATE jobsmith_check jobsmith_output jobsmith_ssh jobsmith_templates)

find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

add_library(test_support OBJECT support/Bash.cpp support/FakeClock.cpp support/FakeConnection.cpp
    support/Fixtures.cpp support/SampleProject.cpp support/Suite.cpp support/TestCluster.cpp)
target_compile_definitions(test_support PUBLIC SOURCE_FOLDER="$<$<BOOL:${WIN32}>:Z:>${PROJECT_SOURCE_DIR}")
if(WIN32)
    target_link_libraries(test_support PUBLIC jobsmith_gui)
else()
    find_package(Qt6 REQUIRED COMPONENTS DBus)
    add_library(pam_push MODULE ssh/PushModule.cpp)
    target_link_libraries(pam_push PRIVATE pam)
    # sshd loads it, and has no sanitizer's runtime.
    target_compile_options(pam_push PRIVATE -fno-sanitize=all)
    target_link_options(pam_push PRIVATE -fno-sanitize=all)
    target_sources(test_support PRIVATE support/Daemon.cpp support/Proxy.cpp ssh/SmallDisk.cpp ssh/Sshd.cpp
        project/RunFixture.cpp)
    target_compile_definitions(test_support PUBLIC PUSH_MODULE="$<TARGET_FILE:pam_push>")
    target_link_libraries(test_support PUBLIC Qt6::DBus)
endif()
if(JOBSMITH_WINDOW_TESTS AND NOT WIN32)
    target_sources(test_support PRIVATE gui/Driver.cpp)
    target_link_libraries(test_support PUBLIC jobsmith_gui)
endif()
target_link_libraries(test_support PUBLIC jobsmith_client jobsmith_templates Qt6::Widgets Qt6::Test Qt6::Network Qt6::Sql)
jobsmith_precompile(test_support <QTest>)

# Few programs, because each costs a link.
function(add_test_program program)
    add_executable(${program})
    target_link_libraries(${program} PRIVATE test_support)
    jobsmith_precompile(${program} LIKE test_support)
endfunction()

# Each source named …Test.cpp is one suite; run it alone with `build/bin/PROGRAM SUITE [FUNCTION...]`.
function(add_suites program)
    target_sources(${program} PRIVATE ${ARGN})
    foreach(source IN LISTS ARGN)
        cmake_path(GET source STEM suite)
        if(suite MATCHES "Test$")
            add_test(NAME ${program}.${suite} COMMAND ${program} ${suite})
            set_tests_properties(${program}.${suite} PROPERTIES TIMEOUT 600)
        endif()
    endforeach()
endfunction()

add_test_program(unit)
target_link_libraries(unit PRIVATE rapidcheck)

# Under Wine only `unit` is built, with the suites of tests/windows. Linux just compiles those, for the linter.
add_test_program(live)
if(WIN32)
    target_sources(unit PRIVATE windows/WindowsTest.cpp)
    target_link_libraries(unit PRIVATE windows_resources)
else()
    add_dependencies(live jobsmith-cli pam_push)
    add_library(windows_suites OBJECT windows/WindowsTest.cpp)
    target_link_libraries(windows_suites PRIVATE test_support)
    jobsmith_precompile(windows_suites LIKE test_support)
endif()
add_subdirectory(client)
add_subdirectory(project)
add_subdirectory(slurm)
add_subdirectory(ssh)
if(JOBSMITH_WINDOW_TESTS)
    add_dependencies(live jobsmith)
    add_subdirectory(cli)
    add_subdirectory(gui)
    add_subdirectory(templates)
endif()

if(WIN32 OR NOT JOBSMITH_WINDOW_TESTS)
    return()
endif()
add_test_program(benchmarks)
target_sources(benchmarks PRIVATE
    benchmarks/AppBenchmark.cpp
    benchmarks/CheckerBenchmark.cpp
    benchmarks/CurvesBenchmark.cpp
    benchmarks/ForesightBenchmark.cpp
    benchmarks/LinkBenchmark.cpp
    benchmarks/LogBenchmark.cpp
    benchmarks/ProjectBenchmark.cpp
    benchmarks/QueueBenchmark.cpp
    benchmarks/TransferBenchmark.cpp
    benchmarks/UsageBenchmark.cpp)
add_executable(bare-editor benchmarks/BareEditor.cpp)
target_include_directories(bare-editor SYSTEM PRIVATE ${QSCINTILLA_INCLUDE_DIR})
target_link_libraries(bare-editor PRIVATE Qt6::Widgets ${QSCINTILLA_LIBRARY})
add_library(exit_when_painted MODULE benchmarks/ExitWhenPainted.cpp)
target_link_libraries(exit_when_painted PRIVATE Qt6::Core)
set_source_files_properties(benchmarks/AppBenchmark.cpp PROPERTIES
    COMPILE_DEFINITIONS EXIT_WHEN_PAINTED="$<TARGET_FILE:exit_when_painted>")
add_dependencies(benchmarks jobsmith bare-editor exit_when_painted)
