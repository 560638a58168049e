#include "core/Json.h"
#include "slurm/client/jobs/JobQueries.h"
#include "slurm/client/logs/LogFollower.h"
#include "slurm/client/session/ClusterSession.h"
#include "slurm/client/submit/StartComparison.h"
#include "slurm/client/submit/Submitter.h"
#include "slurm/jobs/GpuMap.h"
#include "slurm/jobs/LogPaths.h"
#include "templates/Fitting.h"
#include "templates/Folders.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QSignalSpy>
#include <QTemporaryDir>

class ClientTest : public QObject
{
    Q_OBJECT

    using Kind = slurm::SubmitOutcome::Kind;

    test::TestCluster m_cluster;
    std::optional<QTemporaryDir> m_data;
    std::optional<slurm::ClusterSession> m_session;

    bool reopen()
    {
        m_session.emplace(slurm::ClusterProfile{m_cluster.destination(), std::chrono::seconds(1)},
                          m_data->path());
        slurm::Submitter::of(*m_session);
        return test::open(*m_session);
    }

    /// Puts a shell script in front of a program, for faults that the cluster cannot produce.
    /// It holds until the next test; "$real" is the program itself.
    void wrap(const QString &program, const QString &code)
    {
        m_cluster.shell(u"cat >wrappers/%1; chmod +x wrappers/%1"_s.arg(program),
                        u"#!/bin/bash\nreal=/usr/bin/%1\n%2\n"_s.arg(program, code).toUtf8());
    }

    QString folder() const
    {
        return m_session->home() + u'/' + QLatin1StringView(QTest::currentTestFunction());
    }

    slurm::SubmitOutcome submit(const slurm::SubmitRequest &request)
    {
        return test::await<slurm::SubmitOutcome>([&](QObject *context, const auto &done) {
            slurm::Submitter::of(*m_session).submit(request, context, done);
        });
    }

    slurm::SubmitOutcome submit(const QString &text)
    {
        return submit({slurm::Script(text), folder(), u"job.sh"_s});
    }

    slurm::Job job(slurm::JobNumber number) const
    {
        const auto found = std::ranges::find(m_session->jobs(), number, &slurm::Job::number);
        return found == m_session->jobs().end() ? slurm::Job() : *found;
    }

private slots:
    void initTestCase()
    {
        m_cluster.shell(
            u"mkdir wrappers; echo 'PATH=~/wrappers:$PATH; export SQUEUE_STATES=CD SINFO_PARTITION=gpu' >>.bash_profile"_s);
    }

    void init()
    {
        m_session.reset();
        m_cluster.shell(
            u"rm -f wrappers/*; scancel --user=$USER; while [[ $(squeue -h) ]]; do sleep 0.1; done"_s);
        m_data.emplace();
        QVERIFY2(reopen(), qPrintable(m_session->problem()));
    }

    void discoveryMatchesTheRecordedSnapshot()
    {
        const QJsonObject live = toJson(m_session->facts());
        const QJsonObject recorded = toJson(test::practiceFacts());
        for (const auto key :
             {"partitions"_L1, "nodeGroups"_L1, "associations"_L1, "qos"_L1, "defaultAccount"_L1})
            QCOMPARE(live[key], recorded[key]);
        QCOMPARE(live["modules"_L1]["prerequisites"_L1], recorded["modules"_L1]["prerequisites"_L1]);
        QCOMPARE(m_session->facts().load.size(), 10);
    }

    void aCopyOfAForeignJobHasWhatWasTyped()
    {
        if (m_session->facts().dialect().isBefore({21, 8}))
            QSKIP("This version's accounting does not keep the command line.");
        const slurm::JobNumber number =
            m_cluster
                .shell(u"sbatch --parsable --mem=2G -a 1-2 -p gpu --gres=gpu:2 --nice /dev/stdin one two"_s,
                       test::scriptWith(u"--mem=1G"_s).toUtf8())
                .toLongLong();
        EXPECT_SOON(m_cluster.shell(u"sacct -nXP -o SubmitLine -j %1"_s.arg(number)).contains(u"sbatch")
                    && job(number).number == number);
        const auto copy = test::await<slurm::JobScript>(
            [&](QObject *context, const auto &done) { findScript(*m_session, job(number), context, done); });
        for (const QStringView directive : {u"--mem=2G", u"--array=1-2", u"--gres=gpu:2", u"--nice\n"})
            EXPECT_CONTAINS(copy.submission.script, directive);
        QCOMPARE(copy.submission.arguments, QStringList({u"one"_s, u"two"_s}));
    }

    void oddNamesStayTextAndTheEndIsKept()
    {
        const QString text = test::scriptWith(u"-J 'a|b $(id) é'; -o out.%J.%N; -e %4j.err"_s,
                                              u"echo \"$1\"; echo bad >&2; exit 3"_s);
        const auto outcome =
            submit({slurm::Script(text), folder() + u"/it's $(a) b"_s, u"-x y.sh"_s, {u"`arg` 1"_s}});
        QCOMPARE(outcome.kind, Kind::Accepted);
        EXPECT_SOON(job(outcome.number).state == u"FAILED");
        m_session.emplace(slurm::ClusterProfile{m_cluster.destination()}, m_data->path());
        const slurm::Job kept = job(outcome.number);
        QCOMPARE(kept.name, u"a|b $(id) é"_s);
        QCOMPARE(kept.exitCode, 3);
        QCOMPARE(m_session->record().submissionOf(kept)->script, text);
        QCOMPARE(m_cluster.shell(u"cat "_s
                                 + ssh::quote(*logPath(kept, slurm::Stream::Output, m_session->snapshot()))),
                 u"`arg` 1"_s);
        QCOMPARE(m_cluster.shell(u"cat "_s
                                 + ssh::quote(*logPath(kept, slurm::Stream::Error, m_session->snapshot()))),
                 u"bad"_s);
        QCOMPARE(m_cluster.shell(u"find . -name '.jobsmith-*'"_s), QString());
    }

    void lineFeedsBreakNoRow()
    {
        const QString name = u"two\nlines $(touch ran) <b>"_s;
        const QString place = folder() + u"/-a\nb'"_s;
        m_cluster.shell(u"mkdir -p %1 && cd %1 && sbatch -H -J %2 --wrap true"_s.arg(ssh::quote(place),
                                                                                     ssh::quote(name)));
        QCOMPARE(submit({slurm::Script(test::scriptWith(u"-H"_s)), place, u"c\nd.sh"_s}).kind,
                 Kind::Accepted);
        const auto waiting = [this](const QString &wanted) {
            const auto found = std::ranges::find(m_session->jobs(), wanted, &slurm::Job::name);
            return found != m_session->jobs().end() && found->reason == u"JobHeldUser" ? found->workDir
                                                                                       : QString();
        };
        EXPECT_SOON(waiting(name) == place && waiting(u"c\nd.sh"_s) == place);
        QCOMPARE(m_cluster.shell(u"find . -name ran"_s), QString());
    }

    void onlyMyOwnFileIsReplacedUnasked()
    {
        QCOMPARE(submit(test::scriptWith(u"-H"_s)).kind, Kind::Accepted);
        QCOMPARE(submit(test::scriptWith(u"-H; -J edited"_s)).kind, Kind::Accepted);
        m_cluster.shell(u"echo theirs >%1/job.sh"_s.arg(folder()));
        QCOMPARE(submit(test::scriptWith(u"-H"_s)).kind, Kind::FileInTheWay);
        QCOMPARE(m_cluster.shell(u"cat %1/job.sh"_s.arg(folder())), u"theirs"_s);
        QCOMPARE(submit({slurm::Script(test::scriptWith(u"-H"_s)), folder(), u"job.sh"_s, {}, true}).kind,
                 Kind::Accepted);
    }

    void slurmsOwnWordsAreKept()
    {
        const auto refused = submit(test::scriptWith(u"-p nonesuch"_s));
        QCOMPARE(refused.kind, Kind::Refused);
        EXPECT_CONTAINS(refused.slurmSaid, u"invalid partition specified: nonesuch");
        const auto accepted = submit(test::scriptWith(u"-H -N 2 -n 1"_s));
        QCOMPARE(accepted.kind, Kind::Accepted);
        EXPECT_CONTAINS(accepted.slurmSaid, u"can't run 1 processes on 2 nodes");
    }

    void aFolderThatCannotTakeItIsNamed()
    {
        EXPECT_CONTAINS(
            submit({slurm::Script(test::scriptWith({})), u"/usr/nonesuch"_s, u"job.sh"_s}).message,
            u"Permission denied");
        QCOMPARE(submit(test::scriptWith(u"-H"_s)).kind, Kind::Accepted);
        wrap(u"cat"_s, u"$real >/dev/full"_s);
        EXPECT_CONTAINS(submit(test::scriptWith(u"-J new"_s)).message,
                        u"No space left on device. Free some space");
        EXPECT_CONTAINS(m_cluster.shell(u"cat %1/job.sh"_s.arg(folder())), u"-H");
    }

    void aLinkCutDuringSbatchFindsTheOneJob()
    {
        wrap(
            u"sbatch"_s,
            u"[[ $1 == --help ]] || { touch ~/began; until [[ -e ~/cut ]]; do sleep 0.05; done; }; exec $real \"$@\""_s);
        std::optional<slurm::SubmitOutcome> first;
        slurm::Submitter::of(*m_session)
            .submit({slurm::Script(test::scriptWith(u"-H -J once --comment=mine"_s)), folder(), u"job.sh"_s},
                    this, [&](const auto &outcome) { first = outcome; });
        m_cluster.shell(u"until [[ -e began ]]; do sleep 0.05; done"_s);
        m_session->close();
        QCOMPARE(first->kind, Kind::Unknown);
        m_cluster.shell(u"touch cut"_s);
        QVERIFY(reopen());
        EXPECT_SOON(m_session->record().unsettledSubmissions().isEmpty());
        const QString queue = m_cluster.shell(u"squeue -h -n once -o '%i %k'"_s);
        QCOMPARE(queue.section(u' ', 1), u"mine"_s);
        QVERIFY(m_session->record().submissionOf(job(queue.section(u' ', 0, 0).toLongLong())));
    }

    void aTokenThatNeverLeftIsSettled()
    {
        QVERIFY(slurm::JobStore(m_data->filePath(u"jobs.sqlite"_s), m_session->profile().key())
                    .save({u"abc"_s, m_session->home(), u"job.sh"_s, u"#!/bin/sh"_s}));
        QSignalSpy recovered(&slurm::Submitter::of(*m_session), &slurm::Submitter::recovered);
        EXPECT_SOON(!recovered.isEmpty());
        QCOMPARE(recovered[0][0].value<slurm::SubmitOutcome>().kind, Kind::NotSubmitted);
    }

    void cancellingFreesTheCards()
    {
        m_session->setWatch(slurm::ClusterSession::Watch::Everyone);
        const auto p100 = [this] {
            const auto map = mapGpus(*m_session->snapshot(), m_session->facts().load, m_session->jobs());
            return *std::ranges::find(map, u"P100"_s,
                                      [](const slurm::FlavourMap &flavour) { return flavour.kind.model; });
        };
        const auto number =
            submit(test::scriptWith(u"-p gpucompute --gres=gpu:1 -a 0-4"_s, u"sleep 600"_s)).number;
        EXPECT_SOON(p100().nodes[0].mine == 2 && p100().waitingJobs == 3);
        QCOMPARE(job(number).taskCount(), 3);
        QVERIFY(test::await<core::Result<void>>([&](QObject *context, const auto &done) {
            m_session->control(slurm::JobAction::Cancel, {job(number), job(number + 1), job(number + 2)}, {},
                               context, done);
        }));
        EXPECT_SOON(p100().tally.free == 2 && job(number + 1).state == u"CANCELLED"
                    && job(number).state == u"CANCELLED");
    }

    void aJobThatLeftTheQueueIsFoundInAccounting()
    {
        wrap(u"squeue"_s, u"true"_s);
        const auto number = submit(test::scriptWith(u"-o kept-%j.log"_s, u"exit 7"_s)).number;
        EXPECT_SOON(job(number).state == u"FAILED");
        QCOMPARE(job(number).exitCode, 7);
        QCOMPARE(logPath(job(number), slurm::Stream::Output, nullptr).value(),
                 u"%1/kept-%2.log"_s.arg(folder()).arg(number));
    }

    void anSacctThatIsOlderThanTheControllerStillAnswers()
    {
        wrap(u"scontrol"_s, u"$real \"$@\" | sed 's/^\\(SLURM_VERSION *= \\).*/\\126.05.0/'"_s);
        wrap(u"sacct"_s, u"exec $real \"${@/StdOut/Nonesuch}\""_s);
        wrap(u"squeue"_s, u"true"_s);
        QVERIFY(reopen());
        QCOMPARE(m_session->snapshot()->version()->year, 26);
        const auto number = submit(test::scriptWith({}, u"exit 7"_s)).number;
        EXPECT_SOON(job(number).state == u"FAILED");
    }

    void aClusterWithoutAccountingOrModulesWorks()
    {
        wrap(u"scontrol"_s, u"$real \"$@\" | sed 's,accounting_storage/slurmdbd,accounting_storage/none,'"_s);
        m_cluster.shell(
            u"cp .bash_profile kept; echo 'unset -f module; unset LMOD_DIR BASH_ENV' >>.bash_profile"_s);
        const bool opened = reopen();
        m_cluster.shell(u"mv kept .bash_profile"_s);
        QVERIFY2(opened, qPrintable(m_session->problem()));
        QVERIFY(!m_session->snapshot()->associations);
        QCOMPARE(m_session->facts().modules->prerequisites.keys(), QStringList());
        const QString script = templates::fit(templates::builtIn()[0].script, m_session->facts());
        QCOMPARE(test::codesIn(test::checkText(script, m_session->facts())), QString());
        wrap(u"squeue"_s, u"true"_s);
        const auto number = submit(script).number;
        EXPECT_SOON(job(number).state == slurm::Job::lostState);
    }

    void badRepliesKeepTheOldRowsAndSaySo()
    {
        const auto number = submit(test::scriptWith(u"-H"_s)).number;
        EXPECT_SOON(job(number).reason == u"JobHeldUser");
        wrap(u"squeue"_s, u"echo 'not a row'"_s);
        EXPECT_SOON(!m_session->isCurrent());
        EXPECT_CONTAINS(m_session->problem(), u"not a row");
        QCOMPARE(job(number).reason, u"JobHeldUser"_s);
        QVERIFY(m_session->poller().currentInterval() > m_session->pollInterval());
        m_cluster.shell(u"rm wrappers/squeue"_s);
        EXPECT_SOON(m_session->isCurrent() && m_session->problem().isEmpty());
    }

    void aLogIsFollowedThroughTruncationAndReconnection()
    {
        slurm::LogFollower follower(m_session->connection(), m_session->home() + u"/log"_s, 0, 1024);
        QSignalSpy missing(&follower, &slurm::LogFollower::missing);
        QByteArray seen;
        connect(&follower, &slurm::LogFollower::began, [&] { seen += '^'; });
        connect(&follower, &slurm::LogFollower::grew, [&](const QByteArray &bytes) { seen += bytes; });
        EXPECT_SOON(!missing.isEmpty());
        m_cluster.shell(u"printf one >log"_s);
        EXPECT_SOON(seen == "^one");
        m_session->close();
        m_cluster.shell(u"printf two >>log"_s);
        QVERIFY(test::open(*m_session));
        EXPECT_SOON(seen == "^onetwo");
        m_cluster.shell(u"printf new >log"_s);
        EXPECT_SOON(seen == "^onetwo^new");
    }

    void busyCardsGetALaterEstimate()
    {
        const auto number =
            submit(test::scriptWith(u"-p gpucompute --gres=gpu:2 -t 60"_s, u"sleep 600"_s)).number;
        EXPECT_SOON(job(number).state == u"RUNNING");
        wrap(u"sbatch"_s, u"pwd >>~/calls; exec $real \"$@\""_s);
        QList<slurm::StartOption> options =
            startOptions(slurm::Script(test::scriptWith(u"--gres=gpu:2 -t 10"_s)), m_session->facts());
        QVERIFY(options.size() > slurm::mostEstimates);
        std::ranges::stable_partition(
            options, [](const slurm::StartOption &option) { return option.partition == u"gpucompute"; });
        const auto results = test::await<QList<slurm::StartOption>>([&](QObject *context, const auto &done) {
            estimateStarts(m_session->connection(), *m_session->snapshot(), options, u"/tmp/not-yet"_s,
                           context, done);
        });
        QCOMPARE(results[slurm::mostEstimates - 1].partition, u"gpucompute"_s);
        QVERIFY(results[slurm::mostEstimates - 1].start > *results[0].start + 3000);
        QCOMPARE(m_cluster.shell(u"grep -cx /tmp calls"_s).toInt(), slurm::mostEstimates);
    }
};

static const bool clientTest = test::registerSuite<ClientTest>();
#include "ClientTest.moc"
