#include "tests/slurm/Recording.h"

#include "core/Json.h"
#include "slurm/client/session/Discovery.h"
#include "slurm/cluster/Cards.h"
#include "tests/support/FakeClock.h"
#include "tests/support/FakeConnection.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QJsonDocument>

namespace test {

void visitFields(auto &&field, Outcome &value)
{
    field("options", value.options);
    field("verdict", value.verdict);
    field("said", value.said);
    field("trial", value.trial);
}

namespace {

/// A query's separators are random, so a recording has these in their place.
class Separators
{
public:
    explicit Separators(const ssh::Command &command)
    {
        static const QRegularExpression layout(uR"(:0(Z\w+),.*:0(E\w+)$)"_s);
        const auto match = layout.match(command.arguments.join(u' '));
        if (match.hasMatch())
            m_pairs = {{match.captured(1), u"│"_s}, {match.captured(2), u"¶"_s}};
    }

    QString hidden(QString text) const
    {
        for (const auto &[random, fixed] : m_pairs)
            text.replace(random, fixed);
        return text;
    }

    QString restored(QString text) const
    {
        for (const auto &[random, fixed] : m_pairs)
            text.replace(fixed, random);
        return text;
    }

private:
    QList<std::pair<QString, QString>> m_pairs;
};

QString keyOf(const ssh::Command &command)
{
    return Separators(command).hidden(command.scriptName + command.arguments.join(u' '));
}

slurm::ClusterFacts discoverThrough(const Recording::Runner &run)
{
    FakeClock clock;
    FakeConnection connection(clock, run);
    connection.open({}, {});
    std::optional<core::Result<slurm::Discovered>> found;
    slurm::discover(connection, clock.now(), &connection,
                    [&](const core::Result<slurm::Discovered> &result) { found = result; });
    clock.advance(std::chrono::seconds(1));
    if (!found || !found->has_value())
        fail(found ? found->error().message : u"The discovery did not end"_s);
    if (!found->value().gaps.isEmpty())
        fail(found->value().gaps.join(u' '));
    slurm::ClusterFacts facts{.snapshot = found->value().snapshot, .load = found->value().load};
    identifyGpus(*facts.snapshot, {});
    return facts;
}

slurm::Report reportOn(const Outcome &outcome, const slurm::ClusterFacts &facts)
{
    const slurm::Script script(outcome.script(), facts.dialect());
    slurm::Trials trials;
    if (!outcome.trial.isEmpty())
        trials.insert(trialKey(script, {}), slurm::parseTestOnlyReply(outcome.trial));
    return check(script, facts, {}, trials);
}

} // namespace

QString Outcome::script() const
{
    return scriptWith(u"--output=/dev/null;"_s + options, u"true"_s);
}

Recording Recording::load(const QString &path)
{
    const QList<QByteArray> lines = readFile(path).trimmed().split('\n');
    Recording recording;
    recording.replies = core::json::read<QMap<QString, QString>>(QJsonDocument::fromJson(lines[0]).object());
    for (const QByteArray &line : lines.sliced(1))
        recording.outcomes << core::json::read<Outcome>(QJsonDocument::fromJson(line).object());
    return recording;
}

void Recording::save(const QString &path) const
{
    const auto lineOf = [](const QJsonValue &value) {
        return QJsonDocument(value.toObject()).toJson(QJsonDocument::Compact) + '\n';
    };
    QByteArray text = lineOf(core::json::write(replies));
    for (const Outcome &outcome : outcomes)
        text += lineOf(core::json::write(outcome));
    writeFile(path, text);
}

void Recording::recordDiscovery(const Runner &run)
{
    discoverThrough([&](const ssh::Command &command) {
        core::Result<ssh::Reply> reply = run(command);
        if (reply && reply->status == 0)
            replies.insert(keyOf(command), Separators(command).hidden(reply->text()));
        return reply;
    });
}

slurm::ClusterFacts Recording::facts() const
{
    QStringList unasked = replies.keys();
    const slurm::ClusterFacts facts = discoverThrough([&](const ssh::Command &command) {
        unasked.removeAll(keyOf(command));
        if (!replies.contains(keyOf(command)))
            return ssh::Reply{1, {}, u"Not recorded"_s};
        return ssh::Reply{0, Separators(command).restored(replies.value(keyOf(command))).toUtf8()};
    });
    if (!unasked.isEmpty())
        fail(u"Record again, since the discovery no longer asks this: "_s + unasked.first());
    return facts;
}

slurm::ClusterFacts centreFacts(const QString &version)
{
    return Recording::load(sourcePath(u"tests/data/versions/%1/verdicts-written.jsonl"_s.arg(version)))
        .facts();
}

slurm::ClusterFacts plugInFacts()
{
    return Recording::load(sourcePath(u"tests/data/versions/24.11/verdicts-plug-ins.jsonl"_s)).facts();
}

Targets targetsOf(const QString &layout)
{
    if (layout == u"plug-ins")
        return {97, 95};
    if (layout == u"written")
        return {100, 100};
    return layout == u"centre" ? Targets{98, 95} : Targets{99, 98};
}

void expectAgreement(const Recording &recording, Targets targets)
{
    const slurm::ClusterFacts facts = recording.facts();
    QMap<QString, int> verdicts;
    int sameFate = 0;
    int sameVerdict = 0;
    int falseAlarms = 0;
    for (const Outcome &outcome : recording.outcomes) {
        const slurm::Report report = reportOn(outcome, facts);
        const QString ours = codeOf(report.verdict());
        const bool runs = outcome.verdict == u"ok";
        const bool isFalseAlarm = runs && !report.isClean();
        ++verdicts[outcome.verdict];
        sameFate += (ours == u"ok") == runs ? 1 : 0;
        sameVerdict += ours == outcome.verdict ? 1 : 0;
        falseAlarms += isFalseAlarm ? 1 : 0;
        if (isFalseAlarm || ours != outcome.verdict)
            qInfo().noquote() << outcome.options << "| checker:" << ours << codesIn(report)
                              << "| Slurm:" << outcome.verdict << outcome.said;
    }
    const qsizetype total = recording.outcomes.size();
    qInfo() << total << "requests;" << verdicts << "whether it runs:" << sameFate
            << "exact verdict:" << sameVerdict << "false alarms:" << falseAlarms;
    QVERIFY(verdicts[u"ok"_s] > 0 && verdicts[u"refused"_s] > 0);
    QCOMPARE(falseAlarms, 0);
    // Rounded up, since in a short run one miss would be more than any share allows.
    const auto allowedMisses = [&](double percent) {
        return std::ceil(static_cast<double>(total) * (100 - percent) / 100);
    };
    QVERIFY(static_cast<double>(total - sameFate) <= allowedMisses(targets.fate));
    QVERIFY(static_cast<double>(total - sameVerdict) <= allowedMisses(targets.verdict));
}

} // namespace test
