#pragma once

#include "core/Result.h"
#include "slurm/usage/Summary.h"

namespace slurm {

struct DiskAmount {
    qint64 used = 0;
    qint64 limit = 0; ///< 0 for none.

    bool operator==(const DiskAmount &) const = default;
};

struct DiskQuota {
    enum class Owner { User, Group, Project };

    Owner owner = Owner::User;
    DiskAmount kibibytes;
    DiskAmount files;

    bool operator==(const DiskQuota &) const = default;
};

/// What is known of the room in one folder.
struct DiskRoom {
    QString mountPoint;
    DiskAmount kibibytes; ///< Of the file system, as df has it.
    QList<DiskQuota> quotas; ///< Only those that limit something.
};

struct FolderRoom {
    QString title;
    core::Result<DiskRoom> room;
};

/// A folder that shares its room with an earlier one is left out.
Summary describeDisks(const QList<FolderRoom> &folders);

} // namespace slurm
