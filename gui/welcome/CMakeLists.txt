target_sources(jobsmith_gui PRIVATE
    ClusterDialog.cpp ClusterDialog.h
    KeyDialog.cpp KeyDialog.h
    PromptDialog.cpp PromptDialog.h
    Remedy.cpp Remedy.h
    WelcomePage.cpp WelcomePage.h
)
