target_sources(jobsmith_gui PRIVATE
    Logging.cpp Logging.h
    PlainCommands.cpp PlainCommands.h
    Settings.cpp Settings.h
    SystemKeychain.cpp SystemKeychain.h
    Workspace.cpp Workspace.h
)
