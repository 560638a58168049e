add_library(jobsmith_commands STATIC
    AssocMgr.cpp AssocMgr.h
    FieldTable.h
    JobAllocation.cpp JobAllocation.h
    JobFields.cpp JobFields.h
    JobSource.h
    Quota.cpp Quota.h
    Records.cpp Records.h
    Sacct.cpp Sacct.h
    Sacctmgr.cpp Sacctmgr.h
    SacctRuns.cpp SacctRuns.h
    Sbatch.cpp Sbatch.h
    Scontrol.cpp Scontrol.h
    Sinfo.cpp Sinfo.h
    Squeue.cpp Squeue.h
    SqueueLine.cpp SqueueLine.h
    Sshare.cpp Sshare.h
)
target_link_libraries(jobsmith_commands PUBLIC jobsmith_jobs jobsmith_usage)
jobsmith_precompile(jobsmith_commands LIKE jobsmith_core)
