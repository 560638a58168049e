#include "gui/editor/Document.h"
#include "tests/gui/Driver.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QClipboard>
#include <QPushButton>

/// Pastes each centre's kind of script, with the faults of its guide, and follows the fixes to the result.
class GuidesTest : public QObject
{
    Q_OBJECT

    test::TestCluster m_cluster;
    std::optional<QTemporaryDir> m_data;
    std::optional<test::Driver> m_app;

    void paste(const QString &text)
    {
        QApplication::clipboard()->setText(text);
        m_app->press(Qt::Key_Shift);
        QTest::keySequence(QApplication::focusWidget(), QKeySequence::Paste);
    }

    QString submitAndRead()
    {
        EXPECT_SOON_CONTAINS(m_app->text(u"verdict"_s), u"Slurm would run this");
        m_app->click(u"submit"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"outcome"_s), u"exit code");
        return m_cluster.shell(u"cat jobsmith/*/*.out"_s);
    }

private slots:
    void init()
    {
        m_data.emplace();
        m_app.emplace(m_data->path());
        m_app->workspace().saveCluster({m_cluster.destination(), std::chrono::seconds(1)});
        m_app->window().start({slurm::ClusterProfile{m_cluster.destination()}});
        EXPECT_SOON(m_app->workspace().facts().modules && m_app->find(u"templateSearch"_s));
    }

    void cleanup()
    {
        m_app.reset();
        m_cluster.shell(u"scancel -u $USER; rm -rf jobsmith"_s);
    }

    void artemisHasPlaceholders()
    {
        paste(test::scriptWith(u"-p <GPU_PARTITION>;--gres=gpu:<GPU_FLAVOR>:1;-t 5"_s,
                               u"module load <CUDA_MODULE>\nhostname\nnvidia-smi"_s));
        for (const QString &fix : {u"Use brighton"_s, u"Use RTX"_s, u"Use cuda/12.4"_s})
            m_app->clickFix(fix);
        EXPECT_CONTAINS(submitAndRead(), QRegularExpression(u"(?s)^rtx01\n.*RTX 6000"_s));
    }

    void artemisHasATemplateToRepair()
    {
        paste(QString::fromUtf8(
            test::readFile(test::sourcePath(u"resources/practice/exercises/broken-gpu-job/broken.slurm"_s))));
        m_app->clickFix(u"Use RTX"_s);
        EXPECT_CONTAINS(submitAndRead(), u"runs on rtx01");
    }

    void mogonStartsSixPrograms()
    {
        paste(test::scriptWith(u"-A <ACCOUNT>;-p m2_gpu;-N 1;-n 6;-c 8;--gres=gpu:6;-t 5"_s,
                               u"GPUS=$(echo $SLURM_JOB_GPUS | grep -o ',' | wc -l)\n"
                               "for ((i = 0; i < GPUS; i++)); do\n"
                               "    srun -n 1 -c 8 --exclusive --gres=gpu:1 --mem18G <executable> &\n"
                               "done\nwait"_s));
        EXPECT_SOON(m_app->fix(u"Use mogon"_s));
        QCOMPARE(m_app->fix(u"Use "_s)->text(), u"Use mogon"_s);
        m_app->clickFix(u"Use mogon"_s);
        m_app->type(u"executable"_s, u"nvidia-smi -L"_s);
        m_app->clickFix(u"Use --mem=18G"_s);
        m_app->clickFix(u"Count the GPUs"_s);
        m_app->clickFix(u"Give the job 108G"_s);
        QCOMPARE(submitAndRead().count(u"GTX 1080 Ti"_s), 6);
    }

    void expanseHasLostItsHashes()
    {
        paste(u"!/bin/bash\nSBATCH --acount=abc123\nSBATCH -p gpu-shared\nSBATCH --gpus=1\nSBATCH -t "
              u"00:10:00\n\n"
              "Environment\nmodule purge\nmodule load slurm\nmodule load gpu\nmodule load pgi\n\n"
              "Run the job\npgcc -acc -ta=tesla -Minfo=accel -o laplace laplace.c\n./laplace 256\n"_s);
        m_app->click(u"fixAll"_s);
        EXPECT_SOON_CONTAINS(m_app->editor().text(), u"#Environment\n");
        EXPECT_CONTAINS(m_app->editor().text(), u"#Run the job\n");
        if (m_app->editor().text().contains(u"acount"))
            m_app->clickFix(u"Use --account"_s);
        m_app->drop(u"form"_s, {test::sourcePath(u"templates/builtin/openacc-laplace/laplace.c"_s)});
        EXPECT_CONTAINS(submitAndRead(), u"900, 0.000269");
    }

    void spiedieNeedsARealGpu()
    {
        paste(
            u"#!/bin.bash\n#SBATCH -p gpucompute\n#SBATCH --gres=gpu:1\n#SBATCH -t 5\n"
            "module load cuda10.0/toolkit/10.0.130\nnvcc matrix_product.cu -o product -lcublas\n./product\n"_s);
        m_app->clickFix(u"Use /bin/bash"_s);
        EXPECT_SOON(m_app->editor()
                        .explanationAt(m_app->editor().text().indexOf(u"matrix_"))
                        .contains(u"missing-file"));
        m_app->drop(u"form"_s,
                    {test::sourcePath(u"templates/builtin/cublas-matrix-product/matrix_product.cu"_s)});
        submitAndRead();
        EXPECT_SOON_CONTAINS(m_app->text(u"diagnosis"_s), u"on a cluster with real GPUs");
        QVERIFY(!m_app->find(u"bannerAction"_s));
    }

    void hollandGivesBareOptionsAndTwoLogs()
    {
        paste(test::scriptWith(u"-t 5;--output=[username].%J.out;--error=[username].%J.err"_s,
                               u"nvidia-smi -L"_s));
        m_app->clickFix(u"Use "_s + m_app->workspace().facts().snapshot->user);
        QVERIFY(!m_app->editor().text().contains(u"[username]"));
        m_app->editor().setCursorPosition(1, 0);
        paste(u"--partition=gpu --gres=gpu --constraint='gpu_32gb&gpu_v100'"_s);
        EXPECT_CONTAINS(submitAndRead(), u"V100-SXM2-32GB");
    }

    void anSrunLineBecomesAnInteractiveJob()
    {
        m_app->click(u"cluster"_s);
        paste(u"$ srun --partition=gpu-debug --gpus=1 --mem=4gb -t 00:10:00 --pty $SHELL"_s);
        m_app->click(u"submit"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"composeBanner"_s), u"has no commands");
        m_app->click(u"bannerAction"_s);
        m_app->run(u"nvidia-smi -L"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"terminalView"_s), u"V100-SXM2-16GB");
    }
};

static const bool guidesTest = test::registerSuite<GuidesTest>();

#include "GuidesTest.moc"
