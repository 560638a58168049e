#include "slurm/client/queue/JobStore.h"

#include "core/Json.h"
#include "core/Storage.h"
#include "slurm/jobs/JobMerge.h"
#include "slurm/script/ScriptFile.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonDocument>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QUuid>

namespace slurm {
namespace {

constexpr int recordFormat = 1;
constexpr int endedJobsLoaded = 5000;
constexpr int sumsRemembered = 50;

constexpr const char *schema[] = {
    "PRAGMA journal_mode = WAL",
    "PRAGMA synchronous = NORMAL",
    "CREATE TABLE IF NOT EXISTS jobs (cluster TEXT, number INTEGER, submit_time INTEGER, ended INTEGER, job "
    "TEXT, PRIMARY KEY (cluster, number, submit_time))",
    "CREATE TABLE IF NOT EXISTS submissions (cluster TEXT, token TEXT PRIMARY KEY, folder TEXT, file_name "
    "TEXT, script TEXT, state INTEGER, number INTEGER, "
    "submit_time INTEGER, sha256 TEXT, arguments TEXT)",
    "CREATE INDEX IF NOT EXISTS submissions_by_number ON submissions (cluster, number)",
    "CREATE TABLE IF NOT EXISTS origins (token TEXT PRIMARY KEY, project_folder TEXT, origin TEXT)",
    "CREATE TABLE IF NOT EXISTS plans (token TEXT PRIMARY KEY, plan TEXT)",
    "CREATE TABLE IF NOT EXISTS memos (cluster TEXT, number INTEGER, submit_time INTEGER, memo TEXT, "
    "PRIMARY KEY (cluster, number, submit_time))",
};

Job jobIn(const QSqlQuery &row)
{
    return core::json::read<Job>(QJsonDocument::fromJson(row.value(0).toByteArray()).object());
}

QString compactJson(const QJsonDocument &document)
{
    return QString::fromUtf8(document.toJson(QJsonDocument::Compact));
}

Submission submissionIn(const QSqlQuery &row)
{
    const auto json = [&](int column) { return QJsonDocument::fromJson(row.value(column).toByteArray()); };
    return {row.value(0).toString(),
            row.value(1).toString(),
            row.value(2).toString(),
            row.value(3).toString(),
            static_cast<Submission::State>(row.value(4).toInt()),
            row.value(5).toLongLong(),
            row.value(6).toLongLong(),
            core::json::read<QStringList>(json(7).array()),
            core::json::read<JobOrigin>(json(8).object()),
            core::json::read<QList<StageLaunch>>(json(9).array())};
}

} // namespace

JobStore::JobStore(const QString &path, QString cluster)
    : m_path(path)
    , m_cluster(std::move(cluster))
    , m_connectionName(QUuid::createUuid().toString())
{
    QDir().mkpath(QFileInfo(path).path());
    QSqlDatabase::addDatabase(u"QSQLITE"_s, m_connectionName).setDatabaseName(path);
    if (const QString damage = describeDamage(); !damage.isEmpty()) {
        QSqlDatabase::database(m_connectionName, false).close();
        m_notice = core::setAsideIfDamaged(
            path,
            {Error::Kind::Damaged,
             Tr::tr("The job record is damaged (%1), so a new one was begun.").arg(damage)},
            {u"-wal"_s, u"-shm"_s});
    }
    m_problem = errorMessage(prepareSchema());
}

JobStore::~JobStore()
{
    QSqlDatabase::removeDatabase(m_connectionName);
}

QString JobStore::describeDamage() const
{
    // SQLITE_CORRUPT and SQLITE_NOTADB. A file that is only locked or out of reach stays.
    static const QStringList damaged{u"11"_s, u"26"_s};
    const QSqlDatabase database = QSqlDatabase::database(m_connectionName);
    if (!database.isOpen())
        return {};
    QSqlQuery check(database);
    if (!check.exec(u"PRAGMA quick_check(1)"_s) || !check.next())
        return damaged.contains(check.lastError().nativeErrorCode()) ? check.lastError().databaseText()
                                                                     : QString();
    return check.value(0) == u"ok"_s ? QString() : check.value(0).toString().simplified();
}

Result<void> JobStore::prepareSchema() const
{
    if (m_isPrepared)
        return {};
    int format = 0;
    Result<void> result = executeUnprepared(u"PRAGMA user_version"_s, {},
                                            [&](const QSqlQuery &row) { format = row.value(0).toInt(); });
    if (format > recordFormat)
        return failure(
            Error::Kind::NewerFormat,
            Tr::tr("A newer Jobsmith wrote the job record %1. Update Jobsmith to use it.").arg(m_path));
    for (const char *statement : schema) {
        if (result)
            result = executeUnprepared(QLatin1StringView(statement));
    }
    if (result && format != recordFormat)
        result = executeUnprepared(u"PRAGMA user_version = %1"_s.arg(recordFormat));
    m_isPrepared = result.has_value();
    return result;
}

Result<void> JobStore::execute(const QString &statement, const QVariantList &values,
                               const std::function<void(const QSqlQuery &)> &eachRow) const
{
    if (Result<void> prepared = prepareSchema(); !prepared)
        return prepared;
    return executeUnprepared(statement, values, eachRow);
}

Result<void> JobStore::executeUnprepared(const QString &statement, const QVariantList &values,
                                         const std::function<void(const QSqlQuery &)> &eachRow) const
{
    const QSqlDatabase database = QSqlDatabase::database(m_connectionName);
    const auto cannotUse = [&](const QSqlError &error) {
        return failure(Error::Kind::File,
                       Tr::tr("Cannot use the job record %1: %2. Check this computer's disk.")
                           .arg(m_path, error.databaseText()));
    };
    if (!database.isOpen())
        return cannotUse(database.lastError());
    QSqlQuery query(database);
    if (!query.prepare(statement))
        return cannotUse(query.lastError());
    for (const QVariant &value : values)
        query.addBindValue(value);
    if (!query.exec())
        return cannotUse(query.lastError());
    while (eachRow && query.next())
        eachRow(query);
    return {};
}

// Here and in the other queries, a record that cannot be read holds nothing. Saving to it says why.
QList<Job> JobStore::jobs() const
{
    QList<Job> found;
    const auto read = [&](const QSqlQuery &row) { found << jobIn(row); };
    std::ignore = execute(u"SELECT job FROM jobs WHERE cluster = ? AND NOT ended"_s, {m_cluster}, read);
    std::ignore =
        execute(u"SELECT job FROM jobs WHERE cluster = ? AND ended ORDER BY submit_time DESC LIMIT ?"_s,
                {m_cluster, endedJobsLoaded}, read);
    return found;
}

JobNumber JobStore::highestNumber() const
{
    JobNumber highest = 0;
    std::ignore = execute(u"SELECT max(number) FROM jobs WHERE cluster = ?"_s, {m_cluster},
                          [&](const QSqlQuery &row) { highest = row.value(0).toLongLong(); });
    return highest;
}

Result<void> JobStore::update(const QList<Job> &saved, const QList<Job> &removed)
{
    if (saved.isEmpty() && removed.isEmpty())
        return {};
    Result<void> result = execute(u"BEGIN IMMEDIATE"_s);
    for (const Job &job : removed) {
        result = result.and_then([&] {
            return execute(u"DELETE FROM jobs WHERE cluster = ? AND number = ? AND submit_time = ?"_s,
                           {m_cluster, job.number, job.submitTime});
        });
    }
    for (const Job &job : saved) {
        const QString text = compactJson(QJsonDocument(core::json::write(job).toObject()));
        result = result.and_then([&] {
            return execute(u"REPLACE INTO jobs VALUES (?, ?, ?, ?, ?)"_s,
                           {m_cluster, job.number, job.submitTime, job.phase() == Phase::Ended, text});
        });
    }
    result = result.and_then([&] { return execute(u"COMMIT"_s); });
    if (!result)
        std::ignore = execute(u"ROLLBACK"_s);
    return result;
}

Result<void> JobStore::saveOrigin(const Submission &submission)
{
    const QJsonDocument origin(core::json::write(submission.origin).toObject());
    return execute(u"REPLACE INTO origins VALUES (?, ?, ?)"_s,
                   {submission.token, submission.origin.projectFolder, compactJson(origin)});
}

Result<void> JobStore::save(const Submission &submission)
{
    Result<void> prepared;
    if (submission.origin != JobOrigin())
        prepared = saveOrigin(submission);
    if (prepared && !submission.plan.isEmpty()) {
        prepared = execute(
            u"REPLACE INTO plans VALUES (?, ?)"_s,
            {submission.token, compactJson(QJsonDocument(core::json::write(submission.plan).toArray()))});
    }
    if (!prepared)
        return prepared;
    // Were a token lost with the power, its job could be submitted twice.
    std::ignore = execute(u"PRAGMA synchronous = FULL"_s);
    Result<void> saved =
        execute(u"REPLACE INTO submissions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"_s,
                {m_cluster, submission.token, submission.folder, submission.fileName, submission.script,
                 static_cast<int>(submission.state), submission.number, submission.submitTime,
                 sha256Of(submission.script),
                 compactJson(QJsonDocument(core::json::write(submission.arguments).toArray()))});
    std::ignore = execute(u"PRAGMA synchronous = NORMAL"_s);
    return saved;
}

QList<Submission> JobStore::submissionsOfScript(const QString &script) const
{
    return submissionsWhere(u"sha256 = ? ORDER BY submissions.rowid DESC LIMIT ?"_s,
                            {sha256Of(script), sumsRemembered});
}

QList<Submission> JobStore::submissionsWhere(const QString &condition, const QVariantList &values) const
{
    QList<Submission> found;
    std::ignore = execute(
        u"SELECT token, folder, file_name, script, state, number, submit_time, arguments, origin, plan "
        "FROM submissions LEFT JOIN origins USING (token) LEFT JOIN plans USING (token) WHERE cluster = ? AND "_s
            + condition,
        QVariantList{m_cluster} + values, [&](const QSqlQuery &row) { found << submissionIn(row); });
    return found;
}

std::optional<Submission> JobStore::submissionWithToken(const QString &token) const
{
    const QList<Submission> found = submissionsWhere(u"token = ?"_s, {token});
    return found.isEmpty() ? std::nullopt : std::optional(found.first());
}

std::optional<Submission> JobStore::submissionOf(const Job &job) const
{
    if (const auto memo = memoOf(job, memos()); memo && memo->role.group != 0) {
        std::optional<Submission> whole = submissionWithToken(memo->token);
        if (whole)
            whole->number = job.parent;
        return whole ? std::optional(whole->asStage(memo->role)) : std::nullopt;
    }
    if (!job.submissionToken().isEmpty()) {
        // A job that submits another may hand its comment on.
        const std::optional<Submission> named = submissionWithToken(job.submissionToken());
        return named && named->number == job.parent ? named : std::nullopt;
    }
    // The parts of a heterogeneous job may have no token, and the rows of release 0.1.0.
    const QList<Submission> nearest =
        submissionsWhere(u"number = ? ORDER BY abs(submit_time - ?) LIMIT 1"_s, {job.parent, job.submitTime});
    if (nearest.isEmpty() || nearest.first().wentElsewhere())
        return std::nullopt;
    const qint64 delay = job.submitTime - nearest.first().submitTime;
    const bool fitsInTime = delay >= -secondsToSubmit && (delay <= secondsToSubmit || job.restarts > 0);
    if (!fitsInTime || belongsToAnother(nearest.first(), job))
        return std::nullopt;
    return nearest.first();
}

bool JobStore::belongsToAnother(const Submission &submission, const Job &job) const
{
    bool found = false;
    std::ignore = execute(u"SELECT job FROM jobs WHERE cluster = ? AND number = ? AND submit_time != ?"_s,
                          {m_cluster, job.parent, job.submitTime}, [&](const QSqlQuery &row) {
                              if (jobIn(row).submissionToken() == submission.token)
                                  found = true;
                          });
    // The parts of one job need not have one submit time.
    return found && job.number == job.parent;
}

QList<Submission> JobStore::unsettledSubmissions() const
{
    return submissionsIn(Submission::State::Sent);
}

QList<Submission> JobStore::submissionsIn(Submission::State state) const
{
    return submissionsWhere(u"state = ?"_s, {static_cast<int>(state)});
}

QList<Submission> JobStore::submissionsBelow(const QString &projectFolder) const
{
    return submissionsWhere(u"project_folder = ? ORDER BY submissions.rowid"_s, {projectFolder});
}

bool JobStore::hasUsedFolder(const QString &ending) const
{
    bool found = false;
    std::ignore = execute(u"SELECT 1 FROM submissions WHERE substr(folder, -length(?)) = ? LIMIT 1"_s,
                          {ending, ending}, [&](const QSqlQuery &) { found = true; });
    return found;
}

QStringList JobStore::sumsWrittenTo(const QString &folder, const QString &fileName) const
{
    QStringList sums;
    std::ignore = execute(
        u"SELECT sha256 FROM submissions WHERE cluster = ? AND folder = ? AND file_name = ? ORDER BY rowid DESC LIMIT ?"_s,
        {m_cluster, folder, fileName, sumsRemembered},
        [&](const QSqlQuery &row) { sums << row.value(0).toString(); });
    return sums;
}

} // namespace slurm
