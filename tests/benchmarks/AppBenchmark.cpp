#include "core/Json.h"
#include "gui/editor/Document.h"
#include "tests/benchmarks/HugeScripts.h"
#include "tests/benchmarks/LargeInputs.h"
#include "tests/benchmarks/Timing.h"
#include "tests/gui/Driver.h"
#include "tests/support/TestCluster.h"

#include <QProcess>
#include <QTemporaryDir>

#include <unistd.h>

/// How the whole program feels: its launch, a keystroke, and its rest.
class AppBenchmark : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    QString store(const QString &name, const slurm::ClusterProfile &profile, const QString &script)
    {
        const QString data = m_folder.filePath(name + u"/jobsmith"_s);
        if (!core::json::save(data + u"/settings.json"_s,
                              core::json::write(gui::Settings{.clusters = {profile}}).toObject(), 1))
            test::fail(u"Cannot write to "_s + data);
        if (!core::json::save(
                data + u"/drafts/1.json"_s,
                core::json::write(gui::Draft{.fileName = u"job.sh"_s, .text = script}).toObject(), 1))
            test::fail(u"Cannot write to "_s + data);
        if (!core::json::save(u"%1/snapshots/%2.json"_s.arg(data, profile.key()),
                              toJson(test::largeCluster()), 1))
            test::fail(u"Cannot write to "_s + data);
        return data;
    }

    static void start(QProcess &process, const QString &program, const QString &data,
                      const QStringList &arguments = {})
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(u"XDG_DATA_HOME"_s, QFileInfo(data).path());
        if (environment.contains(u"DISPLAY"_s))
            environment.insert(u"QT_QPA_PLATFORM"_s, u"xcb"_s);
        if (arguments.isEmpty())
            environment.insert(u"LD_PRELOAD"_s, QStringLiteral(EXIT_WHEN_PAINTED));
        process.setProcessEnvironment(environment);
        process.start(QCoreApplication::applicationDirPath() + u'/' + program, arguments);
    }

    static double cpuSeconds(qint64 pid)
    {
        const QByteArrayList fields = test::readFile(u"/proc/%1/stat"_s.arg(pid)).split(' ');
        return (fields[13].toDouble() + fields[14].toDouble()) / static_cast<double>(sysconf(_SC_CLK_TCK));
    }

private slots:
    void launch()
    {
        const QString data = store(u"launch"_s, {{u"me@login.invalid"_s}}, test::longScript(30));
        const auto timed = [&](const QString &program) {
            return test::medianMilliseconds(15, [&] {
                QProcess process;
                start(process, program, data);
                QVERIFY(process.waitForFinished() && process.exitCode() == 0);
            });
        };
        const double bare = timed(u"bare-editor"_s);
        const double ours = timed(u"jobsmith"_s);
        qInfo("Launch to a painted Compose page, with 5,000 nodes: %.0f ms; a bare QScintilla: %.0f ms (%.1f "
              "times)",
              ours, bare, ours / bare);
    }

    void keystroke()
    {
        const QString script = test::longScript(2000);
        test::Driver app(store(u"typing"_s, {{u"me@login.invalid"_s}}, script));
        QsciScintilla bare;
        bare.setText(script);
        bare.resize(app.editor().size());
        bare.show();
        for (QsciScintilla *editor : {static_cast<QsciScintilla *>(&app.editor()), &bare}) {
            editor->setCursorPosition(1000, 4);
            QTest::qWait(500);
            QList<double> painted;
            QList<double> settled;
            for (int key = 0; key < 51; ++key) {
                painted << test::milliseconds([&] {
                    QTest::keyClick(editor, Qt::Key_A);
                    editor->viewport()->repaint();
                });
                settled << painted.last() + test::milliseconds([] {
                               QCoreApplication::processEvents();
                               QCoreApplication::processEvents();
                           });
                QTest::qWait(100);
            }
            qInfo("A keystroke in 2,000 lines, %s: %.1f ms to the repaint, %.1f ms until all is done",
                  editor == &bare ? "bare QScintilla" : "Jobsmith", test::median(painted),
                  test::median(settled));
        }
    }

    void keystrokeInAHugeScript()
    {
        for (const test::HugeScript &kind : test::hugeScripts) {
            test::Driver app(
                store(QString::fromUtf8(kind.name), {{u"me@login.invalid"_s}}, kind.text(2'000'000)));
            const auto isChecked = [&] { return !app.text(u"verdict"_s).startsWith(u"Checking"); };
            app.editor().setCursorPosition(0, 11);
            QTest::qWait(500);
            EXPECT_SOON(isChecked());
            const test::StallMeter meter;
            QTest::keyClick(&app.editor(), Qt::Key_Space);
            QTest::qWait(700);
            EXPECT_SOON(isChecked());
            qInfo("Longest stall after a keystroke in 2 MB of %s: %lld ms", kind.name,
                  meter.longestMilliseconds());
        }
    }

    void rest()
    {
        const test::TestCluster cluster;
        const slurm::ClusterProfile profile{cluster.destination(), slurm::ClusterProfile::politeInterval};
        QProcess program;
        start(program, u"jobsmith"_s, store(u"rest"_s, profile, test::longScript(30)),
              {u"--host"_s, u"practice"_s, u"--ssh-config"_s, profile.destination.configFile});
        QTest::qWait(10'000);
        const double before = cpuSeconds(program.processId());
        QTest::qWait(60'000);
        qInfo("Idle and connected for a minute: %.0f MB, %.2f%% of a core",
              test::megabytes("VmRSS", program.processId()),
              (cpuSeconds(program.processId()) - before) / 60 * 100);
        program.kill();
        program.waitForFinished();
    }

    void refreshesAndReconnections()
    {
        test::TestCluster cluster;
        cluster.shell(u"for i in {1..20}; do sbatch -H --wrap true; done"_s);
        test::Driver app(m_folder.filePath(u"flat"_s),
                         {slurm::ClusterProfile{cluster.destination(), std::chrono::hours(1)}});
        app.click(u"jobs"_s);
        slurm::ClusterSession &session = *app.workspace().session();
        const auto repeat = [&](const char *what, int rounds, const std::function<void()> &act) {
            QList<double> memory;
            for (int round = 1; round <= rounds; ++round) {
                test::runUntilDone([&](QObject *context, const auto &done) {
                    act();
                    connect(&session, &slurm::ClusterSession::statusChanged, context, [&session, done] {
                        if (session.isCurrent())
                            done();
                    });
                });
                memory << test::megabytes("VmRSS");
            }
            qInfo("%d %s: %.1f MB after a tenth, %.1f MB at the end", rounds, what, memory[rounds / 10],
                  memory.last());
        };
        repeat("refreshes", 1000, [&] { session.refresh(); });
        repeat("reconnections", 100, [&] {
            session.close();
            session.open();
        });
    }
};

static const bool appBenchmark = test::registerSuite<AppBenchmark>();
#include "AppBenchmark.moc"
