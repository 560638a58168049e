#include "ssh/UserKeys.h"

#include "core/FileSystem.h"
#include "core/SafeFile.h"
#include "ssh/Connection.h"
#include "ssh/Files.h"
#include "ssh/transport/libssh/Handles.h"
#include "ssh/transport/libssh/Identity.h"

#include <QDataStream>
#include <QDir>

namespace ssh {
namespace {

constexpr QLatin1StringView publicEnding{".pub"};

bool isPrivateKey(const QString &path)
{
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly)
        && file.readLine(100).contains("PRIVATE KEY-----");
}

/// A portal may hand out a PEM key without its public half. Empty if it is locked.
QByteArray derivePublicBlob(const QString &path)
{
    ssh_key key = nullptr;
    char *text = nullptr;
    if (ssh_pki_import_privkey_file(QFile::encodeName(path).constData(), "", nullptr, nullptr, &key)
        == SSH_OK)
        ssh_pki_export_pubkey_base64(KeyHandle(key).get(), &text);
    return QByteArray::fromBase64(TextHandle(text).get());
}

QString freeKeyPath(const QDir &folder)
{
    QString path = folder.filePath(u"id_ed25519"_s);
    for (int number = 2; QFile::exists(path) || QFile::exists(path + publicEnding); ++number)
        path = folder.filePath(u"id_ed25519_%1"_s.arg(number));
    return path;
}

/// Not through a SafeFile, which would replace a key that has appeared meanwhile.
Result<void> writeNewPrivateFile(const QString &path, const QByteArray &bytes)
{
    constexpr QIODevice::OpenMode mode = QIODevice::WriteOnly | QIODevice::NewOnly;
    QFile file(path);
    const bool isOpen =
        core::hasUnixPermissions ? file.open(mode, QFile::ReadOwner | QFile::WriteOwner) : file.open(mode);
    if (isOpen && file.write(bytes) == bytes.size() && file.flush())
        return {};
    const QString cause = file.errorString();
    if (isOpen)
        file.remove();
    return failure(Error::Kind::File, Tr::tr("Cannot save %1: %2.").arg(path, cause));
}

} // namespace

QString userKeyFolder()
{
    return QFileInfo(userConfigFile()).path();
}

Result<UserKey> readKey(const QString &path)
{
    const QString privatePath = path.endsWith(publicEnding) ? path.chopped(publicEnding.size()) : path;
    if (QFileInfo(privatePath).isFile() && isPuttyKey(privatePath))
        return failure(Error::Kind::Input, advisePuttyKey(privatePath));
    if (!isPrivateKey(privatePath))
        return failure(Error::Kind::Input,
                       Tr::tr("%1 is not a private SSH key. A key is two files, such as id_ed25519 and "
                              "id_ed25519.pub, and Jobsmith needs the first.")
                           .arg(privatePath));
    QByteArray blob = publicBlobIn(privatePath);
    if (blob.isEmpty())
        blob = derivePublicBlob(privatePath);
    if (blob.isEmpty())
        blob = publicBlobIn(privatePath + publicEnding);
    QByteArray type;
    QDataStream fields(blob);
    fields >> type;
    if (type.isEmpty())
        return failure(
            Error::Kind::Input,
            Tr::tr("The public half of %1 cannot be read. Put its .pub file beside it.").arg(privatePath));
    return UserKey{privatePath,
                   QString::fromLatin1(type).simplified() + u' ' + QString::fromLatin1(blob.toBase64())};
}

QList<UserKey> listKeys(const QString &folder)
{
    QList<UserKey> keys;
    for (const QFileInfo &file : QDir(folder).entryInfoList(QDir::Files, QDir::Name)) {
        if (file.fileName().endsWith(publicEnding))
            continue;
        if (const Result<UserKey> key = readKey(file.filePath()))
            keys << *key;
    }
    return keys;
}

Result<UserKey> makeKey(const QString &folder, const QString &passphrase)
{
    const QByteArray secret = passphrase.toUtf8();
    ssh_key key = nullptr;
    char *text = nullptr;
#if LIBSSH_VERSION_INT >= SSH_VERSION_INT(0, 12, 0)
    const int generated = ssh_pki_generate_key(SSH_KEYTYPE_ED25519, nullptr, &key);
#else
    const int generated = ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, &key);
#endif
    if (generated != SSH_OK
        || ssh_pki_export_privkey_base64(
               KeyHandle(key).get(), secret.isEmpty() ? nullptr : secret.constData(), nullptr, nullptr, &text)
            != SSH_OK)
        return failure(Error::Kind::Setup, Tr::tr("This computer's SSH library cannot make an Ed25519 key."));

    core::makeFolder(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    const QString path = freeKeyPath(QDir(folder));
    return writeNewPrivateFile(path, TextHandle(text).get())
        .and_then([&] { return readKey(path); })
        .and_then([&](const UserKey &made) {
            return core::saveFile(path + publicEnding, made.publicLine.toUtf8() + '\n').map([&] {
                return made;
            });
        });
}

void installKey(Connection &connection, const UserKey &key, QObject *context, const Callback<void> &done)
{
    const Command command =
        scriptCommand(u":/ssh/remote/install-key.sh"_s, Tr::tr("The file system"), {key.publicLine});
    connection.run(command, context, [done](const Result<Reply> &reply) {
        if (!reply)
            done(failure(reply.error()));
        else if (reply->status != 0)
            done(failure(Error::Kind::Command,
                         Tr::tr("The key was not installed: %1.").arg(causeIn(reply->standardError))));
        else
            done({});
    });
}

} // namespace ssh
