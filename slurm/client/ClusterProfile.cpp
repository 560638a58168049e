#include "slurm/client/ClusterProfile.h"

#include "slurm/script/Wording.h"

#include <QCryptographicHash>
#include <QStandardPaths>
#include <QUrl>

namespace slurm {

QString ClusterProfile::title() const
{
    return isPractice() ? Tr::tr("Practice cluster") : destination.host;
}

QString ClusterProfile::key() const
{
    if (isPractice())
        return u"practice"_s;
    // The same alias may mean another host in another file.
    const QByteArray file =
        QCryptographicHash::hash(destination.configFile.toUtf8(), QCryptographicHash::Sha256)
            .toHex()
            .first(8);
    return QString::fromLatin1(QUrl::toPercentEncoding(destination.host, "@") + '-' + file);
}

QString defaultDataFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + u"/jobsmith"_s;
}

} // namespace slurm
