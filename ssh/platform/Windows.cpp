#include "ssh/platform/Socket.h"
#include "ssh/platform/System.h"

// clang-format off
#include <winsock2.h>
#include <windows.h>
#include <bcrypt.h>
#include <dpapi.h>
#include <lmcons.h>
#define SECURITY_WIN32
#include <security.h>
#include <tlhelp32.h>
// clang-format on

#include <array>
#include <cstdio>
#include <fcntl.h>
#include <io.h>

namespace ssh {
namespace {

SOCKET copyOf(Socket::Descriptor descriptor)
{
    WSAPROTOCOL_INFOW protocol{};
    WSADuplicateSocketW(static_cast<SOCKET>(descriptor), GetCurrentProcessId(), &protocol);
    return WSASocketW(FROM_PROTOCOL_INFO, FROM_PROTOCOL_INFO, FROM_PROTOCOL_INFO, &protocol, 0,
                      WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
}

} // namespace

Socket::~Socket()
{
    closesocket(static_cast<SOCKET>(m_descriptor));
}

std::shared_ptr<Socket> Socket::duplicate(Descriptor descriptor)
{
    return std::make_shared<Socket>(static_cast<Descriptor>(copyOf(descriptor)));
}

// Winsock has no socketpair(), so the two meet on the loopback address.
std::optional<std::pair<Socket::Descriptor, std::shared_ptr<Socket>>> Socket::makePair()
{
    WSADATA version{};
    WSAStartup(MAKEWORD(2, 2), &version);
    const SOCKET listener = socket(AF_INET, SOCK_STREAM, 0);
    const Socket closeListener(static_cast<Descriptor>(listener));
    const SOCKET caller = socket(AF_INET, SOCK_STREAM, 0);
    const auto owned = std::make_shared<Socket>(static_cast<Descriptor>(caller));
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    auto *name = reinterpret_cast<sockaddr *>(&address);
    int size = sizeof address;
    if (bind(listener, name, size) != 0 || listen(listener, 1) != 0 || getsockname(listener, name, &size) != 0
        || connect(caller, name, size) != 0 || getsockname(caller, name, &size) != 0)
        return std::nullopt;

    const u_short callersPort = address.sin_port;
    const SOCKET accepted = accept(listener, name, &size);
    if (accepted == INVALID_SOCKET || address.sin_port != callersPort) {
        closesocket(accepted);
        return std::nullopt;
    }
    // Else each small packet would wait for the acknowledgement of the last.
    const BOOL noDelay = TRUE;
    for (const SOCKET end : {caller, accepted})
        setsockopt(end, IPPROTO_TCP, TCP_NODELAY, reinterpret_cast<const char *>(&noDelay), sizeof noDelay);
    u_long nonBlocking = 1;
    ioctlsocket(caller, FIONBIO, &nonBlocking);
    return std::pair(static_cast<Descriptor>(accepted), owned);
}

Socket::Descriptor Socket::blockingCopy() const
{
    const SOCKET copy = copyOf(m_descriptor);
    u_long nonBlocking = 0;
    ioctlsocket(copy, FIONBIO, &nonBlocking);
    return static_cast<Descriptor>(copy);
}

void Socket::shutDown() const
{
    shutdown(static_cast<SOCKET>(m_descriptor), SD_BOTH);
}

} // namespace ssh

namespace ssh::platform {
namespace {

struct Close {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, Close>;

Handle openConsole(const wchar_t *name)
{
    return Handle(CreateFileW(name, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                              OPEN_EXISTING, 0, nullptr));
}

std::string toUtf8(std::wstring_view text)
{
    std::string bytes(3 * text.size(), '\0');
    bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                                     static_cast<int>(bytes.size()), nullptr, nullptr));
    return bytes;
}

/// In a domain, Pageant goes by the name before the @ of the account's address.
std::string pageantUser()
{
    wchar_t address[1024] = {};
    ULONG size = std::size(address);
    if (!GetUserNameExW(NameUserPrincipal, address, &size))
        return currentAccount().name;
    const std::string name = toUtf8(address);
    return name.substr(0, name.find('@'));
}

/// The SHA-256 of the word "Pageant" as this computer encrypts it, after its length in four bytes.
std::string pageantSuffix()
{
    std::array<UCHAR, 4 + CRYPTPROTECTMEMORY_BLOCK_SIZE> word{
        0, 0, 0, CRYPTPROTECTMEMORY_BLOCK_SIZE, 'P', 'a', 'g', 'e', 'a', 'n', 't'};
    CryptProtectMemory(&word[4], CRYPTPROTECTMEMORY_BLOCK_SIZE, CRYPTPROTECTMEMORY_CROSS_PROCESS);
    std::array<UCHAR, 32> sum{};
    BCRYPT_ALG_HANDLE sha256 = nullptr;
    BCryptOpenAlgorithmProvider(&sha256, BCRYPT_SHA256_ALGORITHM, nullptr, 0);
    BCryptHash(sha256, nullptr, 0, word.data(), word.size(), sum.data(), sum.size());
    BCryptCloseAlgorithmProvider(sha256, 0);

    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (const UCHAR byte : sum)
        text += {digits[byte / 16], digits[byte % 16]};
    return text;
}

} // namespace

void prepareProcess()
{
    _setmode(_fileno(stdout), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
}

bool sshSharesLogins()
{
    return false;
}

std::optional<std::string> proxyShell()
{
    return std::nullopt;
}

std::vector<std::string> standardAgents()
{
    return {R"(\\.\pipe\openssh-ssh-agent)", R"(\\.\pipe\pageant.)" + pageantUser() + '.' + pageantSuffix()};
}

Account currentAccount()
{
    wchar_t name[UNLEN + 1] = {};
    DWORD size = std::size(name);
    GetUserNameW(name, &size);
    return {toUtf8(name), {}};
}

ProcessId parentProcess()
{
    const Handle processes(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
    PROCESSENTRY32W entry{};
    entry.dwSize = sizeof entry;
    for (BOOL more = Process32FirstW(processes.get(), &entry); more;
         more = Process32NextW(processes.get(), &entry)) {
        if (entry.th32ProcessID == GetCurrentProcessId())
            return entry.th32ParentProcessID;
    }
    return 0;
}

void terminateParent(ProcessId parent)
{
    // Windows keeps a dead parent's number, which a younger process may have by now.
    const auto birthOf = [](HANDLE process) {
        FILETIME times[4] = {};
        GetProcessTimes(process, &times[0], &times[1], &times[2], &times[3]);
        return std::pair(times[0].dwHighDateTime, times[0].dwLowDateTime);
    };
    const Handle process(OpenProcess(PROCESS_TERMINATE | PROCESS_QUERY_LIMITED_INFORMATION, FALSE,
                                     static_cast<DWORD>(parent)));
    if (process && birthOf(process.get()) <= birthOf(GetCurrentProcess()))
        TerminateProcess(process.get(), 1);
}

bool printOnTerminal(const std::string &text)
{
    DWORD written = 0;
    return WriteConsoleA(openConsole(L"CONOUT$").get(), text.data(), static_cast<DWORD>(text.size()),
                         &written, nullptr);
}

std::optional<std::string> readFromTerminal(const std::string &prompt, bool echo)
{
    const Handle input = openConsole(L"CONIN$");
    DWORD normal = 0;
    GetConsoleMode(input.get(), &normal);
    SetConsoleMode(input.get(), echo ? normal : normal & ~ENABLE_ECHO_INPUT);
    printOnTerminal(prompt);
    wchar_t typed[1024];
    DWORD count = 0;
    ReadConsoleW(input.get(), typed, static_cast<DWORD>(std::size(typed)), &count, nullptr);
    SetConsoleMode(input.get(), normal);
    printOnTerminal(echo ? "" : "\n");

    const std::string line = toUtf8({typed, count});
    return line.ends_with("\r\n") ? std::optional(line.substr(0, line.size() - 2)) : std::nullopt;
}

} // namespace ssh::platform
