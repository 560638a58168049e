#include "gui/log/Plot.h"
#include "slurm/client/logs/JobMetrics.h"
#include "slurm/client/session/ClusterSession.h"
#include "tests/benchmarks/Timing.h"
#include "tests/support/Proxy.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QRandomGenerator>

#include <cmath>
#include <ctime>

class CurvesBenchmark : public QObject
{
    Q_OBJECT

    /// Tasks that are said to run, in the folder `sweep`.
    static QList<slurm::Job> tasksIn(const slurm::ClusterSession &session)
    {
        QList<slurm::Job> tasks(200);
        for (int i = 0; i < tasks.size(); ++i) {
            tasks[i].parent = 9000;
            tasks[i].number = 9001 + i;
            tasks[i].arrayTasks = QString::number(i);
            tasks[i].state = u"RUNNING"_s;
            tasks[i].nodeList = u"node"_s;
            tasks[i].workDir = session.home() + u"/sweep"_s;
        }
        return tasks;
    }

private slots:
    void aSweepOf200Tasks()
    {
        test::TestCluster cluster;
        cluster.shell(uR"(mkdir sweep; cd sweep
            awk 'BEGIN { for (i = 1; i <= 16000; i++)
                printf "epoch %d step %d loss=%.5f acc=%.4f lr=%.3e 41.2 it/s\n", i / 500, i, 1 + rand(), rand(), 1 / i
                print "epoch 32 step 16001 loss=0.5" }' >log
            for i in {0..199}; do cp log slurm-9000_$i.out; done)"_s);
        test::Proxy proxy(cluster.destination());
        const QTemporaryDir folder;
        slurm::ClusterSession session({proxy.destination(), std::chrono::hours(1)}, folder.path());
        QVERIFY(test::open(session));
        proxy.setRoundTrip(std::chrono::milliseconds(30));
        auto &metrics = session.attached<slurm::JobMetrics>();
        const QList<slurm::Job> tasks = tasksIn(session);

        const auto measure = [&](const char *what,
                                 const std::function<bool(const slurm::MetricSummary &)> &holds) {
            const qint64 bytes = proxy.bytesPassed();
            const qsizetype commands = session.connection().activity().entries().size();
            const test::StallMeter stalls;
            const double time = test::milliseconds([&] {
                test::runUntilDone([&](QObject *context, const auto &done) {
                    connect(&metrics, &slurm::JobMetrics::changed, context, [&, done] {
                        if (std::ranges::all_of(tasks, [&](const slurm::Job &task) {
                                return holds(metrics.summaryOf(task).value(u"loss"_s));
                            }))
                            done();
                    });
                    metrics.watch(this, tasks);
                });
            });
            qInfo("%s: %.0f ms, %lld commands, %.2f MB, longest stall %lld ms; memory %.0f MB", what, time,
                  static_cast<long long>(session.connection().activity().entries().size() - commands),
                  static_cast<double>(proxy.bytesPassed() - bytes) / 1e6, stalls.longestMilliseconds(),
                  test::megabytes("VmRSS"));
        };
        qInfo("200 logs of %s bytes, with a round trip of 30 ms",
              qPrintable(cluster.shell(u"wc -c <sweep/log"_s)));
        measure("The last values", [](const slurm::MetricSummary &loss) { return loss.last == 0.5; });
        measure("The lowest and highest",
                [](const slurm::MetricSummary &loss) { return loss.lowest == 0.5; });
        cluster.shell(u"for log in sweep/*.out; do echo epoch 32 step 16002 loss=0.25 >>$log; done"_s);
        measure("A new line in each, with the wait for the next refresh",
                [](const slurm::MetricSummary &loss) { return loss.lowest == 0.25; });
    }

    void twentyCurves_data()
    {
        QTest::addColumn<double>("noise");
        QTest::newRow("smooth") << 0.0;
        QTest::newRow("noisy") << 0.3;
    }

    void twentyCurves()
    {
        QFETCH(const double, noise);
        QRandomGenerator random(1);
        gui::PlotData curves{.title = u"loss"_s, .xName = u"step"_s};
        for (int i = 0; i < 20; ++i) {
            QList<QPointF> points;
            for (int step = 0; step < 100'000; ++step)
                points << QPointF(step, 2 * std::exp(-step / (5000.0 * (i + 1))) + random.bounded(noise));
            curves.curves << gui::Curve{points, QString::number(i), i};
        }
        gui::Plot plot(u"plot"_s, 264);
        plot.resize(1260, 264);
        plot.show();
        QVERIFY(QTest::qWaitForWindowExposed(&plot));
        constexpr int rounds = 21;
        const std::clock_t start = std::clock();
        const double afresh = test::medianMilliseconds(rounds, [&] {
            plot.display(curves);
            plot.repaint();
        });
        const double work = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / rounds;
        QTest::mouseClick(plot.findChild<QWidget *>(u"chart"_s), Qt::LeftButton);
        qInfo("20 curves of 100,000 points: %.1f ms from their points (%.1f ms of CPU), %.1f ms for the "
              "values under the pointer",
              afresh, work, test::medianMilliseconds(rounds, [&] { plot.repaint(); }));
    }
};

static const bool curvesBenchmark = test::registerSuite<CurvesBenchmark>();
#include "CurvesBenchmark.moc"
