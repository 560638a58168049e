add_library(jobsmith_script STATIC
    script/Body.cpp script/Body.h
    script/Constraint.cpp script/Constraint.h
    script/Grammars.cpp script/Grammars.h
    script/GresRequest.cpp script/GresRequest.h
    script/ModuleLines.cpp script/ModuleLines.h
    script/OptionReader.cpp script/OptionReader.h
    script/OptionTable.cpp
    script/Options.cpp script/Options.h
    script/Overrides.cpp script/Overrides.h
    script/Placeholders.cpp script/Placeholders.h
    script/Request.cpp script/Request.h
    script/Script.cpp script/Script.h
    script/ScriptEdits.cpp script/ScriptEdits.h
    script/ScriptFile.cpp script/ScriptFile.h
    script/Shape.cpp script/Shape.h
    script/SrunOptions.cpp script/SrunOptions.h
    script/Text.cpp script/Text.h
    script/Values.cpp script/Values.h
    script/Variables.cpp script/Variables.h
    script/Version.h
    script/Wording.cpp script/Wording.h
    script/Words.cpp script/Words.h
)
target_link_libraries(jobsmith_script PUBLIC Qt6::Core tl::expected)
jobsmith_precompile(jobsmith_script)

add_library(jobsmith_cluster STATIC
    cluster/AccountingReplies.cpp cluster/AccountingReplies.h
    cluster/Admission.cpp cluster/Admission.h
    cluster/Cards.cpp cluster/Cards.h
    cluster/ClusterFacts.cpp cluster/ClusterFacts.h
    cluster/ControlReplies.cpp cluster/ControlReplies.h
    cluster/GpuMap.cpp cluster/GpuMap.h
    cluster/Gres.cpp cluster/Gres.h
    cluster/HistoryReplies.cpp
    cluster/Job.cpp cluster/Job.h
    cluster/JobEvents.cpp cluster/JobEvents.h
    cluster/JobFields.cpp cluster/JobFields.h
    cluster/JobMerge.cpp cluster/JobMerge.h
    cluster/JobReplies.cpp cluster/JobReplies.h
    cluster/JobTable.cpp cluster/JobTable.h
    cluster/JobWords.cpp cluster/JobWords.h
    cluster/Json.cpp cluster/Json.h
    cluster/LimitReasons.cpp
    cluster/Load.cpp cluster/Load.h
    cluster/LogPaths.cpp cluster/LogPaths.h
    cluster/Modules.cpp cluster/Modules.h
    cluster/NodeReplies.cpp cluster/NodeReplies.h
    cluster/Placement.cpp cluster/Placement.h
    cluster/Policy.cpp cluster/Policy.h
    cluster/Records.cpp cluster/Records.h
    cluster/Snapshot.cpp cluster/Snapshot.h
    cluster/Timeline.cpp cluster/Timeline.h
    cluster/Waiting.cpp cluster/Waiting.h
)
target_link_libraries(jobsmith_cluster PUBLIC jobsmith_script)
jobsmith_precompile(jobsmith_cluster LIKE jobsmith_script)

add_library(jobsmith_form STATIC
    form/Choices.cpp
    form/Field.h
    form/Form.cpp form/Form.h
    form/GpuSelection.cpp form/GpuSelection.h
    form/Retargeting.cpp form/Retargeting.h
    form/Summary.cpp
)
target_link_libraries(jobsmith_form PUBLIC jobsmith_cluster)
jobsmith_precompile(jobsmith_form LIKE jobsmith_script)

add_library(jobsmith_check STATIC
    check/Assistance.cpp check/Assistance.h
    check/Blanks.cpp check/Blanks.h
    check/Checker.cpp check/Checker.h
    check/FileFacts.h
    check/Finding.cpp check/Finding.h
    check/Inspection.cpp check/Inspection.h
    check/Rules.h
    check/ShellCheck.cpp check/ShellCheck.h
    check/rules/Cluster.cpp
    check/rules/Combinations.cpp
    check/rules/Directives.cpp
    check/rules/File.cpp
    check/rules/GpuUse.cpp
    check/rules/Guesses.cpp
    check/rules/Ignored.cpp
    check/rules/Interpreter.cpp
    check/rules/Misfit.cpp
    check/rules/Modules.cpp
    check/rules/Names.cpp
    check/rules/Paths.cpp
    check/rules/Placeholders.cpp
    check/rules/Steps.cpp
    check/rules/Typography.cpp
    check/rules/Values.cpp
)
target_link_libraries(jobsmith_check PUBLIC jobsmith_form)
jobsmith_precompile(jobsmith_check LIKE jobsmith_script)

add_library(jobsmith_output STATIC
    output/Diagnosis.cpp output/Diagnosis.h
    output/GpuHistory.cpp output/GpuHistory.h
    output/JobReport.cpp output/JobReport.h
    output/LogDecoder.cpp output/LogDecoder.h
    output/Mends.cpp
    output/Metrics.cpp output/Metrics.h
    output/NvidiaSmi.cpp output/NvidiaSmi.h
    output/WebAddress.cpp output/WebAddress.h
)
target_link_libraries(jobsmith_output PUBLIC jobsmith_form)
jobsmith_precompile(jobsmith_output LIKE jobsmith_script)

add_library(jobsmith_client STATIC
    client/Background.cpp client/Background.h
    client/ClusterProfile.cpp client/ClusterProfile.h
    client/ClusterSession.cpp client/ClusterSession.h
    client/ClusterWatch.cpp client/ClusterWatch.h
    client/Discovery.cpp client/Discovery.h
    client/FileLookup.cpp client/FileLookup.h
    client/GpuWatch.cpp client/GpuWatch.h
    client/Interactive.cpp client/Interactive.h
    client/JobControl.cpp client/JobControl.h
    client/JobDossier.cpp client/JobDossier.h
    client/JobInquiry.cpp client/JobInquiry.h
    client/JobStore.cpp client/JobStore.h
    client/JobTracker.cpp client/JobTracker.h
    client/LogFollower.cpp client/LogFollower.h
    client/LogMetrics.cpp client/LogMetrics.h
    client/LogWindow.cpp client/LogWindow.h
    client/Poller.cpp client/Poller.h
    client/PracticeCluster.cpp client/PracticeCluster.h
    client/Reconnector.cpp client/Reconnector.h
    client/Remote.cpp client/Remote.h
    client/StartComparison.cpp client/StartComparison.h
    client/Storage.cpp client/Storage.h
    client/Submitter.cpp client/Submitter.h
    client/WholeLog.cpp client/WholeLog.h
)
file(GLOB remote_scripts CONFIGURE_DEPENDS client/remote/*.sh)
qt_add_resources(jobsmith_client client_remote BASE ${CMAKE_CURRENT_SOURCE_DIR} PREFIX /slurm FILES ${remote_scripts})
target_link_libraries(jobsmith_client PUBLIC jobsmith_check jobsmith_output jobsmith_ssh Qt6::Concurrent PRIVATE Qt6::Sql)
set_source_files_properties(client/Storage.cpp PROPERTIES
    COMPILE_DEFINITIONS JOBSMITH_DATA_FROM_PROGRAMS="$<IF:$<BOOL:${APPLE}>,../Resources,../share/jobsmith>")
jobsmith_precompile(jobsmith_client)
