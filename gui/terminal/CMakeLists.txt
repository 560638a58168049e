target_sources(jobsmith_gui PRIVATE
    DetachedJobs.cpp DetachedJobs.h
    InteractiveTab.cpp InteractiveTab.h
    InteractiveText.cpp InteractiveText.h
    TerminalPage.cpp TerminalPage.h
    TerminalScreen.cpp TerminalScreen.h
    TerminalTab.cpp TerminalTab.h
    TerminalView.cpp TerminalView.h
    VsCodeDialog.cpp VsCodeDialog.h
)
