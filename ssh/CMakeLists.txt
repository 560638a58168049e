add_library(jobsmith_ssh STATIC
    Command.cpp Command.h
    Connection.cpp Connection.h
    Error.h
    Files.cpp Files.h
    HostConfig.cpp HostConfig.h
    Prompt.h
    Shell.cpp Shell.h
    Transport.h
    libssh/Authentication.cpp
    libssh/Handles.h
    libssh/HostKey.cpp
    libssh/LibsshTransport.cpp libssh/LibsshTransport.h
    libssh/Link.cpp libssh/Link.h
    libssh/Login.h
    libssh/Socket.cpp libssh/Socket.h
)
qt_add_resources(jobsmith_ssh ssh_remote PREFIX /ssh FILES remote/list-folders.sh remote/read-range.sh remote/serve.sh)
target_link_libraries(jobsmith_ssh PUBLIC Qt6::Core tl::expected PRIVATE Qt6::Network ssh)
jobsmith_precompile(jobsmith_ssh)
