#include "tests/cli/CliRun.h"
#include "tests/support/Fixtures.h"
#include "tests/support/SampleProject.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

using test::CliRun;

/// Sweeps, stages and continuing against real Slurm. No Jobsmith runs while the jobs do, unless a test
/// follows them.
class CliExperimentTest : public QObject
{
    Q_OBJECT

    std::optional<test::TestCluster> m_cluster{std::in_place};
    std::optional<test::SampleProject> m_files;
    QString m_folder;

    void write(const QString &name, const QString &directives, const QString &body)
    {
        m_files->write(name, test::scriptWith(directives, body).toUtf8());
    }
    CliRun submit(const QStringList &options = {})
    {
        return test::runCli(QStringList{u"submit"_s, u"--dir"_s, m_folder}
                            + test::cliOptionsFor(m_cluster->destination()) + options
                            + QStringList{m_files->path(u"job.sh"_s)});
    }
    QString start()
    {
        const CliRun run = submit();
        if (run.status != 0)
            test::fail(run.notices);
        return QString::fromUtf8(run.output).trimmed();
    }
    QString inFolder(const QString &code)
    {
        return m_cluster->shell(u"cd %1 && { %2; } 2>&1"_s.arg(m_folder, code));
    }
    /// As Slurm does before the time limit, for which a test need not wait each time.
    static QString warnMe()
    {
        return u"scancel --batch --signal=USR1 ${SLURM_ARRAY_JOB_ID:-$SLURM_JOB_ID}${SLURM_ARRAY_TASK_ID:+_$SLURM_ARRAY_TASK_ID}"_s;
    }

    /// It needs three turns. It saves when it is warned, and then exits with 0.
    void writeTrainer(const QString &directives, const QString &comments, const QString &launcher = {})
    {
        m_files->write(
            u"job.sh"_s,
            test::scriptWith(u"-t 30;"_s + directives,
                             comments
                                 + u"\n"
                                   "%1 /usr/bin/python3 -u -c '\n"
                                   "import os, signal, sys, time\n"
                                   "saved = \"saved\" + os.environ.get(\"SLURM_ARRAY_TASK_ID\", \"\")\n"
                                   "turn = int(open(saved).read()) if os.path.exists(saved) else 1\n"
                                   "def save(*_):\n"
                                   "    time.sleep(0.3)\n"
                                   "    open(saved, \"w\").write(str(turn + 1))\n"
                                   "    print(\"saved\", turn)\n"
                                   "    sys.exit(0)\n"
                                   "signal.signal(signal.SIGUSR1, save)\n"
                                   "print(\"turn\", turn)\n"
                                   "if turn < int(sys.argv[1]):\n"
                                   "    os.system(\"%2\")\n"
                                   "    time.sleep(600)\n"
                                   "' \"${TURNS:-3}\" | cat\n"
                                   "echo finished"_s.arg(launcher, warnMe()))
                .toUtf8());
    }

private slots:
    void init()
    {
        m_folder =
            QString::fromLatin1(QTest::currentTestFunction()) + QString::fromLatin1(QTest::currentDataTag());
        m_files.emplace(u"files"_s, test::SampleProject::Kind::PlainFolder);
        m_cluster->shell(u"scancel -u $USER"_s);
    }

    void sweptValuesStayText()
    {
        write(u"job.sh"_s, u"-t 1 -o run.log"_s,
              u"# jobsmith: sweep WORD=a b,\"it's, \"\"so\"\"\",$(touch ran) `id`,~/x\n"
              "# jobsmith: sweep SEED=1..2\n"
              "# jobsmith: at-once 3\n"
              "WORD=plain\n"
              "echo \"$WORD|$(printenv SEED)|$LINENO\""_s);
        const CliRun run = submit({u"--follow"_s});
        QVERIFY2(run.status == 0, qPrintable(run.notices));
        QByteArray expected;
        for (const char *word : {"a b", "it's, \"so\"", "$(touch ran) `id`", "~/x"})
            expected += word + QByteArray("|1|7\n") + word + "|2|7\n";
        QCOMPARE(run.output, expected);
        QCOMPARE(inFolder(u"ls run_*.log ran 2>/dev/null | wc -l"_s), u"8"_s);
        EXPECT_CONTAINS(inFolder(u"cat job.sh.jobsmith"_s), u"--array=0-7%3");
        QCOMPARE(inFolder(u"bash job.sh"_s), u"plain||7"_s);
    }

    void aSweepPastTheLimitsSendsNothing()
    {
        write(u"job.sh"_s, u"-t 1"_s, u"# jobsmith: sweep N=1..1002\necho $N"_s);
        const CliRun tooLarge = submit({u"--force"_s});
        QCOMPARE(tooLarge.status, 1);
        EXPECT_CONTAINS(tooLarge.notices.section(u"Nothing was submitted"_s, 1),
                        u"an array on this cluster may have");

        m_cluster->shell(u"sacctmgr -i modify user $USER account=mogon set MaxSubmitJobs=5"_s);
        write(u"job.sh"_s, u"-t 1 -A mogon"_s, u"# jobsmith: sweep N=1..6\necho $N"_s);
        EXPECT_CONTAINS(submit().notices, u"submit-limit");
        write(u"job.sh"_s, u"-t 1 -A mogon"_s,
              u"# jobsmith: sweep N=1..5\n# jobsmith: then next.sh\necho $N"_s);
        write(u"next.sh"_s, u"-t 1 -A mogon"_s, u"true"_s);
        const CliRun tooMany = submit();
        QCOMPARE(tooMany.status, 1);
        EXPECT_CONTAINS(tooMany.notices, u"allows you 5 jobs in the queue");
        QCOMPARE(m_cluster->shell(u"ls -d %1; squeue -h"_s.arg(m_folder)), QString());
    }

    void stagesFollowEachOther()
    {
        write(u"job.sh"_s, u"-t 1"_s,
              u"# jobsmith: sweep N=1..2\n# jobsmith: then more/sum.sh\nsleep $N; echo $N >>all"_s);
        write(u"more/sum.sh"_s, u"-t 1"_s, u"# jobsmith: then last.sh\nsort all"_s);
        write(u"more/last.sh"_s, u"-t 1"_s, u"echo last"_s);
        const CliRun run = submit({u"--follow"_s});
        QVERIFY2(run.status == 0, qPrintable(run.notices));
        QCOMPARE(run.output, "1\n2\nlast\n");

        write(u"more/sum.sh"_s, u"-t 1"_s, u"# jobsmith: then last.sh\necho broken; exit 3"_s);
        const CliRun failed = submit({u"--follow"_s});
        QCOMPARE(failed.status, 1);
        QCOMPARE(failed.output, "broken\n");
        m_cluster->awaitEmptyQueue();
    }

    void aRefusedStageLetsNothingRun()
    {
        write(u"job.sh"_s, u"-t 1"_s, u"# jobsmith: then next.sh\ntouch ran"_s);
        EXPECT_CONTAINS(submit({u"--force"_s}).notices,
                        u"Nothing was submitted. The stage next.sh cannot be");
        write(u"next.sh"_s, u"-t 1 -p nonesuch"_s, u"true"_s);
        EXPECT_CONTAINS(submit().notices, u"next.sh, line 2: ");
        EXPECT_CONTAINS(submit().notices, u"bad-stage");
        const CliRun forced = submit({u"--force"_s});
        QCOMPARE(forced.status, 1);
        EXPECT_CONTAINS(forced.notices, u"Slurm refused a job of next.sh");
        QCOMPARE(inFolder(u"squeue -h; ls ran slurm-* 2>/dev/null"_s), QString());
    }

    void aJobContinuesTwiceAndThenItsStageRuns_data()
    {
        QTest::addColumn<QString>("directives");
        QTest::addColumn<QString>("launcher");
        QTest::newRow("requeued") << u"-o train-%j.log"_s << QString();
        QTest::newRow("step") << u"-o train-%j.log; --signal=USR1@30"_s << u"srun"_s;
        QTest::newRow("chained") << u"-o train-%j.log; --no-requeue"_s << QString();
    }
    void aJobContinuesTwiceAndThenItsStageRuns()
    {
        const QFETCH(QString, directives);
        const QFETCH(QString, launcher);
        writeTrainer(directives, u"# jobsmith: continue 3\n# jobsmith: then next.sh"_s, launcher);
        write(u"next.sh"_s, u"-t 1 -o next.log"_s, u"cat saved"_s);
        const QString job = start();
        m_cluster->awaitEmptyQueue();
        QCOMPARE(inFolder(u"ls train*; grep -v '^srun:\\|slurmstepd\\|error: ' train*; cat next.log"_s),
                 u"train-%1.log\nturn 1\nsaved 1\nturn 2\nsaved 2\nturn 3\nfinished\n3"_s.arg(job));
    }

    void theRealTimeLimitContinuesIt()
    {
        write(u"job.sh"_s, u"-t 1 -o log; --signal=B:USR2@45"_s,
              u"# jobsmith: continue 1\n[ -e saved ] && echo again && exit\n"
              "trap 'touch saved; exit 0' USR2\necho first\nsleep 600 &\nwait"_s);
        m_cluster->shell(u"mkdir %1; echo stale >%1/log"_s.arg(m_folder));
        start();
        m_cluster->awaitEmptyQueue();
        QCOMPARE(inFolder(u"grep -v 'error: ' log"_s), u"first\nagain"_s);
    }

    void eachRunOfASweepContinuesByItself_data()
    {
        QTest::addColumn<QString>("directives");
        QTest::newRow("requeued") << u"-o %j.log"_s;
        QTest::newRow("chained") << u"-o %j.log --no-requeue"_s;
    }
    void eachRunOfASweepContinuesByItself()
    {
        const QFETCH(QString, directives);
        writeTrainer(directives,
                     u"# jobsmith: sweep TURNS=1..3\n# jobsmith: continue 3\n# jobsmith: then next.sh"_s);
        write(u"next.sh"_s, u"-t 1 -o next.out"_s, u"grep -c '^turn' *.log"_s);
        const QString job = start();
        m_cluster->awaitEmptyQueue();
        QCOMPARE(inFolder(u"cat next.out"_s), u"%1_0.log:1\n%1_1.log:2\n%1_2.log:3"_s.arg(job));
    }

    void nothingElseContinuesIt_data()
    {
        QTest::addColumn<QString>("directives");
        QTest::addColumn<QString>("commands");
        QTest::addColumn<int>("turns");
        const QString warned =
            u"trap 'scancel $SLURM_JOB_ID' USR1\n%1\nsleep 600 &\nwait; wait"_s.arg(warnMe());
        for (const QString &way : {u"--requeue"_s, u"--no-requeue"_s}) {
            QTest::addRow("failure%s", qPrintable(way)) << way << u"exit 1"_s << 1;
            QTest::addRow("cancel%s", qPrintable(way)) << way << u"scancel $SLURM_JOB_ID; sleep 600"_s << 1;
            QTest::addRow("lateCancel%s", qPrintable(way)) << way << warned << 1;
            QTest::addRow("noTurnLeft%s", qPrintable(way))
                << way << u"(sleep 1; %1) &\nsleep 600"_s.arg(warnMe()) << 3;
        }
    }
    void nothingElseContinuesIt()
    {
        const QFETCH(QString, directives);
        const QFETCH(QString, commands);
        write(u"job.sh"_s, u"-t 30 "_s + directives,
              u"# jobsmith: continue 2\n# jobsmith: then next.sh\necho turn >>turns\n"_s + commands);
        write(u"next.sh"_s, u"-t 1"_s, u"echo next >>turns"_s);
        start();
        m_cluster->awaitEmptyQueue();
        QTEST(inFolder(u"wc -l <turns"_s).toInt(), "turns");
    }

    void aPreemptedJobGoesOn_data() { eachRunOfASweepContinuesByItself_data(); }
    void aPreemptedJobGoesOn()
    {
        const QFETCH(QString, directives);
        write(u"job.sh"_s, u"-t 30 -p guest_gpu --gres=gpu:a100:2 "_s + directives,
              u"# jobsmith: continue 1\n[ -e began ] && echo again && exit\ntouch began\nsleep 600"_s);
        const QString job = start();
        EXPECT_SOON(inFolder(u"ls began"_s) == u"began");
        inFolder(u"sbatch -p gpu -t 1 --gres=gpu:a100:2 --wrap true"_s);
        m_cluster->awaitEmptyQueue();
        QCOMPARE(inFolder(u"tail -n 1 %1.log"_s.arg(job)), u"again"_s);
    }

    void aSiteMayForbidRequeueing_data()
    {
        QTest::addColumn<QByteArray>("setting");
        QTest::addColumn<QByteArray>("plugIn");
        QTest::newRow("setting") << QByteArray("JobRequeue=0\n") << QByteArray();
        QTest::newRow("plugIn")
            << QByteArray("JobSubmitPlugins=lua\n")
            << QByteArray("function slurm_job_submit(job) job.requeue = 0 return slurm.SUCCESS end\n"
                          "function slurm_job_modify() return slurm.SUCCESS end\n");
    }
    /// It replaces the cluster, and so comes last.
    void aSiteMayForbidRequeueing()
    {
        const QFETCH(QByteArray, setting);
        const QFETCH(QByteArray, plugIn);
        const test::SampleProject layout(u"layout"_s, test::SampleProject::Kind::PlainFolder);
        layout.shell(u"cp '%1'/{accounts,cards,limits,nodes,partitions} ."_s.arg(
            test::sourcePath(u"resources/practice/layout"_s)));
        layout.write(u"partitions"_s, test::readFile(layout.path(u"partitions"_s)) + setting);
        if (!plugIn.isEmpty())
            layout.write(u"job_submit.lua"_s, plugIn);
        m_cluster.emplace(layout.root());

        writeTrainer(u"-o train.log"_s, u"# jobsmith: continue 3"_s);
        start();
        m_cluster->awaitEmptyQueue();
        QCOMPARE(inFolder(u"cat train.log"_s), u"turn 1\nsaved 1\nturn 2\nsaved 2\nturn 3\nfinished"_s);
    }
};

static const bool cliExperimentTest = test::registerSuite<CliExperimentTest>();
#include "CliExperimentTest.moc"
