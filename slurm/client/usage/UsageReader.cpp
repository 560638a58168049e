#include "slurm/client/usage/UsageReader.h"

#include "slurm/client/remote/Remote.h"
#include "slurm/client/session/ClusterSession.h"
#include "slurm/client/usage/DiskSurvey.h"
#include "slurm/commands/AssocMgr.h"
#include "slurm/commands/SacctRuns.h"
#include "slurm/commands/SqueueLine.h"
#include "slurm/commands/Sshare.h"

namespace slurm {
namespace {

Summary failedPart(const QString &reason)
{
    return {Summary::Status::Failed, reason};
}

bool accountsForGpus(const Snapshot &snapshot)
{
    const QStringList recorded = snapshot.setting("AccountingStorageTRES"_L1).split(u',');
    return std::ranges::any_of(
        recorded, [](const QString &name) { return name == u"gres/gpu" || name.startsWith(u"gres/gpu:"); });
}

} // namespace

UsageReader::UsageReader(ClusterSession &session)
    : QObject(&session)
    , m_session(session)
{
}

void UsageReader::read(int days)
{
    m_asking = std::make_unique<QObject>();
    core::Background::discard(std::move(m_report));
    m_report = {
        .askedAt = m_session.now(), .days = days, .countsGpus = accountsForGpus(*m_session.snapshot())};
    emit changed();
    readRules();
    readLine();
    readHistory();
    surveyDisks(m_session.connection(), m_session.home(), m_asking.get(),
                std::bind_front(&UsageReader::set, this, &UsageReport::disks));
}

void UsageReader::readRules()
{
    const auto useRules = [this](const Result<ssh::Reply> &reply) {
        const Result<PriorityRules> rules = outputOf(u"scontrol"_s, reply).map(parsePriorityRules);
        if (!rules) {
            set(&UsageReport::priority, failedPart(rules.error().message));
            set(&UsageReport::limits, failedPart(rules.error().message));
            return;
        }
        readPriority(*rules);
        readLimits(*rules);
    };
    m_session.connection().run(slurmQuery({u"scontrol"_s, u"show"_s, u"config"_s}), m_asking.get(), useRules);
}

void UsageReader::readPriority(const PriorityRules &rules)
{
    constexpr Part part = &UsageReport::priority;
    const Snapshot &snapshot = *m_session.snapshot();
    if (!rules.countsFairShare())
        return set(part, describePriority(rules, {}, {}));
    if (!snapshot.hasAccounting())
        return set(part,
                   {Summary::Status::NotRecorded,
                    Tr::tr("This cluster keeps no accounting, so it has no fair share.")});
    ask(sharesQuery(snapshot.user), part,
        [this, rules, account = snapshot.defaultAccount](const QString &reply) {
            const Parsed<QList<FairShare>> shares = parseShares(reply);
            if (shares.value.isEmpty() && !shares.unreadable.isEmpty())
                return delivery(part, failedPart(describeUnreadable(u"sshare"_s, shares.unreadable)));
            return delivery(part, describePriority(rules, shares.value, account));
        });
}

void UsageReader::readLimits(const PriorityRules &rules)
{
    constexpr Part part = &UsageReport::limits;
    const Snapshot &snapshot = *m_session.snapshot();
    if (!enforcesLimits(snapshot))
        return set(part, {Summary::Status::Known, Tr::tr("Slurm enforces no limits on accounts here.")});
    ask(allowancesQuery(snapshot), part, [this, rules, snapshot](const QString &reply) {
        const Result<Allowances> found = parseAllowances(reply, snapshot);
        return delivery(
            part, found ? describeAllowances(*found, rules, snapshot) : failedPart(found.error().message));
    });
}

void UsageReader::readLine()
{
    constexpr Part part = &UsageReport::line;
    if (m_session.snapshot()->hidesJobs())
        return set(part,
                   {Summary::Status::Hidden,
                    Tr::tr("This site hides other users' jobs, and so your place in line.")});
    const RecordFormat format = RecordFormat::random();
    ask(lineQuery(format), part, [this, format, user = m_session.snapshot()->user](const QString &reply) {
        const Parsed<QList<LineEntry>> line = parseLine(reply, format);
        if (!line.unreadable.isEmpty())
            return delivery(part, failedPart(describeUnreadable(u"squeue"_s, line.unreadable)));
        return delivery(part,
                        {.status = Summary::Status::Known, .notes = describePlacesInLine(line.value, user)});
    });
}

void UsageReader::readHistory()
{
    constexpr Part part = &UsageReport::history;
    const Snapshot &snapshot = *m_session.snapshot();
    if (!snapshot.hasAccounting())
        return set(part,
                   {Summary::Status::NotRecorded, Tr::tr("This cluster keeps no accounting of past jobs.")});
    const RecordFormat format = RecordFormat::random();
    const qint64 now = m_report.askedAt;
    const int days = m_report.days;
    // With a few minutes to spare, since sacct counts back from when it starts.
    const Minutes span((now - startOfPeriod(days, now)) / 60 + 5);
    const Version version = snapshot.version().value_or(oldestVersion);
    ask(accountedRunsQuery(format, snapshot.user, span), part,
        [=, this](const QString &reply) -> core::Background::Delivery {
            const Parsed<QList<AccountedRun>> runs = parseAccountedRuns(reply, format, version);
            // A sum that lacks some rows would look like the whole.
            if (!runs.unreadable.isEmpty())
                return delivery(part, failedPart(describeUnreadable(u"sacct"_s, runs.unreadable)));
            return [this, spending = addUpSpending(runs.value, days, now)] {
                m_report.spending = spending;
                set(&UsageReport::history, {Summary::Status::Known});
            };
        });
}

void UsageReader::ask(const QStringList &command, Part part,
                      const std::function<core::Background::Delivery(const QString &)> &digest)
{
    m_session.connection().run(
        slurmQuery(command), m_asking.get(), [=, this](const Result<ssh::Reply> &reply) {
            const Result<QByteArray> bytes = bytesOf(command.first(), reply);
            if (!bytes)
                return set(part, failedPart(bytes.error().message));
            core::Background::runFor(m_asking.get(),
                                     [digest, bytes] { return digest(QString::fromUtf8(*bytes)); });
        });
}

core::Background::Delivery UsageReader::delivery(Part part, const Summary &summary)
{
    return std::bind_front(&UsageReader::set, this, part, summary);
}

void UsageReader::set(Part part, const Summary &summary)
{
    m_report.*part = summary;
    emit changed();
}

} // namespace slurm
