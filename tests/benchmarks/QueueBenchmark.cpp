#include "gui/jobs/JobsModel.h"
#include "gui/jobs/JobsView.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/commands/Squeue.h"
#include "tests/benchmarks/Timing.h"
#include "tests/gui/Driver.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QProcess>
#include <QTemporaryDir>

/// A real queue of 20,000 held jobs.
class QueueBenchmark : public QObject
{
    Q_OBJECT

    static constexpr int jobCount = 20'000;

    QTemporaryDir m_folder;
    std::optional<test::TestCluster> m_cluster;

    static void untilLaidOut(gui::JobsModel &model, const std::function<void()> &change)
    {
        test::runUntilDone([&](QObject *context, const auto &done) {
            connect(&model, &gui::JobsModel::layoutChanged, context, done, Qt::QueuedConnection);
            change();
        });
    }

    static void timeTable(const QByteArray &reply, const slurm::RecordFormat &format)
    {
        gui::JobsModel model;
        gui::JobsView view(model);
        view.resize(1294, 600);
        view.show();
        QVERIFY(QTest::qWaitForWindowExposed(&view));
        const auto &snapshot = test::practiceFacts().snapshot;
        core::Background reader;
        const auto refresh = [&] {
            untilLaidOut(model, [&] {
                reader.run([&] {
                    return [&, jobs = parseLongQueue(reply, format).value] { model.setJobs(jobs, snapshot); };
                });
            });
            view.viewport()->repaint();
        };
        const test::StallMeter stalls;
        const double painted = test::medianMilliseconds(5, refresh);
        const int rows = model.rowCount();
        for (const slurm::JobColumn column : {slurm::JobColumn::Name, slurm::JobColumn::Situation})
            untilLaidOut(model, [&] { view.sortByColumn(static_cast<int>(column), Qt::AscendingOrder); });
        for (const QString &filter : {u"run17 held"_s, QString()})
            untilLaidOut(model, [&] { model.setFilter({.words = filter.split(u' ', Qt::SkipEmptyParts)}); });
        qInfo("%d jobs from bytes to a painted table: %.0f ms; longest stall in refresh, sort and filter: "
              "%lld ms",
              rows, painted, stalls.longestMilliseconds());
    }

private slots:
    void initTestCase()
    {
        const QString layout = test::sourcePath(u"resources/practice/layout/"_s);
        for (const QString &file : QDir(layout).entryList(QDir::Files))
            test::writeFile(m_folder.filePath(u"layout/"_s + file),
                            test::readFile(layout + file)
                                + (file == u"partitions" ? "MaxJobCount=30000\n" : ""));
        m_cluster.emplace(m_folder.filePath(u"layout"_s));
        for (int batch = 0; batch < 10; ++batch)
            m_cluster->shell(
                u"seq %1 | xargs -P 4 -I @ sbatch -Q -H -J run@ -p gpu --gres=gpu:1 -t 60 --export=NONE --wrap true"_s
                    .arg(jobCount / 10));
    }

    void theWholeApp()
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(u"XDG_DATA_HOME"_s, m_folder.filePath(u"data"_s));
        QProcess program;
        program.setProcessEnvironment(environment);
        program.start(QCoreApplication::applicationDirPath() + u"/jobsmith"_s,
                      {u"--host"_s, u"practice"_s, u"--ssh-config"_s, m_cluster->destination().configFile});
        QTest::qWait(20'000);
        qInfo("The app with %d jobs of its user's: %.0f MB, %.0f MB at the peak", jobCount,
              test::megabytes("VmRSS", program.processId()), test::megabytes("VmHWM", program.processId()));
        program.kill();
        program.waitForFinished();

        gui::Workspace workspace(m_folder.filePath(u"other"_s));
        gui::MainWindow window(workspace);
        window.show();
        window.start({slurm::ClusterProfile{m_cluster->destination()}});
        EXPECT_SOON(workspace.isReady());
        for (const QString &name : {u"jobs"_s, u"everyone"_s, u"cluster"_s}) {
            QTest::mouseClick(window.findChild<QWidget *>(name), Qt::LeftButton);
            QTest::qWait(100);
            const test::StallMeter stalls;
            QTest::qWait(8000);
            qInfo("Showing %s, with refreshes: longest stall %lld ms, %.0f MB", qPrintable(name),
                  stalls.longestMilliseconds(), test::megabytes("VmRSS"));
        }
    }

    void tableAgainstSqueue()
    {
        const auto format = slurm::RecordFormat::random();
        const QByteArray reply = test::run(m_cluster->connection(),
                                           slurm::slurmQuery(queueQuery(format, slurm::QueueScope::Everyone)))
                                     ->output;
        qInfo("A plain squeue prints them in %.0f ms", test::medianMilliseconds(5, [&] {
                  test::runUntilDone([&](QObject *context, const auto &done) {
                      m_cluster->connection().run({.script = u"squeue >/dev/null"_s}, context, done);
                  });
              }));
        timeTable(reply, format);

        // The same rows ten times, with another digit before each number.
        QByteArray tenfold;
        for (int digit = 1; digit <= 10; ++digit) {
            for (const QByteArray &line : reply.trimmed().split('\n'))
                tenfold += QByteArray::number(digit * 100) + line + '\n';
        }
        timeTable(tenfold, format);
    }
};

static const bool queueBenchmark = test::registerSuite<QueueBenchmark>();
#include "QueueBenchmark.moc"
