#include "ssh/Files.h"
#include "tests/ssh/Sshd.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QRandomGenerator>

/// All of these run on a server that grants one channel, behind an unhelpful profile.
class ShellTest : public QObject
{
    Q_OBJECT

    test::Sshd m_sshd{"MaxSessions 1",
                      "echo Welcome; printf 'no line feed'; echo noise >&2; set -euC; readonly TMOUT=1; "
                      "IFS=:; export FROM_PROFILE=yes\n"};
    std::optional<test::Attempt> m_login;

    core::Result<ssh::Reply> run(const ssh::Command &command)
    {
        return test::run(m_login->connection, command);
    }
    bool isRunning(const QString &name) { return run({{u"pgrep"_s, u"-f"_s, u'^' + name}})->status == 0; }

private slots:
    void initTestCase()
    {
        m_sshd.trustHostKey();
        m_sshd.makeKey(u"key"_s);
    }

    void init()
    {
        m_login.emplace(m_sshd.destination(u"IdentityFile "_s + m_sshd.path(u"key"_s)));
        QVERIFY2(m_login->isOpen(), qPrintable(m_login->error.message));
    }

    void streamsAndStatusStayApart()
    {
        const auto reply = run({.script = u"printf %s $FROM_PROFILE; echo trouble >&2; sleep 1.2; exit 3"_s});
        QCOMPARE(reply->output, "yes"_ba);
        QCOMPARE(reply->standardError, u"trouble"_s);
        QCOMPARE(reply->status, 3);
        QCOMPARE(run({{u"no-such-program"_s}})->status, 127);
    }

    void argumentsStayText()
    {
        const QStringList words{u"$(exit)"_s,   u"it's \"so\""_s, u"a\nb\n"_s, u"-rf *"_s,
                                u"日本語 😀"_s, u"\\"_s,          QString()};
        QCOMPARE(run({QStringList{u"printf"_s, u"%s|"_s} + words})->text(), words.join(u'|') + u'|');
    }

    void megabytesOfAnyBytesGoThereAndBack()
    {
        QByteArray bytes(4 << 20, Qt::Uninitialized);
        QRandomGenerator random(1);
        std::ranges::generate(bytes, [&] { return static_cast<char>(random.generate()); });
        QVERIFY(run({.arguments = {u"cat"_s}, .input = bytes})->output == bytes);
    }

    void concurrentRepliesDoNotMix()
    {
        int right = 0;
        for (int i = 10; i < 40; ++i) {
            m_login->connection.run(
                {.script = u"yes %1 | head -n 20000"_s.arg(i)}, this,
                [&right, i](const core::Result<ssh::Reply> &reply) {
                    right += reply && reply->output == (QByteArray::number(i) + '\n').repeated(20000) ? 1 : 0;
                });
        }
        EXPECT_SOON(right == 30);
    }

    void aHungCommandHoldsNothingUpAndDiesWithItsContext()
    {
        auto context = std::make_unique<QObject>();
        m_login->connection.run({.script = u"exec -a hung-by-context sleep 600"_s}, context.get(),
                                [](const auto &) { QFAIL("A late answer"); });
        EXPECT_SOON(isRunning(u"hung-by-context"_s));
        context.reset();
        EXPECT_SOON(!isRunning(u"hung-by-context"_s));
        QCOMPARE(run({{u"echo"_s, u"alive"_s}})->output, "alive\n"_ba);
    }

    void aDeadlineEndsOnlyItsCommand()
    {
        const auto late =
            run({.arguments = {u"sleep"_s, u"600"_s}, .deadline = std::chrono::milliseconds(50)});
        QCOMPARE(late.error().kind, core::Error::Kind::Timeout);
        QVERIFY(run({{u"true"_s}}));
    }

    void aLostShellFailsItsRequests()
    {
        const auto reply = run({.script = u"kill -KILL $PPID; sleep 5"_s});
        QCOMPARE(reply.error().kind, core::Error::Kind::Network);
        QVERIFY(!m_login->isOpen());
    }

    void filesAreReadByRange()
    {
        const QString path = test::writeFile(m_sshd.path(u"home/a b/-x $y"_s), "0123456789");
        const auto read = [&](const QString &file, qint64 offset, qint64 most) {
            return test::await<core::Result<ssh::FileRange>>([&](QObject *context, const auto &done) {
                readFileRange(m_login->connection, file, offset, most, context, done);
            });
        };
        QCOMPARE(read(path, 2, 3)->bytes, "234"_ba);
        QCOMPARE(read(path, -4, 99)->offset, 6);
        QCOMPARE(read(path, -40, 99)->bytes, "0123456789"_ba);
        QCOMPARE(read(path, 20, 9)->fileSize, 10);
        QVERIFY(!read(path + u'x', 0, 9)->exists);
        EXPECT_CONTAINS(read(m_sshd.path(u"home"_s), 0, 9).error().message, u"not a regular file");
        const auto listing =
            test::await<core::Result<ssh::FolderListing>>([&](QObject *context, const auto &done) {
                listFolder(m_login->connection, u"."_s, context, done);
            });
        QCOMPARE(QStringList(listing->entries.at(0).path), QStringList{u"a b"_s});
    }
};

static const bool shellTest = test::registerSuite<ShellTest>();
#include "ShellTest.moc"
