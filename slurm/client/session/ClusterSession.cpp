#include "slurm/client/session/ClusterSession.h"

#include "slurm/client/remote/Logging.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/client/session/PracticeCluster.h"

namespace slurm {
namespace {

/// A known cluster's logs and files do not wait longer than this for its controller.
constexpr std::chrono::seconds patienceForDiscovery{3};
/// Logging in and discovering, after whatever the practice cluster reports.
constexpr int ownSteps = 2;

} // namespace

ClusterSession::ClusterSession(const ClusterProfile &profile, const QString &dataFolder, QObject *parent)
    : ClusterSession(profile, dataFolder, std::make_unique<ssh::Connection>(), core::Clock::system(), parent)
{
}

ClusterSession::ClusterSession(const ClusterProfile &profile, const QString &dataFolder,
                               std::unique_ptr<ssh::Connection> connection, core::Clock &clock,
                               QObject *parent)
    : QObject(parent)
    , m_profile(profile)
    , m_dataFolder(dataFolder)
    , m_clock(clock)
    , m_connection(std::move(connection))
    , m_store(dataFolder + u"/jobs.sqlite"_s, profile.key())
    , m_keeper(*m_connection, profile.snapshotPath(dataFolder), clock)
    , m_failure{Error::Kind::Cancelled, m_store.problem()}
{
    if (snapshot())
        m_clusterClock.setOffset(snapshot()->clockOffset);
    if (profile.isPractice())
        m_tracker.cancelAll();
    connectParts();
}

ClusterSession::~ClusterSession() = default;

void ClusterSession::connectParts()
{
    connect(m_connection.get(), &ssh::Connection::opened, this, &ClusterSession::begin);
    connect(m_connection.get(), &ssh::Connection::closed, this, [this](const Error &error) {
        if (m_state != State::Offline)
            goOffline(error);
    });
    connect(&m_reconnector, &Reconnector::due, this, [this] {
        m_state = State::Connecting;
        emit statusChanged();
        logIn(ssh::Connection::Attendance::Unattended);
    });
    connect(&m_keeper, &FactsKeeper::changed, this, &ClusterSession::factsChanged);
    connect(&m_keeper, &FactsKeeper::discovered, this, &ClusterSession::finishDiscovery);
    connect(&m_keeper, &FactsKeeper::discoveryFailed, this, &ClusterSession::failDiscovery);
    connect(&m_poller, &Poller::due, this, &ClusterSession::poll);
    connect(&m_tracker, &JobTracker::polled, this, &ClusterSession::finishPoll);
    connect(&m_tracker, &JobTracker::changed, this, &ClusterSession::jobsChanged);
    connect(&m_tracker, &JobTracker::changed, this, [this] { m_keeper.noteJobs(jobs()); });
    connect(&m_tracker, &JobTracker::problemChanged, this, &ClusterSession::statusChanged);
    connect(&m_tracker, &JobTracker::happened, this, &ClusterSession::happened);
    connect(&m_others, &ClusterWatch::jobsChanged, this, &ClusterSession::othersJobsChanged);
    connect(&m_others, &ClusterWatch::loadArrived, this, [this](const Load &load) {
        m_keeper.setLoad(load);
        emit loadChanged();
    });
}

QString ClusterSession::problem() const
{
    if (m_state != State::Ready)
        return m_failure.message;
    if (m_hasPolled && !m_tracker.problem().isEmpty())
        return m_tracker.problem();
    if (m_hasPolled && !m_others.problem().isEmpty())
        return m_others.problem();
    return m_keeper.problem();
}

std::chrono::seconds ClusterSession::pollInterval() const
{
    if (m_profile.pollInterval.count() > 0)
        return m_profile.pollInterval;
    return m_profile.isPractice() || (snapshot() && snapshot()->simulated) ? ClusterProfile::practiceInterval
                                                                           : ClusterProfile::politeInterval;
}

void ClusterSession::setProfile(const ClusterProfile &profile)
{
    Q_ASSERT(profile.key() == m_profile.key());
    m_profile = profile;
    m_poller.setInterval(pollInterval());
}

void ClusterSession::setUserCards(const QList<Card> &cards)
{
    m_keeper.setUserCards(cards);
}

void ClusterSession::open()
{
    if (m_state != State::Offline || m_profile.isSample())
        return;
    m_state = State::Connecting;
    m_failure.message.clear();
    m_reconnector.stop();
    emit statusChanged();
    if (m_profile.isPractice() && !m_practice)
        startPractice();
    else
        logIn(ssh::Connection::Attendance::Attended);
}

void ClusterSession::startPractice()
{
    // Each start is a new Slurm, whose numbers must not repeat those in the record.
    m_practice = new PracticeCluster({.samples = m_profile.hasSampleJobs,
                                      .home = m_dataFolder + u"/practice-home"_s,
                                      .firstJobNumber = m_store.highestNumber() + 1,
                                      .exercises = true},
                                     this);
    connect(m_practice, &PracticeCluster::progressed, this,
            [this](int done, int total, const QString &activity) {
                emit progressed(done + 1, total + ownSteps, activity);
            });
    connect(m_practice, &PracticeCluster::ready, this, [this](const ssh::Destination &destination) {
        m_practiceDestination = destination;
        logIn(ssh::Connection::Attendance::Attended);
    });
    connect(m_practice, &PracticeCluster::failed, this,
            [this](const QString &message) { goOffline({Error::Kind::Setup, message}); });
}

void ClusterSession::logIn(ssh::Connection::Attendance attendance)
{
    m_reconnecting = attendance == ssh::Connection::Attendance::Unattended;
    emit progressed(0, 0, Tr::tr("Logging in"));
    m_connection->open(m_profile.isPractice() ? m_practiceDestination : m_profile.destination, attendance);
}

void ClusterSession::begin()
{
    qCDebug(lcSession) << "Logged in to" << m_profile.title();
    m_reconnector.noteConnected();
    m_mayReconnect = m_mayReconnect && !m_connection->needsPerson();
    if (m_reconnecting && m_keeper.isFresh())
        return becomeReady();
    emit progressed(0, 0, Tr::tr("Asking the cluster about its partitions and GPUs"));
    m_keeper.discover();
    m_clock.callAfter(patienceForDiscovery, this, [this] {
        if (snapshot() && m_connection->state() == ssh::Connection::State::Open)
            becomeReady();
    });
}

void ClusterSession::finishDiscovery()
{
    m_clusterClock.setOffset(snapshot()->clockOffset);
    m_others.noteFreshNodes(pollInterval() / 2);
    if (!m_keeper.isRoutine())
        m_tracker.recallHistory();
    becomeReady();
    emit statusChanged();
}

void ClusterSession::failDiscovery(const Error &error)
{
    // The connection is about to say that it has closed.
    if (error.kind == Error::Kind::Network || error.kind == Error::Kind::Cancelled)
        return;
    if (m_state == State::Connecting && (!snapshot() || error.kind == Error::Kind::Setup))
        return goOffline({Error::Kind::Setup, error.message});
    // With a snapshot it goes on: there are logs to read, and the other commands may work.
    becomeReady();
    emit statusChanged();
}

void ClusterSession::becomeReady()
{
    if (m_state == State::Ready)
        return;
    m_state = State::Ready;
    m_mayReconnect = !m_connection->needsPerson();
    m_current = false;
    m_hasPolled = false;
    m_poller.setInterval(pollInterval());
    m_poller.start();
    emit statusChanged();
}

void ClusterSession::close()
{
    goOffline({Error::Kind::Cancelled});
}

void ClusterSession::goOffline(const Error &error)
{
    qCDebug(lcSession) << "Offline from" << m_profile.title() << error.message;
    m_state = State::Offline;
    m_failure = error;
    if (error.kind == Error::Kind::Cancelled)
        m_failure.message.clear();
    m_poller.stop();
    m_keeper.stop();
    m_connection->close();
    m_mayReconnect = m_mayReconnect && error.kind == Error::Kind::Network;
    if (m_mayReconnect)
        m_reconnector.schedule();
    else
        m_reconnector.stop();
    if (m_practice && !m_mayReconnect) {
        m_practice->stopAndDelete();
        m_practice = nullptr;
        m_keeper.setLoad({});
        m_tracker.cancelAll();
    }
    emit statusChanged();
}

void ClusterSession::refresh()
{
    if (m_state != State::Ready)
        return;
    if (!m_keeper.isFresh() && !m_keeper.isBusy())
        m_keeper.discover();
    m_files.revalidate();
    m_others.expire();
    m_poller.pollNow();
}

void ClusterSession::setWatch(Watch watch)
{
    m_others.setLevel(watch);
    if (m_state == State::Ready)
        m_others.poll(pollInterval() / 2);
}

void ClusterSession::poll()
{
    m_others.poll(pollInterval() / 2);
    m_tracker.poll(*snapshot());
}

void ClusterSession::finishPoll(bool succeeded)
{
    m_poller.finished(succeeded);
    if (m_state != State::Ready)
        return;
    m_hasPolled = true;
    if (succeeded)
        m_keeper.discoverIfDue();
    m_current = succeeded && m_others.problem().isEmpty();
    if (m_current)
        m_updatedAt = m_clock.now();
    emit polled();
    emit statusChanged();
}

void ClusterSession::expect(Job job)
{
    job.user = snapshot() ? snapshot()->user : QString();
    m_tracker.expect(job);
    m_poller.pollAfterAction();
}

Result<void> ClusterSession::setNote(const Job &job, const QString &note)
{
    Result<void> saved = m_store.setNote(job, note);
    m_tracker.relist();
    return saved;
}

void ClusterSession::recallJobs(qint64 from, qint64 until)
{
    m_tracker.recallHistory(from, until);
    m_poller.pollAfterAction();
}

void ClusterSession::control(JobAction action, const QList<Job> &jobs, const JobChange &change,
                             QObject *context, const std::function<void(const Result<void> &)> &done)
{
    runAll(*m_connection, {slurmQuery(commandFor(action, jobs, change))}, context,
           [this, done](const Outputs &outputs) {
               m_others.expire();
               m_poller.pollAfterAction();
               done(outputs[0].map([](const QString &) {}));
           });
}

} // namespace slurm
