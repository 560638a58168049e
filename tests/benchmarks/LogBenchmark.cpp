#include "gui/log/LogPane.h"
#include "slurm/client/logs/LogFollower.h"
#include "tests/benchmarks/Timing.h"
#include "tests/ssh/Sshd.h"
#include "tests/support/Daemon.h"
#include "tests/support/Proxy.h"
#include "tests/support/Suite.h"

#include <QPlainTextEdit>

class LogBenchmark : public QObject
{
    Q_OBJECT

    test::Sshd m_sshd;
    const ssh::Destination m_direct = m_sshd.easyDestination();
    test::Proxy m_proxy{m_direct};
    test::Attempt m_login{m_proxy.destination()};
    gui::LogPane m_pane;
    const QString m_log = m_sshd.path(u"job.log"_s);

    void write(const QString &code) { QCOMPARE(QProcess::execute(u"bash"_s, {u"-c"_s, code, m_log}), 0); }

private slots:
    void initTestCase()
    {
        m_pane.resize(1294, 400);
        m_pane.show();
        QVERIFY(m_login.isOpen() && QTest::qWaitForWindowExposed(&m_pane));
    }

    void theEndOfTenGigabytes()
    {
        // Sparse, but for its last 100,000 lines.
        write(
            uR"(truncate -s 10G "$0"; seq -f 'step %.0f of the run, with loss=0.41 and a few more words' 100000 >>"$0")"_s);
        const qint64 before = m_proxy.bytesPassed();
        const double shown = test::milliseconds([&] {
            test::runUntilDone([&](QObject *context, const auto &done) {
                m_pane.follow(m_login.connection, m_log, 0);
                connect(m_pane.follower(), &slurm::LogFollower::grew, context, done);
            });
            m_pane.repaint();
        });
        QVERIFY(m_pane.findChild<QPlainTextEdit *>()->toPlainText().contains(u"step 100000"));
        QTest::qWait(2000);
        const double moved = static_cast<double>(m_proxy.bytesPassed() - before) / 1e6;
        const double tail = test::milliseconds([&] {
            QProcess::execute(u"ssh"_s, m_direct.sshArguments() << u"tail %1 >/dev/null"_s.arg(m_log));
        });
        qInfo("The end of a 10 GB log: %.0f ms, %.2f MB with the sample for plots; ssh with tail: %.0f ms",
              shown, moved, tail);
    }

    void aLogThatGrowsFast_data()
    {
        QTest::addColumn<QString>("filter");
        QTest::newRow("lines") << u"cat"_s;
        QTest::newRow("one endless line") << uR"(tr '\n' ' ')"_s;
    }

    void aLogThatGrowsFast()
    {
        QFETCH(const QString, filter);
        write(
            uR"(: >"$0"; seq -f 'step %.0f loss=0.41 of the run' 70000 | %1 | head -c 2000000 >"$0.piece")"_s
                .arg(filter));
        QProcess writer;
        writer.start(
            u"bash"_s,
            {u"-c"_s, uR"(for i in {1..200}; do cat "$0.piece" >>"$0" & sleep 0.097; done; wait)"_s, m_log});
        m_pane.follow(m_login.connection, m_log, 0);
        const test::StallMeter stalls;
        QTest::qWait(5000);
        const double early = test::megabytes("VmRSS");
        EXPECT_SOON(writer.state() == QProcess::NotRunning);
        qInfo("400 MB in 20 s: longest stall %lld ms; memory %.0f MB after 5 s and %.0f MB at the end",
              stalls.longestMilliseconds(), early, test::megabytes("VmRSS"));
    }
};

static const bool logBenchmark = test::registerSuite<LogBenchmark>();
#include "LogBenchmark.moc"
