#include "slurm/usage/Disks.h"

#include "slurm/text/Wording.h"

#include <QLocale>

#include <algorithm>

namespace slurm {
namespace {

double usedShareOf(const DiskAmount &amount)
{
    return amount.limit > 0 ? static_cast<double>(amount.used) / static_cast<double>(amount.limit) : 0;
}

/// In powers of 1024, in which sites set their quotas.
QString describeRoom(const DiskAmount &kibibytes)
{
    const auto size = [](qint64 amount) {
        return QLocale().formattedDataSize(amount * 1024, 1, QLocale::DataSizeTraditionalFormat);
    };
    return Tr::tr("%1 of %2").arg(size(kibibytes.used), size(kibibytes.limit));
}

QList<Gauge> quotaGauges(const QString &folder, const DiskQuota &quota)
{
    QString title = folder;
    QString hint = Tr::tr("Your quota on this file system.");
    if (quota.owner == DiskQuota::Owner::Group) {
        title = Tr::tr("%1, group quota").arg(folder);
        hint = Tr::tr("The quota of the group that owns this folder. All its files there count.");
    } else if (quota.owner == DiskQuota::Owner::Project) {
        title = Tr::tr("%1, project quota").arg(folder);
        hint = Tr::tr("The quota of the Lustre project that this folder belongs to.");
    }
    QList<Gauge> gauges;
    if (quota.kibibytes.limit > 0)
        gauges << limitGauge(title, describeRoom(quota.kibibytes), usedShareOf(quota.kibibytes), hint);
    if (quota.files.limit > 0) {
        gauges << limitGauge(
            Tr::tr("Files in %1").arg(title),
            Tr::tr("%1 of %2")
                .arg(QLocale().toString(quota.files.used), QLocale().toString(quota.files.limit)),
            usedShareOf(quota.files), hint);
    }
    return gauges;
}

/// What is used changes between two answers, so only the limits are compared.
bool isSameRoom(const DiskRoom &a, const DiskRoom &b)
{
    const auto isSameQuota = [](const DiskQuota &one, const DiskQuota &other) {
        // Two groups or projects may well have limits of one size.
        if (one.owner != DiskQuota::Owner::User)
            return one == other;
        return other.owner == one.owner && other.kibibytes.limit == one.kibibytes.limit;
    };
    return a.mountPoint == b.mountPoint && std::ranges::equal(a.quotas, b.quotas, isSameQuota);
}

} // namespace

Summary describeDisks(const QList<FolderRoom> &folders)
{
    Summary summary{Summary::Status::Known};
    QList<DiskRoom> shown;
    QStringList withoutQuota;
    for (const auto &[title, room] : folders) {
        if (!room) {
            summary.notes << u"%1: %2"_s.arg(title, room.error().message);
            continue;
        }
        if (std::ranges::any_of(shown, std::bind_front(isSameRoom, *room)))
            continue;
        shown << *room;
        for (const DiskQuota &quota : room->quotas)
            summary.gauges << quotaGauges(title, quota);
        if (std::ranges::any_of(room->quotas,
                                [](const DiskQuota &quota) { return quota.kibibytes.limit > 0; }))
            continue;
        withoutQuota << title;
        summary.gauges << limitGauge(Tr::tr("%1, whole file system").arg(title),
                                     describeRoom(room->kibibytes), usedShareOf(room->kibibytes),
                                     Tr::tr("What df says of %1.").arg(room->mountPoint));
    }
    if (shown.isEmpty())
        return {Summary::Status::Failed, summary.notes.join(u'\n')};
    if (!withoutQuota.isEmpty()) {
        summary.notes << Tr::tr("No quota on space was found for %1. A file system's room is not a quota: "
                                "others may share it, and you may be allowed less.")
                             .arg(listed(withoutQuota));
    }
    return summary;
}

} // namespace slurm
