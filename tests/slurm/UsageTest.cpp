#include "slurm/commands/AssocMgr.h"
#include "slurm/commands/Quota.h"
#include "slurm/commands/Sshare.h"
#include "slurm/usage/NodeUse.h"
#include "slurm/usage/WaitingLine.h"
#include "tests/support/Suite.h"

/// Priority, limits, disks and nodes, from replies that the practice cluster cannot give.
class UsageTest : public QObject
{
    Q_OBJECT

    using Status = slurm::Summary::Status;

    static QStringList gaugesOf(const slurm::Summary &summary)
    {
        QStringList lines;
        for (const slurm::Gauge &gauge : summary.gauges)
            lines << gauge.title + u": "_s + gauge.amount + (gauge.isAlarming ? u"!"_s : QString());
        return lines;
    }

    static slurm::LineEntry waiting(int number, const QString &user, const QString &partition, int priority,
                                    const QString &reason = u"Priority"_s, const QString &tasks = {})
    {
        return {{.number = number,
                 .id = QString::number(number),
                 .arrayTasks = tasks,
                 .user = user,
                 .partition = partition,
                 .state = u"PENDING"_s,
                 .reason = reason},
                priority};
    }

    static slurm::Summary limitsIn(const QString &reply, const QString &priorityType = u"multifactor"_s)
    {
        const slurm::Snapshot snapshot{
            .user = u"alex"_s,
            .associations =
                QList<slurm::Association>{{.account = u"lab"_s, .qosNames = {u"normal"_s, u"long"_s}}},
            .qos = QList<slurm::Qos>{{.name = u"normal"_s, .limits = {.perUser = {{u"gres/gpu"_s, 8}}}},
                                     {.name = u"long"_s, .limits = {.maxJobs = 2}}}};
        const auto found = parseAllowances(reply, snapshot);
        if (!found)
            test::fail(found.error().message);
        return describeAllowances(
            *found, slurm::parsePriorityRules(u"PriorityType = priority/"_s + priorityType), snapshot);
    }

    const QString m_accounts = uR"(Association Records
ClusterName=c Account=root UserName= Partition= Priority=0 ID=1
    ParentAccount= Lineage=/ DefAssoc=No
ClusterName=c Account=dept UserName= Partition= Priority=0 ID=2
    ParentAccount=root(1) Lineage=/dept/ DefAssoc=No
    GrpTRESMins=cpu=N(5),billing=60000(57000),gres/gpu=300000(110400),fs/disk=9(1)
ClusterName=c Account=elsewhere UserName= Partition= Priority=0 ID=3
    ParentAccount=root(1) Lineage=/elsewhere/ DefAssoc=No
    GrpTRES=gres/gpu=1(1)
ClusterName=c Account=lab UserName= Partition= Priority=0 ID=4
    ParentAccount=dept(2) Lineage=/dept/lab/ DefAssoc=No
    MaxJobs= MaxJobsAccrue= MaxSubmitJobs=200(950) MaxWallPJ=
)"_s;
    const QString m_ownAssociation =
        uR"(ClusterName=c Account=lab UserName=alex(1001) Partition= Priority=0 ID=5
    ParentAccount= Lineage=/dept/lab/0-alex/ DefAssoc=Yes
    GrpJobs=N(3) GrpJobsAccrue=N(0)
    MaxJobs= MaxJobsAccrue= MaxSubmitJobs=200(4) MaxWallPJ=
)"_s;

private slots:
    void initTestCase() { QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates)); }
    void cleanupTestCase() { QLocale::setDefault(QLocale::system()); }

    void priorityIsPutInWords_data()
    {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("shares");
        QTest::addColumn<QString>("expected");
        const QString weighted = u"Type = priority/multifactor;WeightFairShare = 100;WeightAge = 10;"_s;
        const QString classic = weighted + u"Flags = NO_FAIR_TREE;"_s;
        QTest::newRow("basic") << "Type = priority/basic" << ""
                               << "in the order in which they were submitted";
        QTest::newRow("no weights") << "Type = priority/multifactor;WeightAge = 0;WeightTRES = (null)" << ""
                                    << "in the order in which they were submitted";
        QTest::newRow("no weight on shares")
            << "Type = priority/multifactor;WeightFairShare = 0;WeightAge = 5;WeightQOS = 9" << "lab||0.1"
            << "Priority goes by time waited and QOS. What you have used does not count.";
        QTest::newRow("a site's own") << "Type = priority/ours" << "" << "rules of its own";
        QTest::newRow("a rank") << weighted + u"DecayHalfLife = 7-00:00:00"_s << "other||0.9\nlab||0.21"
                                << "Priority goes by fair share and time waited. When you use lab, about 79% "
                                   "of the cluster's users have a better fair share";
        QTest::newRow("the first") << weighted << "lab||1.000000" << "no one has a better fair share";
        QTest::newRow("too much") << classic << "lab||0.2" << "used more than your share";
        QTest::newRow("just so") << classic << "lab||0.5" << "about your share";
        QTest::newRow("little") << classic << "lab||0.9" << "used less than your share";
        QTest::newRow("reset") << weighted + u"DecayHalfLife = 00:00:00;UsageResetPeriod = MONTHLY"_s
                               << "lab||1"
                               << "Past use counts in full. It is forgotten every month.";
        QTest::newRow("none shown") << weighted << "lab||nan" << "shows no fair share for you";
    }

    void priorityIsPutInWords()
    {
        QFETCH(QString, settings);
        QFETCH(QString, shares);
        QFETCH(QString, expected);
        const auto rules = slurm::parsePriorityRules(u"Priority"_s + settings.replace(u';', u"\nPriority"_s));
        EXPECT_CONTAINS(describePriority(rules, slurm::parseShares(shares).value, u"lab"_s).lead, expected);
    }

    void thePlaceInLineCountsWhatCouldStart()
    {
        const QString me = u"alex"_s;
        const QString other = u"kim"_s;
        const QString gpu = u"gpu"_s;
        const QList entries{waiting(9, me, gpu, 50),
                            waiting(9, me, u"debug"_s, 50),
                            waiting(10, me, gpu, 50),
                            waiting(1, other, gpu, 10),
                            waiting(2, other, gpu, 90, u"Resources"_s, u"1-12"_s),
                            waiting(3, other, gpu, 99, u"Dependency"_s),
                            waiting(4, other, gpu, 50),
                            waiting(5, other, u"cpu"_s, 99)};
        QCOMPARE(describePlacesInLine(entries, me),
                 QStringList({u"Job 9 is the only one in line for debug."_s,
                              u"Job 9 is number 14 of 16 in line for gpu."_s}));
        EXPECT_CONTAINS(describePlacesInLine(entries, u"sam"_s).first(), u"None of your jobs is waiting");
        EXPECT_CONTAINS(slurm::describePlacesInLine({waiting(1, me, gpu, 0, u"JobHeldUser"_s)}, me).first(),
                        u"held");
    }

    void limitsComeFromTheWholeLineageAndEachQos_data()
    {
        QTest::addColumn<QString>("someoneElse");
        QTest::addColumn<QString>("me");
        QTest::newRow("by number") << "11001" << "1001";
        QTest::newRow("by name") << "kim(11001)" << "alex(1001)";
    }

    void limitsComeFromTheWholeLineageAndEachQos()
    {
        QFETCH(QString, someoneElse);
        QFETCH(QString, me);
        const QString qos = uR"(QOS Records
QOS=normal(1)
    Account Limits
      elsewhere
        MaxTRESPA=gres/gpu:a100=20(20)
      lab
        MaxTRESPA=gres/gpu:a100=20(5)
    User Limits
      %1
        MaxTRESPU=gres/gpu=8(8)
      %2
        MaxTRESPU=gres/gpu=8(3)
QOS=long(2)
    Account Limits
        No Accounts
    User Limits
        No Users
)"_s.arg(someoneElse, me);
        QCOMPARE(gaugesOf(limitsIn(m_accounts + m_ownAssociation + qos)),
                 QStringList({u"Billing hours of dept: 950 of 1,000!"_s,
                              u"GPUs at once, yours in QOS normal: 3 of 8"_s,
                              u"GPU-hours of dept: 1,840 of 5,000"_s,
                              u"a100 GPUs at once of lab, QOS normal: 5 of 20"_s,
                              u"Jobs in the queue, yours in lab: 4 of 200"_s,
                              u"Running jobs, yours in QOS long: 0 of 2"_s}));
    }

    void limitsThatAreHiddenOrNotCounted()
    {
        EXPECT_CONTAINS(limitsIn(m_ownAssociation).notes.join(u' '), u"hides what your accounts may use");
        QVERIFY(!gaugesOf(limitsIn(m_accounts + m_ownAssociation, u"basic"_s)).join(u' ').contains(u"hours"));
        QVERIFY(!parseAllowances(m_accounts, slurm::Snapshot{.user = u"alex"_s}));
    }

    void aDiskHasItsQuotaOrSaysThatItHasNone_data()
    {
        QTest::addColumn<QString>("quotas");
        QTest::addColumn<QStringList>("expected");
        const QStringList wholeDisk{u"Home, whole file system: 1.0 GB of 4.0 GB"_s};
        QTest::newRow("quota")
            << "user Disk quotas for user a (uid 1001):  Filesystem blocks quota limit grace files "
               "quota limit grace nfs1:/home2 53477376* 52428800 62914560 1790000000 12 0 0 0"
            << QStringList{u"Home: 51.0 GB of 50.0 GB!"_s};
        QTest::newRow("lfs")
            << "user /home/a   [1048576] 0 104857600 - 950 0 1000 - uid 1001 is using default block "
               "quota setting\ngroup /home/a 7 0 0 - 7 0 0 -\nproject /home/a 0 1073741824 0 - 1 0 0 -"
            << QStringList{u"Home: 1.0 GB of 100.0 GB"_s, u"Files in Home: 950 of 1,000!"_s,
                           u"Home, project quota: 0 bytes of 1.0 TB"_s};
        QTest::newRow("no limit") << "user /dev/sda1 4096 0 0 0 12 0 0 0" << wholeDisk;
        QTest::newRow("a site's own program") << "user home 12.5GiB 40GiB 31% 1,200" << wholeDisk;
        QTest::newRow("no program") << "user " << wholeDisk;
    }

    void aDiskHasItsQuotaOrSaysThatItHasNone()
    {
        QFETCH(QString, quotas);
        QFETCH(QStringList, expected);
        const auto room =
            slurm::parseDiskRoom(u"df nfs 1:/home 5000000 1048576 3145728 25% /my home\n"_s + quotas);
        QCOMPARE(room->mountPoint, u"/my home"_s);
        const slurm::Summary summary = slurm::describeDisks({{u"Home"_s, room}, {u"~/work"_s, room}});
        QCOMPARE(gaugesOf(summary), expected);
        QCOMPARE(summary.notes.join(u' ').contains(u"not a quota"), expected.first().contains(u"whole"));
    }

    void aDiskThatFailsIsNamed()
    {
        const slurm::FolderRoom broken{u"/scratch"_s, slurm::parseDiskRoom(u"df what"_s)};
        QCOMPARE(slurm::describeDisks({broken}).status, Status::Failed);
        const auto summary =
            slurm::describeDisks({{u"Home"_s, slurm::parseDiskRoom(u"df a 9 1 8 11% /"_s)}, broken});
        QCOMPARE(summary.status, Status::Known);
        EXPECT_CONTAINS(summary.notes.first(), u"/scratch: The reply of df could not be read.");
    }

    void aNodeHasFreeWhatJobsCouldGet()
    {
        slurm::Snapshot snapshot{
            .user = u"alex"_s,
            .settings = {{u"SelectTypeParameters"_s, u"CR_CORE_MEMORY"_s}, {u"PrivateData"_s, u"jobs"_s}},
            .nodeGroups = {{.names = {u"n1"_s, u"n2"_s, u"n3"_s, u"n4"_s},
                            .cpus = 32,
                            .memoryMiB = 1000,
                            .reservedCpus = 2,
                            .reservedMemoryMiB = 100,
                            .gpus = {{.count = 4}}}}};
        const slurm::Load load{{u"n1"_s, {u"mixed"_s, {}, {{QString(), 1}}, 8, 200}},
                               {u"n2"_s, {u"mixed"_s, {}, {}, 20, 200}},
                               {u"n3"_s, {u"drained"_s, u"fan"_s, {}, 0, 0}}};
        const QList<slurm::Job> jobs{{.id = u"7"_s,
                                      .name = u"train"_s,
                                      .user = u"alex"_s,
                                      .state = u"RUNNING"_s,
                                      .nodeList = u"n[1-2]"_s,
                                      .nodes = 2,
                                      .cpus = 10}};
        const QList<slurm::NodeUse> nodes = listNodes(snapshot, load, jobs);
        QCOMPARE(nodes[0].gpus.free, 3);
        QCOMPARE(nodes[0].cpus.free, 22);
        QCOMPARE(nodes[0].memoryMiB.free, 700);
        QCOMPARE(nodes[1].myJobs, QStringList{u"7 train"_s});
        QVERIFY(!nodes[0].hasHiddenJobs && nodes[1].hasHiddenJobs);
        QCOMPARE(nodes[2].gpus.free, 0);
        QVERIFY(!nodes[3].cpus.free);

        snapshot.settings = {{u"SelectTypeParameters"_s, u"CR_CORE"_s}};
        QVERIFY(!listNodes(snapshot, load, jobs)[0].memoryMiB.free);
    }

    void aNodesStateIsPutInWords()
    {
        QStringList words;
        for (const QString &state :
             u"idle mixed allocated+ draining drained* idle~ down* fail mixed-"_s.split(u' '))
            words << slurm::describeNodeState({state});
        QCOMPARE(words.join(u','),
                 u"Free,Partly used,Full,Draining,Not answering,Asleep,Down,Out of service,Partly used"_s);
    }
};

static const bool usageTest = test::registerSuite<UsageTest>();
#include "UsageTest.moc"
