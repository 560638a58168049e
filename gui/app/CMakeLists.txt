target_sources(jobsmith_gui PRIVATE
    CommandBar.cpp CommandBar.h
    CommandList.cpp CommandList.h
    Launch.cpp Launch.h
    LazyPage.h
    MainWindow.cpp MainWindow.h
    Manual.cpp Manual.h
    MenuBar.cpp MenuBar.h
    NavigationRail.cpp NavigationRail.h
    SettingsDialog.cpp SettingsDialog.h
    TopBar.cpp TopBar.h
    Workshops.cpp Workshops.h
)
