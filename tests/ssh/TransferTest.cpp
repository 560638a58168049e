#include "ssh/transfer/Download.h"
#include "ssh/transfer/Upload.h"
#include "tests/ssh/TransferFixture.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QDir>

#include <sys/stat.h>

/// What arrives, through libssh and through the system's ssh.
class TransferTest : public QObject, protected test::TransferFixture
{
    Q_OBJECT

    QString modesBelow(const QString &folder)
    {
        return runLocally(u"cd \"$1\"; find . -mindepth 1 -printf '%P %m\\n' | LC_ALL=C sort"_s, folder);
    }

private slots:
    void initTestCase_data() { addTransportRows(); }
    void init() { reset(); }

    void aTreeGoesUpAndComesBack_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("through the shell") << QByteArray("a\0\xff\n", 4);
        QTest::newRow("on a channel") << noise(8'000'000);
    }

    void aTreeGoesUpAndComesBack()
    {
        QFETCH(const QByteArray, content);
        const QString odd = u"tree/-é $(x)/ a\n'b\\ "_s;
        test::writeFile(local(odd), content);
        test::writeFile(local(u"tree/empty"_s), {});
        QFile::setPermissions(test::writeFile(local(u"tree/run"_s), "true"), QFile::Permissions(0x7755));
        QFile::link(u"/etc/hostname"_s, local(u"tree/link"_s));
        const QStringList paths{local(u"tree"_s)};

        QCOMPARE(planUp(paths)->leftOut.special, QStringList(u"tree/link"_s));
        QCOMPARE(upload(planUp(paths)), QString());
        QCOMPARE(test::readFile(remote(odd)), content);
        QCOMPARE(shell(u"find . -type f -executable"_s), u"./tree/run"_s);
        QCOMPARE(planUp(paths)->unchanged, 3);

        QCOMPARE(download(planDown({u"tree"_s})), QString());
        QCOMPARE(test::readFile(local(u"back/"_s + odd)), content);
        QVERIFY(QFileInfo(local(u"back/tree/run"_s)).isExecutable());
        QCOMPARE(planDown({u"tree"_s})->unchanged, 3);
        shell(u"touch -d tomorrow tree/run"_s);
        QCOMPARE(planUp(paths)->newer, QStringList(u"tree/run"_s));
    }

    void aCancelledTransferLeavesTheOldFile()
    {
        const auto cancelled = [](ssh::Transfer *transfer) {
            const QPointer running(transfer);
            connect(transfer, &ssh::Transfer::progressed, transfer, [transfer](qint64 bytes) {
                if (bytes > 4'000'000)
                    transfer->deleteLater();
            });
            return test::eventually([&] { return !running; });
        };
        const QString big = test::writeFile(local(u"big"_s), {});
        QFile::resize(big, 4'000'000'000);
        shell(u"echo old >big; truncate -s 4G huge"_s);
        QVERIFY(cancelled(new ssh::Upload(connection(), *planUp({big}), nullptr)));
        EXPECT_SOON(shell(u"ls -A; cat big"_s) == u"big\nhuge\nold");
        QVERIFY(cancelled(new ssh::Download(connection(), *planDown({u"huge"_s}), nullptr)));
        EXPECT_SOON(QDir(local(u"back"_s)).isEmpty(QDir::Files | QDir::Hidden));
    }

    void linksLeadNothingOutOfTheFolder()
    {
        test::writeFile(local(u"data/x"_s), "x");
        shell(u"mkdir ../elsewhere; ln -s ../elsewhere data; mkdir out; echo y >out/y"_s);
        EXPECT_CONTAINS(upload(planUp({local(u"data"_s)})), u"is a link");
        QCOMPARE(shell(u"ls -A ../elsewhere"_s), QString());
        QDir().mkpath(local(u"back"_s));
        QFile::link(local(u"data"_s), local(u"back/out"_s));
        EXPECT_CONTAINS(download(planDown({u"out"_s})), u"could lead out");
        EXPECT_CONTAINS(download(planDown({u"../elsewhere"_s})), u"could lead out");
    }

    void aLinkDeepInAFolderIsNotReplacedUnasked()
    {
        test::writeFile(local(u"code/config"_s), "x");
        shell(u"mkdir code; ln -s ../elsewhere code/config"_s);
        QCOMPARE(planUp({local(u"code"_s)})->replaced, QStringList(u"code/config"_s));
    }

    void oneChannelTakesASecondLoginWhichIsKept()
    {
        logIn("MaxSessions 1");
        const QStringList big{test::writeFile(local(u"big"_s), noise(2'000'000))};
        QCOMPARE(upload(planUp({test::writeFile(local(u"small"_s), "s")})), QString());
        EXPECT_CONTAINS(upload(planUp(big)), u"another login");
        QVERIFY(test::await<core::Result<void>>(
            [&](QObject *context, const auto &done) { connection().addLogin(context, done); }));
        QCOMPARE(upload(planUp(big)), QString());
        QCOMPARE(download(planDown({u"big"_s})), QString());
        QCOMPARE(test::readFile(sshd().path(u"log"_s)).count("Accepted publickey"), 2);
    }

    void permissionsAreNeverWidened_data()
    {
        QTest::addColumn<QString>("size");
        QTest::newRow("through the shell") << u"10"_s;
        QTest::newRow("on a channel") << u"3M"_s;
    }

    void permissionsAreNeverWidened()
    {
        QFETCH(const QString, size);
        runLocally(uR"(cd "$1"; mkdir -m 700 private; mkdir -m 755 open; truncate -s %1 private/key open/run
                       chmod 600 private/key; chmod 755 open/run)"_s.arg(size),
                   local());
        const QStringList names{u"open"_s, u"private"_s};
        const QStringList paths{local(names[0]), local(names[1])};
        const QString asTheSource = u"open 755\nopen/run 755\nprivate 700\nprivate/key 600"_s;
        const QString allPrivate = u"open 700\nopen/run 700\nprivate 700\nprivate/key 600"_s;

        logIn({}, {}, "umask 022");
        QCOMPARE(upload(planUp(paths)), QString());
        QCOMPARE(modesBelow(remote()), asTheSource);
        for (const auto &[mask, modes] : {std::pair(022, asTheSource), std::pair(077, allPrivate)}) {
            const auto restore = qScopeGuard([old = umask(mask)] { umask(old); });
            QCOMPARE(download(planDown(names)), QString());
            QCOMPARE(modesBelow(local(u"back"_s)), modes);
            QDir(local(u"back"_s)).removeRecursively();
        }

        // What was made private there stays so when it is replaced.
        shell(u"chmod 700 open open/run; echo >>open/run"_s);
        QCOMPARE(upload(planUp(paths)), QString());
        QCOMPARE(modesBelow(remote()), allPrivate);

        logIn({}, {}, "umask 077");
        QCOMPARE(upload(planUp(paths)), QString());
        QCOMPARE(modesBelow(remote()), allPrivate);
    }

    void aNameThatIsNotUtf8IsNamedAsLeftOut()
    {
        const QString makeFiles = uR"(mkdir "$1/in"; echo 1 >"$1/in/plain"; echo 2 >"$1/in/"$'Jos\xe9')"_s;
        const QStringList leftOut{u"in/Jos\uFFFD"_s};
        runLocally(makeFiles, local());
        const Plan up = planUp({local(u"in"_s)});
        QCOMPARE(upload(up), QString());
        QCOMPARE(up->leftOut.notUtf8, leftOut);
        QCOMPARE(shell(u"ls -A in"_s), u"plain"_s);

        shell(u"rm -r in; "_s + makeFiles);
        const Plan down = planDown({u"in"_s});
        QCOMPARE(download(down), QString());
        QCOMPARE(down->leftOut.notUtf8, leftOut);
        QCOMPARE(test::readFile(local(u"back/in/plain"_s)), "1\n"_ba);
        // Qt cannot remove them.
        runLocally(u"rm -r \"$1/in\""_s, local());
        shell(u"rm -r in"_s);
    }

    void manySmallFilesArriveAsTheProgressSaysAndCancelStopsThem()
    {
        constexpr int files = 10'000;
        constexpr int fileBytes = 10;
        runLocally(
            u"cd \"$1\"; mkdir many; head -c %1 /dev/zero | split -a 4 -b %2 - many/"_s.arg(files * fileBytes)
                .arg(fileBytes),
            local());
        const auto arrived = [this] { return QDir(remote(u"many"_s)).entryList(QDir::Files).size(); };
        const QPointer transfer = new ssh::Upload(connection(), *planUp({local(u"many"_s)}), this);
        qint64 mostOverstated = 0;
        qsizetype atCancel = 0;
        connect(transfer, &ssh::Transfer::progressed, this, [&](qint64 bytes) {
            atCancel = arrived();
            mostOverstated = std::max(mostOverstated, bytes / fileBytes - atCancel);
            if (bytes / fileBytes >= 1000)
                transfer->deleteLater();
        });
        EXPECT_SOON(!transfer);
        QCOMPARE(mostOverstated, 0);

        // The far end removes its stages as the last thing that it does.
        EXPECT_SOON(shell(u"ls -A . many | grep jobsmith-par[t]"_s).isEmpty());
        // The far end works on, in pieces of up to 400 files, until the Cancel gets there.
        QVERIFY2(arrived() - atCancel <= 1600, qPrintable(u"%1, then %2"_s.arg(atCancel).arg(arrived())));
    }
};

static const bool transferTest = test::registerSuite<TransferTest>();
#include "TransferTest.moc"
