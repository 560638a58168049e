#include "slurm/shell/Flow.h"
#include "slurm/shell/Body.h"
#include "slurm/text/Table.h"
#include "tests/support/Bash.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QRandomGenerator>

/// What the commands would do, held against what bash does.
class FlowTest : public QObject
{
    Q_OBJECT

    static slurm::Flow flowOf(const QString &body)
    {
        const slurm::Script script(u"#!/bin/bash\n"_s + body);
        return traceFlow(script, bodyOf(script), {.arguments = QStringList{u"one two"_s}});
    }

private slots:
    void wordsAreThoseThatBashGives_data()
    {
        QTest::addColumn<QString>("body");
        for (const char *body : {
                 "a='x  y'; show $a \"$a\" '$a' \\$a \"\\$a\" \"\" p${a}q",
                 "a=(1 '2 3' # it's\n 4); a+=(5); show \"${a[@]}\" ${a[*]} $a",
                 "a=1; a+=2; b=$a; a=3; show $a $b $((a * 2))",
                 "show \"$@\" $1 \"${2:-a b}\" ${1:-no}",
                 "f() { show \"$1\"; }; f a; f 'b c'; show \"$1\"",
                 "a=1; (a=2; show $a); show $a; a=3 show $a",
                 "export a=1; b=2; export -f show; bash -c \"show \\$a $b\"",
                 "c='show \"x y\"'; $c; eval \"$c\"",
                 "export -f show; env a=5 bash -c 'show \"$a\" \\\n b'",
             })
            QTest::newRow(body) << QString::fromUtf8(body);
    }

    void wordsAreThoseThatBashGives()
    {
        QFETCH(const QString, body);
        const QString theirs = test::runBash(
            QDir::tempPath(),
            {u"--norc"_s, u"-c"_s, u"show() { printf '<%s>' \"$@\"; echo; }\n"_s + body + u"\ntrue"_s, u"-"_s,
             u"one two"_s});
        QString ours;
        for (const slurm::Call &call : flowOf(body).calls) {
            if (call.program != u"show")
                continue;
            for (const slurm::CallWord &word : call.words.sliced(1))
                ours += u'<' + word.text() + u'>';
            ours += u'\n';
        }
        QVERIFY(!ours.isEmpty());
        QCOMPARE(ours, theirs);
    }

    void whatDependsOnTheWayTakenIsUnknown()
    {
        const slurm::Flow flow =
            flowOf(u"a=1 b=1\nif x; then a=2; fi\nfor i in 1; do c=1; done\nshow $a $b $c $i"_s);
        QList<bool> known;
        for (const slurm::CallWord &word : flow.calls.last().words.sliced(1))
            known << word.isKnown();
        QCOMPARE(known, (QList{false, true, false, false}));
    }

    void eachProgramsExampleIsRead()
    {
        const QList<slurm::TableRow> rows = slurm::readTable(u":/programs.txt"_s);
        QVERIFY(rows.size() > 10);
        for (const slurm::TableRow &row : rows) {
            const QString example = row.value("example"_L1);
            const slurm::Call call = flowOf(example).calls.value(0);
            QVERIFY2(call.role == slurm::programRoleNamed(row.value("role"_L1)), qPrintable(example));
            QVERIFY2(call.role != slurm::ProgramRole::Unknown, qPrintable(example));
            if (example.contains(u" work") && call.role != slurm::ProgramRole::Quiet)
                QVERIFY2(call.operand
                             && call.words.sliced(*call.operand)
                                    .first()
                                    .text()
                                    .contains(QRegularExpression(u"^work|="_s)),
                         qPrintable(example));
        }
    }

    void anyMixtureOfShellIsCheckedWithinTheScript()
    {
        const QStringList pieces =
            u"if,then,else,fi,for,i,in,do,done,while,case,esac,;;,{,},(,),((,)),[[,]],f(),f,function,;,&,&&,|"
            u"|,|,\n,\\\n,\\ ,<<E,"
            "E,>,2>&1,\",',`,$(,${,$a,a=$a,a=(,a+=,export,eval,source,bash "
            "-c,srun,-n,torchrun,--nnodes,2,a.py,trap,USR1,"
            "apptainer exec,a.sif,--nv,mpirun,env,cd,~,$SLURM_PROCID,conda activate,set -e,#,python,-m,exit,read,$0"_s
                .split(u',');
        QRandomGenerator dice(13);
        for (int round = 0; round < 3000; ++round) {
            QString body;
            for (int count = dice.bounded(1, 30); count > 0; --count)
                body += pieces[dice.bounded(pieces.size())] + (dice.bounded(5) == 0 ? u""_s : u" "_s);
            const QString text =
                test::scriptWith(u"-p gpu -N 2 -n 4 --gres=gpu:2 --signal=B:USR1"_s, body).chopped(round % 2);
            for (const slurm::Finding &finding :
                 test::checkText(text, test::practiceFacts(), {.folder = u"/w"_s, .isFolderChosen = true})
                     .findings) {
                QList<slurm::Range> ranges{finding.range};
                for (const slurm::Fix &fix : finding.fixes)
                    ranges << fix.edits.value(0).range;
                for (const slurm::Range range : std::as_const(ranges))
                    QVERIFY2(0 <= range.begin && range.begin <= range.end && range.end <= text.size(),
                             qPrintable(text));
            }
        }
    }
};

static const bool flowTest = test::registerSuite<FlowTest>();
#include "FlowTest.moc"
