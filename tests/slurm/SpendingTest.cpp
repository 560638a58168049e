#include "slurm/usage/Spending.h"
#include "slurm/commands/SacctRuns.h"
#include "tests/support/Suite.h"

/// From sacct's rows to GPU-hours and advice, over spans of time that no test could wait for.
class SpendingTest : public QObject
{
    Q_OBJECT

    using Fields = QHash<QString, QString>;

    static constexpr qint64 hour = 3600;
    const slurm::RecordFormat m_format = slurm::RecordFormat::random();
    const qint64 m_midnight = QDate(2026, 1, 20).startOfDay().toSecsSinceEpoch();
    const qint64 m_now = m_midnight + 12 * hour;

    /// Times are hours from today's midnight. An end before the start stands for none.
    QString row(const QString &id, const QString &state, double start, double end,
                const Fields &fields = {}) const
    {
        const qint64 from = m_midnight + qRound64(start * hour);
        const qint64 until = end < start ? m_now : m_midnight + qRound64(end * hour);
        Fields values{{u"JobIDRaw"_s, id},
                      {u"JobName"_s, u"train"_s},
                      {u"State"_s, state},
                      {u"Eligible"_s, QString::number(from - 600)},
                      {u"Start"_s, QString::number(from)},
                      {u"End"_s, end < start ? u"Unknown"_s : QString::number(until)},
                      {u"ElapsedRaw"_s, QString::number(until - from)},
                      {u"Timelimit"_s, u"04:00:00"_s},
                      {u"NTasks"_s, u"1"_s},
                      {u"AllocTRES"_s, u"cpu=16,gres/gpu:a100=2,gres/gpu=2,mem=49152M,node=1"_s}};
        values.insert(fields);
        const QString format =
            accountedRunsQuery(m_format, u"alex"_s, slurm::Minutes(1)).filter(u"--format="_s).first();
        QString text;
        for (const QString &name : format.section(u'=', 1).split(u','))
            text += values.value(name) + m_format.separator;
        return text + u'\n';
    }

    /// A run of half an hour that keeps one CPU busy.
    QString measuredRun(int id, const QString &state, const QString &memory, const QString &gpuUse = {}) const
    {
        const QString number = QString::number(id);
        return row(number, state, id, id + 0.5, {{u"TotalCPU"_s, u"30:00.120"_s}})
            + row(number + u".batch"_s, state, id, id + 0.5,
                  {{u"TRESUsageInTot"_s, u"cpu=00:30:00,mem=%1,vmem=99G"_s.arg(memory)},
                   {u"TRESUsageInMax"_s, gpuUse}});
    }

    QString threeRuns(const QString &gpuUse = {}) const
    {
        return measuredRun(1, u"COMPLETED"_s, u"6442450944"_s, gpuUse)
            + measuredRun(2, u"COMPLETED"_s, u"6291456K"_s, gpuUse)
            + measuredRun(3, u"COMPLETED"_s, u"10G"_s, gpuUse);
    }

    slurm::Spending spendingOf(const QString &reply, slurm::Version version = slurm::newestVersion) const
    {
        const auto runs = parseAccountedRuns(reply, m_format, version);
        if (!runs.unreadable.isEmpty())
            test::fail(runs.unreadable.first());
        return addUpSpending(runs.value, 7, m_now);
    }

private slots:
    void aRunIsSplitAtMidnightAndCutAtThePeriodsStart()
    {
        const slurm::Spending spending = spendingOf(
            row(u"1"_s, u"COMPLETED"_s, -3, 1) + row(u"2"_s, u"TIMEOUT"_s, -6 * 24 - 10, -6 * 24 + 2)
            + row(u"3"_s, u"COMPLETED"_s, -6 * 24 - 10, -6 * 24 - 0.01) + row(u"4"_s, u"RUNNING"_s, 7, -1));
        QCOMPARE(spending.days.size(), 7);
        QCOMPARE(spending.days[0].hours.failed, 4.0);
        QCOMPARE(spending.days[5].hours.completed, 6.0);
        QCOMPARE(spending.days[6].hours.completed, 2.0);
        QCOMPARE(spending.days[6].hours.other, 10.0);
        QCOMPARE(spending.gpuHours, 22.0);
        QCOMPARE(spending.kinds[0].jobs, 3);
    }

    void aRequeuedJobCostsEveryPartAndCountsOnce()
    {
        const slurm::JobKind kind =
            spendingOf(row(u"1"_s, u"REQUEUED"_s, 0, 1) + row(u"1"_s, u"NODE_FAIL"_s, 2, 3)
                       + row(u"1"_s, u"COMPLETED"_s, 4, 5))
                .kinds[0];
        QCOMPARE(kind.gpuHours, 6.0);
        QCOMPARE(kind.jobs, 1);
        QCOMPARE(kind.failed, 0);
        QCOMPARE(kind.medianWait->count(), 600);
    }

    void timeSuspendedAndJobsThatNeverRanCostNothing()
    {
        const slurm::Spending spending =
            spendingOf(row(u"1"_s, u"COMPLETED"_s, 0, 4, {{u"ElapsedRaw"_s, u"3600"_s}})
                       + row(u"2"_s, u"CANCELLED by 1001"_s, 5, 5, {{u"AllocTRES"_s, {}}})
                       + row(u"3"_s, u"PENDING"_s, 5, -1, {{u"Start"_s, u"Unknown"_s}}));
        QCOMPARE(spending.gpuHours, 2.0);
        QCOMPARE(spending.kinds[0].jobs, 1);
    }

    void aNameMayHoldAnythingAndABrokenReplyIsNoticed()
    {
        const QString name = u"a|b\n12\n"_s;
        const QString reply =
            row(u"1"_s, u"FAILED"_s, 0, 2, {{u"JobName"_s, name}}) + row(u"2"_s, u"COMPLETED"_s, 0, 1);
        QCOMPARE(spendingOf(reply).kinds[0].name, name);
        QCOMPARE(spendingOf(reply).kinds[0].failed, 1);
        QVERIFY(!parseAccountedRuns(reply.chopped(30), m_format, slurm::newestVersion).unreadable.isEmpty());
    }

    void stepsAddUpOnlyWhileTheyOverlap()
    {
        const auto step = [&](const QString &id, double start, double end) {
            return row(id, u"COMPLETED"_s, start, end, {{u"TRESUsageInTot"_s, u"mem=4G"_s}});
        };
        const QString reply = row(u"1"_s, u"COMPLETED"_s, 0, 3) + step(u"1.0"_s, 0, 1) + step(u"1.1"_s, 1, 3)
            + step(u"1.2"_s, 2, 3);
        QCOMPARE(parseAccountedRuns(reply, m_format, slurm::newestVersion).value[0].peakMemoryMiB, 8192);
    }

    void adviceLeavesRoomAboveThePeak()
    {
        const slurm::JobKind kind = spendingOf(threeRuns()).kinds[0];
        QCOMPARE(kind.advice,
                 u"Never seen above 10 GB of 48 GB of memory: ask for 15 GB. Never ran longer than 30 min "
                 "of 4 h: ask for 45 min. No run averaged more than 1 of 16 CPUs: try 2."_s);
        QCOMPARE(kind.efficiency.time, 0.125);
        QCOMPARE(kind.efficiency.memory, 0.125);
        QCOMPARE(kind.efficiency.cpus, 0.0625);
        EXPECT_CONTAINS(describeEfficiency(kind.efficiency).notes.first(),
                        u"Slurm did not measure GPU load.");
    }

    void noLessIsAdvisedAgainstTheEvidence()
    {
        const auto adviceWith = [&](const QString &more) {
            return spendingOf(threeRuns() + more).kinds[0].advice;
        };
        QCOMPARE(spendingOf(measuredRun(1, u"COMPLETED"_s, u"1G"_s)).kinds[0].advice, QString());
        QVERIFY(!adviceWith(measuredRun(4, u"FAILED"_s, u"40G"_s)).contains(u"memory"));
        QVERIFY(!adviceWith(row(u"4"_s, u"REQUEUED"_s, 4, 4.1)).contains(u"longer"));
        QVERIFY(!adviceWith(row(u"4"_s, u"RUNNING"_s, 9, -1)).contains(u"longer"));
        QVERIFY(adviceWith(measuredRun(4, u"OUT_OF_MEMORY"_s, u"1G"_s))
                    .startsWith(u"1 run ran out of memory. Never ran"));
        EXPECT_CONTAINS(adviceWith(measuredRun(4, u"TIMEOUT"_s, u"1G"_s)),
                        u"1 run hit the time limit. No run");
    }

    void gpuLoadCountsOnlyWhereItWasMeasured()
    {
        const QString idle = threeRuns(u"gres/gpumem=2048M,gres/gpuutil=40"_s);
        QCOMPARE(spendingOf(idle).efficiency.gpuLoad, 0.2);
        EXPECT_CONTAINS(spendingOf(idle).kinds[0].advice, u"never seen above 20%");
        QVERIFY(!spendingOf(idle, {23, 11}).efficiency.gpuLoad);
        QVERIFY(!spendingOf(threeRuns(u"gres/gpumem=0,gres/gpuutil=0"_s)).efficiency.gpuLoad);
    }
};

static const bool spendingTest = test::registerSuite<SpendingTest>();
#include "SpendingTest.moc"
