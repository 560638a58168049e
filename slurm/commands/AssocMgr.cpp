#include "slurm/commands/AssocMgr.h"

#include "slurm/text/Wording.h"

#include <QRegularExpression>
#include <QSet>

namespace slurm {
namespace {

/// An association, a QOS, or what a QOS has on one user or account.
struct ManagerRecord {
    enum class Kind { Association, Qos, QosAccount, QosUser };

    Kind kind = Kind::Association;
    QString qos;
    QString member; ///< The account, or the user: "1001", and "alex(1001)" in later versions.
    QHash<QString, QStringView> values;

    QString text(const char *key) const { return values.value(QLatin1StringView(key)).toString(); }
    /// Without the number that follows it in parentheses.
    QString name(const char *key) const { return text(key).section(u'(', 0, 0); }
};

QList<ManagerRecord> managerRecordsIn(QStringView reply)
{
    using enum ManagerRecord::Kind;
    QList<ManagerRecord> records;
    QString qos;
    // Qos until a heading begins its accounts or its users.
    ManagerRecord::Kind section = Qos;
    for (const QStringView indented : reply.split(u'\n', Qt::SkipEmptyParts)) {
        const QStringView line = indented.trimmed();
        if (line.startsWith(u"ClusterName=")) {
            records << ManagerRecord{Association};
        } else if (line.startsWith(u"QOS=")) {
            qos = line.sliced(4).toString().section(u'(', 0, 0);
            section = Qos;
            records << ManagerRecord{Qos, qos};
        } else if (line == u"Account Limits") {
            section = QosAccount;
        } else if (line == u"User Limits") {
            section = QosUser;
        } else if (section != Qos && !line.contains(u'=')) {
            records << ManagerRecord{section, qos, line.toString()};
        }
        for (const QStringView word : line.split(u' ')) {
            if (const qsizetype equals = word.indexOf(u'='); equals > 0 && !records.isEmpty())
                records.last().values.insert(word.first(equals).toString(), word.sliced(equals + 1));
        }
    }
    return records;
}

struct LimitKey {
    const char *term;
    Allowance::Measure measure;
};

constexpr LimitKey sharedKeys[] = {
    {"GrpTRESMins", Allowance::Measure::Budget},         {"GrpTRES", Allowance::Measure::AtOnce},
    {"GrpJobs", Allowance::Measure::RunningJobs},        {"GrpSubmitJobs", Allowance::Measure::QueuedJobs},
    {"MaxTRESPU", Allowance::Measure::AtOnce},           {"MaxTRESPA", Allowance::Measure::AtOnce},
    {"MaxJobsPU", Allowance::Measure::RunningJobs},      {"MaxJobsPA", Allowance::Measure::RunningJobs},
    {"MaxSubmitJobsPU", Allowance::Measure::QueuedJobs}, {"MaxSubmitJobsPA", Allowance::Measure::QueuedJobs},
};

/// On an account, these are only what its users inherit.
constexpr LimitKey ownKeys[] = {
    {"MaxJobs", Allowance::Measure::RunningJobs},
    {"MaxSubmitJobs", Allowance::Measure::QueuedJobs},
};

/// Reads "8(3)" and "cpu=N(9),gres/gpu=8(3)": the limit, or N for none, and then what is used.
void readLimits(const ManagerRecord &record, const auto &keys, Allowance scope, QList<Allowance> &limits)
{
    static const QRegularExpression entry(uR"((?:^|,)(?:([^,=]+)=)?(\d+)\((\d+)\))"_s);
    for (const LimitKey &key : keys) {
        const QString text = record.text(key.term);
        for (const QRegularExpressionMatch &match : entry.globalMatch(text)) {
            scope.measure = key.measure;
            scope.term = QString::fromLatin1(key.term);
            scope.resource = match.captured(1);
            scope.limit = match.captured(2).toLongLong();
            scope.used = match.captured(3).toLongLong();
            limits << scope;
        }
    }
}

/// Who the user is to the controller.
struct Membership {
    QString uid;
    QStringList accounts;
};

Membership readOwnAssociations(const QList<ManagerRecord> &records, const QString &user, Allowances &found)
{
    Membership me;
    for (const ManagerRecord &record : records) {
        if (record.name("UserName").compare(user, Qt::CaseInsensitive) != 0)
            continue;
        me.uid = record.text("UserName").section(u'(', 1).remove(u')');
        me.accounts << record.text("Account");
        const Allowance scope{
            .account = record.text("Account"), .partition = record.text("Partition"), .isPersonal = true};
        readLimits(record, sharedKeys, scope, found.limits);
        readLimits(record, ownKeys, scope, found.limits);
    }
    return me;
}

void readAccountsAbove(const QList<ManagerRecord> &records, const Membership &me, Allowances &found)
{
    QHash<QString, const ManagerRecord *> accounts;
    for (const ManagerRecord &record : records) {
        if (record.kind == ManagerRecord::Kind::Association && record.text("UserName").isEmpty())
            accounts.insert(record.text("Account"), &record);
    }
    QSet<QString> seen;
    for (QString name : me.accounts) {
        while (!name.isEmpty() && !seen.contains(name)) {
            seen << name;
            const ManagerRecord *account = accounts.value(name);
            if (!account) {
                found.lacksAccounts = true;
                break;
            }
            readLimits(*account, sharedKeys, {.account = name}, found.limits);
            name = account->name("ParentAccount");
        }
    }
}

void readQosLimits(const QList<ManagerRecord> &records, const Membership &me, Allowances &found)
{
    using enum ManagerRecord::Kind;
    for (const ManagerRecord &record : records) {
        const bool isMe = record.member == me.uid || record.member.endsWith(u'(' + me.uid + u')');
        if (record.kind == Qos) {
            readLimits(record, sharedKeys, {.qos = record.qos}, found.limits);
        } else if (record.kind == QosAccount && me.accounts.contains(record.member)) {
            readLimits(record, sharedKeys, {.account = record.member, .qos = record.qos}, found.limits);
        } else if (record.kind == QosUser && isMe) {
            readLimits(record, sharedKeys, {.qos = record.qos, .isPersonal = true}, found.limits);
            found.qosWithUser << record.qos;
        }
    }
}

} // namespace

QStringList allowancesQuery(const Snapshot &snapshot)
{
    QStringList command{u"scontrol"_s, u"show"_s, u"assoc_mgr"_s, u"users="_s + snapshot.user};
    // A centre has thousands of accounts, at a kilobyte each.
    QStringList accounts;
    for (const Account &account : snapshot.accountTree)
        accounts << account.name;
    if (!accounts.isEmpty())
        command << u"accounts="_s + accounts.join(u',');
    const QStringList qos = qosOpenTo(snapshot);
    if (qos.isEmpty())
        return command << u"flags=assoc"_s;
    return command << u"qos="_s + qos.join(u',') << u"flags=assoc,qos"_s;
}

Result<Allowances> parseAllowances(QStringView reply, const Snapshot &snapshot)
{
    const QList<ManagerRecord> records = managerRecordsIn(reply);
    Allowances found;
    const Membership me = readOwnAssociations(records, snapshot.user, found);
    if (me.accounts.isEmpty())
        return failure(Error::Kind::Command, Tr::tr("Slurm's controller shows no account of yours."));
    readAccountsAbove(records, me, found);
    readQosLimits(records, me, found);
    return found;
}

} // namespace slurm
