add_library(jobsmith_ssh STATIC
    ActivityLog.cpp ActivityLog.h
    Command.cpp Command.h
    Connection.cpp Connection.h
    Error.h
    Files.cpp Files.h
    HostConfig.cpp HostConfig.h
    Keychain.h
    ProcessTransport.cpp ProcessTransport.h
    Prompt.h
    Prompter.cpp Prompter.h
    Shell.cpp Shell.h
    Transport.h
    libssh/AgentRelay.cpp libssh/AgentRelay.h
    libssh/Authentication.cpp
    libssh/Handles.h
    libssh/HostKey.cpp
    libssh/Identity.cpp libssh/Identity.h
    libssh/LibsshTransport.cpp libssh/LibsshTransport.h
    libssh/Link.cpp libssh/Link.h
    libssh/Login.h
    libssh/Purpose.h
    libssh/Socket.cpp libssh/Socket.h
    openssh/Askpass.h
    openssh/OpenSshTransport.cpp openssh/OpenSshTransport.h
)
file(GLOB remote_scripts CONFIGURE_DEPENDS remote/*.sh)
qt_add_resources(jobsmith_ssh ssh_remote BASE ${CMAKE_CURRENT_SOURCE_DIR} PREFIX /ssh FILES ${remote_scripts})
target_link_libraries(jobsmith_ssh PUBLIC Qt6::Core tl::expected PRIVATE Qt6::Network ssh)
jobsmith_precompile(jobsmith_ssh)

add_executable(jobsmith-askpass openssh/main.cpp)
target_link_libraries(jobsmith-askpass PRIVATE Qt6::Network)
add_dependencies(jobsmith_ssh jobsmith-askpass)
install(TARGETS jobsmith-askpass)
