target_sources(jobsmith_gui PRIVATE
    Fonts.cpp Fonts.h
    Global.h
    Icons.cpp Icons.h
    Theme.cpp Theme.h
)
