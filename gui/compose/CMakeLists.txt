target_sources(jobsmith_gui PRIVATE
    ComposePage.cpp ComposePage.h
    DraftRequest.cpp DraftRequest.h
    DraftStages.cpp DraftStages.h
    JobCopies.cpp JobCopies.h
    JobResumer.cpp JobResumer.h
    LiveCheck.cpp LiveCheck.h
    Pasting.cpp Pasting.h
    ProblemsPanel.cpp ProblemsPanel.h
    ProjectTabs.cpp ProjectTabs.h
    RecentFiles.cpp RecentFiles.h
    StartDialog.cpp StartDialog.h
    SubmitBar.cpp SubmitBar.h
    SubmitController.cpp SubmitController.h
)
