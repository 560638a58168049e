#include "slurm/check/ShellCheck.h"
#include "slurm/text/Table.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QJsonArray>

/// Mistakes in a script's commands, and correct scripts that must stay free of warnings.
class CommandsTest : public QObject
{
    Q_OBJECT

    static slurm::Report checkWithShellCheck(const slurm::Script &script)
    {
        slurm::Report report = test::checkText(script.text());
        addFindings(report, script,
                    test::await<QList<slurm::Finding>>(
                        [&](QObject *context, const auto &done) { runShellCheck(script, context, done); }));
        report.findings.removeIf(
            [](const slurm::Finding &finding) { return finding.severity == slurm::Severity::Note; });
        return report;
    }

    /// In the folder /w, on a cluster that has nothing but bash and /w/fit.py.
    static slurm::Report checkWithFiles(const slurm::Script &script, slurm::FileFacts files)
    {
        files.folder = u"/w"_s;
        files.paths = {{u"/w"_s, slurm::PathKind::Folder},
                       {u"/w/fit.py"_s, slurm::PathKind::File},
                       {u"/bin/bash"_s, slurm::PathKind::Program}};
        slurm::Report report = test::checkText(script.text(), test::practiceFacts(), files);
        while (!report.wantedPaths.isEmpty()) {
            for (const QString &path : std::as_const(report.wantedPaths))
                files.paths.insert(path, slurm::PathKind::Missing);
            report = test::checkText(script.text(), test::practiceFacts(), files);
        }
        return report;
    }

    /// Gives the text that is blamed.
    static QString missingIn(const QString &body, const QStringList &attached = {},
                             bool isFolderChosen = true)
    {
        const slurm::Script script(test::scriptWith({}, body));
        QStringList blamed;
        for (const slurm::Finding &finding :
             checkWithFiles(script, {.isFolderChosen = isFolderChosen, .attached = attached}).findings)
            blamed << script.text(finding.range).toString();
        return blamed.join(u' ');
    }

private slots:
    void mistakesAreFlaggedAndCorrectScriptsAreNot_data()
    {
        QTest::addColumn<QJsonObject>("sample");
        for (const QJsonObject &sample : test::casesIn(u"commands.jsonl"_s))
            QTest::newRow(qPrintable(sample["name"_L1].toString())) << sample;
    }

    void mistakesAreFlaggedAndCorrectScriptsAreNot()
    {
        QFETCH(const QJsonObject, sample);
        const slurm::Script script(sample["script"_L1].toString(), test::practiceFacts().dialect());
        const QJsonArray faultyLines = sample["flag"_L1].toArray();
        if (faultyLines.isEmpty()) {
            QCOMPARE(test::codesIn(checkWithShellCheck(script)), QString());
            return;
        }
        // Most laptops lack ShellCheck.
        const slurm::Report report = test::checkText(script.text());
        const auto found = std::ranges::find_if(report.findings, [&](const slurm::Finding &finding) {
            return finding.severity != slurm::Severity::Note
                && faultyLines.contains(script.lines().lineAt(finding.range.begin) + 1);
        });
        QVERIFY2(found != report.findings.end(), qPrintable(test::codesIn(report)));
        for (const slurm::Fix &fix : found->fixes) {
            const slurm::Script fixed = script.edited(fix.edits);
            const QList<slurm::Finding> after = checkWithShellCheck(fixed).findings;
            QVERIFY2(std::ranges::count(after, slurm::Rule::ShellCheck, &slurm::Finding::rule) == 0,
                     qPrintable(fixed.text()));
            QVERIFY2(after.size() < checkWithShellCheck(script).findings.size(), qPrintable(fixed.text()));
        }
    }

    void whatShellCheckFindsIsAWarningOnlyIfItBreaksTheJob()
    {
#ifdef Q_OS_WIN
        QSKIP("The Windows download has no ShellCheck");
#endif
        for (const slurm::TableRow &row : slurm::readTable(u":/shellcheck.txt"_s)) {
            const slurm::Script script(
                test::scriptWith({}, row.value("example"_L1).replace(u"\\n"_s, u"\n"_s)));
            QString messages;
            for (const slurm::Finding &finding : checkWithShellCheck(script).findings)
                messages += finding.message;
            QVERIFY2(messages.contains(row.value("says"_L1)), qPrintable(script.text() + messages));
        }
        EXPECT_CONTAINS(checkWithShellCheck(slurm::Script(test::scriptWith({}, u"if a; then\nb"_s)))
                            .findings.value(0)
                            .message,
                        u"cannot read what starts here");
        QCOMPARE(test::codesIn(checkWithShellCheck(slurm::Script(test::scriptWith({}, u"cd /a\nls $@"_s)))),
                 QString());
    }

    /// Each has the faults that its centre's guide prints.
    void aGuidesScriptIsMendedOrToldWhatItLacks_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("left");
        QTest::newRow("Artemis") << test::scriptWith(u"-p <GPU_PARTITION>; --gres=gpu:<GPU_FLAVOR>:1; -t 5"_s,
                                                     u"module load <CUDA_MODULE>\nnvidia-smi"_s)
                                 << QString();
        QTest::newRow("MOGON") << test::scriptWith(
            u"-A mogon; -p m2_gpu; -N 1; -n 6; -c 8; --mem=110G; --gres=gpu:6; -t 5"_s,
            u"module load system/CUDA\nn=$(echo $SLURM_JOB_GPUS | grep -o ',' | wc -l)\nfor ((i = 0; i < n; "
            u"i++)); do\n"
            "  srun -n 1 --gres=gpu:1 --mem18G ./program &\ndone\nwait"_s)
                               << u"missing-file"_s;
        QTest::newRow("Expanse")
            << u"!/bin/bash\nSBATCH --acount=abc123\nSBATCH -p gpu-shared\nSBATCH --gpus=1\nSBATCH -t 5\n"
               "module purge\nmodule load slurm gpu pgi\n./laplace\n"_s
            << u"missing-file"_s;
        QTest::newRow("Spiedie")
            << u"#!/bin.bash\n#SBATCH -p gpucompute\n#SBATCH --gres=gpu:1\n"
               "module load cuda10.0/toolkit/10.0.130\nnvcc product.cu -o product -lcublas\n./product\n"_s
            << u"missing-file"_s;
        QTest::newRow("Holland") << test::scriptWith(
            u"-p gpu; --gres=gpu; -t 5; -o /work/[groupname]/[username]/job.%J.out"_s,
            u"module load cuda\n./app"_s)
                                 << u"placeholder missing-file"_s;
    }

    void aGuidesScriptIsMendedOrToldWhatItLacks()
    {
        QFETCH(const QString, script);
        slurm::Script mended(script, test::practiceFacts().dialect());
        slurm::Report report = checkWithFiles(mended, {.isFolderChosen = true});
        QVERIFY(!report.isClean());
        for (int round = 0; round < 10; ++round) {
            const auto fixable = std::ranges::find_if(report.findings, [](const slurm::Finding &finding) {
                return !finding.fixes.value(0).edits.isEmpty();
            });
            if (fixable != report.findings.end())
                mended = mended.edited(fixable->fixes.first().edits);
            report = checkWithFiles(mended, {.isFolderChosen = true});
        }
        QTEST(test::codesIn(report), "left");
    }

    void namedFilesAreSoughtWhereTheJobWouldSeekThem()
    {
        QCOMPARE(missingIn(u"nvcc -o a a.cu\n./a"_s), u"a.cu"_s);
        QCOMPARE(missingIn(u"nvcc -o a a.cu\n./b"_s, {u"a.cu"_s}), u"./b"_s);
        QCOMPARE(missingIn(u"p=trian.py\nsrun -n 1 python -u $p"_s), u"$p"_s);
        QCOMPARE(missingIn(u"source env/bin/activate\npython fit.py"_s), u"env/bin/activate"_s);
        QCOMPARE(missingIn(u"mkdir a\ncd a\npython fit.py\n"_s), QString());
        QCOMPARE(missingIn(u"cd a\npython fit.py\n"_s), u"a"_s);
        QCOMPARE(missingIn(u"cat >a.py <<E\nE\npython a.py"_s), QString());
        QCOMPARE(missingIn(u"python fit.py >logs/a"_s), u"logs/a"_s);
        QCOMPARE(
            missingIn(
                u"o=runs/$(date); mkdir -p $o; cp $0 $o/\npython -c 'import sys; print(1)' >runs/v\npython trian.py"_s),
            u"trian.py"_s);
        QCOMPARE(missingIn(u"cp ~/a.py .\npython a.py"_s), QString());
        QCOMPARE(missingIn(u"make\n./a"_s), QString());
        QCOMPARE(missingIn(u"[ -f a.sh ] && source a.sh"_s), QString());
        QCOMPARE(missingIn(u"/opt/tool/bin/run"_s), QString());
        QCOMPARE(missingIn(u"python trian.py"_s, {}, false), QString());
    }
};

static const bool commandsTest = test::registerSuite<CommandsTest>();
#include "CommandsTest.moc"
