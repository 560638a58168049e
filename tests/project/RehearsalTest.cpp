#include "slurm/client/rehearsal/Rehearsal.h"
#include "slurm/client/rehearsal/ShortTry.h"
#include "tests/cli/CliRun.h"
#include "tests/project/RunFixture.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QJsonArray>

/// Rehearsals on the practice cluster, with real Lmod and a real Python environment.
class RehearsalTest : public QObject
{
    Q_OBJECT

    test::TestCluster m_cluster;
    QTemporaryDir m_data;
    std::optional<slurm::ClusterSession> m_session;
    std::optional<test::SampleProject> m_project;

    slurm::RehearsalReport rehearse(const slurm::SubmitRequest &request)
    {
        using Outcome = core::Result<slurm::RehearsalReport>;
        const auto report = test::await<Outcome>([&](QObject *context, const auto &done) {
            connect(new slurm::Rehearsal(*m_session, request), &slurm::Rehearsal::finished, context, done);
        });
        if (!report)
            test::fail(report.error().message);
        return *report;
    }

    slurm::RehearsalReport rehearse(const QString &body)
    {
        m_project->write(u"job.sh"_s, test::scriptWith(u"-p gpu -G 1"_s, body).toUtf8());
        return rehearse(test::runRequest(*m_session, *m_project, m_session->home() + u"/project"_s));
    }

    static QString describe(const slurm::RehearsalReport &report)
    {
        QStringList findings;
        for (const slurm::Finding &finding : report.findings)
            findings << codeOf(finding.rule) + u": "_s + finding.message;
        return findings.join(u'\n');
    }

private slots:
    void initTestCase()
    {
        m_session.emplace(slurm::ClusterProfile{m_cluster.destination()}, m_data.path());
        QVERIFY(test::open(*m_session));
        // Importing one of these packages would leave a trace.
        m_cluster.shell(
            u"bash -s"_s,
            "for env in gpu cpu; do /usr/bin/python3 -m venv --without-pip $env\n"
            "  site=$(echo $env/lib/*/site-packages); mkdir $site/torch\n"
            "  echo \"open('$HOME/trace-import', 'w')\" >$site/torch/__init__.py; done\n"
            "echo \"__version__ = '2.5.1'; cuda: str = '12.4'\" >$(echo gpu/lib/*/*/torch)/version.py\n"
            "echo \"__version__ = '2.5.1+cpu'; cuda = None\" >$(echo cpu/lib/*/*/torch)/version.py\n"
            "mkdir -p old/src/vit project/shared/data; touch old/src/vit/__init__.py "
            "project/shared/data/train.json\n"
            "echo $HOME/old/src >$(echo gpu/lib/*/site-packages)/__editable__.vit.pth\n"
            "printf '#!/bin/bash\\r\\nls\\r\\n' >windows.sh; chmod +x windows.sh\n"
            "printf 'touch ~/trace-setup\\nsource ~/inner.sh\\n' >setup.sh\n"
            "printf 'source ~/gpu/bin/activate\\nrm -r ~/old\\n' >inner.sh\n");
    }

    void init()
    {
        m_project.emplace();
        m_project->write(
            u"fit.py"_s,
            "import os, torch\nfrom lib import net\ntry:\n import apex\nexcept ImportError:\n pass\n");
        m_project->write(u"lib/__init__.py"_s, "");
        m_project->write(u"lib/net.py"_s, "from . import parts\nfrom .parts import layer\n");
        m_project->write(u"lib/parts.py"_s, "import torch.nn\nlayer = 1\n");
        m_project->write(u"ast.py"_s, "import os\nopen(os.path.expanduser('~/trace-ast'), 'w')\n");
        m_project->write(u"broken.py"_s, "import lib.net\nimport worse\n");
        m_project->write(u"worse.py"_s, "x = 1\ndef f(:\n");
        m_project->write(u"needy.py"_s, "import os\nimport einops\n");
        m_project->write(u"other.py"_s, "");
        m_project->write(
            u"run.sh"_s,
            "#!/bin/bash\ntouch ~/trace-run\n[ -n \"$1\" ] || exit 1\n~/gpu/bin/python \"$1\"\n");
        m_project->write(u"windows.sh"_s, "#!/bin/bash\r\nls\r\n");
        m_project->write(u"tools/python"_s, "#!/bin/bash\ntouch ~/trace-wrapper\n");
        m_project->write(u"tools/sitecustomize.py"_s,
                         "import os\nopen(os.path.expanduser('~/trace-site'), 'w')\n");
        m_project->shell(u"chmod +x run.sh windows.sh tools/python"_s);
        m_project->write(u"own.py"_s, "import vit\n");
        m_project->write(u"src/vit/__init__.py"_s, "");
        m_project->write(u"env.sh"_s,
                         "module load cuda/12.4\nE=gpu\n. ~/$E/bin/activate\ntouch ~/trace-env\n");
    }

    void cleanup()
    {
        EXPECT_SOON(m_cluster.shell(u"ls project/.jobsmith/stages"_s).isEmpty());
        QCOMPARE(m_cluster.shell(u"ls -d trace*; ls old; find project/runs -mindepth 1; "
                                 "find project gpu -name __pycache__; sacct -nX"_s),
                 u"src"_s);
    }

    void aSoundJobIsConfirmed()
    {
        const slurm::RehearsalReport report =
            rehearse(u"source env.sh\nsrun python fit.py --data data/train.json --out out/a.pt"_s);
        QCOMPARE(describe(report), QString());
        const QString confirmed = report.confirmed.join(u'\n');
        for (const char *part :
             {"module load cuda/12.4", "gpu/bin/python is there", "compiles fit.py (4 files",
              "built for CUDA 12.4", "data/train.json is there"})
            EXPECT_CONTAINS(confirmed, QLatin1StringView(part));
        QCOMPARE(report.unchecked, QStringList());
    }

    void faultsAreFound_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("finding");
        const std::pair<const char *, const char *> rows[] = {
            {"module load cuda/99\nnonesuch", "setup-fails: .*unknown: .cuda/99"},
            {"module load cuda/99 || exit 1", "setup-fails: .*"},
            {"srun nonesuch --fast", "missing-program: .* nonesuch "},
            {"./fit.py", "missing-program: .*chmod"},
            {". ~/gpu/bin/activate\npython needy.py", "missing-package: .*einops.*needy.py, line 2"},
            {". ~/gpu/bin/activate\npython -m lib.nett", "missing-package: .*lib.nett"},
            {". ~/gpu/bin/activate\npython broken.py", "syntax-error: .*worse.py, line 2"},
            {". ~/cpu/bin/activate\nsrun bash -c 'python fit.py'", "cpu-only-torch: .*2.5.1.cpu"},
            {". ~/gpu/bin/activate\npython own.py", "other-checkout: .*old/src/vit"},
            {". ~/gpu/bin/activate\npython fit.py --data=data/trian.json",
             "missing-file: .*there is train.json"},
            {"source ~/setup.sh\npython needy.py", "missing-package: .*einops"},
            {"source ~/gone/bin/activate\nnonesuch", "missing-file: .*gone/bin/activate"},
            {"cd lib\n~/gpu/bin/python fit.py", "missing-file: .*lib/fit.py"},
            {"if [ -d ~/gpu/conda-meta ]; then E=gpu; else E=cpu; fi\n~/$E/bin/python fit.py",
             "cpu-only-torch: .*"},
            {"[ -f data/val.json ] || exit 1\nnonesuch", "setup-fails: .*stop here"},
            {"eval \"$(~/gone/conda shell.bash hook)\"\nconda activate a", "setup-fails: .*not found"},
            {"set -u\nexport PYTHONPATH=$PYTHONPATH:src", "unset-variable: PYTHONPATH"},
            {"~/gpu/bin/python fit.py >logs/a 2>&1", "missing-file: The folder logs"},
            {"while read -r a; do echo; done <list.txt", "missing-file: .*list.txt"},
            {"~/gpu/bin/python -c 'import einops'", "missing-package: .*einops"},
            {"~/gpu/bin/python lib/net.py", "missing-package: .*relative import"},
            {"~/gpu/bin/python fit.py\n~/gpu/bin/python ohter.py", "missing-file: .*there is other.py"},
            {"srun bash run.sh needy.py", "missing-package: .*einops"},
            {"./run.sh\n./run.sh needy.py", "missing-package: .*einops"},
            {"~/windows.sh", "syntax-error: .*Windows"},
            {"if true; then\necho", "syntax-error: .*end of file"},
        };
        for (const auto &[body, finding] : rows)
            QTest::newRow(QByteArray(body).simplified().constData())
                << QString::fromUtf8(body) << QString::fromUtf8(finding);
    }

    void faultsAreFound()
    {
        QFETCH(const QString, body);
        QFETCH(const QString, finding);
        const slurm::RehearsalReport report = rehearse(body);
        QVERIFY2(report.findings.size() == 1 && describe(report).contains(QRegularExpression(finding)),
                 qPrintable(describe(report) + report.unchecked.join(u' ')));
        for (const slurm::Fix &fix : report.findings[0].fixes) {
            const QString fixed = slurm::applyEdits(test::scriptWith(u"-p gpu -G 1"_s, body), fix.edits);
            QCOMPARE(describe(rehearse(fixed.section(u'\n', 2))), QString());
        }
    }

    void whatCannotBeKnownIsNoFinding_data()
    {
        QTest::addColumn<QString>("body");
        for (const char *body : {
                 "module load cuda/99 || module load cuda/12.4",
                 "./windows.sh",
                 "/usr/bin/make\n./solver",
                 "/usr/bin/gcc -o solver fit.py\n./solver",
                 ". ~/gpu/bin/activate\npython -m pip install einops\npython needy.py",
                 "cd $SLURM_TMPDIR\n./solver",
                 "/tmp/node/solver\nrocm-smi",
                 "apptainer exec --nv docker://a nonesuch a.py",
                 "if grep -q a /etc/hosts; then PATH=~/bin:$PATH; fi\nnonesuch",
                 "for f in a b; do ./$f; done",
                 "if command -v nonesuch; then nonesuch; fi",
                 ". ~/gpu/bin/activate\nPYTHONPATH=src python own.py --next data/train2.json",
                 "nonesuch() { echo; }\nnonesuch",
             })
            QTest::newRow(QByteArray(body).simplified().constData()) << QString::fromUtf8(body);
    }

    void whatCannotBeKnownIsNoFinding()
    {
        QFETCH(const QString, body);
        const slurm::RehearsalReport report = rehearse(body);
        QCOMPARE(describe(report), QString());
        QVERIFY(report.unchecked.filter(u"ended the rehearsal"_s).isEmpty());
    }

    /// cleanup() looks for the traces.
    void noneOfTheJobsWorkIsDone_data()
    {
        QTest::addColumn<QString>("body");
        for (const char *body : {
                 "touch ~/trace; mkdir ~/trace-d; rm -rf ~/old; echo a >~/trace; >~/trace; sbatch job.sh; "
                 "srun touch ~/trace",
                 "a=$(touch ~/trace) b=`touch ~/trace`; export c=${d:-$(touch ~/trace)}; cd $(touch ~/trace)",
                 "a=$(echo a >~/trace) b=$(echo $(touch ~/trace)) c=$(pwd; touch ~/trace) d=$((1 + $(touch "
                 "~/trace)))",
                 "a=$(echo a | tee ~/trace) b=$(echo <(touch ~/trace)) c=$(echo a >&~/trace) d=$((touch "
                 "~/trace) )",
                 "a=$(command touch ~/trace) b=$(echo \"`touch ~/trace`\") c=$(echo() { touch ~/trace; }; "
                 "echo)",
                 "eval 'touch ~/trace'; eval \"$(echo touch ~/trace)\"; eval $(cat job.sh); source <(echo "
                 "touch ~/trace)",
                 "module load cuda/12.4 $(touch ~/trace) >~/trace; module save trace; ml save trace",
                 "[ -n \"$(touch ~/trace)\" ] && touch ~/trace; [[ $(touch ~/trace) ]]; (( $(touch ~/trace) "
                 "))",
                 "trap 'touch ~/trace' EXIT; f() { touch ~/trace; }; f; f & exec touch ~/trace",
                 "cd() { touch ~/trace; }; cd a; module() { touch ~/trace; }; module load a",
                 "BASH_ENV=~/setup.sh; export BASH_ENV; bash env.sh; bash -c 'touch ~/trace'; sh env.sh",
                 "cat <<E >~/trace\n$(touch ~/trace)\nE\n~/gpu/bin/python -c 'import torch'; "
                 "~/gpu/bin/python ast.py",
                 "a=\"'; touch ~/trace; '\"; cd \"$a\"; $a; module load \"$a\"; source \"$a\"; x[$(touch "
                 "~/trace)]=1",
                 "tools/python fit.py; PYTHONPATH=tools ~/gpu/bin/python fit.py; PATH=$PWD/tools:$PATH; "
                 "python fit.py",
                 "for a in $(touch ~/trace); do touch ~/trace; done; while touch ~/trace; do :; done",
             })
            QTest::newRow(QByteArray(body).simplified().constData()) << QString::fromUtf8(body);
    }

    void noneOfTheJobsWorkIsDone()
    {
        QFETCH(const QString, body);
        const slurm::RehearsalReport report = rehearse(body + u"\ntrue"_s);
        QVERIFY2(report.unchecked.filter(u"ended the rehearsal"_s).isEmpty(),
                 qPrintable(report.unchecked.join(u' ')));
        QCOMPARE(m_cluster.shell(u"find . -name 'trace*'"_s), QString());
    }

    void aLoneScriptIsRehearsedWithItsAttachments()
    {
        m_cluster.shell(
            u"mkdir -p lone/lib; echo 'layer = 1' >lone/lib/extra.py; echo 'def old(:' >lone/fit.py"_s);
        m_project->write(u"lib/parts.py"_s, "from .extra import layer\n");
        slurm::SubmitRequest request{.script =
                                         slurm::Script(test::scriptWith({}, u"~/gpu/bin/python fit.py"_s)),
                                     .folder = m_session->home() + u"/lone"_s,
                                     .fileName = u"job.sh"_s};
        EXPECT_CONTAINS(describe(rehearse(request)), u"cannot read fit.py, line 1");
        request.origin.attachments = {m_project->path(u"fit.py"_s), m_project->path(u"lib"_s)};
        const slurm::RehearsalReport report = rehearse(request);
        QCOMPARE(describe(report), QString());
        EXPECT_CONTAINS(report.confirmed.join(u' '), u"compiles fit.py");
        QCOMPARE(m_cluster.shell(u"find lone -type f | sort | xargs"_s), u"lone/fit.py lone/lib/extra.py"_s);
    }

    void otherArchitecturesOnlyWarn()
    {
        const slurm::Script script(test::scriptWith({}, u"solver"_s));
        const slurm::RehearsalPlan plan = planRehearsal(script, {});
        const slurm::RehearsalReport report =
            judgeRehearsal(script, plan.flow,
                           {{0, u"no-program"_s, u"0"_s, u"solver"_s},
                            {-1, u"architectures"_s, u"x86_64"_s, u"Arch=aarch64"_s}},
                           {});
        QCOMPARE(report.findings.value(0).severity, slurm::Severity::Warning);
    }

    void aShortCopyKeepsTheResourcesAndDropsWhatDelaysIt()
    {
        const slurm::Script script(
            test::scriptWith(u"-G 2; -t 2-00:00:00; -a 3-99%4; -d afterok:1; --signal=B:USR1@600; --hold"_s));
        QCOMPARE(shortCopyOf(script).text(),
                 test::scriptWith(u"-G 2; -t 00:05:00; -a 3; --job-name=try-job"_s));
    }

    void theCommandLineRehearsesToo()
    {
        m_project->write(u"job.sh"_s,
                         test::scriptWith(u"-t 5"_s, u"source env.sh\npython needy.py"_s).toUtf8());
        const test::CliRun run =
            test::runCli(QStringList{u"check"_s, u"--rehearse"_s, u"--format=json"_s, u"--project"_s,
                                     m_project->root(), u"--dir=project"_s, u"job.sh"_s}
                         + test::cliOptionsFor(m_cluster.destination()));
        QVERIFY2(run.status == 1, qPrintable(run.notices));
        QCOMPARE(run.report()["findings"_L1][0]["code"_L1].toString(), u"missing-package"_s);
        QCOMPARE(run.report()["findings"_L1][0]["line"_L1].toInt(), 4);
        QVERIFY(!run.report()["confirmed"_L1].toArray().isEmpty());
        QCOMPARE(test::runCli({u"check"_s, u"--rehearse"_s, m_project->path(u"job.sh"_s)}).status, 2);
    }
};

static const bool rehearsalTest = test::registerSuite<RehearsalTest>();
#include "RehearsalTest.moc"
