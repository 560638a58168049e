#include "gui/editor/Document.h"
#include "tests/gui/Driver.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QAbstractItemView>
#include <QDirIterator>
#include <QListWidget>
#include <QTemporaryDir>

/// What users do at the centres, with templates and files.
class WorkflowsTest : public QObject
{
    Q_OBJECT

    test::TestCluster m_cluster;
    std::optional<QTemporaryDir> m_data;
    std::optional<test::Driver> m_app;

    void openOnCluster(const QString &entry, const QString &folder)
    {
        m_app->choose(u"openMenu"_s, entry);
        m_app->type(u"remotePath"_s, folder);
    }

private slots:
    void init()
    {
        m_data.emplace();
        m_app.emplace(m_data->path());
        m_app->workspace().saveCluster({m_cluster.destination(), std::chrono::seconds(1)});
        m_app->window().start({slurm::ClusterProfile{m_cluster.destination()}});
        EXPECT_SOON(m_app->workspace().facts().modules);
    }

    void cleanup()
    {
        m_app.reset();
        m_cluster.shell(
            u"scancel -u $USER; rm -rf jobsmith; while squeue -h | grep -q .; do sleep 0.1; done"_s);
    }

    void aCentresBatchWorkflow_data()
    {
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("request");
        QTest::addColumn<QString>("output");
        QTest::addColumn<QString>("result");
        QTest::newRow("Artemis") << u"time"_s << u"4 min"_s << u"RTX on brighton"_s << u"49140 MiB, 8.9"_s
                                 << u"gpu_test-*.out"_s;
        QTest::newRow("MOGON") << u"time"_s << u"5 min"_s << u"6 × GTX 1080 Ti on m2_gpu"_s
                               << u"GPU 5: NVIDIA GeForce GTX 1080 Ti"_s << u"six-programs-*.out"_s;
        QTest::newRow("Expanse") << u"MESH"_s << u"256"_s << u"on gpu-shared"_s << u"900, 0.000269"_s
                                 << u"OpenACC.*.out"_s;
        QTest::newRow("Spiedie") << u"SIZE"_s << u"64"_s << u"on gpucompute"_s << u"needs a real GPU"_s
                                 << u"matrix_product.cu"_s;
        QTest::newRow("Holland") << u"LOG_FOLDER"_s << u"."_s << u"V100"_s << u"32768MiB"_s << u"job.*.err"_s;
    }

    void aCentresBatchWorkflow()
    {
        QFETCH(const QString, field);
        QFETCH(const QString, value);
        QFETCH(const QString, request);
        QFETCH(const QString, output);
        QFETCH(const QString, result);
        m_app->type(u"templateSearch"_s, QString::fromLatin1(QTest::currentDataTag()));
        m_app->type(field, value);
        EXPECT_SOON(m_app->text(u"verdict"_s) == u"Slurm would run this");
        EXPECT_CONTAINS(m_app->text(u"summary"_s), request);
        m_app->click(u"submit"_s);
        EXPECT_SOON(m_app->text(u"outcome"_s).contains(u"exit code")
                    && m_app->text(u"output"_s).contains(QRegularExpression(output)));

        m_app->showTab(u"jobTabs"_s, u"Files"_s);
        m_app->click(u"downloadFiles"_s);
        QDir(m_data->path()).mkdir(u"results"_s);
        m_app->chooseFile(m_data->filePath(u"results"_s));
        EXPECT_SOON(m_app->text(u"transferText"_s).startsWith(u"Copied"));
        QCOMPARE(
            QDirIterator(m_data->filePath(u"results"_s), {result}, QDir::Files, QDirIterator::Subdirectories)
                .hasNext(),
            true);
    }

    void aCoursesTemplateIsOpenedByItsPathAndRepaired()
    {
        const QString script =
            test::scriptWith(u"-p brighton; --gres=gpu:RTZ:1; -t 5; -J <YOUR_NAME>"_s, u"./show"_s);
        m_cluster.shell(
            u"mkdir -p course/ex1; cd course/ex1; cat >job.sh; echo 'nvidia-smi -L' >show; chmod +x show; echo 'name: Exercise' >manifest.yml"_s,
            script.toUtf8());
        openOnCluster(u"Open a template folder on the cluster"_s, u"~/course/ex1"_s);
        m_app->click(u"accept"_s);
        EXPECT_SOON(m_app->text(u"verdict"_s) == u"Slurm would refuse this");
        QCOMPARE(m_app->editor().text(), script);
        m_app->type(u"YOUR_NAME"_s, u"my try"_s);
        m_app->clickFix(u"Use RTX"_s);
        m_app->click(u"submit"_s);
        EXPECT_SOON(m_app->cell(u"my try"_s, slurm::JobColumn::State) == u"Completed"
                    && m_app->text(u"output"_s).contains(u"RTX 6000"));
        QVERIFY(m_cluster.shell(u"cat course/ex1/job.sh"_s).contains(u"RTZ"));
    }

    void ownTemplatesAreFoundAndSaved()
    {
        m_cluster.shell(
            u"t=ondemand/data/sys/myjobs/templates/1; mkdir -p $t/in; echo 'name: From the portal' >$t/manifest.yml; echo x >$t/in/x; cat >$t/a.sh"_s,
            test::scriptWith(u"-t 5"_s, u"cat in/x"_s).toUtf8());
        m_app->click(u"emptyScript"_s);
        m_app->click(u"templates"_s);
        m_app->openTemplate(u"From the portal"_s);
        m_app->choose(u"fileMenu"_s, u"Save as a template"_s);
        m_app->type(u"templateName"_s, u"Kept here"_s);
        m_cluster.shell(u"rm -r ondemand"_s);
        m_app->click(u"templates"_s);
        m_app->openTemplate(u"Kept here"_s);
        m_app->click(u"submit"_s);
        EXPECT_SOON(m_app->text(u"output"_s) == u"x\n");
    }

    void aTemplateOnTheClusterNeedsTheConnection()
    {
        m_cluster.shell(
            u"t=ondemand/data/sys/myjobs/templates/1; mkdir -p $t; echo 'name: Far away' >$t/manifest.yml; cat >$t/a.sh"_s,
            test::scriptWith(u"-t 5"_s).toUtf8());
        m_app->click(u"emptyScript"_s);
        m_app->click(u"templates"_s);
        const auto &list = static_cast<QListWidget &>(m_app->widget(u"templateList"_s));
        EXPECT_SOON(!list.findItems(u"Far away"_s, Qt::MatchStartsWith).isEmpty());
        m_cluster.shell(u"rm -r ondemand"_s);
        m_app->workspace().session()->close();
        m_app->openTemplate(u"Far away"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"composeBanner"_s), u"Connect to it first");
        QVERIFY(!m_app->find(u"transferText"_s));
    }

    void aScriptOnTheClusterIsNotOverwrittenUnasked()
    {
        m_cluster.shell(u"mkdir -p work; cat >work/run.sh; chmod +x work/run.sh"_s,
                        test::scriptWith(u"-t 5"_s).toUtf8());
        openOnCluster(u"Open a file on the cluster"_s, u"work"_s);
        m_app->type(u"remoteName"_s, u"run.sh"_s);
        m_app->type(u"time"_s, u"7"_s);
        m_app->click(u"save"_s);
        EXPECT_SOON(!m_app->editor().draft().edited);
        EXPECT_CONTAINS(m_cluster.shell(u"test -x work/run.sh && cat work/run.sh"_s), u"-t 7");

        m_cluster.shell(u"echo '# theirs' >>work/run.sh"_s);
        m_app->type(u"time"_s, u"9"_s);
        m_app->click(u"save"_s);
        EXPECT_SOON(m_app->find(u"confirm"_s));
        EXPECT_CONTAINS(m_cluster.shell(u"cat work/run.sh"_s), u"# theirs");
        m_app->click(u"confirm"_s);
        EXPECT_SOON_CONTAINS(m_cluster.shell(u"cat work/run.sh"_s), u"-t 9");
    }

    void aWaitingJobsFilesAreNotReplacedUnasked()
    {
        const QString first = m_cluster.shell(u"sbatch --parsable -H -J first --wrap true"_s);
        const QString input = test::writeFile(m_data->filePath(u"input"_s), "one");
        m_app->openTemplate(u"Single GPU"_s);
        m_app->drop(u"form"_s, {input});
        m_app->click(u"more"_s);
        EXPECT_SOON(std::ranges::count(m_app->workspace().session()->jobs(), u"first"_s, &slurm::Job::name)
                    == 1);
        m_app->pick(u"dependency"_s, first + u" first"_s);
        m_app->type(u"array"_s, u"1-2"_s);
        m_app->type(u"mailUser"_s, u"me@example.org"_s);
        EXPECT_CONTAINS(
            m_app->editor().text(),
            u"--dependency=afterok:%1\n#SBATCH --array=1-2\n#SBATCH --mail-user=me@example.org\n#SBATCH --mail-type=END,FAIL\n"_s
                .arg(first));
        m_app->click(u"submit"_s);
        m_app->selectJob(u"single-gpu"_s);

        test::writeFile(input, "another");
        m_app->click(u"compose"_s);
        m_app->type(u"time"_s, u"9"_s);
        m_app->click(u"submit"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"transferText"_s), u"is waiting to run in this folder");
        QCOMPARE(m_cluster.shell(u"cat jobsmith/single-gpu/input"_s), u"one"_s);
        m_app->click(u"transferAction"_s);
        EXPECT_SOON(m_app->find(u"jobTable"_s));
        QCOMPARE(m_cluster.shell(u"cat jobsmith/single-gpu/input"_s), u"another"_s);
    }

    void aSourceEditedOnTheClusterCanBeKept()
    {
        m_cluster.shell(
            u"mkdir -p jobsmith/compile-on-a-gpu-node; echo 'hello: ; echo edited' >jobsmith/compile-on-a-gpu-node/Makefile"_s);
        m_app->openTemplate(u"Compile on"_s);
        m_app->click(u"submit"_s);
        m_app->click(u"keepFiles"_s);
        EXPECT_SOON(m_app->text(u"output"_s).endsWith(u"edited\n"));
    }

    void modulesAreSearched()
    {
        m_app->click(u"emptyScript"_s);
        EXPECT_SOON(m_app->find(u"modules"_s));
        QTest::keyClick(m_app->find(u"modules"_s), Qt::Key_Down);
        QTest::keyClicks(m_app->find(u"choices"_s), u"pgi 20"_s);
        QTest::keyClick(m_app->find(u"choices"_s), Qt::Key_Return);
        EXPECT_CONTAINS(m_app->editor().text(), u"module load gpu\nmodule load pgi/20.4\n");
    }

    void theFilesPageTakesADrop()
    {
        m_app->click(u"files"_s);
        m_app->type(u"remotePath"_s, u"nowhere"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"folderRemark"_s), u"No such file");
        m_cluster.shell(u"mkdir inbox"_s);
        m_app->type(u"remotePath"_s, u"inbox"_s);
        EXPECT_SOON(m_app->text(u"folderRemark"_s) == u"This folder is empty.");
        m_app->drop(u"fileTable"_s, {test::writeFile(m_data->filePath(u"<b>&"_s), "x")});
        EXPECT_SOON(static_cast<QAbstractItemView *>(m_app->find(u"fileTable"_s))->model()->index(0, 0).data()
                    == u"<b>&"_s);
    }
};

static const bool workflowsTest = test::registerSuite<WorkflowsTest>();
#include "WorkflowsTest.moc"
