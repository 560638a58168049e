target_sources(jobsmith_gui PRIVATE
    ColourScheme.cpp ColourScheme.h
    Keyboard.h
    MenuEntry.cpp MenuEntry.h
    Notifications.cpp Notifications.h
)
