#include "slurm/jobs/PendingReason.h"

#include "slurm/cluster/Snapshot.h"

#include <QRegularExpression>

// Slurm has some 170 reasons for limits, all built from the same few words: whose limit, of what
// kind, on which resource, and per what.
namespace slurm {
namespace {

struct LimitName {
    bool ofAssociation = false;
    QString kind; ///< Grp, Max or Min.
    QString resource; ///< Cpu, Mem, Node, GRES, Job, SubmitJob, Wall…
    bool inMinutes = false;
    bool whileRunning = false; ///< Of minutes: only those that running jobs may still use.
    QString per; ///< Job, Node, User, Account, or empty.

    bool isOfOneJob() const { return kind == u"Min" || per == u"Job" || per == u"Node"; }
    bool isBudget() const { return kind == u"Grp" && ((inMinutes && !whileRunning) || resource == u"Wall"); }
};

std::optional<LimitName> readLimitName(const QString &reason)
{
    static const QRegularExpression pattern(
        u"^(QOS|Assoc|)(Grp|Max|Min)(Cpu|CPU|Mem|Node|GRES|Job|SubmitJob|Wall|Billing|Energy|License|BB|"
        u"Unknown)"
        "(?:ory|s|Duration)?(Run)?(Minutes|Mins)?(?:Per(Job|Node|User|Account))?(?:Limit|NotSatisfied)?$"_s);
    const auto match = pattern.match(reason);
    if (!match.hasMatch() || reason == u"MaxMemPerLimit")
        return std::nullopt;
    return LimitName{match.capturedView(1) == u"Assoc",
                     match.captured(2),
                     match.captured(3).replace(u"CPU"_s, u"Cpu"_s),
                     match.capturedLength(5) > 0,
                     match.capturedLength(4) > 0,
                     match.captured(6)};
}

Tres tresOf(const Limits &limits, const LimitName &name)
{
    if (name.kind == u"Grp") {
        if (name.whileRunning)
            return limits.groupRunningMinutes;
        return name.inMinutes ? limits.groupMinutes : limits.group;
    }
    if (name.inMinutes)
        return name.whileRunning ? Tres() : limits.minutesPerJob;
    if (name.kind == u"Min")
        return limits.minimumPerJob;
    if (name.per == u"Node")
        return limits.perNode;
    if (name.per == u"User")
        return limits.perUser;
    if (name.per == u"Account")
        return limits.perAccount;
    return limits.perJob;
}

std::optional<int> jobCountOf(const Limits &limits, const LimitName &name)
{
    if (name.per == u"Account")
        return std::nullopt;
    if (name.resource == u"SubmitJob")
        return limits.maxSubmitted;
    return name.kind == u"Grp" ? limits.groupJobs : limits.maxJobs;
}

QString unitOfTres(const QString &key)
{
    if (key.startsWith(u"gres/gpu"))
        return u"GPU"_s;
    if (key == u"cpu")
        return u"CPU"_s;
    if (key == u"mem")
        return u"MB"_s;
    return key;
}

struct LimitValue {
    QString words;
    bool jobAloneIsOver = false;
};

std::optional<LimitValue> valueIn(const Limits &limits, const LimitName &name, const Job &job)
{
    if (name.resource == u"Wall" && name.kind == u"Max" && limits.maxWall)
        return LimitValue{describeDuration(*limits.maxWall)};
    if (name.resource.endsWith(u"Job")) {
        const auto count = jobCountOf(limits, name);
        if (!count)
            return std::nullopt;
        return LimitValue{Tr::tr("%n job(s)", nullptr, pluralCount(*count)), *count == 0};
    }
    const Tres tres = tresOf(limits, name);
    const QString typed = u"gres/gpu:"_s + job.gpuType;
    const bool isGpu = name.resource == u"GRES";
    QString key = name.resource.toLower();
    if (isGpu)
        key = tres.contains(typed) ? typed : u"gres/gpu"_s;
    if (!tres.contains(key))
        return std::nullopt;
    const qint64 limit = tres[key];
    if (name.inMinutes)
        return LimitValue{Tr::tr("%L1 %2-minutes").arg(limit).arg(unitOfTres(key))};
    if (isGpu)
        return LimitValue{countedGpus(limit), job.gpus > limit};
    if (key == u"cpu")
        return LimitValue{countedCpus(limit), job.cpus > limit};
    if (key == u"node")
        return LimitValue{countedNodes(limit), job.nodes > limit};
    if (key == u"mem")
        return LimitValue{describeMemory(limit), job.memoryMiB > limit};
    return LimitValue{u"%1 (%2)"_s.arg(QString::number(limit), key)};
}

QString subjectOf(const LimitName &name)
{
    static const QHash<QString, const char *> subjects{
        {u"Cpu"_s, QT_TRANSLATE_NOOP("slurm", "CPUs")},
        {u"Mem"_s, QT_TRANSLATE_NOOP("slurm", "memory")},
        {u"Node"_s, QT_TRANSLATE_NOOP("slurm", "nodes")},
        {u"GRES"_s, QT_TRANSLATE_NOOP("slurm", "GPUs or other devices")},
        {u"Job"_s, QT_TRANSLATE_NOOP("slurm", "running jobs")},
        {u"SubmitJob"_s, QT_TRANSLATE_NOOP("slurm", "submitted jobs")},
        {u"Wall"_s, QT_TRANSLATE_NOOP("slurm", "run time")},
        {u"Billing"_s, QT_TRANSLATE_NOOP("slurm", "billing units")},
        {u"Energy"_s, QT_TRANSLATE_NOOP("slurm", "energy")},
        {u"License"_s, QT_TRANSLATE_NOOP("slurm", "licences")},
        {u"BB"_s, QT_TRANSLATE_NOOP("slurm", "burst buffers")},
        {u"Unknown"_s, QT_TRANSLATE_NOOP("slurm", "a resource")}};
    return Tr::tr(subjects[name.resource]);
}

} // namespace

std::optional<PendingReason> explainLimit(const Job &job, const Snapshot *snapshot)
{
    const auto name = readLimitName(job.reason);
    if (!name)
        return std::nullopt;
    QString owner = name->ofAssociation ? Tr::tr("your account") : Tr::tr("its QOS");
    std::optional<LimitValue> value;
    if (const Association *association =
            snapshot && name->ofAssociation ? snapshot->association(job.account, job.partition) : nullptr) {
        value = valueIn(association->limits, *name, job);
        owner = Tr::tr("the account %1").arg(association->account);
    } else if (snapshot && !name->ofAssociation) {
        // The partition's QOS comes first.
        const Partition *partition = snapshot->partition(job.partition);
        for (const Qos *qos :
             {snapshot->qosNamed(partition ? partition->qos : QString()), snapshot->qosNamed(job.qos)}) {
            if (!qos || value)
                continue;
            value = valueIn(qos->limits, *name, job);
            if (value)
                owner = Tr::tr("the QOS %1").arg(qos->name);
        }
    }
    const QHash<QString, QString> scopes{{u"Job"_s, Tr::tr(" per job")},
                                         {u"Node"_s, Tr::tr(" per node")},
                                         {u"User"_s, Tr::tr(" per user")},
                                         {u"Account"_s, Tr::tr(" per account")}};
    const QString amount = (value ? Tr::tr("of %1").arg(value->words) : Tr::tr("on %1").arg(subjectOf(*name)))
        + scopes.value(name->per);
    if (name->kind == u"Min")
        return PendingReason{Tr::tr("it is under the minimum %1 in %2").arg(amount, owner),
                             PendingReason::Outlook::Never};
    if (name->isOfOneJob() || (value && value->jobAloneIsOver))
        return PendingReason{Tr::tr("it is over the limit %1 in %2").arg(amount, owner),
                             PendingReason::Outlook::Never};
    if (name->isBudget())
        return PendingReason{Tr::tr("Too little is left of the budget %1 in %2").arg(amount, owner),
                             PendingReason::Outlook::Blocked};
    return PendingReason{Tr::tr("The limit %1 in %2 is reached until other jobs end").arg(amount, owner)};
}

} // namespace slurm
