#include "ssh/libssh/Handles.h"
#include "ssh/libssh/Login.h"

namespace ssh {
namespace {

/// "ssh-ed25519 SHA256:…", as OpenSSH and the centres' pages print it.
QString serverFingerprint(ssh_session session)
{
    ssh_key rawKey = nullptr;
    ssh_get_server_publickey(session, &rawKey);
    const KeyHandle key(rawKey);
    unsigned char *hash = nullptr;
    size_t size = 0;
    if (!key || ssh_get_publickey_hash(key.get(), SSH_PUBLICKEY_HASH_SHA256, &hash, &size) != SSH_OK)
        return {};
    const TextHandle text(ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, size));
    ssh_clean_pubkey_hash(&hash);
    return QString::fromUtf8(ssh_key_type_to_char(ssh_key_type(key.get()))) + u' '
        + QString::fromUtf8(text.get());
}

Result<void> trustUnknownKey(ssh_session session, const HostConfig &config, const Asker &ask)
{
    const QString fingerprint = serverFingerprint(session);
    if (config.unknownKeys == HostConfig::UnknownKeys::Refuse) {
        return failure(Error::Kind::HostKey,
                       Tr::tr("The key of %1 is not in %2, and your ssh_config forbids unknown keys. Its "
                              "fingerprint is %3.")
                           .arg(config.hostName, config.knownHostsFile, fingerprint));
    }
    const Prompt prompt{Prompt::Kind::UnknownHostKey, config.hostName,
                        Tr::tr("This computer has not met %1 before. Its key's fingerprint is\n\n%2\n\nTrust "
                               "it if your centre publishes the same one.")
                            .arg(config.hostName, fingerprint)};
    if (config.unknownKeys == HostConfig::UnknownKeys::Ask && !ask(prompt))
        return failure(
            Error::Kind::Cancelled,
            Tr::tr("The key of %1 was not trusted, so nothing was sent to it.").arg(config.hostName));
    if (ssh_session_update_known_hosts(session) != SSH_OK) {
        return failure(Error::Kind::HostKey,
                       Tr::tr("Cannot record the key in %1: %2")
                           .arg(config.knownHostsFile, QString::fromUtf8(ssh_get_error(session))));
    }
    return {};
}

} // namespace

Result<void> verifyHostKey(ssh_session session, const HostConfig &config, const Asker &ask)
{
    switch (ssh_session_is_known_server(session)) {
    case SSH_KNOWN_HOSTS_OK:
        return {};
    case SSH_KNOWN_HOSTS_UNKNOWN:
    case SSH_KNOWN_HOSTS_NOT_FOUND:
        return trustUnknownKey(session, config, ask);
    case SSH_KNOWN_HOSTS_CHANGED:
    case SSH_KNOWN_HOSTS_OTHER:
        return failure(
            Error::Kind::HostKey,
            Tr::tr("The key of %1 has changed, so Jobsmith will not log in: someone may be posing as it. "
                   "It now shows %2. If your centre confirms that key, remove the old one from %3.")
                .arg(config.hostName, serverFingerprint(session), config.knownHostsFile));
    case SSH_KNOWN_HOSTS_ERROR:
        break;
    }
    return failure(
        Error::Kind::HostKey,
        Tr::tr("Cannot read %1: %2").arg(config.knownHostsFile, QString::fromUtf8(ssh_get_error(session))));
}

} // namespace ssh
