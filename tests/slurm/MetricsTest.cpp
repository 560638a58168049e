#include "slurm/output/Metrics.h"
#include "slurm/output/Csv.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QJsonArray>

/// The numbers that recur in a log.
class MetricsTest : public QObject
{
    Q_OBJECT

    static QList<slurm::Series> seriesIn(const QByteArray &log, qsizetype pieceSize = 1'000'000)
    {
        slurm::Metrics metrics;
        for (qsizetype offset = 0; offset < log.size(); offset += pieceSize)
            metrics.feed(log.mid(offset, pieceSize), offset);
        metrics.finish();
        return metrics.series();
    }

    static QString describe(const QList<slurm::Series> &all)
    {
        QStringList plots;
        for (const slurm::Series &series : all)
            plots << u"%1 by %2: %3"_s.arg(series.name, series.xName,
                                           QString::number(series.points.last().y()));
        return plots.join(u", ");
    }

    static bool isAsExpected(const slurm::Series &series, const QJsonValue &expected)
    {
        QJsonArray xs;
        QJsonArray ys;
        for (const QPointF &point : series.points) {
            xs << point.x();
            ys << point.y();
        }
        return series.name.contains(expected["name_has"_L1].toString(), Qt::CaseInsensitive)
            && ys == expected["y"_L1].toArray()
            && (!expected["x"_L1].isArray() || xs == expected["x"_L1].toArray());
    }

private slots:
    void theSeriesThatAPersonWantsAreFound_data()
    {
        QTest::addColumn<QJsonObject>("sample");
        for (const QJsonObject &sample : test::casesIn(u"metrics.jsonl"_s))
            QTest::newRow(qPrintable(sample["name"_L1].toString())) << sample;
    }

    void theSeriesThatAPersonWantsAreFound()
    {
        QFETCH(const QJsonObject, sample);
        const QByteArray log = sample["log"_L1].toString().toUtf8();
        const QList<slurm::Series> found = seriesIn(log);
        const QJsonArray wanted = sample["series"_L1].toArray();
        QVERIFY2(found.isEmpty() == wanted.isEmpty(), qPrintable(describe(found)));
        for (const QJsonValue expected : wanted) {
            QVERIFY2(std::ranges::any_of(
                         found, [&](const slurm::Series &series) { return isAsExpected(series, expected); }),
                     qPrintable(expected["name_has"_L1].toString() + u" in "_s + describe(found)));
        }
        if (describe(found).contains(u"loss", Qt::CaseInsensitive))
            EXPECT_CONTAINS(found.first().name.toLower(), u"loss");
        QCOMPARE(describe(seriesIn(log, 7)), describe(found));
        QCOMPARE(describe(seriesIn(QByteArray(log).replace("\n", "\r\n"))), describe(found));
    }

    void onlyWhatRecursAndVariesIsPlotted()
    {
        QCOMPARE(describe(seriesIn(
                     "epoch 1 loss=0.9 lr=3e-4\nepoch 2 loss=0.5 lr=3e-4\nepoch 3 loss=0.41 lr=3e-4\n")),
                 u"loss by epoch: 0.41"_s);
        QCOMPARE(
            describe(seriesIn("{'loss': 3, 'step': 1}\n{'loss': 2, 'step': 2}\n{'loss': 1.5, 'step': 3}\n")),
            u"loss by step: 1.5"_s);
        QCOMPARE(describe(seriesIn("    0, 0.250000\n  100, 0.002397\n  200, 0.001204\n")),
                 u"column 2 by column 1: 0.001204"_s);
        QCOMPARE(describe(seriesIn(
                     "at 10:01:02 v: 1.2.3\nat 10:02:03 v: 1.2.4\nat 10:03:04 v: 1.2.5\nbatch=32\n")),
                 QString());
    }

    void trainingAndValidationStayApart_data()
    {
        QTest::addColumn<QByteArray>("piece");
        QTest::addColumn<QString>("plots");
        QTest::newRow("hits") << QByteArray("Epoch @\nTest set: loss: 0.@, Accuracy: 9@/100\n")
                              << u"Test loss by epoch: 0.3, Test Accuracy by epoch: 93"_s;
        QTest::newRow("a summary") << QByteArray("Epoch: [@][5/10] Acc 1.@\n * Acc 2.@\n")
                                   << u"Acc by epoch: 1.3, Acc (summary) by epoch: 2.3"_s;
        QTest::newRow("a column") << QByteArray("epoch,phase,loss\n@,train,1.@\n@,val,2.@\n")
                                  << u"train loss by epoch: 1.3, val loss by epoch: 2.3"_s;
        QTest::newRow("decimal commas")
            << QByteArray("epoch;train;val\n@;1,@00;2,@\n") << u"train by epoch: 1.3, val by epoch: 2.3"_s;
        QTest::newRow("a genitive") << QByteArray("[@]\ttraining's l2: 1.@\tvalid_1's l2: 2.@\n")
                                    << u"training's l2 by step: 1.3, valid_1's l2 by step: 2.3"_s;
    }

    void trainingAndValidationStayApart()
    {
        QFETCH(const QByteArray, piece);
        QByteArray log;
        for (const char digit : {'1', '2', '3'})
            log += QByteArray(piece).replace('@', digit);
        QTEST(describe(seriesIn(log)), "plots");
    }

    void aTableKeepsItsHeaderAcrossAGap()
    {
        slurm::Metrics metrics;
        metrics.feed("Step Temp\n0 3.5\n1 3.4\n2 3", 0);
        metrics.feed("7 1.25\n98 1.2\n99 1.1\n", 5000);
        QCOMPARE(describe(metrics.series()), u"Temp by step: 1.1"_s);
        QCOMPARE(metrics.series().first().points.size(), 4);
    }

    void aLongSeriesIsThinnedAndKeepsItsEnds()
    {
        QByteArray log;
        for (int step = 1; step <= 9000; ++step)
            log += "step " + QByteArray::number(step) + " loss " + QByteArray::number(step) + ".5\n";
        const slurm::Series loss = seriesIn(log + "step 9001 loss nan\n").value(0);
        QVERIFY(loss.points.size() <= 4000 && loss.points.size() >= 1000);
        QCOMPARE(loss.points.first(), QPointF(1, 1.5));
        QCOMPARE(loss.points.last(), QPointF(9000, 9000.5));
        QVERIFY(loss.isBroken);
    }

    void aSummaryIsOfEveryValue()
    {
        slurm::Metrics metrics(10);
        QByteArray log = "seed=32\n";
        for (int step = 1; step <= 500; ++step)
            log += "step " + QByteArray::number(step) + (step == 234 ? " loss 0.25\n" : " loss 2.5\n");
        metrics.feed(log + "step 501 loss 3.5\nstep 502 loss nan\ntest accuracy: 0.93\n", 0);
        const QList<slurm::Metric> all = metrics.all();
        const slurm::MetricSummary loss = all.first().summary;
        QVERIFY(std::isnan(loss.last) && loss.isBroken && loss.lowest == 0.25 && loss.highest == 3.5);
        QVERIFY(all.first().series.isThinned && !all.last().series.isThinned);
        QStringList offered;
        for (const slurm::Metric &metric : all)
            offered << (metric.isWorthOffering() ? metric.series.name : u"-"_s);
        QCOMPARE(offered.join(u','), u"loss,test accuracy,-"_s);
    }

    void workThatIsDoneAgainAfterACheckpointReplacesWhatWasLost()
    {
        const auto lossAt = [](const QList<int> &steps) {
            QByteArray log;
            for (qsizetype i = 0; i < steps.size(); ++i)
                log += "step " + QByteArray::number(steps[i]) + " loss " + QByteArray::number(i) + ".5\n";
            return seriesIn(log).value(0);
        };
        const slurm::Series resumed = lossAt({1, 2, 3, 4, 3, 4, 5, 5, 6});
        QCOMPARE(resumed.xName, u"step"_s);
        QCOMPARE(resumed.points,
                 (QList<QPointF>{{1, 0.5}, {2, 1.5}, {3, 4.5}, {4, 5.5}, {5, 7.5}, {6, 8.5}}));
        // A step that starts again counts something else, and no value is dropped.
        QCOMPARE(lossAt({1, 2, 3, 1, 2, 3, 4, 5}).points.size(), 8);
    }

    void anExportedCellIsNeverAFormula()
    {
        QCOMPARE(slurm::csvRow(
                     {u"=1+1"_s, u"@SUM(A1)"_s, u"-2+3"_s, u"\t+x"_s, u"-1.5e-3"_s, u"+2"_s, u"a,\"b\""_s}),
                 u"'=1+1,'@SUM(A1),'-2+3,\"'\t+x\",-1.5e-3,+2,\"a,\"\"b\"\"\"\n"_s);
    }
};

static const bool metricsTest = test::registerSuite<MetricsTest>();
#include "MetricsTest.moc"
