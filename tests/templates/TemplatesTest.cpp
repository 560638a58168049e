#include "core/FileSystem.h"
#include "slurm/check/Blanks.h"
#include "slurm/cluster/ModuleListings.h"
#include "slurm/form/Form.h"
#include "slurm/shell/Variables.h"
#include "templates/Centres.h"
#include "templates/Fitting.h"
#include "templates/Folders.h"
#include "tests/slurm/Recording.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

class TemplatesTest : public QObject
{
    Q_OBJECT

    static QString fitted(const QString &fileName, const slurm::ClusterFacts &facts = test::practiceFacts(),
                          slurm::GpuSpelling spelling = slurm::GpuSpelling::Guess)
    {
        const templates::Template &choice =
            *std::ranges::find(templates::builtIn(), fileName, &templates::Template::fileName);
        return fit(choice.script, facts, choice.needs, spelling);
    }

    static slurm::ClusterFacts withOnly(const QStringList &partitions,
                                        slurm::ClusterFacts facts = test::practiceFacts())
    {
        facts.snapshot->partitions.removeIf(
            [&](const slurm::Partition &partition) { return !partitions.contains(partition.name); });
        return facts;
    }

    static slurm::ClusterFacts centreWithModules()
    {
        slurm::ClusterFacts facts = test::centreFacts();
        facts.modules =
            slurm::parseModules({.visible = u"CUDA/11.8.0\nCUDA/12.6.0\nCUDA/13.0.1(default)\nrocm/6.2"_s});
        return facts;
    }

private slots:
    void needsChooseThePartitionAndTheModules()
    {
        EXPECT_CONTAINS(
            slurm::Form(slurm::Script(fitted(u"whole-node.sh"_s)), test::practiceFacts()).summary(),
            u"6 × RTX on brighton · 32 CPUs · all memory");
        EXPECT_CONTAINS(fitted(u"gpu-model-and-memory.sh"_s),
                        u"--gres=gpu:v100:1\n#SBATCH --constraint=gpu_32gb\n");
        EXPECT_CONTAINS(fitted(u"preemptible.sh"_s), u"--partition=guest_gpu\n");
        EXPECT_CONTAINS(fitted(u"compile-on-a-gpu-node.sh"_s), u"--partition=m2_gpu-compile\n");
        EXPECT_CONTAINS(fitted(u"openacc-laplace.sh"_s), u"module load compiler/pgi/16\n");
        EXPECT_CONTAINS(fitted(u"mogon.sh"_s), u"--account=mogon\n");
        QVERIFY(!fitted(u"apptainer.sh"_s).contains(u"module load"));
    }

    void theOnlyGpuPartitionMayNeedAnotherAccountAndTheModuleAHierarchy()
    {
        slurm::ClusterFacts facts = withOnly({u"m2_gpu"_s});
        facts.modules->prerequisites = {{u"gpu"_s, {}}, {u"cuda/11.0"_s, {{u"gpu"_s}}}};
        EXPECT_CONTAINS(fitted(u"first-gpu-job.sh"_s, facts), u"--account=mogon");
        EXPECT_CONTAINS(fitted(u"first-gpu-job.sh"_s, facts), u"module load gpu\nmodule load cuda/11.0\n");
    }

    void aCentreLendsItsSpellingUnlessTheUserOverrulesIt()
    {
        using enum slurm::GpuSpelling;
        const slurm::ClusterFacts expanse = withOnly({u"gpu-shared"_s, u"gpu-debug"_s});
        QCOMPARE(templates::centresLike(expanse).size(), 1);
        EXPECT_CONTAINS(fitted(u"single-gpu.sh"_s, expanse), u"--gpus=v100:1\n");
        EXPECT_CONTAINS(fitted(u"several-nodes.sh"_s, expanse), u"--gpus-per-node=v100:2\n");
        EXPECT_CONTAINS(fitted(u"single-gpu.sh"_s, expanse, Gres), u"--gres=gpu:v100:1\n");
        EXPECT_CONTAINS(fitted(u"single-gpu.sh"_s, expanse, Features),
                        QRegularExpression(u"(?s)--gres=gpu:1\n.*--constraint=gpu_v100\n"_s));
        EXPECT_CONTAINS(fitted(u"spiedie.sh"_s, expanse), u"--partition=gpu-debug\n");
        EXPECT_CONTAINS(fitted(u"expanse.sh"_s, {}), u"--partition=gpu-shared\n");
    }

    void aSingleGpuIsNotFittedWhereItWouldTakeMore()
    {
        const slurm::ClusterFacts facts =
            withOnly({u"scale"_s, u"instinct"_s, u"accel"_s}, test::centreFacts());
        EXPECT_CONTAINS(fitted(u"single-gpu.sh"_s, facts), u"--partition=accel\n");
    }

    void amdCardsGetTheirOwnTools()
    {
        const slurm::ClusterFacts facts = withOnly({u"instinct"_s}, centreWithModules());
        const QString first = fitted(u"first-gpu-job.sh"_s, facts);
        EXPECT_CONTAINS(first, u"module load rocm/6.2\n");
        EXPECT_CONTAINS(first, u"rocm-smi");
        EXPECT_CONTAINS(fitted(u"cuda-vector-addition.sh"_s, facts), u"hipcc");
        EXPECT_CONTAINS(fitted(u"apptainer.sh"_s, facts), u"--rocm");
        for (const QString &name : {u"first-gpu-job.sh"_s, u"cuda-vector-addition.sh"_s, u"apptainer.sh"_s})
            QVERIFY2(!fitted(name, facts).contains(QRegularExpression(u"nvidia-smi|nvcc|--nv"_s)),
                     qPrintable(name));

        const templates::Template &cublas = *std::ranges::find(
            templates::builtIn(), u"cublas-matrix-product.sh"_s, &templates::Template::fileName);
        slurm::ClusterFacts onlyAmd = facts;
        onlyAmd.snapshot->nodeGroups.removeIf(
            [](const slurm::NodeGroup &group) { return !group.features.contains(u"mi250x"); });
        QCOMPARE(templates::unmetNeeds(cublas.needs, onlyAmd), QStringList(u"cards by NVIDIA"_s));
    }

    void aChosenFlavourBringsItsToolsAndWhatItsPartitionDemands()
    {
        const QString script =
            std::ranges::find(templates::builtIn(), u"single-gpu.sh"_s, &templates::Template::fileName)
                ->script;
        const slurm::ClusterFacts facts = centreWithModules();
        const QString amd = templates::fitOnFlavour(script, u"MI250X · 64 GB"_s, facts).value_or(QString());
        EXPECT_CONTAINS(amd, u"module load rocm/6.2\n");
        EXPECT_CONTAINS(amd, u"rocm-smi");
        const QString h100 = templates::fitOnFlavour(script, u"H100 · 80 GB"_s, facts).value_or(QString());
        for (const QStringView option : {u"--partition=hopper", u"--account=vision-h", u"--qos=hopper"})
            EXPECT_CONTAINS(h100, option);
    }

    void theDefaultToolkitGivesWayWhereItCannotBuildForTheCard()
    {
        EXPECT_CONTAINS(fitted(u"cuda-vector-addition.sh"_s, withOnly({u"ampere"_s}, centreWithModules())),
                        u"module load CUDA/13.0.1\n");
        EXPECT_CONTAINS(fitted(u"cuda-vector-addition.sh"_s, withOnly({u"test"_s}, centreWithModules())),
                        u"module load CUDA/12.6.0\n");
    }

    void answersStayText()
    {
        const QString value = u"it's $(a) #b"_s;
        const slurm::Script script(test::scriptWith(u"-o '<WHERE>/%j'"_s, u"X=1 # kept\ncd <WHERE>"_s));
        const slurm::Blank blank = blanksIn(script, test::checkText(script.text()).findings).at(0);
        const slurm::Script filled = withVariable(withBlankFilled(script, blank, value), u"X"_s, value);
        QCOMPARE(filled.writtenValue(slurm::Opt::Output), value + u"/%j"_s);
        QCOMPARE(variableIn(filled, u"X"_s), value);
        EXPECT_CONTAINS(filled.text(), u"X='it'\\''s $(a) #b' # kept\ncd 'it'\\''s $(a) #b'");
        const QStringList arguments{value, {}, u"a\"b"_s, u"~/c d"_s};
        QCOMPARE(slurm::splitArguments(slurm::joinArguments(arguments)).value(), arguments);
        QVERIFY(!slurm::splitArguments(u"a 'b"_s));
    }

    void aFolderNeedsNoManifestAndABrokenOneNamesItsLine()
    {
        const QTemporaryDir folder;
        const auto loadWith = [&](const QByteArray &manifest) {
            test::writeFile(folder.filePath(u"course/manifest.yml"_s), manifest);
            return templates::load(folder.filePath(u"course"_s));
        };
        test::writeFile(folder.filePath(u"course/run.slurm"_s), "#!/bin/bash\r\n");
        test::writeFile(folder.filePath(u"outside.sh"_s), "#!/bin/bash\n");
        const auto bare = templates::load(folder.filePath(u"course"_s));
        QCOMPARE(bare->name + bare->script, u"course#!/bin/bash\n"_s);
        QCOMPARE(loadWith("\xEF\xBB\xBF---\r\nname: Café\r\nhost: owens\r\n")->name, u"Café"_s);
        QVERIFY(!loadWith("name: a\nnotes:\n")->wantsFitting);
        for (const char *broken : {"name: a\norder: first\n", "name: a\n\tnotes: [b\n",
                                   "parameters:\n  - name: a;b\n", "needs:\n  queue: fast\n"})
            EXPECT_CONTAINS(loadWith(broken).error().message, u"line 2");
        EXPECT_CONTAINS(loadWith("script: ../outside.sh").error().message, u"holds no script ../outside.sh");
    }

    void aTemplatesPrivateFilesStayPrivate()
    {
        if (!core::hasUnixPermissions)
            QSKIP("It needs Unix's permissions");
        const QTemporaryDir folder;
        const QFile::Permissions ownerOnly = QFile::ReadOwner | QFile::WriteOwner;
        QFile::setPermissions(test::writeFile(folder.filePath(u"own/data/token"_s), "1"), ownerOnly);
        QFile::setPermissions(folder.filePath(u"own/data"_s), ownerOnly | QFile::ExeOwner);
        templates::Template source;
        source.folder = folder.filePath(u"own"_s);
        QVERIFY(copyFilesOf(source, folder.filePath(u"job"_s)));
        QCOMPARE(test::readFile(folder.filePath(u"job/data/token"_s)), "1"_ba);
        for (const QString &name : {u"data"_s, u"data/token"_s})
            QCOMPARE(QFile::permissions(folder.filePath(u"job/"_s + name)),
                     QFile::permissions(folder.filePath(u"own/"_s + name)));
    }

    void aSavedTemplateComesBackWithItsFilesButNoLinks()
    {
        const QTemporaryDir folder;
        templates::Template saved =
            *std::ranges::find(templates::builtIn(), u"openacc-laplace.sh"_s, &templates::Template::fileName);
        saved.name = u"../My: solver"_s;
        const QString mesh = test::writeFile(folder.filePath(u"data/mesh"_s), "1");
        if (core::hasUnixPermissions)
            QFile::link(mesh, folder.filePath(u"data/link"_s));
        QVERIFY(save(saved, {folder.filePath(u"data"_s)}, folder.filePath(u"library"_s)));
        QVERIFY(!save(saved, {}, folder.filePath(u"library"_s)));

        QStringList problems;
        const templates::Template loaded = templates::loadAll(folder.filePath(u"library"_s), problems).at(0);
        QCOMPARE(loaded.name + loaded.script, saved.name + saved.script);
        QVERIFY(loaded.parameters == saved.parameters);
        QCOMPARE(QDir(copyFilesOf(loaded, folder.filePath(u"job"_s))->at(0)).entryList(QDir::Files),
                 QStringList(u"mesh"_s));
    }
};

static const bool templatesTest = test::registerSuite<TemplatesTest>();
#include "TemplatesTest.moc"
