#include "slurm/client/submit/StartComparison.h"

#include "core/Background.h"
#include "slurm/admission/Trial.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/commands/Squeue.h"
#include "slurm/form/Form.h"
#include "slurm/jobs/GpuMap.h"
#include "slurm/jobs/PendingReason.h"
#include "slurm/script/ScriptEdits.h"
#include "slurm/script/Shape.h"
#include "ssh/Connection.h"

#include <QRegularExpression>

#include <algorithm>

namespace slurm {
namespace {

QList<GpuOffer> cardsFor(const Script &script, const Snapshot &snapshot)
{
    const Request request = Request::of(script);
    QList<GpuOffer> offers =
        request.wantsGpus() ? GpuSelection(script, &snapshot).chosenOffers() : QList<GpuOffer>();
    offers.removeIf([&](const GpuOffer &offer) { return !request.constraint.admits(offer.group->features); });
    return offers;
}

qint64 waitingFor(const StartOption &option, const Snapshot &snapshot, QList<Job> jobs)
{
    jobs.removeIf([&](const Job &job) {
        return !competesForNodes(job) || !job.partition.split(u',').contains(option.partition);
    });
    const QList<GpuOffer> cards = cardsFor(Script(option.script, snapshot.dialect()), snapshot);
    qint64 waiting = cards.isEmpty() ? jobs.size() : 0;
    for (const FlavourMap &flavour : mapGpus(snapshot, {}, jobs)) {
        if (std::ranges::any_of(
                cards, [&](const GpuOffer &offer) { return offer.kind->label() == flavour.kind.label(); }))
            waiting = std::max(waiting, flavour.waitingJobs);
    }
    return waiting;
}

void addWaitingJobs(QList<StartOption> &options, const Snapshot &snapshot, const QList<Job> &jobs)
{
    for (StartOption &option : options)
        option.waitingJobs = waitingFor(option, snapshot, jobs);
}

/// `estimates` are for the first of the options. Sorts them by their start.
void addEstimates(QList<StartOption> &options, const Outputs &estimates)
{
    static const QRegularExpression start(uR"(to start at (\d+) )"_s);
    for (qsizetype i = 0; i < estimates.size(); ++i) {
        const QString said = estimates[i] ? estimates[i]->trimmed() : estimates[i].error().message;
        if (const auto match = start.match(said); match.hasMatch())
            options[i].start = match.capturedView(1).toLongLong();
        else
            options[i].objection = said;
    }
    // Estimates within the same minute are as good as each other.
    std::ranges::stable_sort(options, {}, [](const StartOption &option) {
        return option.start.value_or(std::numeric_limits<qint64>::max()) / 60;
    });
}

/// Where a site may fill in what is missing, its estimate decides.
bool mayRun(const Request &request, const Partition &partition, const Snapshot &snapshot)
{
    if (snapshot.hasSiteRules())
        return bestOutcome(request, partition, snapshot) == Verdict::Ok;
    return canRun(request, snapshot);
}

/// The script on each flavour that the partition offers, or else as it is.
QList<Script> variantsIn(const Partition &partition, const Script &script, const Snapshot &snapshot)
{
    const Script moved = withOption(script, Opt::Partition, partition.name);
    const GpuSelection selection(moved, &snapshot);
    if (!Request::of(moved).wantsGpus() || !selection.flavourLock().isEmpty())
        return {moved};
    QStringList flavours;
    for (const GpuOffer &offer : selection.offers())
        flavours << offer.kind->flavour();
    flavours.removeDuplicates();
    QList<Script> variants;
    for (const QString &flavour : std::as_const(flavours))
        variants << selection.withFlavour(flavour);
    return variants.isEmpty() ? QList{moved} : variants;
}

} // namespace

QList<StartOption> startOptions(const Script &script, const ClusterFacts &facts)
{
    QList<StartOption> options;
    if (!facts.snapshot)
        return options;
    const Snapshot &snapshot = *facts.snapshot;
    for (const Partition &partition : snapshot.partitions) {
        for (const Script &variant : variantsIn(partition, script, snapshot)) {
            const Request request = Request::of(variant);
            if (partition.hidden || !mayRun(request, partition, snapshot))
                continue;
            const QList<GpuOffer> cards = cardsFor(variant, snapshot);
            StartOption &option = options.emplace_back(
                StartOption{partition.name, cards.isEmpty() ? QString() : labelOf(cards), variant.text()});
            const std::optional<Allocation> given = place(request, partition, snapshot);
            if (given && gpusIn(given->total) > Shape::of(request).totalGpus() && !cards.isEmpty())
                option.flavour =
                    Tr::tr("%1, takes %2").arg(option.flavour, countedGpus(gpusIn(given->total)));
            for (const GpuOffer &offer : cards)
                option.cards.add(*offer.group, *offer.kind, facts.load);
        }
    }
    std::ranges::stable_sort(options, std::greater(),
                             [](const StartOption &option) { return option.cards.free; });
    return options;
}

void estimateStarts(ssh::Connection &connection, const Snapshot &snapshot, const QList<StartOption> &options,
                    const QString &folder, QObject *context,
                    const std::function<void(const QList<StartOption> &)> &done)
{
    const RecordFormat format = RecordFormat::random();
    QList<ssh::Command> commands;
    for (const StartOption &option : options.mid(0, mostEstimates)) {
        ssh::Command command = remoteScript("estimate"_L1, u"sbatch"_s, {folder});
        command.input = option.script.toUtf8();
        commands << command;
    }
    const auto compare = [=](const Outputs &estimates, const Result<ssh::Reply> &queue) {
        core::Background::runFor(context, [=] {
            QList<StartOption> results = options;
            if (const Result<QByteArray> bytes = bytesOf(u"squeue"_s, queue))
                addWaitingJobs(results, snapshot, parseLongQueue(*bytes, format).value);
            addEstimates(results, estimates);
            return std::bind_front(done, results);
        });
    };
    runAll(connection, commands, context, [=, &connection](const Outputs &estimates) {
        connection.run(slurmQuery(queueQuery(format, QueueScope::Everyone)), context,
                       std::bind_front(compare, estimates));
    });
}

} // namespace slurm
