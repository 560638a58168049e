#include "slurm/commands/Quota.h"

#include "slurm/text/Wording.h"

#include <QRegularExpression>

namespace slurm {
namespace {

/// Used, soft limit, hard limit and grace, for blocks and then for files. An asterisk marks an amount
/// above its limit, and lfs puts one in brackets if a server did not answer.
std::optional<DiskQuota> quotaIn(const QString &line, DiskQuota::Owner owner)
{
    static const QString four = uR"( +\[?(\d+)\]?\*? +(\d+) +(\d+) +\S+)"_s;
    static const QRegularExpression numbers(four + four);
    const QRegularExpressionMatch match = numbers.match(line);
    const auto amountAt = [&](int first) {
        const qint64 soft = match.captured(first + 1).toLongLong();
        const qint64 hard = match.captured(first + 2).toLongLong();
        return DiskAmount{match.captured(first).toLongLong(), soft > 0 ? soft : hard};
    };
    const DiskQuota quota{owner, amountAt(1), amountAt(4)};
    if (quota.kibibytes.limit == 0 && quota.files.limit == 0)
        return std::nullopt;
    return quota;
}

} // namespace

Result<DiskRoom> parseDiskRoom(const QString &reply)
{
    static const QRegularExpression df(uR"(^df .*? \d+ +(\d+) +(\d+) +\S+ +(/.*)$)"_s,
                                       QRegularExpression::MultilineOption);
    const QRegularExpressionMatch match = df.match(reply);
    if (!match.hasMatch())
        return failure(Error::Kind::Command, Tr::tr("The reply of df could not be read."));
    // As in df's own percentage, what is kept for root is no room.
    const qint64 used = match.captured(1).toLongLong();
    DiskRoom room{match.captured(3), {used, used + match.captured(2).toLongLong()}};

    static const QHash<QString, DiskQuota::Owner> owners{{u"user"_s, DiskQuota::Owner::User},
                                                         {u"group"_s, DiskQuota::Owner::Group},
                                                         {u"project"_s, DiskQuota::Owner::Project}};
    for (const QString &line : reply.split(u'\n')) {
        const auto owner = owners.constFind(line.section(u' ', 0, 0));
        if (owner == owners.cend())
            continue;
        if (const auto quota = quotaIn(line, *owner))
            room.quotas << *quota;
    }
    return room;
}

} // namespace slurm
