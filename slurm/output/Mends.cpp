#include "slurm/output/Diagnosis.h"

#include "slurm/admission/Admission.h"
#include "slurm/check/Checker.h"
#include "slurm/form/Retargeting.h"
#include "slurm/launch/LaunchPlan.h"
#include "slurm/output/NvidiaSmi.h"
#include "slurm/script/ScriptEdits.h"
#include "slurm/shell/ModuleLines.h"

#include <QRegularExpression>

#include <algorithm>

namespace slurm {
namespace {

/// Slurm samples memory every 30 s or so, and a shorter job may never have been measured.
constexpr std::chrono::seconds shortestMeasuredRun{120};

class Mender
{
public:
    Mender(const Evidence &evidence, const ClusterFacts &facts)
        : m_evidence(evidence)
        , m_job(evidence.job)
        , m_facts(facts)
        , m_snapshot(*facts.snapshot)
        , m_modules(facts.modules.value_or(Modules()))
        , m_script(evidence.script, facts.dialect())
        , m_request(Request::of(m_script))
    {
    }

    std::optional<Mend> moreTime() const
    {
        if (!m_job.timeLimit)
            return std::nullopt;
        const Minutes had = *m_job.timeLimit;
        const Partition *partition = m_snapshot.partition(m_job.partition);
        const Minutes wanted = std::min(had * 2, partition ? partition->maxTime : unlimitedTime);
        if (wanted > had)
            return offer(Tr::tr("with %1").arg(describeDuration(wanted)),
                         withOption(m_script, Opt::Time, formatTimeLimit(wanted)));
        return inAnotherPartition(withOption(m_script, Opt::Time, formatTimeLimit(had * 2)),
                                  Tr::tr("with %1 in %2").arg(describeDuration(had * 2)));
    }

    std::optional<Mend> moreMemory() const
    {
        for (const double factor : {2.0, 1.5, 1.2}) {
            const auto [title, script] = withMemoryScaled(m_script, factor);
            if (auto mend = offer(Tr::tr("with %1").arg(title), script))
                return mend;
        }
        return std::nullopt;
    }

    /// The smallest card that is larger than `gigabytes`.
    std::optional<Mend> cardLargerThan(int gigabytes) const
    {
        QList<GpuOffer> offers = gpusOn(m_snapshot.allNodes());
        std::ranges::stable_sort(offers, {}, [&](const GpuOffer &offer) {
            return std::pair(gigabytes == 0 && !offer.group->partitions.contains(m_job.partition),
                             offer.kind->memoryGb.value_or(INT_MAX));
        });
        for (const GpuOffer &card : std::as_const(offers)) {
            const bool isLargeEnough = gigabytes == 0 || card.kind->memoryGb > gigabytes;
            if (!isLargeEnough)
                continue;
            if (const auto script = onFlavour(m_script, card.kind->label(), m_snapshot))
                return offer(Tr::tr("on %1").arg(card.kind->label()), *script);
        }
        return std::nullopt;
    }

    /// The checker's own fix for the first finding of one of these rules.
    std::optional<Mend> fixOfRules(const QStringList &codes) const
    {
        for (const Finding &finding : check(m_script, m_facts).findings) {
            if (codes.contains(codeOf(finding.rule)) && !finding.fixes.isEmpty()) {
                const Fix &fix = finding.fixes.first();
                return offer(Tr::tr("with the fix “%1”").arg(fix.title), m_script.edited(fix.edits));
            }
        }
        return std::nullopt;
    }

    std::optional<Mend> visibleGpu() const
    {
        if (m_job.gpus == 0)
            return cardLargerThan(0);
        return fixOfRules({codeOf(Rule::ContainerOption), codeOf(Rule::DevicesOverwritten)});
    }

    std::optional<Mend> largerCard() const
    {
        int had = static_cast<int>(
            divideRoundingUp(findCard(m_evidence.log).value_or(CardReport()).memoryMiB.value_or(0), 1024));
        const NodeGroup *node =
            m_snapshot.groupOf(expandHostlist(m_job.nodeList).value_or(QStringList()).value(0));
        for (const GpuKind &kind : node ? node->gpus : QList<GpuKind>()) {
            if (m_job.gpuType.isEmpty() || kind.gresType == m_job.gpuType)
                had = kind.memoryGb.value_or(had);
        }
        return had > 0 ? cardLargerThan(had) : std::nullopt;
    }

    std::optional<Mend> buildForTheCard() const
    {
        static const QRegularExpression architecture(uR"((?:-arch|--gpu-architecture)[= ]sm_\d+a?)"_s);
        QString capability = findCard(m_evidence.log).value_or(CardReport()).computeCapability;
        const QString option =
            capability.isEmpty() ? u"-arch=native"_s : u"-arch=sm_"_s + capability.remove(u'.');
        return offer(Tr::tr("with %1").arg(option),
                     Script(QString(m_script.text()).replace(architecture, option), m_script.dialect()));
    }

    std::optional<Mend> olderToolkit() const
    {
        const QVersionNumber driver = findCard(m_evidence.log).value_or(CardReport()).driverCuda;
        QStringList toolkits = m_modules.cudaToolkits();
        std::ranges::stable_sort(toolkits, std::greater(), versionOfModule);
        for (const QString &loaded : modulesOf(m_script)) {
            const QStringList meant = m_modules.matching(loaded);
            const auto used = std::ranges::find_first_of(toolkits, meant);
            if (used == toolkits.end())
                continue;
            const auto older = std::find_if(used, toolkits.end(), [&](const QString &toolkit) {
                const QVersionNumber version = versionOfModule(toolkit);
                return !version.isNull() && version < versionOfModule(*used)
                    && (driver.isNull()
                        || QVersionNumber(version.majorVersion(), version.minorVersion()) <= driver);
            });
            if (older != toolkits.end())
                return withModule(*older, loaded);
        }
        return std::nullopt;
    }

    std::optional<Mend> knownModule(const QString &name) const
    {
        QStringList guesses = m_modules.alternativesTo(name);
        std::ranges::stable_partition(
            guesses, [this](const QString &guess) { return m_modules.prerequisites.value(guess).isEmpty(); });
        const QStringList candidates = m_modules.matching(name) + guesses;
        return candidates.isEmpty() ? std::nullopt : withModule(candidates.first(), name);
    }

    /// Linux passes one word of options, so the script's own share it.
    std::optional<Mend> loginShell() const
    {
        static const QRegularExpression shell(uR"(^#!\s*(\S*/(?:ba|z)sh)\b\s*(?:-([a-km-zA-Z]+)\s*$)?)"_s);
        const Range line = m_script.lines().range(0);
        const QRegularExpressionMatch own = shell.match(m_script.text(line).toString());
        const QString program = own.hasMatch() ? own.captured(1) : u"/bin/bash"_s;
        return offer(Tr::tr("with a login shell"),
                     m_script.edited({{line, u"#!%1 -l%2"_s.arg(program, own.captured(2))}}));
    }

    std::optional<Mend> provideCommand(const QString &command) const
    {
        if (command == u"module" || command == u"ml")
            return loginShell();
        const QStringList candidates =
            command == u"nvcc" ? m_modules.cudaToolkits() : m_modules.providing(command);
        return candidates.isEmpty() ? std::nullopt : withModule(candidates.first(), {});
    }

    std::optional<Mend> logsBesideTheScript() const
    {
        Script script = m_script;
        for (const Opt stream : {Opt::Output, Opt::Error})
            script = withOption(script, stream, script.writtenValue(stream).section(u'/', -1));
        return offer(Tr::tr("with its log in the job's folder"), script);
    }

    std::optional<Mend> safeFromPreemption() const { return inAnotherPartition(m_script, Tr::tr("in %1")); }

    std::optional<Mend> withoutItsNodes() const
    {
        const QStringList nodes = m_request.excludedNodes + QStringList(m_job.nodeList);
        return offer(Tr::tr("without %1").arg(m_job.nodeList),
                     withOption(m_script, Opt::Exclude, nodes.join(u',')));
    }

    std::optional<Mend> smaller() const
    {
        constexpr double margin = 1.5;
        constexpr double worthChanging = 0.7;
        const Usage &usage = m_evidence.usage;
        const auto elapsed = static_cast<double>(m_job.elapsed.count());
        const bool measured = m_job.elapsed >= shortestMeasuredRun;
        QStringList changes;
        Script script = m_script;
        // After a restart, the elapsed time is only that of the last run.
        if (const Minutes time(static_cast<qint64>(elapsed * margin / 300 + 1) * 5);
            m_job.restarts == 0 && m_job.timeLimit && time < *m_job.timeLimit * worthChanging) {
            script = withOption(script, Opt::Time, formatTimeLimit(time));
            changes << describeDuration(time);
        }
        const double memoryFactor = measured && usage.memoryMiB && m_job.memoryMiB
            ? static_cast<double>(*usage.memoryMiB) * margin / static_cast<double>(m_job.memoryMiB)
            : 1;
        if (measured && usage.cpuTime && m_request.cpusPerTask && m_job.cpus > 0) {
            const int had = *m_request.cpusPerTask;
            const int cpus = static_cast<int>(static_cast<double>(usage.cpuTime->count()) / elapsed
                                              / m_job.cpus * had * margin)
                + 1;
            // Fewer CPUs would also cut memory that is given per CPU.
            if (cpus < had * worthChanging && m_request.memory
                && m_request.memory->option != Opt::MemPerCpu) {
                script = withOption(script, Opt::CpusPerTask, QString::number(cpus));
                changes << countedCpus(cpus);
            }
        }
        if (const auto [title, scaled] = withMemoryScaled(script, memoryFactor);
            memoryFactor < worthChanging && m_request.memory && scaled.text() != script.text()) {
            script = scaled;
            changes << title;
        }
        return offer(Tr::tr("with %1").arg(listed(changes)), script);
    }

private:
    std::optional<Mend> offer(const QString &title, const Script &script) const
    {
        if (script.text() == m_script.text() || !canRun(Request::of(script), m_snapshot))
            return std::nullopt;
        return Mend{title, script.text()};
    }

    std::optional<Mend> inAnotherPartition(const Script &script, const QString &title) const
    {
        for (const Partition *partition : partitionsThatRun(Request::of(script), m_snapshot)) {
            if (!partition->isLastResort() && partition->name != m_job.partition)
                return offer(title.arg(partition->name), withOption(script, Opt::Partition, partition->name));
        }
        return std::nullopt;
    }

    /// In whole gigabytes, by the option that the script uses.
    std::pair<QString, Script> withMemoryScaled(const Script &script, double factor) const
    {
        const MemoryRequest had =
            m_request.memory.value_or(MemoryRequest{Opt::Mem, m_job.memoryMiB / std::max(m_job.nodes, 1)});
        const qint64 amount =
            divideRoundingUp(static_cast<qint64>(static_cast<double>(had.mebibytes) * factor), 1024) * 1024;
        QString words = u"%1"_s;
        if (had.option == Opt::MemPerCpu)
            words = Tr::tr("%1 per CPU");
        else if (had.option == Opt::MemPerGpu)
            words = Tr::tr("%1 per GPU");
        const bool helps = amount > 0 && (factor > 1) == (amount > had.mebibytes);
        return {words.arg(describeMemory(amount)),
                helps ? withOption(script, had.option, formatMemory(amount)) : script};
    }

    std::optional<Mend> withModule(const QString &module, const QString &insteadOf) const
    {
        QStringList names = modulesOf(m_script);
        names.removeAll(insteadOf);
        const QStringList added = m_modules.withPrerequisites(module);
        return offer(Tr::tr("with %1").arg(listed(added)),
                     withModules(m_script, withModuleAdded(names, added)));
    }

    const Evidence &m_evidence;
    const Job &m_job;
    const ClusterFacts &m_facts;
    const Snapshot &m_snapshot;
    Modules m_modules;
    Script m_script;
    Request m_request;
};

} // namespace

std::optional<Mend> mendFor(const FailureCause &cause, const QString &subject, const Evidence &evidence,
                            const ClusterFacts &facts)
{
    static const QHash<QString, std::optional<Mend> (Mender::*)() const> plain{
        {u"time"_s, &Mender::moreTime},
        {u"memory"_s, &Mender::moreMemory},
        {u"card"_s, &Mender::largerCard},
        {u"gpu"_s, &Mender::visibleGpu},
        {u"architecture"_s, &Mender::buildForTheCard},
        {u"toolkit"_s, &Mender::olderToolkit},
        {u"log"_s, &Mender::logsBesideTheScript},
        {u"partition"_s, &Mender::safeFromPreemption},
        {u"nodes"_s, &Mender::withoutItsNodes}};
    if (evidence.script.isEmpty() || !facts.snapshot)
        return std::nullopt;
    const Mender mender(evidence, facts);
    const QString way = cause.mend.value(0);
    if (plain.contains(way))
        return std::invoke(plain[way], mender);
    if (way == u"module")
        return mender.knownModule(subject);
    if (way == u"command")
        return mender.provideCommand(subject);
    if (way == u"rules")
        return mender.fixOfRules(cause.mend.sliced(1));
    return std::nullopt;
}

std::optional<Mend> continuingMend(const Evidence &evidence, const ClusterFacts &facts)
{
    constexpr int times = 3;
    const Script script(evidence.script, facts.dialect());
    if (evidence.script.isEmpty() || Experiment::of(script).continuations > 0)
        return std::nullopt;
    const Script mended = withComment(script, ExperimentComment::Kind::Continue, 0, QString::number(times));
    if (!launchObjection(mended, Experiment::of(mended)).first.isEmpty())
        return std::nullopt;
    return Mend{Tr::tr("that continues up to %1 times").arg(times), mended.text()};
}

std::optional<Mend> betterSize(const Evidence &evidence, const ClusterFacts &facts)
{
    // One task's needs say little about an array's others.
    if (evidence.script.isEmpty() || !facts.snapshot || !evidence.job.succeeded() || evidence.job.isPart())
        return std::nullopt;
    return Mender(evidence, facts).smaller();
}

} // namespace slurm
