#include "gui/cluster/FlavourCard.h"
#include "gui/editor/Document.h"

#include "tests/gui/Driver.h"
#include "tests/ssh/Sshd.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QAbstractItemModelTester>
#include <QTreeWidget>

/// The whole way, through the real window, libssh and Slurm.
class JourneyTest : public QObject
{
    Q_OBJECT

    test::TestCluster m_cluster;
    std::optional<QTemporaryDir> m_data;

    gui::Launch withScript(const QString &text) const
    {
        return {slurm::ClusterProfile{m_cluster.destination()},
                {test::writeFile(m_data->filePath(QString::fromLatin1(QTest::currentTestFunction())),
                                 text.toUtf8())}};
    }

private slots:
    void init() { m_data.emplace(); }

    void aNewcomerRunsTheFirstGpuJob()
    {
        test::Driver app(m_data->path());

        app.click(u"practice"_s);
        app.click(u"useTemplate"_s);
        EXPECT_SOON(app.text(u"modules"_s) == u"cuda/12.4");
        QCOMPARE(app.text(u"partition"_s), u"gpu-debug"_s);
        QCOMPARE(app.text(u"flavour"_s), u"V100 · 16 GB"_s);
        QCOMPARE(app.text(u"verdict"_s), u"Slurm would run this"_s);

        // With the first cards taken, the job's is not number 0 by luck.
        ssh::Connection &connection = app.workspace().session()->connection();
        std::ignore = test::run(
            connection,
            {.script =
                 u"sbatch -p gpu-debug -N 2 --gres=gpu:3 -J blocker --wrap 'sleep 600'; until squeue -hn blocker -tR | grep -q .; do sleep 0.1; done"_s});
        app.click(u"submit"_s);
        EXPECT_SOON(app.text(u"outcome"_s) == u"Running" && app.text(u"output"_s).contains(u"step 1"));
        const QString allocation =
            test::run(connection,
                      {.script = u"scontrol -d show job $(squeue -hn first-gpu-job -t all -o %i)"_s})
                ->text();
        const QString device =
            QRegularExpression(uR"(GRES=gpu:v100:1\(IDX:(\d)\))"_s).match(allocation).captured(1);
        QCOMPARE(device, u"3"_s);
        EXPECT_CONTAINS(app.text(u"output"_s), u"GPU %1: Tesla V100-SXM2-16GB"_s.arg(device));
        EXPECT_SOON(app.text(u"output"_s).contains(u"Done.")
                    && app.text(u"outcome"_s)
                           .contains(QRegularExpression(uR"(^Completed · exit code 0 · \d+ s$)"_s)));
        QCOMPARE(app.clicks(), 3);

        app.click(u"cluster"_s);
        const auto myCards = [&] {
            int mine = 0;
            for (const auto *card : app.window().findChildren<gui::FlavourCard *>()) {
                for (const slurm::NodeCards &node : card->flavour().nodes)
                    mine += node.mine;
            }
            return mine;
        };
        // Two sample jobs, and the blocker.
        EXPECT_SOON(myCards() == 2 + 7 + 6);

        QVERIFY(!app.window().close());
        EXPECT_CONTAINS(app.question(), u"The practice cluster will stop");
        app.answer(false);

        // Stopping the cluster takes its sample jobs along, and keeps the user's.
        app.workspace().session()->close();
        QCOMPARE(app.workspace().session()->jobs().size(), 1);
    }

    void theFirstGpuJobRunsOnAClusterReachedByName()
    {
        test::Driver app(m_data->path(), {slurm::ClusterProfile{m_cluster.destination()}});
        EXPECT_SOON(app.workspace().facts().modules);
        app.openTemplate(u"first GPU job"_s);
        EXPECT_SOON(app.text(u"verdict"_s) == u"Slurm would run this");
        app.click(u"submit"_s);
        EXPECT_SOON(app.text(u"outcome"_s).startsWith(u"Completed · exit code 0")
                    && app.text(u"output"_s).contains(u"Done."));
        EXPECT_CONTAINS(app.text(u"output"_s), u"Tesla V100-SXM2-16GB");
    }

    void placeholdersAreRepairedByClicking()
    {
        test::Driver app(
            m_data->path(),
            withScript(test::scriptWith(
                u"--partition=<GPU_PARTITION>; --gres=gpu:<GPU_FLAVOR>:1; -A <my-project>; -o logs/%j.out"_s,
                u"module load [CUDA_MODULE]\nmodule -t list\nnvidia-smi -L"_s)));
        EXPECT_SOON(app.text(u"verdict"_s) == u"Slurm would refuse this");
        QCOMPARE(app.text(u"submit"_s), u"Submit anyway"_s);
        for (const QString &fix : {u"Use brighton"_s, u"Use RTX"_s, u"Use mogon"_s, u"Use cuda/11.8"_s})
            app.clickFix(fix);
        if (app.workspace().facts().dialect().isBefore({23, 2}))
            app.clickFix(u"Create the folder"_s);
        EXPECT_SOON(app.text(u"verdict"_s) == u"Slurm would run this" && !app.find(u"fix"_s));
        app.click(u"submit"_s);
        EXPECT_SOON(app.text(u"outcome"_s).startsWith(u"Completed")
                    && app.text(u"output"_s).contains(u"RTX 6000"));
        EXPECT_CONTAINS(app.text(u"output"_s), u"cuda/11.8");
    }

    void aRefusalShowsSlurmsWordsAndKeepsTheScript()
    {
        const QString script = test::scriptWith(u"-p nonesuch"_s);
        test::Driver app(m_data->path(), withScript(script));
        app.click(u"submit"_s);
        EXPECT_SOON_CONTAINS(app.text(u"composeBanner"_s), u"invalid partition specified");
        QCOMPARE(app.editor().text(), script);
    }

    void aWaitingJobIsExplainedAndCancelled()
    {
        test::Driver app(m_data->path(), withScript(test::scriptWith(u"--hold -J held"_s)));
        app.type(u"folder"_s, u"~/taken"_s);
        m_cluster.shell(
            u"mkdir taken; echo theirs >taken/%1"_s.arg(QLatin1StringView(QTest::currentTestFunction())));
        app.click(u"submit"_s);
        EXPECT_SOON(app.find(u"bannerAction"_s));
        app.type(u"time"_s, u"7"_s);
        app.click(u"bannerAction"_s);
        EXPECT_SOON(app.find(u"jobTable"_s));
        EXPECT_CONTAINS(m_cluster.shell(u"cat taken/a*"_s), u"--time=7");
        EXPECT_SOON(app.cell(u"held"_s, slurm::JobColumn::Situation) == u"Held until you release it"_s);
        app.click(u"cancelJob"_s);
        app.click(u"confirm"_s);
        EXPECT_SOON(app.text(u"outcome"_s) == u"Cancelled");
        QCOMPARE(m_cluster.shell(u"squeue -hn held -t all -o %T"_s), u"CANCELLED"_s);
    }

    void theSoonestStartIsAdoptedWithOneClick()
    {
        test::Driver app(m_data->path(),
                         withScript(test::scriptWith(u"-p gpucompute --gres=gpu:p100:1 -t 5"_s)));
        app.click(u"compare"_s);
        auto *table = app.window().findChild<QTreeWidget *>();
        EXPECT_SOON(table->topLevelItem(0)->text(4) == u"now");
        const QString partition = table->topLevelItem(0)->text(0);
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualItemRect(table->topLevelItem(0)).center());
        QCOMPARE(app.editor().text(), test::scriptWith(u"-p %1 --gres=gpu:v100:1 -t 5"_s.arg(partition)));
    }

    void loginQuestionsAndFailuresAppearInTheWindow()
    {
        test::Sshd sshd;
        const ssh::Destination destination =
            sshd.destination(u"IdentityFile "_s + sshd.makeKey(u"key"_s, {}, false));
        test::Driver app(m_data->path(), {slurm::ClusterProfile{destination}});
        app.click(u"accept"_s);
        EXPECT_SOON_CONTAINS(app.text(u"welcomeBanner"_s), u"refused the login");
        QVERIFY(QFile::exists(sshd.path(u"known_hosts"_s)));
    }
};

static const bool journeyTest = test::registerSuite<JourneyTest>();
#include "JourneyTest.moc"
