#include "core/FileSystem.h"
#include "core/SafeFile.h"
#include "ssh/transport/libssh/Handles.h"
#include "ssh/transport/libssh/Login.h"

#include <QFileInfo>
#include <QMessageAuthenticationCode>
#include <QMutex>
#include <QRandomGenerator>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace ssh {
namespace {

KeyHandle serverKey(ssh_session session)
{
    ssh_key key = nullptr;
    ssh_get_server_publickey(session, &key);
    return KeyHandle(key);
}

QByteArray serverKeyInBase64(ssh_session session)
{
    char *text = nullptr;
    ssh_pki_export_pubkey_base64(serverKey(session).get(), &text);
    return TextHandle(text).get();
}

/// The host's name in known_hosts.
QByteArray nameOf(const HostConfig &config)
{
    QString name = config.hostKeyAlias;
    if (name.isEmpty())
        name = config.port == 22 ? config.hostName
                                 : u"[%1]:%2"_s.arg(config.hostName, QString::number(config.port));
    return name.toLower().toUtf8();
}

/// The keys that a known_hosts file has for the host. libssh's own reader takes two files at most,
/// skips lines with tabs or Windows line ends, and cannot be told every name.
Result<std::vector<EntryHandle>> readEntries(const QString &path, const HostConfig &config)
{
    std::vector<EntryHandle> entries;
    QFile file(path);
    if (!QFileInfo(path).isFile())
        return entries;
    if (!file.open(QIODevice::ReadOnly))
        return failure(Error::Kind::HostKey, Tr::tr("Cannot read %1: %2").arg(path, file.errorString()));
    const QByteArray name = nameOf(config);
    for (const QByteArray &untidy : file.readAll().split('\n')) {
        const QByteArray line = untidy.simplified();
        if (line.isEmpty() || line.startsWith('#') || line.startsWith('@'))
            continue;
        ssh_knownhosts_entry *entry = nullptr;
        if (ssh_known_hosts_parse_line(name.constData(), line.constData(), &entry) == SSH_OK)
            entries.emplace_back(entry);
    }
    return entries;
}

/// A key that is revoked for any host is refused for all.
bool isRevokedIn(const QString &path, ssh_session session)
{
    const QByteArray key = serverKeyInBase64(session);
    QFile file(path);
    if (key.isEmpty() || !file.open(QIODevice::ReadOnly))
        return false;
    const QByteArrayList lines = file.readAll().split('\n');
    return std::ranges::any_of(lines, [&](const QByteArray &line) {
        return line.trimmed().startsWith("@revoked") && line.contains(key);
    });
}

/// "ssh-ed25519 SHA256:…", as OpenSSH and the centres' pages print it.
QString serverFingerprint(ssh_session session)
{
    const KeyHandle key = serverKey(session);
    unsigned char *hash = nullptr;
    size_t size = 0;
    if (!key || ssh_get_publickey_hash(key.get(), SSH_PUBLICKEY_HASH_SHA256, &hash, &size) != SSH_OK)
        return {};
    const TextHandle text(ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, size));
    ssh_clean_pubkey_hash(&hash);
    return QString::fromUtf8(ssh_key_type_to_char(ssh_key_type(key.get()))) + u' '
        + QString::fromUtf8(text.get());
}

/// As OpenSSH's HashKnownHosts writes it: "|1|SALT|HMAC-SHA1 of the name", in Base64.
QByteArray hashed(const QByteArray &name)
{
    std::array<quint32, 5> words{};
    QRandomGenerator::system()->fillRange(words.data(), words.size());
    const QByteArray salt = QByteArrayView(std::as_bytes(std::span(words))).toByteArray();
    const QByteArray hash = QMessageAuthenticationCode::hash(name, salt, QCryptographicHash::Sha1);
    return "|1|" + salt.toBase64() + '|' + hash.toBase64();
}

/// libssh's own function overlooks a full disk, and may leave half a line.
Result<void> recordServerKey(ssh_session session, const QString &path, const HostConfig &config)
{
    const QFileInfo place(path);
    // People name /dev/null in order to keep no keys.
    if (path == u"/dev/null" || path.compare(u"NUL", Qt::CaseInsensitive) == 0
        || (place.exists() && !place.isFile() && !place.isDir()))
        return {};
    const QByteArrayList entry{config.hashesKnownHosts ? hashed(nameOf(config)) : nameOf(config),
                               ssh_key_type_to_char(ssh_key_type(serverKey(session).get())),
                               serverKeyInBase64(session)};

    // Each login has its own thread, and none may drop the entry that another has just added.
    static QMutex rewriting;
    const QMutexLocker lock(&rewriting);
    QByteArray entries;
    if (QFile file(path); file.exists()) {
        if (file.open(QIODevice::ReadOnly))
            entries = file.readAll();
        if (file.error() != QFile::NoError)
            return failure(Error::Kind::File, file.errorString());
    }
    if (!entries.isEmpty() && !entries.endsWith('\n'))
        entries += '\n';
    entries += entry.join(' ') + '\n';
    core::makeFolder(place.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return core::saveFile(path, entries);
}

Result<void> trustUnknownKey(ssh_session session, const HostConfig &config, const Asker &ask)
{
    const QString file = config.knownHostsFiles.value(0);
    const QString fingerprint = serverFingerprint(session);
    if (config.unknownKeys == HostConfig::UnknownKeys::Refuse) {
        return failure(Error::Kind::HostKey,
                       Tr::tr("The key of %1 is not in %2, and your ssh_config forbids unknown keys. Its "
                              "fingerprint is %3.")
                           .arg(config.title(), file, fingerprint));
    }
    const Prompt prompt{Prompt::Kind::UnknownHostKey, config.title(),
                        Tr::tr("This computer has not met %1 before. Its key's fingerprint is\n\n%2\n\nTrust "
                               "it if your centre publishes the same one.")
                            .arg(config.title(), fingerprint)};
    if (config.unknownKeys == HostConfig::UnknownKeys::Ask && !ask(prompt))
        return failure(
            Error::Kind::Cancelled,
            Tr::tr("The key of %1 was not trusted, so nothing was sent to it.").arg(config.hostName));
    if (const Result<void> recorded = recordServerKey(session, file, config); !recorded) {
        return failure(Error::Kind::HostKey,
                       Tr::tr("Cannot record the key in %1: %2").arg(file, recorded.error().message));
    }
    return {};
}

} // namespace

QString preferredHostKeyTypes(const HostConfig &config)
{
    QStringList known;
    for (const QString &file : config.knownHostsFiles) {
        // One that cannot be read fails the check of the key, after the handshake.
        const Result<std::vector<EntryHandle>> entries = readEntries(file, config);
        if (!entries)
            continue;
        for (const EntryHandle &entry : *entries)
            known << QString::fromUtf8(ssh_key_type_to_char(ssh_key_type(entry->publickey)));
    }
    QStringList types =
        u"ssh-ed25519 ecdsa-sha2-nistp521 ecdsa-sha2-nistp384 ecdsa-sha2-nistp256 rsa-sha2-512 rsa-sha2-256"_s
            .split(u' ');
    std::ranges::stable_partition(types, [&](const QString &type) {
        return known.contains(type.startsWith(u"rsa-") ? u"ssh-rsa"_s : type);
    });
    return types.join(u',');
}

Result<void> verifyHostKey(ssh_session session, const HostConfig &config, const Asker &ask)
{
    const KeyHandle key = serverKey(session);
    bool isKnown = false;
    QString contradictingFile;
    for (const QString &file : config.knownHostsFiles) {
        if (isRevokedIn(file, session))
            return failure(
                Error::Kind::HostKey,
                Tr::tr(
                    "%1 shows a key that %2 marks as revoked, so Jobsmith will not log in. Tell your centre.")
                    .arg(config.title(), file));
        const Result<std::vector<EntryHandle>> entries = readEntries(file, config);
        if (!entries)
            return failure(entries.error());
        for (const EntryHandle &entry : *entries) {
            if (ssh_key_cmp(key.get(), entry->publickey, SSH_KEY_CMP_PUBLIC) == 0)
                isKnown = true;
            else
                contradictingFile = file;
        }
    }
    if (isKnown)
        return {};
    if (contradictingFile.isEmpty())
        return trustUnknownKey(session, config, ask);
    return failure(
        Error::Kind::HostKey,
        Tr::tr("The key of %1 has changed, so Jobsmith will not log in: someone may be posing as it. "
               "It now shows %2. If your centre confirms that key, remove the old one from %3.")
            .arg(config.title(), serverFingerprint(session), contradictingFile));
}

} // namespace ssh
