add_suites(unit
    LibsshConfigTest.cpp
    LocalNamesTest.cpp
)

add_suites(live
    CentresTest.cpp
    ChannelsTest.cpp
    HostFileTest.cpp
    HostKeysTest.cpp
    LoginTest.cpp
    ProfilesTest.cpp
    SafeFileTest.cpp
    ShellTest.cpp
    TransferFaultsTest.cpp
    TransferFixture.cpp
    TransferTest.cpp
)
