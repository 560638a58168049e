add_library(jobsmith_platform STATIC platform/Socket.h platform/System.h platform/$<IF:$<BOOL:${WIN32}>,Windows,Posix>.cpp)
set_target_properties(jobsmith_platform PROPERTIES AUTOMOC OFF)
target_link_libraries(jobsmith_platform PRIVATE $<$<BOOL:${WIN32}>:ws2_32>)

add_library(jobsmith_ssh STATIC
    ActivityLog.cpp ActivityLog.h
    Channel.h
    Command.cpp Command.h
    CommandChannel.cpp CommandChannel.h
    Connection.cpp Connection.h
    Error.h
    Files.cpp Files.h
    HostConfig.cpp HostConfig.h
    Keychain.h
    LoginTransport.h
    ProcessTransport.cpp ProcessTransport.h
    Prompt.h
    Prompter.cpp Prompter.h
    Purpose.h
    SharedChannel.cpp SharedChannel.h
    Shell.cpp Shell.h
    Transport.h
    Tunnel.cpp Tunnel.h
    libssh/AgentRelay.cpp libssh/AgentRelay.h
    libssh/Authentication.cpp
    libssh/Handles.h
    libssh/HostKey.cpp
    libssh/Identity.cpp libssh/Identity.h
    libssh/Lane.cpp libssh/Lane.h
    libssh/LaneProxy.cpp libssh/LaneProxy.h
    libssh/LibsshTransport.cpp libssh/LibsshTransport.h
    libssh/Link.cpp libssh/Link.h
    libssh/Login.h
    openssh/Askpass.h
    openssh/MuxChannel.cpp openssh/MuxChannel.h
    openssh/OpenSshTransport.cpp openssh/OpenSshTransport.h
    transfer/Download.cpp transfer/Download.h
    transfer/Plan.cpp transfer/Plan.h
    transfer/Transfer.cpp transfer/Transfer.h
    transfer/Upload.cpp transfer/Upload.h
)
file(GLOB remote_scripts CONFIGURE_DEPENDS remote/*.sh)
qt_add_resources(jobsmith_ssh ssh_remote BASE ${CMAKE_CURRENT_SOURCE_DIR} PREFIX /ssh FILES ${remote_scripts})
target_link_libraries(jobsmith_ssh PUBLIC jobsmith_platform Qt6::Core tl::expected PRIVATE Qt6::Concurrent Qt6::Network ssh)
jobsmith_precompile(jobsmith_ssh)

add_executable(jobsmith-askpass openssh/main.cpp)
target_link_libraries(jobsmith-askpass PRIVATE jobsmith_platform Qt6::Network)
add_dependencies(jobsmith_ssh jobsmith-askpass)

