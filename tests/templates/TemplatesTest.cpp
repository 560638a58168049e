#include "slurm/form/Form.h"
#include "templates/Fitting.h"
#include "templates/Template.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

class TemplatesTest : public QObject
{
    Q_OBJECT

private slots:
    void fittedTemplatesHaveNoFinding()
    {
        QStringList summaries;
        for (const templates::Template &choice : templates::builtIn()) {
            const QString script = templates::fit(choice.script, test::practiceFacts());
            QCOMPARE(test::checkText(script).findings.size(), 0);
            QCOMPARE(test::checkText(choice.script, {}).isClean(), false);
            summaries << slurm::Form(slurm::Script(script), test::practiceFacts()).summary();
        }
        QCOMPARE(summaries.size(), 4);
        EXPECT_CONTAINS(summaries[2], u"6 × RTX on brighton · all CPUs · all memory");
        EXPECT_CONTAINS(templates::fit(templates::builtIn()[3].script, test::practiceFacts()),
                        u"--gres=gpu:v100:1\n#SBATCH --constraint=gpu_32gb\n");
    }

    void theOnlyGpuPartitionMayNeedAnotherAccountAndTheModuleAHierarchy()
    {
        slurm::ClusterFacts facts = test::practiceFacts();
        facts.snapshot->partitions.removeIf(
            [](const slurm::Partition &partition) { return partition.name != u"m2_gpu"; });
        facts.modules->prerequisites = {{u"gpu"_s, {}}, {u"cuda/11.0"_s, {{u"gpu"_s}}}};
        const QString script = templates::fit(templates::builtIn()[0].script, facts);
        EXPECT_CONTAINS(script, u"--account=mogon");
        EXPECT_CONTAINS(script, u"module load gpu\nmodule load cuda/11.0\n");
    }

    void aFolderNeedsNoManifestAndABrokenOneNamesItsLine()
    {
        const QTemporaryDir folder;
        test::writeFile(folder.filePath(u"course/run.sh"_s), "#!/bin/bash\r\n");
        const auto bare = templates::load(folder.filePath(u"course"_s));
        QCOMPARE(bare->name + bare->script, u"course#!/bin/bash\n"_s);
        test::writeFile(folder.filePath(u"course/manifest.yml"_s), "\xEF\xBB\xBFname: Café\r\n");
        QCOMPARE(templates::load(folder.filePath(u"course"_s))->name, u"Café"_s);
        test::writeFile(folder.filePath(u"course/manifest.yml"_s), "name: a\norder: first\n");
        EXPECT_CONTAINS(templates::load(folder.filePath(u"course"_s)).error(), u"line 2");
    }
};

static const bool templatesTest = test::registerSuite<TemplatesTest>();
#include "TemplatesTest.moc"
