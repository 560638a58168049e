#include "slurm/client/rehearsal/Rehearsal.h"

#include "core/Background.h"
#include "slurm/client/rehearsal/RehearsalFolder.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/client/session/ClusterSession.h"
#include "slurm/script/Request.h"
#include "slurm/shell/Needs.h"
#include "slurm/text/Paths.h"

namespace slurm {
namespace {

constexpr std::chrono::seconds timeLimit{60};
/// A file of the cluster that is sourced costs a round, and may source another.
constexpr int mostRounds = 4;

QString sourceKey(const Call &call, const Flow &flow)
{
    return QString::number(call.range.begin) + u' ' + flow.describe(call.shellFile().value_or(CallWord()));
}

/// The project's file that a `source` probably means, which saves a round. The cluster checks the guess.
std::optional<QString> guessSourced(const QString &typed, const JobOrigin &origin, const Manifest &code,
                                    const ContentStore &store)
{
    constexpr qint64 largestFile = 99'000;
    static const QRegularExpression here(uR"(^\$(?:\{?(?:SLURM_SUBMIT_DIR|PWD)\}?|\(pwd\))/)"_s);
    const QString start = origin.startsBesideScript ? parentOf(origin.scriptPath) : QString();
    const CodeFile file = code.value(cleanedPath(joinedPath(start, QString(typed).remove(here))));
    if (file.sum.isEmpty() || file.size > largestFile)
        return std::nullopt;
    QString text = QString::fromUtf8(store.read(file.sum).value_or(QByteArray()));
    if (text.contains(u"\r\n"))
        return std::nullopt;
    // As the shell's $(…) has it.
    while (text.endsWith(u'\n'))
        text.chop(1);
    return text;
}

QString helperCode()
{
    return remoteScript("rehearsal-steps"_L1, {}).script
        + u"jobsmith_node_paths=%1\njobsmith_probe=%2\n"_s.arg(
            ssh::quote(onlyOnNodesPattern()),
            ssh::quote(ssh::embeddedScript(u":/slurm/client/remote/probe.py"_s)));
}

} // namespace

Rehearsal::Rehearsal(ClusterSession &session, SubmitRequest request, RunMaker::UploadViewer showUpload)
    : QObject(&session)
    , m_session(session)
    , m_request(std::move(request))
    , m_showUpload(std::move(showUpload))
{
    QMetaObject::invokeMethod(this, &Rehearsal::start, Qt::QueuedConnection);
}

void Rehearsal::start()
{
    if (!m_request.origin.isRun())
        return prepare();
    RunMaker::Order order = runOrderFor(m_request, m_session.snapshot()->user);
    order.showUpload = m_showUpload;
    order.staysInStage = true;
    m_maker = new RunMaker(m_session, order, this);
    m_maker->stage([this](const Result<QString> &staged) {
        if (!staged)
            return finish(failure(staged.error()));
        // The rehearsal is sent at once, and waits on the cluster for this to end.
        m_maker->publish([this](const Result<QString> &published) {
            if (!published)
                finish(failure(published.error()));
        });
        prepare();
    });
}

void Rehearsal::prepare()
{
    const QString stage = m_maker ? m_maker->stageFolder() : QString();
    const ContentStore store(m_session.dataFolder());
    core::Background::runFor(this, [this, stage, store, request = m_request, sourced = m_sourced] {
        const Manifest code = store.manifest(request.origin.code.id).value_or(Manifest());
        const auto readSourced = [&](const Call &call, const Flow &flow) {
            if (const auto given = sourced.find(sourceKey(call, flow)); given != sourced.end())
                return std::optional(*given);
            return guessSourced(flow.describe(*call.shellFile()), request.origin, code, store);
        };
        RehearsalPlan made =
            planRehearsal(request.script, {.arguments = request.arguments, .readSourced = readSourced});
        made.code.prepend(helperCode() + enterRehearsalFolder(request, stage));
        return [this, made] { run(made); };
    });
}

/// One of each kind that the job may get.
QStringList Rehearsal::sampleNodes() const
{
    constexpr qsizetype most = 20;
    const Snapshot &snapshot = *m_session.snapshot();
    QStringList names;
    for (const NodeGroup *group :
         snapshot.nodesOf(snapshot.partitionsFor(Request::of(m_request.script).partitions)))
        names << group->names.first();
    return names.mid(0, most);
}

void Rehearsal::run(const RehearsalPlan &plan)
{
    static const QRegularExpression loginShell(uR"(^#!.*\s(?:-[a-z]*l|--login))"_s);
    const bool logsIn = m_request.script.text().left(100).contains(loginShell);
    ssh::Command command =
        remoteScript("rehearse"_L1, Tr::tr("The rehearsal"),
                     {QString::number(timeLimit.count()), logsIn ? u"-l"_s : QString(),
                      sampleNodes().join(u','), m_maker ? m_maker->stageFolder() : QString()});
    command.input = plan.code.toUtf8();
    // Completing a large stage comes on top.
    command.deadline = timeLimit + std::chrono::minutes(5);
    m_session.connection().run(command, this,
                               [this, plan, title = command.title()](const Result<ssh::Reply> &reply) {
                                   judge(plan, bytesOf(title, reply));
                               });
}

void Rehearsal::judge(const RehearsalPlan &plan, const Result<QByteArray> &output)
{
    if (!output)
        return finish(failure(output.error()));
    const QList<RehearsalNote> notes = parseRehearsalNotes(*output);
    bool wantsFiles = false;
    for (const RehearsalNote &note : notes) {
        if (note.kind != u"wanted")
            continue;
        m_sourced.insert(sourceKey(plan.flow.calls.value(note.call), plan.flow), note.first);
        wantsFiles = true;
    }
    if (wantsFiles && ++m_round < mostRounds)
        return prepare();
    if (wantsFiles && m_maker)
        m_maker->discard();
    finish(judgeRehearsal(m_request.script, plan.flow, notes, m_request.origin));
}

void Rehearsal::finish(const Result<RehearsalReport> &report)
{
    if (m_isFinished)
        return;
    m_isFinished = true;
    if (!report && m_maker)
        m_maker->discard();
    deleteLater();
    emit finished(report);
}

} // namespace slurm
