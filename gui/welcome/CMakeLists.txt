target_sources(jobsmith_gui PRIVATE
    ClassFields.cpp ClassFields.h
    ClusterDialog.cpp ClusterDialog.h
    JoinWorkshopDialog.cpp JoinWorkshopDialog.h
    KeyDialog.cpp KeyDialog.h
    MakeWorkshopDialog.cpp MakeWorkshopDialog.h
    PromptDialog.cpp PromptDialog.h
    Remedy.cpp Remedy.h
    WelcomePage.cpp WelcomePage.h
)
