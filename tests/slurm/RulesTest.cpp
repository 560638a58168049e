#include "slurm/script/ScriptFile.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QRegularExpression>

/// Each rule with scripts that must trip it and nothing else, and scripts that must trip none.
class RulesTest : public QObject
{
    Q_OBJECT

    /// Unlike QString::fromUtf8(), it keeps a byte-order mark.
    static QString decode(const char *text) { return slurm::decodeScript(text).value(); }

    struct Example {
        const char *rule;
        const char *blamed;
        const char *directives; ///< Null if `body` is the whole file.
        const char *body = "srun hostname";

        QString script() const
        {
            return directives ? test::scriptWith(decode(directives), decode(body)) : decode(body);
        }
    };

    static QList<Example> examples()
    {
        return {
            {"empty-script", "", nullptr, " \n"},
            {"line-ends", "\r", nullptr, "#!/bin/sh\r\nls\r\n"},
            {"line-ends", "\r", nullptr, "#!/bin/sh\rls\r"},
            {"byte-order-mark", "\xEF\xBB\xBF", nullptr, "\xEF\xBB\xBF#!/bin/sh\nls\n"},
            {"first-line", "# !", nullptr, "# !/bin/sh\nls\n"},
            {"first-line", "#!", nullptr, "# About\n#!/bin/sh\nls\n"},
            {"lost-hashes", "!", nullptr, "!/bin/sh\n A note\nSBATCH -t 5\nls\n"},
            {"typography", "—", "—time=5"},
            {"typography", "“a b”", "-J “a b”"},
            {"typography", "–", "", "python train.py –epochs 3"},
            {"placeholder", "YOUR_PROJECT", "-A YOUR_PROJECT"},
            {"placeholder", "<SCRIPT>", "", "python <SCRIPT>"},
            {"unknown-option", "--cpus_per_task", "--cpus_per_task=2"},
            {"unknown-option", "-partition=workshops", "-partition=workshops"},
            {"unknown-option", "--segment", "--segment=2"},
            {"ambiguous-option", "--gpu", "--gpu=1"},
            {"stray-word", "4000 GB", "--mem=4000 GB -p workshops"},
            {"stray-word", "user", "--exclusive user"},
            {"missing-value", "-J", "-J"},
            {"unwanted-value", "'--requeue=1'", "'--requeue=1'"},
            {"unwanted-value", "--hold=1", "--hold=1"},
            {"open-quote", "\"a b", "-J \"a b"},
            {"blank-around-equals", "-J=x", "-J=x"},
            {"slurm-marker", "#SLURM", "", "#SLURM -t 5"},
            {"cut-value", "#2", "-J run#2"},
            {"ignored-directive", "#SBATCH", "", "ls\n#SBATCH -t 5"},
            {"ignored-option", "--test-only", "--test-only"},
            {"repeated-option", "5", "-t 5; --time=6"},
            {"overridden-option", "5", "-t 5", "#PBS -l walltime=6"},
            {"foreign-directive", "-R", "", "#BSUB -R span"},
            {"bad-value", "ENDE", "--mail-type=ENDE"},
            {"bad-value", "9-1", "-a 9-1"},
            {"bad-value", "afterokay:5", "-d afterokay:5"},
            {"bad-value", "SEGV@10", "--signal=SEGV@10"},
            {"bad-value", "teatim", "--begin=teatim"},
            {"bad-value", "(avx2", "-C (avx2"},
            {"unexpanded-variable", "${SLURM_JOB_ID}", "-o a-${SLURM_JOB_ID}.log"},
            {"two-part-time", "12:00", "-p gpucompute -G 1 -t 12:00"},
            {"no-time-limit", "0", "-p gpucompute -G 1 -t 0"},
            {"memory-without-unit", "8", "--mem-per-cpu=8"},
            {"zero-gpus", "gpu:0", "--gres=gpu:0"},
            {"conflicting-options", "2", "-p gpu -G 1 --cpus-per-gpu=2 -c 3"},
            {"conflicting-options", "1", "-p gpu -G 1 -N 2"},
            {"fewer-tasks", "1", "-N 2 -n 1"},
            {"shared-array-log", "log", "-a 1,2 -o log"},
            {"unknown-partition", "gpuu", "-p workshops,gpuu"},
            {"unknown-account", "abc12", "-A abc12"},
            {"unknown-qos", "fast", "-q fast"},
            {"unknown-feature", "AVX2", "-C AVX2"},
            {"unknown-resource", "v100", "-p gpu --gres=v100:1"},
            {"unknown-flavour", "V100", "-p gpu -G V100:1"},
            {"unknown-node", "cpu03", "-x cpu03"},
            {"unknown-reservation", "class", "--reservation=class"},
            {"array-too-large", "1-1001", "-a 1-1001"},
            {"no-node-fits", "3", "-N 3"},
            {"no-node-fits", "--exclusive", "-p brighton -G 1 --cpus-per-gpu=8 --exclusive"},
            {"no-node-fits", "--exclusive", "-p brighton -G 1 --mem-per-gpu=30G --exclusive"},
            {"no-node-fits", "rtx01", "-w rtx01"},
            {"no-node-fits", "broadwell", "-C broadwell"},
            {"no-node-fits", "gpu:a100_1g.10gb:8", "-p gpu --gres=gpu:a100_1g.10gb:8"},
            {"no-node-fits", "70", "-c 1; hetjob; -c 70"},
            {"partition-closed", "guest_gpu", "-p guest_gpu -G 1"},
            {"no-access", "m2_gpu", "-p m2_gpu -G 1"},
            {"time-limit", "9:00:00", "-t 9:00:00"},
            {"node-limit", "2", "-p gpu-shared --gres=gpu -N 2"},
            {"memory-limit", "100G", "-p deeplearning -G 1 --mem=100G"},
            {"policy-limit", "20G", "-p m2_gpu-compile -G 1 --mem=20G"},
            {"failed-dependency", "13", "-d afterok:12:13"},
            {"failed-dependency", "13", "-d afterok:12,afterok:13"},
            {"wrong-gpu-tool", "rocm-smi", "-p gpu -G 1", "srun rocm-smi"},
            {"wrong-gpu-tool", "cuda/13.0", "-p gpu -G v100:1", "module load cuda/13.0\nnvcc a.cu"},
            {"gpu-slice", "gpu_80gb", "-p gpu -G 1 -C gpu_80gb"},
            {"no-gpu-requested", "gpu", "-p gpu"},
            {"unknown-module", "CUDA/12.4", "", "ml CUDA/12.4"},
            {"module-prerequisite", "pgi/20.4", "", "module load pgi/20.4"},
            {"step-option", "--ntask", "", "srun --ntask=1 hostname"},
            {"step-option", "1.5G", "", "srun --mem=1.5G hostname"},
            {"step-too-large", "gpu:2", "-p gpu --gres=gpu:1", "srun --gres=gpu:2 hostname"},
            {"step-too-large", "8", "-n 2", "srun -n 8 hostname"},
            {"no-launcher", "2", "-N 2", "python train.py"},
            {"devices-overwritten", "CUDA_VISIBLE_DEVICES=0,1", "-p gpu -G 2",
             "CUDA_VISIBLE_DEVICES=0,1 python a.py"},
            {"missing-interpreter", "/bin/bahs", nullptr, "#!/bin/bahs\nls\n"},
            {"missing-folder", "gone", "-D gone"},
            {"missing-folder", "/usr/a.log", "-o /usr/a.log"},
            {"missing-folder", "/usr", "-o /usr"},
            {"missing-folder", "gone/%x/%j", "-e gone/%x/%j"},
            {"missing-interpreter", "pyhton3", nullptr, "#!/usr/bin/env pyhton3\n"},
            {"missing-interpreter", "bash -l", nullptr, "#!/usr/bin/env bash -l\nls\n"},
            {"missing-interpreter", "# mine", nullptr, "#!/bin/bash # mine\nls\n"},
            {"step-too-large", "gpu:1", "-n 1", "srun --gres=gpu:1 hostname"},
            {"step-too-large", "4", "-N 1 --ntasks-per-node=2", "srun -n 4 hostname"},
            {"step-too-large", "gpu:p100:1", "-p gpu-shared --gres=gpu:1", "srun --gres=gpu:p100:1 hostname"},
            {"no-launcher", "2", "-N 2", "source ~/.bashrc\necho 'srun later'\npython train.py"},
            {"unknown-module", "cuda/9", "", "source ~/.bashrc\nmodule load cuda/9"},
            {"module-prerequisite", "pgi/20.4", "", "module load pgi/20.4 cuda/11.0"},
            {"cut-value", "\\", "-t 5 \\"},
            {"stray-word", "16 G", "--mem=16 G"},
            {"typography", "—", "—partition=gpu; --gres=gpu:1"},
            {"unknown-option", "-time=10:00", "-t 10; -time=10:00"},
            {"missing-input", "gone", "-i gone"},
            {"launcher-size", "8", "-p gpu -N 1 -G 2",
             "n=8\npython -m torch.distributed.run --nproc-per-node $n a.py"},
            {"launcher-size", "torchrun", "-p gpu -N 2 --gres=gpu:2",
             "srun torchrun --nproc_per_node=2 a.py"},
            {"launcher-size", "2", "-p gpu -N 1 --gres=gpu:2", "srun python a.py --trainer.devices=2"},
            {"launcher-size", "4", "-p gpu -G 2", "cd a && torchrun --nproc_per_node=4 a.py"},
            {"launcher-size", "torchrun", "-p gpu --ntasks-per-node=2 --gres=gpu:2",
             "srun torchrun --nproc_per_node=2 a.py"},
            {"same-rank", "${SLURM_PROCID}", "-n 2",
             "work() { srun ./a --part ${SLURM_PROCID}; }\nwork\nwork"},
            {"wrong-address", "127.0.0.1", "-N 2", "export MASTER_ADDR=127.0.0.1\nsrun python a.py"},
            {"not-exported", "NCCL_DEBUG=INFO", "", "NCCL_DEBUG=INFO\npython a.py"},
            {"unset-variable", "$SLURM_CPUS_PER_TASK", "", "python a.py --workers $SLURM_CPUS_PER_TASK"},
            {"no-shell-function", "mamba activate a", "", "module purge\nmamba activate a"},
            {"container-option", "apptainer", "-p gpu -G 1", "srun apptainer run -B /a a.sif"},
            {"spool-path", "$(dirname \"$0\")", "", "cd \"$(dirname \"$0\")\""},
            {"signal-unhandled", "B:USR1@60", "--signal=B:USR1@60", "srun python a.py"},
            {"missing-wait", "./a $i", "", "for i in 1 2; do ./a $i & done"},
            {"steps-in-turn", "srun", "-N 1 -n 2", "for i in 1 2; do srun ./a $i & done; wait"},
            {"steps-in-turn", "srun", "-N 1 -n 4 --mem=4G",
             "for i in 1 2 3 4; do srun -n 1 --mem=2G ./a $i & done; wait"},
            {"cpus-not-inherited", "srun", "-c 4", "srun --exact ./a"},
            {"miscounted-gpus", "$(echo $SLURM_JOB_GPUS | tr -cd , | wc -c)", "",
             "n=$(echo $SLURM_JOB_GPUS | tr -cd , | wc -c)"},
            {"hidden-failure", "python a.py", nullptr, "#!/bin/bash -e\npython a.py | tee log\n"},
            {"broken-continuation", "\\ ", "", "python a.py \\ \n  --fast"},
            {"broken-continuation", "\\ # quick", "", "python a.py \\ # quick\n  --fast"},
            {"broken-continuation", "  # --slow \\", "", "python a.py \\\n  # --slow \\\n  --fast"},
            {"broken-continuation", "--fast", "", "python a.py \\\n  --slow\n  --fast"},
            {"broken-continuation", "epochs=3", "", "python a.py \\\n  lr=0.1\n  epochs=3"},
            {"unset-variable", "$OUT", "", "rm -rf $OUT/*"},
            {"unset-variable", "$DATADIR", "", "DATA_DIR=/a\npython a.py $DATADIR/b"},
            {"unset-variable", "$SLURM_GPUS_PER_NODE", "-p gpu --gres=gpu:2",
             "torchrun --nproc_per_node=$SLURM_GPUS_PER_NODE a.py"},
            {"launcher-size", "--nproc_per_node=$SLURM_GPUS_PER_NODE", "-p gpu --gpus-per-node=v100:2",
             "torchrun --nproc_per_node=$SLURM_GPUS_PER_NODE a.py"},
            {"launcher-size", "python", "", "torchrun --standalone python a.py"},
            {"launcher-size", "4", "-p gpu --gres=gpu:2", "vllm serve a --tensor-parallel-size 4"},
            {"wrong-address", "torchrun", "", "torchrun a.py &\ntorchrun b.py"},
            {"wrong-address", "torchrun", "-N 2", "srun torchrun --nnodes 2 --rdzv_backend c10d a.py"},
            {"same-rank", "$SLURM_NODEID", "-N 2",
             "srun torchrun --nnodes 2 --master_addr a --node_rank '$SLURM_NODEID' a.py"},
            {"missing-wait", "python a.py", "", "nohup python a.py >log &\nsleep 2"},
            {"not-a-command", "RATE = ", "", "RATE = 0.1"},
            {"bad-comment", "# jobsmith: continue often", "", "# jobsmith: continue often\npython a.py"},
            {"bad-comment", "swep", "", "# jobsmith: swep LR=1,2\npython a.py \"$LR\""},
            {"bad-comment", "-a 1-2", "-a 1-2", "# jobsmith: sweep LR=1,2\npython a.py \"$LR\""},
            {"unused-sweep", "# jobsmith: sweep i=1,2", "",
             "# jobsmith: sweep i=1,2\nfor i in 3 4; do echo $i; done"},
            {"bad-comment", "0.1 0.01", "", "# jobsmith: sweep LR=0.1 0.01\necho $LR"},
            {"bad-comment", "1-5", "", "# jobsmith: sweep SEED=1-5\necho $SEED"},
            {"unused-sweep", "# jobsmith: sweep RATES=1,2", "",
             "# jobsmith: sweep RATES=1,2\nRATE=1\npython a.py $RATE"},
            {"shared-output", "runs/a", "", "# jobsmith: sweep LR=1,2\npython a.py --lr $LR --out runs/a"},
            {"shared-array-log", "log", "-o log", "# jobsmith: sweep LR=1,2\npython a.py $LR"},
            {"array-too-large", "# jobsmith: sweep N=1..5000", "",
             "# jobsmith: sweep N=1..5000\npython a.py $N"},
            {"requeues-itself", "scontrol requeue $SLURM_JOB_ID", "",
             "# jobsmith: continue 2\npython a.py\nscontrol requeue $SLURM_JOB_ID"},
        };
    }

    static slurm::Report checkInExampleWorld(const QString &script, const QString &madeFolder = {})
    {
        slurm::ClusterFacts facts = test::practiceFacts();
        for (slurm::Partition &partition : facts.snapshot->partitions) {
            if (partition.name == u"guest_gpu")
                partition.state = u"DRAIN"_s;
            if (partition.name == u"deeplearning")
                partition.maxMemory = {64000, false};
        }
        facts.unsuccessfulJobs = {13};
        facts.modules->prerequisites.insert(u"cuda/13.0"_s, {});
        slurm::FileFacts files{
            u"/w"_s,
            {{u"/w/gone"_s, slurm::PathKind::Missing}, {u"/usr"_s, slurm::PathKind::ReadOnlyFolder}}};
        if (!madeFolder.isEmpty())
            files.paths.insert(madeFolder, slurm::PathKind::Folder);
        return test::checkText(script, facts, files);
    }

private slots:
    void aFaultIsFoundOnceOnItsCharacters_data()
    {
        QTest::addColumn<int>("index");
        for (int i = 0; i < examples().size(); ++i)
            QTest::addRow("%s %d", examples()[i].rule, i) << i;
    }

    void aFaultIsFoundOnceOnItsCharacters()
    {
        QFETCH(const int, index);
        const Example example = examples()[index];
        const slurm::Script script(example.script());
        slurm::Report report = checkInExampleWorld(script.text());
        report.findings.removeIf([&](const slurm::Finding &finding) {
            return finding.severity == slurm::Severity::Note && finding.rule != slurm::Rule::ZeroGpus;
        });
        QVERIFY2(report.findings.size() == 1, qPrintable(test::codesIn(report)));
        const slurm::Finding &finding = report.findings[0];
        QCOMPARE(codeOf(finding.rule), QLatin1StringView(example.rule));
        QCOMPARE(script.text(finding.range).toString(), decode(example.blamed));
        for (const slurm::Fix &fix : finding.fixes) {
            const auto after = checkInExampleWorld(script.edited(fix.edits).text(), fix.folder).findings;
            QVERIFY2(std::ranges::count(after, finding.message, &slurm::Finding::message) == 0,
                     qPrintable(fix.title));
        }
    }

    void correctScriptsRaiseNothing_data()
    {
        QTest::addColumn<QString>("script");
        const Example correct[] = {
            {"", "", "-J \"l’étape – 2\" --comment='a < b costs $5' -t 30:00 --mem=0"},
            {"", "", "-p gpu -N 2 --gres=gpu -C [gpu_v100*1&gpu_p100*1]"},
            {"", "", "-p gpu -N 2 --gres=gpu -C [gpu_v100|gpu_p100]"},
            {"", "",
             "--begin=now+1hour -d afterok:1:2?singleton --signal=B:USR1@90 --mail-type=end,FAIL "
             "--open-mode=append"},
            {"", "", "-A ABC123 -N 2 -n 7 --ntasks-per-node=4 -w cpu[01-02]"},
            {"", "", "-p brighton -G 1 --cpus-per-gpu=5 --exclusive", "nvidia-smi"},
            {"", "", "-p gpu --exclusive", "CUDA_VISIBLE_DEVICES=1 nvidia-smi"},
            {"", "", "-p gpu -G 2", "for i in 0 1; do CUDA_VISIBLE_DEVICES=$i ./a & done; wait"},
            {"", "", "",
             "cat >inner.sh <<'E'\n#SBATCH -p nonesuch\nmodule load nonesuch\nsrun --nonesuch\nE\nsbatch -p "
             "gpu inner.sh"},
            {"", "", "",
             "# sbatch -p gpu job.sh\n#xSBATCH -t 5\necho \"a\n#SBATCH -t 5\" ${a[MY_INDEX]} [A-Z]* '<NAME>' "
             "– “so”"},
            {"", "", "",
             "module load gpu cuda/11.0 cuda \"$X\" cuda/$V\nmodule use ~/mine\nmodule load mine"},
            {"", "", "-n 4", "srun -l -n \"$N\" --cpu-bind=cores --mpi=pmix $FLAGS ./a --nonesuch -n 99"},
            {"", "", "", "if command -v nvidia-smi; then nvidia-smi; fi"},
            {"", "", "", "module load cuda/12.6 2>/dev/null || module load cuda/12.4"},
            {"", "", "-p gpu -G 2", "CUDA_VISIBLE_DEVICES=0 ./a &\nCUDA_VISIBLE_DEVICES=1 ./b &\nwait"},
            {"", "", "-d afterany:13,afterok:12"},
            {"", "", "-p gpu -N 2 --gres=gpu:2",
             "srun torchrun --nnodes 2 --node_rank $SLURM_PROCID --rdzv_backend c10d --rdzv_endpoint $A:1 "
             "a.py"},
            {"", "", "-N 2",
             "for n in $(scontrol show hostnames); do srun -N1 -n1 -w $n torchrun --nnodes=2 --node_rank=$i "
             "a.py & done; wait"},
            {"", "", "", "module load cuda\nconda activate a"},
            {"", "", "", "set -a\nMASTER_PORT=1\npython a.py"},
            {"", "", "", "MASTER_PORT=1\npython a.py --port $MASTER_PORT"},
            {"", "", "", "python a.py --fold ${SLURM_ARRAY_TASK_ID:-0}"},
            {"", "", "-p gpu -G 4", "CUDA_VISIBLE_DEVICES=0,1 ./a &\nCUDA_VISIBLE_DEVICES=2,3 ./b &\nwait"},
            {"", "", "", "if command -v conda; then conda activate a; fi"},
            {"", "", "", "read OUT\nrm -r $OUT/a $TMPDIR/b"},
            {"", "", "", "./server &\n./client"},
            {"", "", "", "ls a\\ \nls b"},
            {"", "", "-d afterok:13?afterok:12"},
            {"", "", "-p gpu -G v100:1", "module load cuda/13.0\npython a.py"},
            {"", "", "-a 1-3 -o all.log --open-mode=append"},
            {"", "", nullptr, "#!/bin/bash -le\nls\n"},
            {"", "", nullptr, "#!/usr/bin/env tclsh\nif {1} {\n  puts (a\n}\n"},
            {"", "", "-p m2_gpu-compile", "nvcc a.cu"},
            {"", "", "", "# jobsmith: sweep LAYERS=\"1-5\"\necho $LAYERS"},
            {"", "", "-t 01:30", "# jobsmith: disable=two-part-time"},
            {"", "", nullptr,
             "#!/usr/bin/env python3\n#SBATCH -t 5\nmodule = load\nJOB = \"\"\"\n#SBATCH -t 9\n\"\"\"\n"},
        };
        for (const Example &example : correct)
            QTest::addRow("%.60s", qPrintable(example.script().simplified().mid(12))) << example.script();
    }

    void correctScriptsRaiseNothing()
    {
        QFETCH(const QString, script);
        QCOMPARE(test::codesIn(checkInExampleWorld(script)), QString());
    }

    void aLoginThatDiffersFromTheTerminalIsNoted()
    {
        slurm::ClusterFacts facts = test::practiceFacts();
        facts.snapshot->loginGaps.terminalTest = u"~/.bashrc:7"_s;
        const slurm::Report report = test::checkText(test::scriptWith(u"-t 5"_s), facts);
        QVERIFY(report.isClean());
        QCOMPARE(report.findings.at(0).rule, slurm::Rule::LoginEnvironment);
        EXPECT_CONTAINS(report.findings.at(0).message, u"~/.bashrc:7 asks whether there is a terminal");
    }

    void nodesThatAreAwayOnlyWarn_data()
    {
        QTest::addColumn<QString>("codes");
        for (const char *state : {"down*", "drained", "reserved", "maint"})
            QTest::newRow(state) << u"no-node-fits"_s;
        for (const char *state : {"allocated", "idle~"})
            QTest::newRow(state) << QString();
    }

    void nodesThatAreAwayOnlyWarn()
    {
        slurm::ClusterFacts facts = test::practiceFacts();
        facts.load[u"cpu02"_s].state = QString::fromLatin1(QTest::currentDataTag());
        const slurm::Report report = test::checkText(test::scriptWith(u"-N 2 -t 5"_s), facts);
        QTEST(test::codesIn(report), "codes");
        QVERIFY(report.isClean());
    }

    void everyRuleHasAnExampleAndIsInTheManual()
    {
        // The live tests have a site with plug-ins, limits, stages and rehearsals. A note has a test of its
        // own above, and CommandsTest and ProjectRulesTest have the rules that need ShellCheck or files.
        QStringList exemplified = u"shellcheck site-refusal site-remark login-environment not-sent "
                                  u"other-checkout missing-file setup-fails submit-limit bad-stage "
                                  "missing-program missing-package syntax-error cpu-only-torch"_s.split(u' ');
        for (const Example &example : examples())
            exemplified << QLatin1StringView(example.rule);
        QStringList documented;
        const QRegularExpression row(uR"(^\| `([a-z-]+)` \| .+ \| .+ \|$)"_s,
                                     QRegularExpression::MultilineOption);
        for (const auto &match :
             row.globalMatch(QString::fromUtf8(test::readFile(test::sourcePath(u"docs/rules.md"_s)))))
            documented << match.captured(1);
        QCOMPARE(documented, slurm::ruleCodes());
        for (const QString &code : slurm::ruleCodes())
            QVERIFY2(exemplified.contains(code), qPrintable(code));
    }
};

static const bool rulesTest = test::registerSuite<RulesTest>();
#include "RulesTest.moc"
