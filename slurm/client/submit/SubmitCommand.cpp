#include "slurm/client/submit/SubmitCommand.h"

#include "slurm/client/remote/Remote.h"
#include "slurm/script/ScriptFile.h"

namespace slurm {
namespace {

/// sbatch keeps trying a busy controller for about two minutes.
constexpr std::chrono::minutes sbatchDeadline{3};

/// In chmod's letters.
QString whoMayNotRead(const SubmitRequest &request)
{
    QString who;
    if (request.permissions && !request.permissions->testFlag(QFileDevice::ReadGroup))
        who += u'g';
    if (request.permissions && !request.permissions->testFlag(QFileDevice::ReadOther))
        who += u'o';
    return who;
}

QStringList commentOption(const Script &script, const QString &token)
{
    // Sites give meanings to comments, so the user's own is left alone.
    if (script.effective(Opt::Comment))
        return {};
    return {u"--comment="_s + Job::tokenPrefix + token};
}

QString call(QStringList words)
{
    for (QString &word : words)
        word = ssh::quote(word);
    return words.join(u' ') + u'\n';
}

/// For submit-plan.sh.
QString planCode(const Submission &submission)
{
    const QList<StageLaunch> &plan = submission.plan;
    const Script first(plan.first().source.text);
    const bool isSeveral = plan.size() > 1 || plan.first().role.continuations > 0;
    const bool isDelayed = isSeveral && !first.effective(Opt::Begin) && !first.effective(Opt::Hold);
    QString writing;
    QString submitting;
    for (const StageLaunch &stage : plan) {
        const QStringList options =
            commentOption(Script(stage.source.text), submission.token) + stage.options;
        const QStringList command = QStringList(u"./"_s + stage.file.path) + stage.arguments;
        QStringList delay;
        if (isDelayed && &stage == &plan.first())
            delay << u"--begin=now+%1minutes"_s.arg(startDelay.count());
        writing += call({u"jobsmith_write"_s, command.first(), stage.file.text});
        submitting += call(QStringList(u"jobsmith_stage"_s) + delay + options + command);
        if (stage.role.continuations == 0)
            continue;
        const QString list = stage.turnsFolder + u"/parts"_s;
        writing += call({u"jobsmith_write"_s, list, {}});
        submitting += call(QStringList{u"jobsmith_turns"_s, list, QString::number(stage.role.continuations),
                                       stage.isChain ? u"always"_s : u"if-forbidden"_s}
                           + options + stage.laterOptions + command);
    }
    return writing + submitting + (isDelayed ? call({u"jobsmith_release"_s}) : QString());
}

} // namespace

QString claimOf(const Submission &submission)
{
    return u".jobsmith-"_s + submission.token;
}

ssh::Command submitCommand(const Submission &submission, const SubmitRequest &request, const JobStore &record)
{
    const bool hasPlan = !submission.plan.isEmpty();
    const QString input = hasPlan ? submission.script + planCode(submission) : submission.script;
    QStringList replaceable{u"any"_s};
    if (!request.overwrite && !request.resumption)
        replaceable = record.sumsWrittenTo(submission.folder, submission.fileName) << request.knownSum;
    // The user may have changed the first script's file since, and a resumption has no need of it.
    const QString fileName =
        request.resumption ? submission.fileName + u".first"_s + generatedSuffix : submission.fileName;
    QStringList arguments{submission.folder,
                          fileName,
                          claimOf(submission),
                          sha256Of(input),
                          replaceable.join(u' '),
                          whoMayNotRead(request),
                          QString::number(submission.script.toUtf8().size())};
    if (!hasPlan)
        arguments << commentOption(request.script, submission.token) << u"./"_s + submission.fileName
                  << request.arguments;

    ssh::Command command = remoteScript(hasPlan ? "submit-plan"_L1 : "submit"_L1, u"sbatch"_s, arguments);
    command.script.prepend(remoteScript("claim"_L1, {}).script);
    command.input = input.toUtf8();
    command.deadline = sbatchDeadline;
    return command;
}

std::optional<Receipt> parseReceipt(const QString &text)
{
    const QStringList fields = text.split(QChar::Null);
    if (fields.size() < 4)
        return std::nullopt;
    Receipt receipt{.began = fields[1].toLongLong(),
                    .status = fields[2].toInt(),
                    .sbatch = parseSbatchReply(fields[2].toInt(), fields[3]),
                    .failedStage = parseNumber(fields.value(4)),
                    .isLate = fields.value(6) == u"late"};
    for (const QString &job : fields.value(5).split(u' ', Qt::SkipEmptyParts))
        receipt.jobs << Receipt::PlannedJob{job.section(u':', 0, 0).toInt(),
                                            job.section(u':', 1).toLongLong()};
    return receipt;
}

} // namespace slurm
