#include "tests/support/TestCluster.h"

#include "slurm/client/session/ClusterSession.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

namespace test {
namespace {

QStringList launcher()
{
    const QString root = qEnvironmentVariable("JOBSMITH_ROOT");
    if (root.isEmpty())
        return {};
    return {sourcePath(u"resources/roots/enter"_s), root};
}

} // namespace

core::Result<ssh::Reply> run(ssh::Connection &connection, const ssh::Command &command)
{
    return await<core::Result<ssh::Reply>>(
        [&](QObject *context, const auto &done) { connection.run(command, context, done); });
}

bool open(slurm::ClusterSession &session)
{
    using enum slurm::ClusterSession::State;
    session.open();
    return eventually([&] { return session.state() != Connecting && !session.awaitsModules(); })
        && session.state() == Ready;
}

TestCluster::TestCluster(const QString &layout)
    : m_cluster({.layout = layout, .launcher = launcher()})
{
    const auto giveUp = [](const QString &message) { qFatal("%s", qPrintable(message)); };
    const QObject whileStarting;
    QObject::connect(&m_cluster, &slurm::PracticeCluster::failed, &whileStarting, giveUp);
    QObject::connect(&m_connection, &ssh::Connection::closed, &whileStarting,
                     [&](const core::Error &error) { giveUp(error.message); });
    QObject::connect(
        &m_cluster, &slurm::PracticeCluster::ready, &whileStarting,
        [this](const ssh::Destination &destination) { m_connection.open(m_destination = destination); });
    if (!eventually([this] { return m_connection.state() == ssh::Connection::State::Open; }))
        giveUp(u"The practice cluster did not come up"_s);
}

QString TestCluster::shell(const QString &code, const QByteArray &input)
{
    const auto reply =
        run(m_connection, {.script = code, .input = input, .deadline = std::chrono::seconds(110)});
    if (!reply)
        fail(reply.error().message);
    return reply->text().trimmed();
}

void TestCluster::awaitEmptyQueue()
{
    // slurmd refuses a job whose last run it has seen end within the same second or two.
    const QString code = u"for job in $(squeue -rh -t PD -o '%i %r' | sed -n 's/ BeginTime//p'); do "
                         "sleep 3; scontrol update JobId=$job StartTime=now; done >/dev/null 2>&1; "
                         "sleep 0.2; squeue -ho '%i %T %r'"_s;
    EXPECT_SOON(shell(code) == QString());
}

} // namespace test
