#include "slurm/client/submit/Submitter.h"
#include "tests/project/RunFixture.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Proxy.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QElapsedTimer>
#include <QRandomGenerator>

/// A project's submissions behind a bad network, and onto a full disk.
class RunFaultsTest : public QObject
{
    Q_OBJECT

    using Kind = slurm::SubmitOutcome::Kind;

    test::TestCluster m_cluster;
    test::Proxy m_proxy{m_cluster.destination()};
    QTemporaryDir m_data;
    std::optional<slurm::ClusterSession> m_session;

    bool reopenAndSettle()
    {
        m_session.emplace(slurm::ClusterProfile{m_proxy.destination(), std::chrono::minutes(1)},
                          m_data.path());
        slurm::Submitter::of(*m_session);
        const slurm::JobStore &record = m_session->record();
        return test::open(*m_session) && test::eventually([&] {
                   return m_session->isCurrent() && record.unsettledSubmissions().isEmpty()
                       && record.submissionsIn(slurm::Submission::State::Unsent).isEmpty();
               });
    }

    /// Each round changes, adds and deletes files, by enough to need a channel every other time.
    static void edit(const test::SampleProject &project, int round)
    {
        project.write(u"job.sh"_s, test::scriptWith(u"-H -J r%1"_s.arg(round)).toUtf8());
        QFile::remove(project.path(u"only-%1"_s.arg(round - 1)));
        project.write(u"only-%1"_s.arg(round),
                      QByteArray::number(round).repeated(round % 2 == 0 ? 10 : 120'000));
        for (int i = 0; i < 5; ++i)
            project.write(u"src/%1.py"_s.arg(i), QByteArray::number(round));
    }

private slots:
    void init() { QVERIFY2(reopenAndSettle(), qPrintable(m_session->problem())); }

    /// JOBSMITH_CUTS and JOBSMITH_SEED make a longer or another run.
    void noCutLeavesAJobWithHalfItsCode()
    {
        const QString sums = u"find . -name '.git' -prune -o -name '.jobsmith*' -prune -o -type f -print0 "
                             "| LC_ALL=C sort -z | xargs -0 sha256sum"_s;
        QRandomGenerator random(qEnvironmentVariableIntValue("JOBSMITH_SEED"));
        const int cuts = std::max(qEnvironmentVariableIntValue("JOBSMITH_CUTS"), 16);
        const test::SampleProject project;
        project.addSources(u"lib"_s, 50);
        const QString folder = m_session->home() + u"/cuts"_s;
        const auto submit = [&] {
            return test::submit(*m_session, test::runRequest(*m_session, project, folder)).kind;
        };
        qint64 bytes[2] = {};
        qint64 duration = 0;
        for (const int round : {0, 1, 2}) {
            edit(project, round);
            QElapsedTimer clock;
            clock.start();
            const qint64 before = m_proxy.bytesPassed();
            QCOMPARE(submit(), Kind::Accepted);
            bytes[round % 2] = m_proxy.bytesPassed() - before;
            duration = clock.elapsed();
        }

        QMap<QString, int> tally;
        for (int round = 3; round < cuts + 3; ++round) {
            edit(project, round);
            // By bytes, a cut falls inside a message; by time, also while the cluster is at work.
            QTimer timer;
            connect(&timer, &QTimer::timeout, &m_proxy, &test::Proxy::cut);
            if (round % 4 < 2)
                m_proxy.cutAfter(random.bounded(bytes[round % 2]));
            else
                timer.start(static_cast<int>(random.bounded(duration * 5 / 4)));
            const Kind told = submit();
            timer.stop();
            m_proxy.cut();
            QVERIFY(reopenAndSettle());

            const QString jobs = m_cluster.shell(u"squeue -h -o %Z -n r%1"_s.arg(round));
            QCOMPARE(m_cluster.shell(u"find %1/runs -maxdepth 1 -name '*-r%2'"_s.arg(folder).arg(round)),
                     jobs);
            QVERIFY(told == Kind::Unknown || (told == Kind::Accepted) == !jobs.isEmpty());
            if (!jobs.isEmpty())
                QCOMPARE(m_cluster.shell(u"cd %1 && %2"_s.arg(jobs, sums)), project.shell(sums));
            ++tally[jobs.isEmpty() ? u"no job"_s : u"a job"_s];
        }
        QCOMPARE(submit(), Kind::Accepted);
        // A stage that was cut before it named its maker waits a day to be removed.
        QCOMPARE(m_cluster.shell(u"find cuts/.jobsmith/stages -name maker -size +0"_s), QString());
        qInfo() << tally;
    }

    void aFullDiskSubmitsNothingAndLeavesNoRun()
    {
        QObject mount;
        m_cluster.connection().run(
            {.script =
                 u"mkdir small; exec unshare --map-root-user --mount sh -c "
                 "'mount -t tmpfs -o size=256k none small && echo /proc/$$/root$PWD/small >where && exec sleep 600'"_s},
            &mount, [](const auto &) {});
        EXPECT_SOON(!m_cluster.shell(u"cat where"_s).isEmpty());
        const QString folder = m_cluster.shell(u"cat where"_s) + u"/project"_s;
        const test::SampleProject project;
        project.write(u"job.sh"_s, test::scriptWith(u"-H -J full"_s).toUtf8());
        // The first does not arrive. The second does, and then there is no room for the run's copy.
        for (const int size : {400'000, 150'000}) {
            project.write(u"weights"_s, QByteArray(size, 'x'));
            const slurm::SubmitOutcome outcome =
                test::submit(*m_session, test::runRequest(*m_session, project, folder));
            QCOMPARE(outcome.kind, Kind::NotSubmitted);
            QVERIFY2(outcome.message.contains(QRegularExpression(u"No space|is full"_s)),
                     qPrintable(outcome.message));
            EXPECT_SOON(m_cluster.shell(u"cd %1 && find runs .jobsmith/stages -mindepth 1"_s.arg(folder))
                        == QString());
        }
        // A small upload goes another way.
        m_cluster.shell(
            u"cd %1 && rm -rf .jobsmith/code/* && head -c 220000 /dev/zero >filler"_s.arg(folder));
        project.write(u"weights"_s, QByteArray(80'000, 'y'));
        EXPECT_CONTAINS(test::submit(*m_session, test::runRequest(*m_session, project, folder)).message,
                        u"is full");
        QCOMPARE(m_cluster.shell(u"squeue -h -t all -n full"_s), QString());
    }

    void aDamagedContentIsNeverRun()
    {
        const test::SampleProject project;
        project.write(u"job.sh"_s, test::scriptWith(u"-H"_s).toUtf8());
        project.write(u"a.py"_s, "right");
        const QString folder = m_session->home() + u"/damaged"_s;
        const slurm::SubmitRequest request = test::runRequest(*m_session, project, folder);
        test::writeFile(slurm::ContentStore(m_data.path()).pathOf(slurm::sumOf("right")), "wrong");
        EXPECT_CONTAINS(test::submit(*m_session, request).message, u"not exactly what was sent");
        QCOMPARE(test::submit(*m_session, test::runRequest(*m_session, project, folder)).kind,
                 Kind::Accepted);
        QCOMPARE(m_cluster.shell(u"cat damaged/runs/*/a.py"_s), u"right"_s);
    }
};

static const bool runFaultsTest = test::registerSuite<RunFaultsTest>();
#include "RunFaultsTest.moc"
