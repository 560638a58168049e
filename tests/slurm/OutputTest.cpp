#include "slurm/jobs/LogPaths.h"
#include "slurm/output/GpuHistory.h"
#include "slurm/output/JobReport.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

class OutputTest : public QObject
{
    Q_OBJECT

    static slurm::Evidence evidenceOf(const QString &state, const QByteArray &log)
    {
        return {{.number = 7,
                 .id = u"7"_s,
                 .partition = u"gpu"_s,
                 .state = state,
                 .nodeList = u"exp01"_s,
                 .nodes = 1,
                 .gpus = 1,
                 .elapsed = std::chrono::minutes(30),
                 .timeLimit = slurm::Minutes(30),
                 .exitCode = 1,
                 .cpus = 8,
                 .memoryMiB = 16384},
                slurm::LogDecoder::linesOf(log),
                test::scriptWith(u"-p gpu --gres=gpu:1 -c 8 --mem=16G -t 30 -o logs/%j.out"_s,
                                 u"module load cuda/12.4\nnvcc -arch=sm_80 a.cu"_s)};
    }

    static slurm::ClusterFacts withRealGpus()
    {
        slurm::ClusterFacts facts = test::practiceFacts();
        facts.snapshot->simulated = false;
        return facts;
    }

private slots:
    void aLogReadsAsInATerminal()
    {
        const QList<slurm::LogLine> lines = slurm::LogDecoder::linesOf(
            "a\r\n 10%\r100%\n\x1b[1;32mok\x1b[0m!\x1b]0;title\a\nlong\rab\x1b[K\nr\xe9s\nopen");
        QStringList texts;
        for (const slurm::LogLine &line : lines)
            texts << line.text;
        QCOMPARE(texts.join(u'\n'), u"a\n100%\nok!\nab\nr\uFFFDs\nopen"_s);
        QCOMPARE(lines[2].offset, 13);
        QCOMPARE(lines[2].runs, (QList<slurm::LogLine::Run>{{2, {2, true}}, {1, {}}}));
        QCOMPARE(slurm::LogDecoder::linesOf(QByteArray(2500, 'x')).size(), 3);
    }

    void cardsAreReadFromOldAndNewTables_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QString>("card");
        QTest::newRow("450") << QByteArray(
            "| NVIDIA-SMI 450.51.05    Driver Version: 450.51.05    CUDA Version: 11.0     |\n"
            "|===============================+======================+======================|\n"
            "|   0  Tesla V100-SXM2...  On   | 00000000:18:00.0 Off |                    0 |\n"
            "| N/A   45C    P0    67W / 300W |     10MiB / 32510MiB |     37%      Default |\n")
                             << u"Tesla V100-SXM2... 32510 7.0 11.0 37"_s;
        QTest::newRow("610") << QByteArray(
            "| NVIDIA-SMI 610.43.02      KMD Version: 610.43.02      CUDA UMD Version: 13.3     |\n"
            "|   0  NVIDIA H100 NVL                Off |   00000000:01:00.0 Off |                    0 |\n"
            "| N/A   30C    P0             61W /  400W |       0MiB /  95830MiB |      2%      Default |\n")
                             << u"NVIDIA H100 NVL 95830 9.0 13.3 2"_s;
        QTest::newRow("550") << QByteArray(
            "| NVIDIA-SMI 550.54.15      Driver Version: 550.54.15      CUDA Version: 12.4     |\n"
            "|=========================================+========================+======================|\n"
            "|   0  NVIDIA A40                     Off |   00000000:01:00.0 Off |                    0 |\n"
            "|  0%   30C    P8             21W /  300W |       0MiB /  46068MiB |      0%      Default |\n"
            "name, memory.total [MiB], compute_cap\nNVIDIA A40, 46068 MiB, 8.6\n")
                             << u"NVIDIA A40 46068 8.6 12.4 0"_s;
    }

    void cardsAreReadFromOldAndNewTables()
    {
        QFETCH(const QByteArray, log);
        const slurm::CardReport card = findCard(slurm::LogDecoder::linesOf(log)).value();
        QTEST(u"%1 %2 %3 %4 %5"_s.arg(card.model)
                  .arg(card.memoryMiB.value())
                  .arg(card.computeCapability, card.driverCuda.toString())
                  .arg(card.loadPercent.value()),
              "card");
    }

    void onlyAMinuteOfSampledIdlenessWarns()
    {
        slurm::GpuHistory history;
        auto sample = [&, second = 0](int end, int load) mutable {
            for (; second <= end; second += 2) {
                history.add(second, slurm::parseGpuSample(u"n1, 0, 90, 100, 16384"_s).value());
                history.add(second, slurm::parseGpuSample(u"n1, 1, %1, 0, 16384"_s.arg(load)).value());
                history.add(second, slurm::parseGpuSample(u"n2, 0, [N/A], 5, 9728"_s).value());
            }
            return history.idleWarning();
        };
        QCOMPARE(sample(58, 0), QString());
        EXPECT_CONTAINS(sample(60, 0), u"1 of this job's 3 GPUs stood idle for the last 1 min");
        QCOMPARE(sample(62, 80), QString());
    }

    void failuresAreExplainedAndMended_data()
    {
        QTest::addColumn<QString>("state");
        QTest::addColumn<QByteArray>("line");
        QTest::addColumn<QString>("cause");
        QTest::addColumn<QString>("mended");
        const std::tuple<const char *, const char *, const char *, const char *> rows[] = {
            {"TIMEOUT",
             "slurmstepd: error: *** JOB 7 ON exp01 CANCELLED AT 2030-01-01T00:00:00 DUE TO TIME LIMIT ***",
             "time-limit", "-t 01:00:00"},
            {"OUT_OF_MEMORY", "slurmstepd: error: Detected 1 oom_kill event in StepId=7.batch.",
             "host-memory", "--mem=32G"},
            {"FAILED", "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB", "gpu-memory",
             "gpu_32gb"},
            {"FAILED", "RuntimeError: No CUDA GPUs are available", "no-gpu", ""},
            {"FAILED", "CUDA error: no kernel image is available for execution on the device",
             "wrong-capability", "-arch=native"},
            {"FAILED", "CUDA driver version is insufficient for CUDA runtime version", "old-driver",
             "cuda/11.8"},
            {"FAILED", "line 9: 4242 Illegal instruction     (core dumped) ./a.out", "illegal-instruction",
             ""},
            {"FAILED", "ERROR: Unable to locate a modulefile for 'cuda/11.9'", "missing-module", "cuda/11.8"},
            {"COMPLETED", "slurm_script: line 5: python: command not found", "missing-command", ""},
            {"PREEMPTED", "*** JOB 7 ON exp01 CANCELLED AT 2030-01-01T00:00:00 DUE TO PREEMPTION ***",
             "preempted", "#SBATCH -p "},
            {"NODE_FAIL", "*** JOB 7 ON exp01 CANCELLED AT 2030-01-01T00:00:00 DUE TO NODE FAILURE ***",
             "node-failure", "--exclude=exp01"},
            {"FAILED", "ValueError: bad shape", "exception", ""},
        };
        for (const auto &[state, line, cause, mended] : rows)
            QTest::newRow(line) << QString::fromUtf8(state) << QByteArray(line) << QString::fromUtf8(cause)
                                << QString::fromUtf8(mended);
    }

    void failuresAreExplainedAndMended()
    {
        QFETCH(const QString, state);
        QFETCH(const QByteArray, line);
        QFETCH(const QString, mended);
        const slurm::Diagnosis found =
            diagnose(evidenceOf(state, "step 1\n" + line + "\nbye\n"), withRealGpus()).value();
        QTEST(found.cause, "cause");
        QCOMPARE(found.tellingLine.toUtf8(), line);
        QCOMPARE(found.mend.has_value(), !mended.isEmpty());
        if (found.mend) {
            EXPECT_CONTAINS(found.mend->script, mended);
            QVERIFY(found.mend->script != evidenceOf(state, {}).script);
        }
    }

    void aLoginShellKeepsTheScriptsOwnOptions()
    {
        slurm::Evidence evidence =
            evidenceOf(u"FAILED"_s, "slurm_script: line 2: module: command not found\n");
        evidence.script = u"#!/bin/zsh -e\nmodule load cuda\n"_s;
        EXPECT_CONTAINS(diagnose(evidence, withRealGpus()).value().mend.value().script, u"#!/bin/zsh -le\n");
    }

    void aTimeLimitThatIsNotKnownIsNotNamed()
    {
        slurm::Evidence evidence = evidenceOf(u"TIMEOUT"_s, {});
        evidence.job.timeLimit.reset();
        const slurm::Diagnosis found = diagnose(evidence, withRealGpus()).value();
        QCOMPARE(found.cause, u"time-limit"_s);
        QVERIFY(!found.explanation.contains(u"0 s") && !found.mend);
    }

    void simulatedGpusGetNoAdviceButARealOne()
    {
        const slurm::Evidence evidence =
            evidenceOf(u"FAILED"_s, "CUDA driver version is insufficient for CUDA runtime version\n");
        const slurm::Diagnosis found = diagnose(evidence, test::practiceFacts()).value();
        QCOMPARE(found.cause, u"simulated-gpu"_s);
        QVERIFY(!found.mend);
    }

    void aCompletedJobIsBlamedOnlyForWhatItDidNotDo_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<int>("gpus");
        QTest::addColumn<QString>("cause");
        QTest::newRow("steps") << QByteArray("srun: error: n1: task 0: Exited with exit code 2\n") << 1
                               << u"step-failed"_s;
        QTest::newRow("on the CPU") << QByteArray("Using device: cpu\n") << 1 << u"cpu-fallback"_s;
        QTest::newRow("a CPU job") << QByteArray("No GPU found, falling back to CPU.\n") << 0 << QString();
        QTest::newRow("NaN") << QByteArray("loss 1.5\nloss nan\nloss nan\n") << 1 << u"nan-loss"_s;
        QTest::newRow("one NaN") << QByteArray("loss 1.5\nloss nan\nloss 1.4\n") << 1 << QString();
        QTest::newRow("a warning") << QByteArray(
            "a.py:1: UserWarning: libc10.so: cannot open shared object file\n")
                                   << 1 << QString();
        QTest::newRow("an earlier run")
            << QByteArray("*** JOB 7 ON n1 CANCELLED AT 1 DUE TO PREEMPTION ***\ndone\n") << 1 << QString();
        QTest::newRow("a complaint") << QByteArray("could not plot: no display, failed\n") << 1 << QString();
    }

    void aCompletedJobIsBlamedOnlyForWhatItDidNotDo()
    {
        QFETCH(const QByteArray, log);
        QFETCH(const int, gpus);
        slurm::Evidence evidence = evidenceOf(u"COMPLETED"_s, log);
        evidence.job.gpus = gpus;
        QTEST(diagnose(evidence, withRealGpus()).value_or(slurm::Diagnosis()).cause, "cause");
    }

    void aCrashBeforeTheTimeLimitComesFirstUnlessTheJobWentOn()
    {
        const QByteArray crash = "KeyError: 'answer'\n";
        QCOMPARE(diagnose(evidenceOf(u"TIMEOUT"_s, crash), test::practiceFacts())->cause, u"exception"_s);
        const QByteArray work = QByteArray("step 5 loss 1.2\n").repeated(30);
        QCOMPARE(diagnose(evidenceOf(u"TIMEOUT"_s, crash + work), test::practiceFacts())->cause,
                 u"time-limit"_s);
    }

    void aShortTryThatLastsIsGoodNews()
    {
        slurm::Evidence evidence =
            evidenceOf(u"TIMEOUT"_s, "*** JOB 7 ON n1 CANCELLED AT 1 DUE TO TIME LIMIT ***\n");
        evidence.job.name = u"try-fit"_s;
        evidence.job.timeLimit = slurm::Minutes(5);
        QVERIFY(!evidence.job.failed());
        EXPECT_CONTAINS(diagnose(evidence, test::practiceFacts())->explanation, u"shows no trouble");
        evidence.log.prepend({0, u"KeyError: 1"_s});
        QCOMPARE(diagnose(evidence, test::practiceFacts())->cause, u"exception"_s);
    }

    void theCheckersFixMendsACopy()
    {
        slurm::Evidence evidence =
            evidenceOf(u"FAILED"_s, "RuntimeError: CUDA error: invalid device ordinal\n");
        evidence.script = test::scriptWith(u"-p gpu --gres=gpu:2"_s, u"torchrun --nproc_per_node=4 fit.py"_s);
        EXPECT_CONTAINS(diagnose(evidence, test::practiceFacts())->mend.value().script,
                        u"--nproc_per_node=2 ");
    }

    void aLogThatCouldNotBeOpenedIsMovedBesideTheScript()
    {
        slurm::Evidence evidence = evidenceOf(u"FAILED"_s, {});
        evidence.job.reason = u"RaisedSignal:53(Real-time_signal_19)"_s;
        EXPECT_CONTAINS(diagnose(evidence, test::practiceFacts())->mend->script, u"-o %j.out");
    }

    void aJobWithMuchToSpareGetsASmallerRequest()
    {
        slurm::Evidence evidence = evidenceOf(u"COMPLETED"_s, "fine\n");
        evidence.job.elapsed = std::chrono::minutes(6);
        evidence.usage = {std::chrono::minutes(6), 2048};
        QVERIFY(!diagnose(evidence, test::practiceFacts()));
        EXPECT_CONTAINS(betterSize(evidence, test::practiceFacts())->script, u"-c 2 --mem=3G -t 00:10:00");

        QStringList used;
        for (const slurm::ReportLine &line : reportOn(evidence, nullptr, 0).value(1).lines)
            used << line.value;
        QCOMPARE(used.join(u'|'),
                 u"6 min of 30 min|1.0 of 8, on average|2 GB of 16 GB, at the peak|1 GPU|0.10"_s);
    }

    void patternsResolve_data()
    {
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<QString>("path");
        QTest::newRow("default") << QString() << u"/data/slurm-8801_6.out"_s;
        QTest::newRow("own number") << u"%j.txt"_s << u"/data/8809.txt"_s;
        QTest::newRow("padded") << u"%A-%3a.txt"_s << u"/data/8801-006.txt"_s;
        QTest::newRow("absolute") << u"/out/%x.%N.%%.%q"_s << u"/out/fit.n07.%.%q"_s;
        QTest::newRow("backslash") << uR"(\%j)"_s << u"/data/%j"_s;
    }

    void patternsResolve()
    {
        QFETCH(const QString, pattern);
        const slurm::Job job{.number = 8809,
                             .parent = 8801,
                             .arrayTasks = u"6"_s,
                             .name = u"fit"_s,
                             .nodeList = u"n[07-08]"_s,
                             .workDir = u"/data"_s,
                             .outputPattern = pattern};
        QTEST(logPath(job, slurm::Stream::Error, nullptr).value(), "path");
    }
};

static const bool outputTest = test::registerSuite<OutputTest>();
#include "OutputTest.moc"
