#include "tests/ssh/Sshd.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QDir>
#include <QRegularExpression>

class PracticeClusterTest : public QObject
{
    Q_OBJECT

    /// Those whose environment names the cluster's private folder: its daemons, logins and jobs.
    static QStringList processesOf(const QString &folder)
    {
        QStringList pids = QDir(u"/proc"_s).entryList({u"[0-9]*"_s}, QDir::Dirs);
        pids.removeIf([&](const QString &pid) {
            return !(test::readFile(u"/proc/%1/environ"_s.arg(pid))
                     + test::readFile(u"/proc/%1/cmdline"_s.arg(pid)))
                        .contains(folder.toUtf8());
        });
        return pids;
    }

    /// Runs bash code with a network and mounts of its own, and returns all that it printed. $1 is `start`.
    static QString runIsolated(const QString &code, const QString &argument = {})
    {
        QProcess shell;
        shell.setProcessChannelMode(QProcess::MergedChannels);
        shell.start(u"unshare"_s,
                    {u"--net"_s, u"--mount"_s, u"bash"_s, u"-ec"_s, u"ip link set lo up\n"_s + code, u"-"_s,
                     test::sourcePath(u"resources/practice/start"_s), argument});
        EXPECT_SOON(shell.state() == QProcess::NotRunning);
        return QString::fromUtf8(shell.readAll());
    }

private slots:
    void standInReportsWhatSlurmAllocated()
    {
        test::TestCluster cluster;
        QCOMPARE(cluster.shell(u"squeue --noheader"_s), QString());
        QCOMPARE(cluster.shell(u"srun -p brighton hostname"_s), u"rtx01"_s);
        EXPECT_CONTAINS(cluster.shell(u"srun -p brighton nvidia-smi"_s), u"No devices");
        EXPECT_CONTAINS(cluster.shell(u"srun -p gpu --gres=gpu:a100_1g.10gb:1 nvidia-smi -L"_s),
                        u"GPU 2: NVIDIA A100 MIG 1g.10gb");
        QCOMPARE(
            cluster.shell(u"srun -p gpu -C gpu_32gb --gres=gpu:3 nvidia-smi -L | grep -c V100-SXM2-32GB"_s),
            u"3"_s);
    }

    void theHomeFolderOutlastsTheCluster()
    {
        const QTemporaryDir folder;
        QProcess cluster;
        cluster.start(test::sourcePath(u"resources/practice/start"_s),
                      {u"--exercises"_s, u"--home"_s, folder.filePath(u"home"_s)});
        EXPECT_SOON(cluster.peek(cluster.bytesAvailable()).contains("ready "));
        cluster.closeWriteChannel();
        EXPECT_SOON(cluster.state() == QProcess::NotRunning);
        QVERIFY(QFile::exists(folder.filePath(u"home/exercises"_s)));
    }

    void onlyLoopbackIsListenedOn()
    {
        test::TestCluster cluster;
        // From the login node, since a node cannot see whose the other nodes' sockets are.
        const QString listeners =
            cluster.shell(u"srun -p brighton sh -c 'echo; until [ -e seen ]; do sleep 0.1; done' | "
                          "{ read -r; ss -Hltnup; touch seen; }"_s);
        QStringList ours =
            listeners.split(u'\n').filter(QRegularExpression(u"\"(slurm|srun|sshd|munge|maria)"_s));
        QVERIFY2(!ours.filter(u"srun"_s).isEmpty() && ours.filter(u"slurmd"_s).size() >= 10,
                 qPrintable(listeners));
        ours.removeIf(
            [](const QString &line) { return line.simplified().section(u' ', 4, 4).startsWith(u"127."); });
        QCOMPARE(ours, QStringList());
    }

    void itRunsAJobWithNoNetwork_data()
    {
        QTest::addColumn<QByteArray>("hosts");
        QTest::newRow("IPv4") << "127.0.0.1 localhost\n"_ba;
        QTest::newRow("IPv6 too") << "127.0.0.1 localhost\n::1 localhost\n"_ba;
    }

    void itRunsAJobWithNoNetwork()
    {
        NEEDS_ROOT();
        QFETCH(const QByteArray, hosts);
        const QTemporaryDir folder;
        const QString said = runIsolated(uR"sh(
            mount --bind "$2" /etc/hosts
            coproc "$1"
            while read -r word rest <&"${COPROC[0]}" && [[ $word == step ]]; do :; done
            echo "$word $rest"
            ssh -F "$rest" practice 'srun -p brighton echo job ran'
            ss -Hltn | grep -Ev ' (127[.0-9]+|\[::1\]):[0-9]+ ' || echo only loopback
            input=${COPROC[1]}
            exec {input}>&-
            wait)sh"_s,
                                         test::writeFile(folder.filePath(u"hosts"_s), hosts));
        EXPECT_CONTAINS(said, u"job ran\nonly loopback");
    }

    void severalStartAtOnceOnAFreshComputer()
    {
        NEEDS_ROOT();
        const QString said = runIsolated(uR"sh(
            mount -t tmpfs none /run
            cp -a /etc /run/etc
            mount --bind /run/etc /etc
            sed -i -E '/^jobsmith-practice:/d; s/,?jobsmith-practice//' /etc/{passwd,shadow,group,gshadow}
            for _ in 1 2 3 4; do "$1" </dev/null | head -n 1 & done
            wait)sh"_s);
        QVERIFY2(said.count(u"step 0 "_s) == 4, qPrintable(said));
    }

    void nothingOutlivesACrashedOwner()
    {
        // `sleep` stands for the app: it holds the cluster's input, and is killed.
        QProcess owner;
        QProcess start;
        owner.setStandardOutputProcess(&start);
        owner.start(u"sleep"_s, {u"600"_s});
        start.start(test::sourcePath(u"resources/practice/start"_s), {u"--samples"_s});
        QByteArray said;
        EXPECT_SOON_CONTAINS((said += start.readAll()), "ssh_config\n");
        const QString folder = QFileInfo(QString::fromUtf8(said.trimmed()).section(u' ', -1)).path();
        QVERIFY(processesOf(folder).size() > 10);
        owner.kill();
        EXPECT_SOON(start.state() == QProcess::NotRunning && owner.state() == QProcess::NotRunning);
        QCOMPARE(processesOf(folder), QStringList());
        QVERIFY(!QFile::exists(folder));
    }
};

static const bool practiceClusterTest = test::registerSuite<PracticeClusterTest>();
#include "PracticeClusterTest.moc"
