#include "slurm/client/logs/LogStream.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/client/session/ClusterSession.h"
#include "slurm/client/submit/SubmitFlow.h"
#include "slurm/client/submit/Submitter.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Proxy.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QElapsedTimer>
#include <QRandomGenerator>
#include <QSignalSpy>

/// The client behind a bad network, and in front of a controller that hangs.
class FaultsTest : public QObject
{
    Q_OBJECT

    using Kind = slurm::SubmitOutcome::Kind;
    using State = slurm::ClusterSession::State;

    test::TestCluster m_cluster;
    test::Proxy m_proxy{m_cluster.destination()};
    std::optional<QTemporaryDir> m_data;
    std::optional<slurm::ClusterSession> m_session;

    slurm::ClusterProfile profile() const { return {m_proxy.destination(), std::chrono::minutes(1)}; }

    slurm::SubmitOutcome submit(const QString &name, bool withComment = false, bool withStage = false)
    {
        const QString text =
            test::scriptWith(u"-H -J %1 %2"_s.arg(name, withComment ? u"--comment=mine"_s : QString()));
        slurm::SubmitRequest request{slurm::Script(withStage ? text + u"\n# jobsmith: then next\n"_s : text),
                                     m_session->home() + u"/cuts"_s, name};
        request.stages.insert(u"next"_s, text);
        return test::await<slurm::SubmitOutcome>([&](QObject *context, const auto &done) {
            slurm::Submitter::of(*m_session).submit(request, context, done);
        });
    }

    bool reopenAndSettle()
    {
        m_session.emplace(profile(), m_data->path());
        slurm::Submitter::of(*m_session);
        return test::open(*m_session) && test::eventually([this] {
                   return m_session->isCurrent() && m_session->record().unsettledSubmissions().isEmpty();
               });
    }

private slots:
    void init()
    {
        m_session.reset();
        m_data.emplace();
        QVERIFY2(reopenAndSettle(), qPrintable(m_session->problem()));
    }

    void noCutDoublesOrLosesAJob_data()
    {
        QTest::addColumn<int>("stages");
        QTest::newRow("alone") << 1;
        QTest::newRow("staged") << 2;
    }
    /// JOBSMITH_CUTS and JOBSMITH_SEED make a longer or another run.
    void noCutDoublesOrLosesAJob()
    {
        const QFETCH(int, stages);
        QRandomGenerator random(qEnvironmentVariableIntValue("JOBSMITH_SEED"));
        const int cuts = std::max(qEnvironmentVariableIntValue("JOBSMITH_CUTS"), 16);
        QElapsedTimer clock;
        clock.start();
        const qint64 before = m_proxy.bytesPassed();
        QCOMPARE(submit(u"whole%1"_s.arg(stages), false, stages > 1).kind, Kind::Accepted);
        const qint64 bytes = m_proxy.bytesPassed() - before;
        const qint64 duration = clock.elapsed();

        QMap<QString, int> tally;
        for (int round = 0; round < cuts; ++round) {
            // By bytes, a cut falls inside a message; by time, also while the cluster is at work.
            QTimer timer;
            connect(&timer, &QTimer::timeout, &m_proxy, &test::Proxy::cut);
            if (round % 2 == 0)
                m_proxy.cutAfter(random.bounded(bytes));
            else
                timer.start(static_cast<int>(duration / 2 + random.bounded(duration + 1)));
            const QString name = u"cut%1-%2"_s.arg(stages).arg(round);
            const Kind told = submit(name, round % 4 < 2, stages > 1).kind;
            timer.stop();
            m_proxy.cut();
            QVERIFY2(reopenAndSettle(), qPrintable(name));

            const QString inSlurm = m_cluster.shell(u"squeue -h -S i -o %i -n "_s + name);
            QMap<slurm::JobNumber, QString> inRecord;
            for (const slurm::Job &job : m_session->jobs()) {
                if (job.name == name && m_session->record().submissionOf(job))
                    inRecord.insert(job.number, job.id);
            }
            QVERIFY2((inRecord.isEmpty() || inRecord.size() == stages)
                         && inRecord.values().join(u'\n') == inSlurm,
                     qPrintable(name + u": "_s + inSlurm));
            QVERIFY(told == Kind::Unknown || (told == Kind::Accepted) == !inSlurm.isEmpty());
            ++tally[(told == Kind::Unknown ? u"settled later, "_s : u"known at once, "_s)
                    + (inSlurm.isEmpty() ? u"no job"_s : u"a job"_s)];
        }
        // No submission that was declared void may come to life late.
        QCOMPARE(m_cluster.shell(u"squeue -h -o %j | grep -c ^cut"_s + QString::number(stages)).toInt(),
                 stages * (tally.value(u"settled later, a job"_s) + tally.value(u"known at once, a job"_s)));
        qInfo() << tally;
    }

    void whatCannotBeKnownIsSaidAndNotSentAgain()
    {
        const QString script = test::scriptWith({});
        m_cluster.shell(u"mkdir -p lost/.jobsmith-abc"_s);
        QVERIFY(slurm::JobStore(m_session->record().path(), profile().key())
                    .save({u"abc"_s, m_session->home() + u"/lost"_s, u"job.sh"_s, script}));
        QSignalSpy recovered(&slurm::Submitter::of(*m_session), &slurm::Submitter::recovered);
        m_session->refresh();
        EXPECT_SOON(!recovered.isEmpty());
        const auto outcome = recovered[0][0].value<slurm::SubmitOutcome>();
        QCOMPARE(outcome.kind, Kind::Unknown);
        QCOMPARE(m_cluster.shell(u"squeue -h -t all -n job.sh"_s), QString());
        QSignalSpy finished(
            new slurm::SubmitFlow(*m_session,
                                  {.script = slurm::Script(script),
                                   .folder = m_session->home() + u"/lost"_s,
                                   .fileName = u"job.sh"_s,
                                   .duplicates = slurm::SubmitRequest::Duplicates::AnswerRetry}),
            &slurm::SubmitFlow::finished);
        EXPECT_SOON(!finished.isEmpty());
        QCOMPARE(finished[0][0].value<slurm::SubmitOutcome>().kind, Kind::Duplicate);
        slurm::Submitter::of(*m_session).stopLookingFor(outcome.token);
        QVERIFY(m_session->record().unsettledSubmissions().isEmpty());
    }

    void anotherCopyLeavesASubmissionUnderWayAlone()
    {
        slurm::ClusterSession other(profile(), m_data->path());
        QVERIFY(test::open(other));
        const QSignalSpy recovered(&slurm::Submitter::of(other), &slurm::Submitter::recovered);
        QTimer meddling;
        connect(&meddling, &QTimer::timeout, [&] { slurm::Submitter::of(other).recover(); });
        meddling.start(0);
        QCOMPARE(submit(u"contested"_s).kind, Kind::Accepted);
        QCOMPARE(recovered.size(), 0);
    }

    void aGrowingLogArrivesWholeThroughCuts()
    {
        m_cluster.connection().run(
            {.script = u"for _ in {1..60}; do head -c 30011 /dev/urandom; sleep 0.05; done >growing"_s}, this,
            [](const auto &) {});
        slurm::LogStream stream(m_session->connection(), m_session->home() + u"/growing"_s, {});
        QByteArray seen;
        connect(&stream, &slurm::LogStream::grew, [&](const QByteArray &bytes) { seen += bytes; });
        QRandomGenerator random(1);
        for (int round = 0; round < 8; ++round) {
            m_proxy.cutAfter(random.bounded(200'000));
            EXPECT_SOON(m_session->state() == State::Offline);
            QVERIFY(test::open(*m_session));
            EXPECT_SOON(seen.size() > 0);
            if (seen.size() > 1'000'000)
                break;
        }
        EXPECT_SOON(seen.size() >= qsizetype(60) * 30011);
        QVERIFY(seen == test::readFile(m_session->home() + u"/growing"_s));
    }

    void aSilentLinkIsNoticedAndMendedUnasked()
    {
        const int logins = m_proxy.connections();
        m_proxy.silence();
        EXPECT_SOON(m_session->state() == State::Offline);
        EXPECT_CONTAINS(m_session->problem(), u"gone silent");
        QVERIFY(m_session->nextAttemptIn() && m_session->snapshot() && m_session->updatedAt() > 0);
        EXPECT_SOON(m_session->isCurrent());

        // A link that breaks again at once is given longer; the user's word ends the attempts.
        m_proxy.cut();
        EXPECT_SOON(m_session->state() == State::Offline);
        QVERIFY(m_session->nextAttemptIn() > std::chrono::seconds(1));
        m_session->close();
        QVERIFY(!m_session->nextAttemptIn());
        QCOMPARE(m_proxy.connections(), logins + 1);
    }

    void aHungControllerIsNamedAndStopsNoFile()
    {
        const QString pid = m_cluster.shell(u"echo text >file; cat $PRACTICE_CLUSTER/slurmctld.pid"_s);
        m_cluster.shell(u"kill -STOP "_s + pid);
        const auto thaw = qScopeGuard([&] { m_cluster.shell(u"kill -CONT "_s + pid); });
        m_session.emplace(profile(), m_data->path());
        m_session->open();
        EXPECT_SOON(m_session->state() == State::Ready);
        QCOMPARE(test::await<core::Result<ssh::FileRange>>([&](QObject *context, const auto &done) {
                     readFileRange(m_session->connection(), m_session->home() + u"/file"_s, 0, 99, context,
                                   done);
                 })->bytes,
                 "text\n"_ba);
        EXPECT_SOON(m_session->poller().currentInterval() > m_session->pollInterval());
        QCOMPARE(m_session->problem(), slurm::controllerIsDown().message);
        QVERIFY(m_session->state() == State::Ready && !m_session->isCurrent());
    }
};

static const bool faultsTest = test::registerSuite<FaultsTest>();
#include "FaultsTest.moc"
