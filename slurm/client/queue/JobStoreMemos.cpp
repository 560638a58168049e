#include "slurm/client/queue/JobStore.h"

#include "core/Json.h"
#include "slurm/text/Paths.h"

#include <QJsonDocument>
#include <QSqlQuery>

// What the record knows of jobs beyond Slurm's rows.
namespace slurm {
namespace {

constexpr int memosLoaded = 10'000;

QJsonDocument jsonIn(const QSqlQuery &row, int column)
{
    return QJsonDocument::fromJson(row.value(column).toByteArray());
}

} // namespace

Submission Submission::asStage(const JobRole &stage) const
{
    const auto launch =
        std::ranges::find(plan, stage.stage, [](const StageLaunch &one) { return one.role.stage; });
    Submission own = *this;
    if (launch == plan.end())
        return own;
    const auto besideIt = [&](const QString &first) {
        return cleanedPath(joinedPath(parentOf(first), stage.stagePath));
    };
    own.role = stage;
    own.script = launch->source.text;
    own.arguments = launch->arguments;
    own.fileName = origin.isRun() ? besideIt(fileName) : lastPartOf(stage.stagePath);
    if (!origin.scriptPath.isEmpty())
        own.origin.scriptPath = besideIt(origin.scriptPath);
    if (!origin.localScript.isEmpty())
        own.origin.localScript = besideIt(origin.localScript);
    return own;
}

Result<void> JobStore::saveMemo(JobNumber number, const JobMemo &memo)
{
    const QByteArray json = QJsonDocument(core::json::write(memo).toObject()).toJson(QJsonDocument::Compact);
    return execute(u"REPLACE INTO memos VALUES (?, ?, ?, ?)"_s,
                   {m_cluster, number, memo.submitTime, QString::fromUtf8(json)});
}

Result<void> JobStore::setNote(const Job &job, const QString &note)
{
    const JobMemos known = memos();
    JobMemos changed{{job.parent, memoOf(job, known)}};
    if (!changed[job.parent])
        changed[job.parent] = std::make_shared<JobMemo>(JobMemo{.submitTime = job.submitTime});
    for (const auto &[number, memo] : known.asKeyValueRange()) {
        if (memo->role.group != 0 && memo->role.group == job.role().group)
            changed.insert(number, memo);
    }
    Result<void> saved;
    for (const auto &[number, old] : changed.asKeyValueRange()) {
        JobMemo memo = *old;
        memo.note = note;
        if (std::optional<Submission> submission = submissionWithToken(memo.token); submission && saved) {
            submission->origin.note = note;
            saved = saveOrigin(*submission);
        }
        if (saved)
            saved = saveMemo(number, memo);
    }
    return saved;
}

void JobStore::takeMemo(JobNumber number, const JobMemo &memo) const
{
    const std::shared_ptr<const JobMemo> known = m_memos.value(number);
    if (!known || known->submitTime <= memo.submitTime)
        m_memos.insert(number, std::make_shared<JobMemo>(memo));
}

const JobMemos &JobStore::memos() const
{
    // The + keeps SQLite to the rowid, and off the index that would walk all of the cluster's rows.
    std::ignore = execute(
        u"SELECT submissions.rowid, number, submit_time, token, arguments, origin FROM submissions "
        "LEFT JOIN origins USING (token) WHERE submissions.rowid > ? AND +cluster = ? AND submit_time != 0 "
        "AND token NOT IN (SELECT token FROM plans) ORDER BY submissions.rowid DESC LIMIT ?"_s,
        {m_lastSubmissionRow, m_cluster, memosLoaded}, [this](const QSqlQuery &row) {
            const auto origin = core::json::read<JobOrigin>(jsonIn(row, 5).object());
            m_lastSubmissionRow = std::max(m_lastSubmissionRow, row.value(0).toLongLong());
            takeMemo(row.value(1).toLongLong(),
                     {.submitTime = row.value(2).toLongLong(),
                      .token = row.value(3).toString(),
                      .note = origin.note,
                      .project = origin.project,
                      .arguments = core::json::read<QStringList>(jsonIn(row, 4).array())});
        });
    std::ignore = execute(
        u"SELECT rowid, number, memo FROM memos WHERE rowid > ? AND +cluster = ? ORDER BY rowid DESC LIMIT ?"_s,
        {m_lastMemoRow, m_cluster, memosLoaded}, [this](const QSqlQuery &row) {
            m_lastMemoRow = std::max(m_lastMemoRow, row.value(0).toLongLong());
            takeMemo(row.value(1).toLongLong(), core::json::read<JobMemo>(jsonIn(row, 2).object()));
        });
    return m_memos;
}

} // namespace slurm
