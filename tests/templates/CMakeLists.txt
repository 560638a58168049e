add_suites(unit
    TemplatesTest.cpp
    WorkshopTest.cpp
)

add_suites(live
    BuiltInTest.cpp
)
