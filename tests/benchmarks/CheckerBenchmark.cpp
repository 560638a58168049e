#include "slurm/cluster/Cards.h"
#include "tests/benchmarks/Timing.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

using test::median;

/// Prints medians beside their baseline. docs/testing.md has the targets.
class CheckerBenchmark : public QObject
{
    Q_OBJECT

    /// The practice layout, with 5,000 nodes in 90 distinct groups and 3,000 more modules.
    static slurm::ClusterFacts largeCluster()
    {
        slurm::ClusterFacts facts = test::practiceFacts();
        const QList<slurm::NodeGroup> kinds = std::exchange(facts.snapshot->nodeGroups, {});
        for (int i = 0; i < 90; ++i) {
            slurm::NodeGroup &group = facts.snapshot->nodeGroups.emplace_back(kinds[i % kinds.size()]);
            group.features << u"rack%1"_s.arg(i);
            group.names.clear();
        }
        for (int i = 0; i < 5000; ++i)
            facts.snapshot->nodeGroups[i % 90].names << QString::asprintf("n%04d", i);
        for (int i = 0; i < 3000; ++i)
            facts.modules->prerequisites.insert(u"package%1/%2.0"_s.arg(i / 3).arg(i % 3), {});
        identifyGpus(*facts.snapshot, {});
        return facts;
    }

    static QString scriptOf(int lines, const QString &gres)
    {
        const QStringList body{u"module load cuda/12.4"_s, u"# Prepare the next stage"_s,
                               u"export OUT=\"$SCRATCH/run-$SLURM_JOB_ID\""_s,
                               u"if [[ -e $OUT ]]; then rm -r \"$OUT\"; fi"_s,
                               u"srun -n 2 --cpu-bind=cores python train.py --lr 3e-4 | tee \"$OUT.log\""_s};
        QStringList commands;
        while (commands.size() < lines - 10)
            commands << body[commands.size() % body.size()];
        return test::scriptWith(
            u"-J bench; -p gpu; -N 2; --gres=%1; -C gpu_16gb; -c 8; --mem=48G; -t 2:00:00; -o %x-%j.out"_s
                .arg(gres),
            commands.join(u'\n'));
    }

    static double millisecondsToCheck(const QString &script, const slurm::ClusterFacts &facts)
    {
        return test::medianMilliseconds(101, [&] { test::checkText(script, facts); });
    }

private slots:
    void checkAgainstSbatch()
    {
        const slurm::ClusterFacts facts = largeCluster();
        const QString script = scriptOf(200, u"gpu:v100:2"_s);
        const QString faulty = scriptOf(200, u"gpu:v100:9"_s);
        QCOMPARE(test::codesIn(test::checkText(script, facts)), QString());
        QCOMPARE(test::codesIn(test::checkText(faulty, facts)), u"no-node-fits"_s);
        const double ours = millisecondsToCheck(script, facts);
        const double withFixes = millisecondsToCheck(faulty, facts);
        const double tenfold = millisecondsToCheck(scriptOf(2000, u"gpu:v100:2"_s), facts);

        // Timed on the login node, so that SSH costs sbatch nothing.
        test::TestCluster cluster;
        QList<double> times;
        const QString loop =
            uR"(cat >bench.sh; for _ in {1..51}; do a=${EPOCHREALTIME/[.,]}; sbatch --test-only bench.sh 2>/dev/null || exit; echo $((${EPOCHREALTIME/[.,]} - a)); done)"_s;
        for (const QString &microseconds : cluster.shell(loop, script.toUtf8()).split(u'\n'))
            times << microseconds.toDouble() / 1e3;
        QCOMPARE(times.size(), 51);
        qInfo("200 lines: %.2f ms; with a misfit and its fixes: %.2f ms; 2,000 lines: %.2f ms (%.1f times); "
              "sbatch --test-only: %.2f ms (%.1f times)",
              ours, withFixes, tenfold, tenfold / ours, median(times), median(times) / ours);
    }
};

static const bool checkerBenchmark = test::registerSuite<CheckerBenchmark>();
#include "CheckerBenchmark.moc"
