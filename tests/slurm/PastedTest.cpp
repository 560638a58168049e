#include "slurm/shell/Pasted.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

class PastedTest : public QObject
{
    Q_OBJECT

    using Kind = slurm::Pasted::Kind;

    static void expect(const QString &text, Kind kind, const QString &directives)
    {
        const slurm::Pasted pasted = slurm::readPasted(text);
        QCOMPARE(pasted.kind, kind);
        QCOMPARE(QString(pasted.script).remove(u"#!/bin/bash\n"_s).remove(u"#SBATCH "_s).simplified(),
                 directives);
    }

private slots:
    void bareOptionsBecomeDirectives()
    {
        expect(u"--partition=gpu --gres=gpu"_s, Kind::Options, u"--partition=gpu --gres=gpu"_s);
        expect(u"-p gpu \\\r\n  -C gpu_32gb&gpu_v100\r\n"_s, Kind::Options,
               u"--partition=gpu --constraint='gpu_32gb&gpu_v100'"_s);
        expect(u"–mem=4gb\u00a0--exclusive"_s, Kind::Options, u"--mem=4gb --exclusive"_s);
        expect(u"#SBATCH -t 5"_s, Kind::Options, u"-t 5"_s);
        expect(u"$ sbatch -p gpu job.sh -t 5"_s, Kind::Options, u"--partition=gpu"_s);
    }

    void aShellOnANodeIsRecognised()
    {
        expect(u"[me@login01 ~]$ srun --pty --nodes=1 -p gpu-debug --gpus=1 -A <ACCOUNT> /bin/bash"_s,
               Kind::Interactive, u"--nodes=1 --partition=gpu-debug --gpus=1 --account=<ACCOUNT>"_s);
        expect(u"$ srun -p brighton \\\n --pty bash -i"_s, Kind::Interactive, u"--partition=brighton"_s);
        expect(u"salloc -G 1 -t 30"_s, Kind::Interactive, u"--gpus=1 --time=30"_s);
    }

    void aScriptStaysAsItIs()
    {
        QCOMPARE(slurm::readPasted(u"\n!/bin/bash\r\nSBATCH -t 5\r\n"_s).script,
                 u"!/bin/bash\nSBATCH -t 5\n"_s);
        expect(u"#SBATCH -t 5\nhostname"_s, Kind::Script, u"-t 5 hostname"_s);
    }

    void otherTextIsLeftAlone()
    {
        for (const char *text :
             {"", "gpu", "--epochs 40", "- a list", "-1", "srun python train.py", "srun --jobid=7 --pty bash",
              "srun --pty bash | tee log", "salloc -N1 ./run"})
            expect(QString::fromUtf8(text), Kind::Other, {});
    }

    void optionsReplaceTheScriptsOwn()
    {
        const slurm::Script options(slurm::readPasted(u"--partition=gpu --requeue"_s).script);
        QCOMPARE(withDirectivesOf(slurm::Script(test::scriptWith(u"-p brighton"_s)), options).text(),
                 test::scriptWith(u"-p gpu;--requeue"_s));
    }
};

static const bool pastedTest = test::registerSuite<PastedTest>();

#include "PastedTest.moc"
