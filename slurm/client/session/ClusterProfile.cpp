#include "slurm/client/session/ClusterProfile.h"

#include "slurm/text/Wording.h"

#include <QCryptographicHash>
#include <QUrl>

namespace slurm {
namespace {

constexpr QLatin1StringView sampleId{"sample"};

} // namespace

ClusterProfile ClusterProfile::sample()
{
    return {.name = Tr::tr("Sample cluster"), .id = sampleId};
}

bool ClusterProfile::isSample() const
{
    return id == sampleId;
}

QString ClusterProfile::title() const
{
    if (isPractice())
        return Tr::tr("Practice cluster");
    return name.isEmpty() ? destination.host : name;
}

QString ClusterProfile::key() const
{
    if (isPractice())
        return u"practice"_s;
    if (!id.isEmpty())
        return id;
    // The same alias may mean another host in another file.
    const QByteArray file =
        QCryptographicHash::hash(destination.configFile.toUtf8(), QCryptographicHash::Sha256)
            .toHex()
            .first(8);
    return QString::fromLatin1(QUrl::toPercentEncoding(destination.host, "@") + '-' + file);
}

QString ClusterProfile::snapshotPath(const QString &dataFolder) const
{
    if (isSample())
        return u":/sample-cluster.json"_s;
    return u"%1/snapshots/%2.json"_s.arg(dataFolder, key());
}

} // namespace slurm
