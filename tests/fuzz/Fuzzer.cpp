// For libFuzzer. JOBSMITH_FUZZ names the parser: script, replies, usage, frames, log, pasted or workshop.
#include "slurm/check/Assistance.h"
#include "slurm/check/Checker.h"
#include "slurm/cluster/Cards.h"
#include "slurm/cluster/ModuleListings.h"
#include "slurm/commands/AssocMgr.h"
#include "slurm/commands/Quota.h"
#include "slurm/commands/Sacct.h"
#include "slurm/commands/SacctRuns.h"
#include "slurm/commands/Sacctmgr.h"
#include "slurm/commands/Sbatch.h"
#include "slurm/commands/Scontrol.h"
#include "slurm/commands/Sinfo.h"
#include "slurm/commands/Squeue.h"
#include "slurm/commands/SqueueLine.h"
#include "slurm/commands/Sshare.h"
#include "slurm/form/Form.h"
#include "slurm/jobs/JobTable.h"
#include "slurm/jobs/LogPaths.h"
#include "slurm/output/Diagnosis.h"
#include "slurm/output/Metrics.h"
#include "slurm/output/NvidiaSmi.h"
#include "slurm/shell/Pasted.h"
#include "ssh/Shell.h"
#include "ssh/transport/LoginLine.h"
#include "ssh/transport/Transport.h"
#include "templates/Workshop.h"

#include <QDir>
#include <QTemporaryFile>

using namespace Qt::StringLiterals;

namespace {

const slurm::ClusterFacts &facts()
{
    static const slurm::ClusterFacts loaded = [] {
        slurm::ClusterFacts practice =
            slurm::loadSnapshot(QStringLiteral(SOURCE_FOLDER "/resources/sample-cluster.json")).value();
        identifyGpus(*practice.snapshot, {});
        return practice;
    }();
    return loaded;
}

void fuzzScript(const QByteArray &bytes)
{
    const slurm::Script script(QString::fromUtf8(bytes), facts().dialect());
    for (const slurm::Finding &finding : check(script, facts()).findings) {
        Q_ASSERT(finding.range.begin <= finding.range.end && finding.range.end <= script.text().size());
        for (const slurm::Fix &fix : finding.fixes)
            script.edited(fix.edits);
    }
    const slurm::Form form(script, facts());
    form.summary();
    form.with(slurm::allFields[bytes.size() % std::size(slurm::allFields)], u"2"_s);
    completionsAt(script, facts(), script.text().size() / 2);
    helpAt(script, facts(), script.text().size() / 2);
}

void fuzzReplies(const QByteArray &bytes)
{
    const QString text = QString::fromUtf8(bytes);
    const slurm::RecordFormat format{u"|"_s, u"$"_s};
    const QList<slurm::Job> jobs = parseLongQueue(bytes, format).value + parseHistory(text, format).value;
    const slurm::JobTable table(jobs, {}, &*facts().snapshot);
    for (const slurm::Job &job : jobs) {
        describeCell(job, slurm::JobColumn::Situation, &*facts().snapshot, 0);
        logPath(job, slurm::Stream::Output, &*facts().snapshot);
    }
    slurm::Snapshot snapshot{.nodeGroups = parseNodes(text, format).value.groups};
    identifyGpus(snapshot, {});
    slurm::parsePartitions(text, slurm::parseSettings(text));
    slurm::parseReservations(text);
    slurm::parsePluginOptions(text);
    slurm::parseAssociations(text, u"c"_s);
    slurm::parseQos(text);
    slurm::parseUsage(text, {.number = 1});
    slurm::parseModules({.loaded = text, .visible = text, .spider = bytes, .rcLines = text})
        .alternativesTo(text.left(40));
}

void fuzzUsage(const QByteArray &bytes)
{
    const QString text = QString::fromUtf8(bytes);
    const slurm::RecordFormat format{u"|"_s, u"$"_s};
    slurm::parseAccountedRuns(text, format, {22, 5});
    slurm::parseLine(text, format);
    slurm::parsePriorityRules(text);
    slurm::parseShares(text);
    if (const auto allowances = parseAllowances(text, *facts().snapshot); !allowances)
        Q_ASSERT(!allowances.error().message.isEmpty());
    if (const auto room = slurm::parseDiskRoom(text))
        Q_ASSERT(room->mountPoint.startsWith(u'/'));
}

void fuzzPasted(const QByteArray &bytes)
{
    const QString text = QString::fromUtf8(bytes);
    withDirectivesOf(slurm::Script(u"#!/bin/bash\n#SBATCH -p gpu\n"_s),
                     slurm::Script(slurm::readPasted(text).script));
    if (const auto login = ssh::parseLoginLine(text))
        Q_ASSERT(!login->address().startsWith(u'-'));
}

void fuzzWorkshop(const QByteArray &bytes)
{
    QTemporaryFile file;
    if (!file.open() || file.write(bytes) != bytes.size() || !file.flush())
        qFatal("Cannot write a temporary file");
    const templates::Workshop workshop =
        templates::readWorkshop(file.fileName()).value_or(templates::Workshop());
    for (const templates::PackedTemplate &packed : workshop.templates) {
        for (const templates::PackedFile &one : packed.files)
            Q_ASSERT(QDir::cleanPath(u"/library/"_s + one.path).startsWith(u"/library/"));
    }
}

/// Learns the shell's marker from what it is sent.
class FakeTransport : public ssh::Transport
{
public:
    void write(const QByteArray &bytes) override
    {
        if (marker.isEmpty())
            marker = bytes.sliced(bytes.indexOf("echo ")).split(' ').at(1);
    }
    void answer(const ssh::Answer &) override {}

    QByteArray marker;
};

void fuzzFrames(QByteArray bytes)
{
    ssh::ActivityLog activity;
    auto *transport = new FakeTransport;
    ssh::Shell shell(transport, {}, activity, nullptr);
    emit transport->opened();
    emit transport->received(transport->marker + " 0 ready -\n");
    int answers = 0;
    shell.run({{u"a"_s}}, &activity, [&](const auto &) { ++answers; });
    shell.run({.arguments = {u"b"_s}, .eachLine = [](const QString &) {}}, &activity,
              [&](const auto &) { ++answers; });
    for (const QByteArray &piece : bytes.replace('@', transport->marker).split('|'))
        emit transport->received(piece);
    shell.close({});
    Q_ASSERT(answers == 2);
}

void fuzzLog(const QByteArray &bytes)
{
    const QList<slurm::LogLine> whole = slurm::LogDecoder::linesOf(bytes);
    slurm::LogDecoder decoder;
    QList<slurm::LogLine> cut = decoder.feed(bytes.first(bytes.size() / 2));
    cut << decoder.feed(bytes.sliced(bytes.size() / 2));
    Q_ASSERT(std::ranges::equal(cut, whole.first(std::min(cut.size(), whole.size())), {},
                                &slurm::LogLine::text, &slurm::LogLine::text));
    slurm::Metrics metrics;
    metrics.feed(bytes, 0);
    metrics.series();
    findCard(whole);
    diagnose({.job = {.state = u"FAILED"_s}, .log = whole, .script = u"#!/bin/bash\n"_s}, facts());
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static int count = 0;
    static const QCoreApplication *const app = new QCoreApplication(count, nullptr);
    static const QHash<QByteArray, std::function<void(const QByteArray &)>> parsers{
        {"script", fuzzScript}, {"replies", fuzzReplies}, {"usage", fuzzUsage},      {"frames", fuzzFrames},
        {"log", fuzzLog},       {"pasted", fuzzPasted},   {"workshop", fuzzWorkshop}};
    Q_UNUSED(app)
    parsers[qgetenv("JOBSMITH_FUZZ")](
        QByteArray(reinterpret_cast<const char *>(data), static_cast<qsizetype>(size)));
    QCoreApplication::processEvents();
    return 0;
}
