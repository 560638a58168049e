add_library(jobsmith_platform STATIC platform/Socket.h platform/System.h platform/$<IF:$<BOOL:${WIN32}>,Windows,Posix>.cpp)
set_target_properties(jobsmith_platform PROPERTIES AUTOMOC OFF)
if(WIN32)
    target_link_libraries(jobsmith_platform PRIVATE bcrypt crypt32 secur32 ws2_32)
endif()

add_library(jobsmith_ssh STATIC
    ActivityLog.cpp ActivityLog.h
    CommandChannel.cpp CommandChannel.h
    Connection.cpp Connection.h
    FileChange.cpp FileChange.h
    Files.cpp Files.h
    HostEntry.cpp HostEntry.h
    HostFile.cpp HostFile.h
    Keychain.h
    Prompter.cpp Prompter.h
    Route.cpp Route.h
    Shell.cpp Shell.h
    Tunnel.cpp Tunnel.h
    UserKeys.cpp UserKeys.h
    channel/Channel.h
    channel/ChannelRequest.h
    channel/Command.cpp channel/Command.h
    channel/Global.h
    channel/Logging.cpp channel/Logging.h
    transfer/Download.cpp transfer/Download.h
    transfer/DownloadWriter.cpp transfer/DownloadWriter.h
    transfer/LocalFiles.cpp transfer/LocalFiles.h
    transfer/LocalNames.cpp transfer/LocalNames.h
    transfer/Pacer.cpp transfer/Pacer.h
    transfer/Plan.cpp transfer/Plan.h
    transfer/ShellChannel.cpp transfer/ShellChannel.h
    transfer/SourceFile.cpp transfer/SourceFile.h
    transfer/TarArchive.cpp transfer/TarArchive.h
    transfer/Transfer.cpp transfer/Transfer.h
    transfer/Upload.cpp transfer/Upload.h
    transfer/UploadReader.cpp transfer/UploadReader.h
    transport/ConfigError.cpp transport/ConfigError.h
    transport/HostConfig.cpp transport/HostConfig.h
    transport/LoginLine.cpp transport/LoginLine.h
    transport/LoginTransport.h
    transport/ProcessTransport.cpp transport/ProcessTransport.h
    transport/Prompt.h
    transport/SharedChannel.cpp transport/SharedChannel.h
    transport/Transport.h
    transport/libssh/AgentRelay.cpp transport/libssh/AgentRelay.h
    transport/libssh/Authentication.cpp
    transport/libssh/Handles.h
    transport/libssh/HostKey.cpp
    transport/libssh/Identity.cpp transport/libssh/Identity.h
    transport/libssh/LibsshChannel.cpp transport/libssh/LibsshChannel.h
    transport/libssh/LibsshChannelProxy.cpp transport/libssh/LibsshChannelProxy.h
    transport/libssh/LibsshConfig.cpp transport/libssh/LibsshConfig.h
    transport/libssh/LibsshSession.cpp transport/libssh/LibsshSession.h
    transport/libssh/LibsshTransport.cpp transport/libssh/LibsshTransport.h
    transport/libssh/Login.h
    transport/openssh/Askpass.h
    transport/openssh/MuxChannel.cpp transport/openssh/MuxChannel.h
    transport/openssh/OpenSshTransport.cpp transport/openssh/OpenSshTransport.h
)
file(GLOB remote_scripts CONFIGURE_DEPENDS remote/*.sh)
qt_add_resources(jobsmith_ssh ssh_remote BASE ${CMAKE_CURRENT_SOURCE_DIR} PREFIX /ssh FILES ${remote_scripts})
target_link_libraries(jobsmith_ssh PUBLIC jobsmith_core jobsmith_platform PRIVATE Qt6::Network ssh)
jobsmith_precompile(jobsmith_ssh)

add_executable(jobsmith-askpass transport/openssh/main.cpp)
target_link_libraries(jobsmith-askpass PRIVATE jobsmith_platform Qt6::Network)
add_dependencies(jobsmith_ssh jobsmith-askpass)

