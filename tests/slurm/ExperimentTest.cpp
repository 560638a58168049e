#include "slurm/check/Review.h"
#include "slurm/jobs/JobListing.h"
#include "slurm/jobs/JobTable.h"
#include "slurm/jobs/ResumePoint.h"
#include "slurm/output/Diagnosis.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QRandomGenerator>

using slurm::Job, slurm::JobRole;

/// What needs no cluster: values, costs, and how Slurm's rows become a group.
class ExperimentTest : public QObject
{
    Q_OBJECT

    static constexpr qint64 start = 1'000'000;
    QList<Job> m_jobs;
    slurm::JobMemos m_memos;

    static JobRole sweepRole()
    {
        return {.group = 10,
                .stagePath = u"a.sh"_s,
                .sweep = {{{u"LR"_s, {u"1e-3"_s, u"3e-4"_s, u"10"_s, u"1"_s}}}}};
    }
    void remember(slurm::JobNumber number, const JobRole &role, qint64 later = 0)
    {
        m_memos[number] = std::make_shared<slurm::JobMemo>(slurm::JobMemo{
            .submitTime = start + later, .note = u"warm up"_s, .project = u"/vit"_s, .role = role});
    }
    void add(slurm::JobNumber parent, const QString &tasks, const char *state, int exitCode = 0)
    {
        QString id = QString::number(parent);
        if (!tasks.isEmpty())
            id += tasks.contains(u'-') ? u"_[%1]"_s.arg(tasks) : u'_' + tasks;
        m_jobs << Job{.number = 100 + m_jobs.size(),
                      .parent = parent,
                      .id = id,
                      .arrayTasks = tasks,
                      .name = u"train"_s,
                      .state = QString::fromLatin1(state),
                      .submitTime = m_memos[parent]->submitTime,
                      .exitCode = exitCode};
    }
    QList<Job> listed() const { return listJobs(m_jobs, m_memos); }
    QString rows(const slurm::JobTable::View &view = {}) const
    {
        const slurm::JobTable table(listed(), view, nullptr);
        QStringList found;
        for (const slurm::JobTable::Row &row : table.rows()) {
            for (const int part : row.parts.isEmpty() ? QList{row.lead} : row.parts)
                found << table.jobs()[part].shownId() + table.jobs()[part].state.left(1);
        }
        return found.join(u' ');
    }

private slots:
    void init()
    {
        m_jobs.clear();
        m_memos.clear();
    }

    void anyValuesSurviveTheirComment()
    {
        const QString letters = u"a1 ,\"'#$().=~\\é"_s;
        QRandomGenerator random(1);
        for (int round = 0; round < 500; ++round) {
            QStringList values(1 + random.bounded(3));
            for (QString &value : values) {
                for (int i = random.bounded(6); i > 0; --i)
                    value += letters[random.bounded(static_cast<int>(letters.size()))];
            }
            values.removeDuplicates();
            const slurm::Sweep sweep{{{u"X"_s, values}}};
            const slurm::Script script = withSweep(slurm::Script(test::scriptWith({})), sweep);
            QVERIFY2(slurm::Experiment::of(script).sweep == sweep, qPrintable(script.text()));
        }
        QVERIFY(!slurm::parseSweepValues(u"1..999999999"_s));
        QVERIFY(!slurm::parseSweepValues(u"\"open"_s));
    }

    void theCostIsThatOfEveryTurnOfEveryRun()
    {
        const QString script =
            test::scriptWith(u"-p gpu --gres=gpu:2 -t 4:00:00"_s,
                             u"# jobsmith: sweep A=1..3\n# jobsmith: sweep B=x,y\n# jobsmith: at-once 4\n"
                             "# jobsmith: continue 3\necho $A $B"_s);
        QCOMPARE(reviewScript(script, test::practiceFacts(), {}, {}, {}).cost,
                 u"6 runs, 4 at a time · up to 4 turns · at most 192 GPU-hours"_s);
    }

    void tooLongAJobAndATimedOutOneOfferToContinue()
    {
        const slurm::Script script(test::scriptWith(u"-p gpu -G 1 -t 30-0"_s));
        const QList<slurm::Fix> fixes =
            test::checkText(script.text(), test::practiceFacts()).findings.at(0).fixes;
        const auto fix = std::ranges::find_if(
            fixes, [](const slurm::Fix &one) { return one.title.contains(u"continue"); });
        QVERIFY(fix != fixes.end());
        const slurm::Script mended = script.edited(fix->edits);
        QVERIFY(slurm::Experiment::of(mended).continuations > 0);
        QVERIFY(test::checkText(mended.text(), test::practiceFacts()).isClean());

        const slurm::Evidence evidence{.job = {.state = u"TIMEOUT"_s}, .script = test::scriptWith(u"-t 5"_s)};
        EXPECT_CONTAINS(diagnose(evidence, test::practiceFacts()).value().continuing.value().script,
                        u"# jobsmith: continue 3");
    }

    void aRerunTakesThePlaceOfWhatFailed()
    {
        remember(10, sweepRole());
        add(10, u"0"_s, "COMPLETED");
        add(10, u"1"_s, "FAILED");
        add(10, u"2-3"_s, "PENDING");
        QCOMPARE(rows(), u"10_0C 10_1F 10_2P 10_3P"_s);
        const slurm::ResumePoint point = resumePointOf(listed()).value();
        QVERIFY(point.isPossible());
        QCOMPARE(point.resumption.tasks, u"1"_s);

        remember(20, sweepRole(), 60);
        add(20, u"1"_s, "RUNNING");
        QCOMPARE(rows(), u"10_0C 20_1R 10_2P 10_3P"_s);
        QVERIFY(!resumePointOf(listed()));
    }

    void aLaterStageNeedsEveryRunToHaveEnded()
    {
        remember(10, sweepRole());
        remember(11, {.group = 10, .stagePath = u"b.sh"_s, .stage = 1});
        add(10, u"0"_s, "CANCELLED");
        add(10, u"1"_s, "FAILED");
        add(10, u"2"_s, "RUNNING");
        add(11, {}, "PENDING");
        QVERIFY(!resumePointOf(listed()).value().isPossible());
        m_jobs[2].state = u"COMPLETED"_s;
        QVERIFY(resumePointOf(listed()).value().isPossible());
        QCOMPARE(resumePointOf(listed()).value().resumption.tasks, u"0-1"_s);
    }

    void theTurnsOfAChainAreOneRow()
    {
        for (int part = 0; part < 3; ++part)
            remember(10 + part, {.group = 10, .continuations = 2, .part = part, .firstPart = 10});
        add(10, {}, "FAILED", Job::outOfTimeStatus);
        add(11, {}, "RUNNING");
        add(12, {}, "PENDING");
        QCOMPARE(rows(), u"10R"_s);
        QCOMPARE(listed().at(0).laterParts.size(), 1);
        m_jobs[1].state = u"FAILED"_s;
        m_jobs[2].state = u"CANCELLED"_s;
        QCOMPARE(rows(), u"10F"_s);
    }

    void runsAreSortedAndFoundByTheirValues()
    {
        using enum slurm::JobColumn;
        remember(10, sweepRole());
        add(10, u"0-3"_s, "PENDING");
        const slurm::Comparison comparison{
            {u"LR"_s}, {}, {{u"10_0"_s, 0.5}, {u"10_1"_s, qInf()}, {u"10_3"_s, 0.2}}};
        QCOMPARE(rows({{}, Value, false, comparison}), u"10_1P 10_0P 10_3P 10_2P"_s);
        QCOMPARE(rows({{}, Score, false, comparison}), u"10_3P 10_0P 10_1P 10_2P"_s);
        QCOMPARE(rows({{}, Score, true, comparison}), u"10_0P 10_3P 10_1P 10_2P"_s);
        QCOMPARE(rows({{{u"lr=1"_s, u"warm"_s}, u"/vit"_s}}), u"10_3P"_s);
        QCOMPARE(rows({{{}, u"/other"_s}}), QString());
        QCOMPARE(rows({{.period = {0, start - 1}}}), QString());
    }
};

static const bool experimentTest = test::registerSuite<ExperimentTest>();
#include "ExperimentTest.moc"
