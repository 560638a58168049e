#include "gui/editor/Document.h"
#include "gui/widgets/ActionRegistry.h"
#include "ssh/UserKeys.h"
#include "tests/gui/Driver.h"
#include "tests/ssh/Sshd.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QClipboard>

/// Getting in without a key, and a class with its teacher.
class FirstHourTest : public QObject
{
    Q_OBJECT

    test::TestCluster m_cluster;
    std::optional<QTemporaryDir> m_data;

    /// For a front door that takes passwords, and the keys in the practice cluster's home, and leads on to
    /// it.
    QByteArray frontDoorConfig(const QTemporaryDir &folder)
    {
        const QByteArray run = QFileInfo(m_cluster.destination().configFile).path().toUtf8();
        QFile::setPermissions(folder.path(), QFile::permissions(folder.path()) | QFile::ExeOther);
        for (const char *name : {"/user_key", "/known_hosts", "/ssh_config"})
            test::writeFile(
                folder.path() + QString::fromUtf8(name),
                test::readFile(QString::fromUtf8(run + name)).replace(run, folder.path().toUtf8()));
        return "PasswordAuthentication yes\nUsePAM yes\nAuthorizedKeysCommandUser root\n"
               "AuthorizedKeysCommand /bin/cat "
            + run
            + "/home/.ssh/authorized_keys\n"
              "ForceCommand ssh -F "
            + folder.path().toUtf8() + "/ssh_config practice \"$SSH_ORIGINAL_COMMAND\"";
    }

    static QString logOf(const test::Sshd &sshd)
    {
        return QString::fromUtf8(test::readFile(sshd.path(u"log"_s)));
    }

    static void logIn(test::Driver &app, const test::Sshd &sshd)
    {
        QTest::keyClicks(&app.widget(u"host"_s),
                         u"ssh -Y -F %1 <username>@server"_s.arg(sshd.destination({}).configFile));
        QCOMPARE(app.text(u"user"_s), QString());
        app.type(u"user"_s, sshd.account());
    }

private slots:
    void init()
    {
        m_data.emplace();
        QDir(ssh::userKeyFolder()).removeRecursively();
    }

    void fromAPasswordToAKeyToAFirstJob()
    {
        NEEDS_ROOT();
        const QTemporaryDir relay;
        const test::Sshd sshd(frontDoorConfig(relay));
        {
            test::Driver app(m_data->path());
            logIn(app, sshd);
            EXPECT_SOON_CONTAINS(app.text(u"instruction"_s), u"SHA256:");
            app.click(u"accept"_s);
            app.type(u"reply"_s, u"open sesame"_s);
            EXPECT_SOON(app.workspace().isReady());
            EXPECT_CONTAINS(app.text(u"notice"_s), u"With an SSH key");
            app.click(u"bannerAction"_s);
            app.click(u"makeKey"_s);
            app.click(u"installKey"_s);
            EXPECT_SOON_CONTAINS(app.text(u"keyBanner"_s), u"Installed");
            app.click(u"accept"_s);
        }
        test::Driver app(m_data->path());
        app.click(u"refresh"_s);
        EXPECT_SOON(app.workspace().isReady() && app.workspace().facts().modules);
        EXPECT_CONTAINS(logOf(sshd), u"Accepted publickey");
        app.openTemplate(u"First GPU job"_s);
        app.click(u"submit"_s);
        EXPECT_SOON_CONTAINS(app.text(u"output"_s), u"Your GPU is ready");
    }

    void aServerThatWantsAKeyGetsOneThroughItsPortal()
    {
        test::Sshd sshd;
        sshd.trustHostKey();
        test::Driver app(m_data->path());
        logIn(app, sshd);
        EXPECT_SOON_CONTAINS(app.text(u"welcomeBanner"_s), u"wants an SSH key");
        app.click(u"bannerAction"_s);
        QTest::keyClicks(&app.widget(u"passphrase"_s), u"sesame"_s);
        app.type(u"repeatedPassphrase"_s, u"sesame"_s);
        app.click(u"copyKey"_s);
        EXPECT_CONTAINS(QApplication::clipboard()->text(), QRegularExpression(uR"(\Assh-ed25519 \S+\z)"_s));
        test::writeFile(sshd.path(u"authorized_keys"_s), QApplication::clipboard()->text().toUtf8());
        app.click(u"accept"_s);
        app.type(u"reply"_s, u"sesame"_s);
        EXPECT_SOON_CONTAINS(logOf(sshd), u"Accepted publickey");
    }

    void aTeachersFileLeadsToAJobThatIsHandedIn()
    {
        m_cluster.shell(
            u"scontrol create reservation Reservation=class Start=now Duration=30 Nodes=rtx01 Users=$USER"_s);
        const QString file = m_data->filePath(u"class.jobsmith"_s);
        test::writeFile(
            m_data->filePath(u"teacher/templates/one/one.sh"_s),
            test::scriptWith(u"-t 5;--gres=gpu:1"_s, u"seq 300; echo in $SLURM_JOB_RESERVATION"_s).toUtf8());
        {
            test::Driver teacher(m_data->filePath(u"teacher"_s));
            gui::triggerAction(gui::ActionId::MakeWorkshop);
            QCOMPARE(teacher.rows(u"workshopTemplates"_s), QStringList(u"one"_s));
            QTest::keyClicks(teacher.find(u"workshopHost"_s), u"practice"_s);
            QTest::keyClicks(teacher.find(u"classPartition"_s), u"brighton"_s);
            teacher.type(u"classReservation"_s, u"class"_s);
            teacher.chooseFile(file);
        }
        test::Driver app(m_data->filePath(u"student"_s));
        app.workspace().saveCluster({m_cluster.destination()});
        app.window().start({.scripts = {file}});
        EXPECT_SOON_CONTAINS(app.text(u"workshopContents"_s), u"Reservation: class");
        QVERIFY(!QFile::exists(app.workspace().templateFolder()));
        app.click(u"accept"_s);
        QVERIFY(!app.workspace().isReady());
        app.click(u"connect"_s);
        EXPECT_SOON(app.workspace().isReady());
        app.openTemplate(u"one"_s);
        app.click(u"submit"_s);
        EXPECT_SOON(app.text(u"output"_s).contains(u"in class")
                    && app.text(u"outcome"_s).contains(u"exit code"));

        app.choose(u"moreActions"_s, u"Export the job"_s);
        app.widget(u"fileNameEdit"_s);
        app.chooseFile(m_data->filePath(u"job.txt"_s));
        const QString exported = QString::fromUtf8(test::readFile(m_data->filePath(u"job.txt"_s)));
        for (const QStringView part :
             {u"Node: rtx01", u"#SBATCH --partition=brighton", u"last 200 lines", u"300\nin class"})
            EXPECT_CONTAINS(exported, part);

        gui::triggerAction(gui::ActionId::ShowCommands);
        for (const char16_t *command :
             {u"laptop$ ssh -F ", u"cluster$ cd ~/jobsmith/one && sbatch one.sh", u"squeue --me"})
            EXPECT_CONTAINS(app.text(u"plainCommands"_s), QStringView(command));
        gui::triggerAction(gui::ActionId::NewScript);
        app.selectRow(u"templateList"_s, u"one"_s);
        app.window().findChild<QAction *>(u"deleteTemplate"_s)->trigger();
        app.answer(true);
        QVERIFY(QDir(app.workspace().templateFolder()).isEmpty());
        m_cluster.shell(u"scontrol delete Reservation=class"_s);
    }

    void fieldsExplainThemselvesAndPagesFitHalfAScreen()
    {
        test::Driver app(m_data->path(), {slurm::ClusterProfile{m_cluster.destination()}});
        EXPECT_SOON(app.workspace().facts().modules);
        app.openTemplate(u"Single GPU"_s);
        app.widget(u"time"_s).setFocus();
        EXPECT_SOON_CONTAINS(app.text(u"fieldHelp"_s), u"--time");
        app.click(u"partition"_s);
        QTest::mouseClick(&app.widget(u"choices"_s), Qt::LeftButton, {}, {-50, -50});
        QVERIFY(!app.find(u"choices"_s));
        app.pick(u"partition"_s, u"guest_gpu"_s);
        app.widget(u"partition"_s).setFocus();
        EXPECT_SOON_CONTAINS(app.text(u"fieldHelp"_s), u"another job may stop yours");

        for (const QString &page : {u"jobs"_s, u"cluster"_s, u"files"_s, u"terminal"_s, u"activity"_s})
            app.click(page);
        QCoreApplication::sendPostedEvents();
        QCOMPARE_LE(app.window().minimumSizeHint().width(), 1366 / 2);
    }
};

static const bool firstHourTest = test::registerSuite<FirstHourTest>();

#include "FirstHourTest.moc"
