#include "ssh/transport/libssh/Identity.h"

#include <QDataStream>
#include <QFile>

// libssh 0.10 cannot look into a certificate or a locked key. The layouts are OpenSSH's
// PROTOCOL.certkeys and PROTOCOL.key, whose strings and numbers are laid out as QDataStream's.
namespace ssh {
namespace {

QByteArray headOf(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.read(65536) : QByteArray();
}

QByteArray takeString(QDataStream &stream)
{
    QByteArray text;
    stream >> text;
    return text;
}

/// The fields of a key or a certificate that make up the public key. It leaves `blob` behind them.
QByteArrayList takeKeyFields(QDataStream &blob)
{
    const QByteArray type = takeString(blob);
    if (type.contains("-cert-"))
        takeString(blob); // nonce
    qsizetype count = 2;
    if (type.contains("ed25519"))
        count = 1;
    else if (type.contains("dss"))
        count = 4;
    if (type.startsWith("sk-"))
        ++count; // application
    QByteArrayList fields(count);
    for (QByteArray &field : fields)
        field = takeString(blob);
    return fields;
}

QByteArrayList keyFieldsOf(const QByteArray &bytes)
{
    QDataStream blob(bytes);
    return takeKeyFields(blob);
}

} // namespace

// From a line "TYPE BASE64 COMMENT", or from the part of an OpenSSH private key that is never locked.
QByteArray publicBlobIn(const QString &path)
{
    const QByteArray text = headOf(path);
    if (!text.startsWith("-----"))
        return QByteArray::fromBase64(text.simplified().split(' ').value(1));
    if (!text.startsWith("-----BEGIN OPENSSH"))
        return {};
    QDataStream key(QByteArray::fromBase64(text.mid(text.indexOf('\n'))).mid(sizeof "openssh-key-v1"));
    for (int field = 0; field < 3; ++field) // cipher, derivation, its options
        takeString(key);
    key.skipRawData(sizeof(quint32));
    return takeString(key);
}

bool isPuttyKey(const QString &path)
{
    return headOf(path).startsWith("PuTTY-User-Key-File-");
}

QString advisePuttyKey(const QString &path)
{
    return Tr::tr("%1 is in PuTTY's format. Load it in PuTTYgen, choose Conversions and then Export OpenSSH "
                  "key, and use that file. On Windows, you can give it to Pageant instead.")
        .arg(path);
}

QDateTime Identity::expiry() const
{
    QDataStream blob(certificate);
    takeKeyFields(blob);
    quint64 serial = 0;
    quint32 kind = 0;
    QByteArray name;
    QByteArray principals;
    qint64 validAfter = 0;
    qint64 validBefore = 0;
    blob >> serial >> kind >> name >> principals >> validAfter >> validBefore;
    return blob.status() == QDataStream::Ok && validBefore > 0 ? QDateTime::fromSecsSinceEpoch(validBefore)
                                                               : QDateTime();
}

bool Identity::isOnSecurityKey() const
{
    QDataStream blob(publicKey);
    return takeString(blob).startsWith("sk-");
}

QList<Identity> readIdentities(const HostConfig &config)
{
    QList<Identity> identities;
    for (const QString &file : config.identityFiles) {
        const QByteArray own = publicBlobIn(file);
        const QByteArray publicKey = own.isEmpty() ? publicBlobIn(file + u".pub"_s) : own;
        if (publicKey.isEmpty() && !QFile::exists(file))
            continue;
        QStringList certificateFiles = config.certificateFiles + QStringList(file + u"-cert.pub"_s);
        certificateFiles.removeDuplicates();
        for (const QString &certificateFile : std::as_const(certificateFiles)) {
            const QByteArray certificate = publicBlobIn(certificateFile);
            if (!certificate.isEmpty()
                && (publicKey.isEmpty() || keyFieldsOf(certificate) == keyFieldsOf(publicKey)))
                identities << Identity{file, certificateFile, publicKey, certificate};
        }
        identities << Identity{file, {}, publicKey};
    }
    return identities;
}

} // namespace ssh
