#include "gui/compose/ComposePage.h"
#include "gui/editor/Document.h"
#include "tests/gui/Driver.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QTemporaryDir>

/// Ways to lose work, or to be told something false, that need a cluster.
class LossesTest : public QObject
{
    Q_OBJECT

    test::TestCluster m_cluster;
    std::optional<QTemporaryDir> m_data;
    std::optional<test::Driver> m_app;

    void open(const QString &name, const QString &directives)
    {
        m_app->window().start(
            {.scripts = {test::writeFile(m_data->filePath(name), test::scriptWith(directives).toUtf8())}});
    }

    void openOnCluster(const QString &name)
    {
        m_cluster.shell(u"cat >"_s + name, test::scriptWith(u"--hold"_s, u"echo first"_s).toUtf8());
        m_app->window().findChild<gui::ComposePage *>()->openRemoteFile(
            m_cluster.shell(u"realpath "_s + name));
        EXPECT_SOON(m_app->scriptTabs() == QStringList{name});
    }

    /// Runs a job that ends at once, changes its log with `code`, and shows that.
    void showLogAfter(const QString &code)
    {
        const QString name = QString::fromLatin1(QTest::currentTestFunction());
        m_cluster.shell(u"sbatch --wait -J %1 -o %1 --wrap true; { %2; } >%1"_s.arg(name, code));
        m_app->click(u"jobs"_s);
        m_app->click(u"refresh"_s);
        m_app->selectJob(name);
    }

private slots:
    void init()
    {
        m_app.reset();
        m_data.emplace();
        m_app.emplace(m_data->path(), gui::Launch{slurm::ClusterProfile{m_cluster.destination()}});
        EXPECT_SOON(m_app->workspace().facts().modules);
    }

    void cleanup()
    {
        m_cluster.shell(u"scancel -u $USER; while squeue -h | grep -q .; do sleep 0.1; done"_s);
    }

    void anAnswerGoesToTheTabThatAsked()
    {
        m_cluster.shell(u"mkdir -p jobsmith/a; echo theirs >jobsmith/a/a.sh"_s);
        open(u"b.sh"_s, u"-H -J b"_s);
        open(u"a.sh"_s, u"-H -J a"_s);
        m_app->click(u"submit"_s);
        m_app->showTab(u"scriptTabs"_s, u"b.sh"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"composeBanner"_s), u"a.sh already exists");
        QCOMPARE(m_app->editor().draft().fileName, u"b.sh"_s);
        m_app->click(u"bannerAction"_s);
        EXPECT_SOON(m_cluster.shell(u"squeue -ho %j"_s) == u"a");
    }

    void aRefusalOverAnotherTabNamesItsScript()
    {
        open(u"bad.sh"_s, u"-A nonesuch"_s);
        m_app->click(u"submit"_s);
        open(u"good.sh"_s, u"-t 5"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"composeBanner"_s), u"bad.sh: Slurm refused");
    }

    void submittingAScriptOnTheClusterSavesItAndKeepsItPrivate()
    {
        openOnCluster(u"own.sh"_s);
        m_cluster.shell(u"chmod 600 own.sh"_s);
        m_app->editor().changeTo(m_app->editor().text() + u"echo trial\n"_s);
        m_app->click(u"submit"_s);
        m_app->selectJob(u"own.sh"_s);
        m_app->click(u"compose"_s);
        QCOMPARE(m_app->scriptTabs(), QStringList{u"own.sh"_s});
        QCOMPARE(m_cluster.shell(u"stat -c %a own.sh; tail -1 own.sh"_s), u"600\necho trial"_s);
        m_app->editor().undo();
        QCOMPARE(m_app->scriptTabs(), QStringList{u"own.sh •"_s});
    }

    void aPrivateScriptIsPrivateOnTheCluster()
    {
        open(u"secret.sh"_s, u"--hold"_s);
        QVERIFY(
            QFile::setPermissions(m_data->filePath(u"secret.sh"_s), QFile::ReadOwner | QFile::WriteOwner));
        m_app->click(u"submit"_s);
        m_app->selectJob(u"secret.sh"_s);
        QCOMPARE(m_cluster.shell(u"stat -c %a jobsmith/secret/secret.sh"_s), u"600"_s);
    }

    void aScriptThatChangesOnTheClusterIsNoticed()
    {
        openOnCluster(u"far.sh"_s);
        m_cluster.shell(u"echo 'echo second' >>far.sh"_s);
        m_app->click(u"submit"_s);
        m_app->selectJob(u"far.sh"_s);
        EXPECT_CONTAINS(m_cluster.shell(u"scontrol write batch_script $(squeue -hn far.sh -o %i) -"_s),
                        u"echo second");

        m_app->click(u"compose"_s);
        m_app->editor().changeTo(m_app->editor().text() + u"echo mine\n"_s);
        m_cluster.shell(u"echo 'echo third' >>far.sh"_s);
        m_app->click(u"refresh"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"fileBanner"_s), u"on the cluster was changed");
        m_app->click(u"bannerAction"_s);
        QVERIFY(m_app->editor().text().endsWith(u"echo second\necho third\n"));

        m_cluster.shell(u"rm far.sh"_s);
        m_app->press(Qt::CTRL | Qt::Key_W);
        EXPECT_SOON_CONTAINS(m_app->question(), u"may be the only copy");
        m_app->answer(false);
    }

    void quittingAsksWhileATerminalIsOpen()
    {
        m_app->click(u"terminal"_s);
        m_app->click(u"loginShell"_s);
        m_app->run(u"sleep 600"_s);
        QVERIFY(!m_app->window().close());
        EXPECT_CONTAINS(m_app->question(), u"terminals will close");
        m_app->answer(false);
        QVERIFY(!m_app->window().close());
        m_app->answer(true);
        EXPECT_SOON(!m_app->window().isVisible());
    }

    void linesBeforeALongProgressBarShow()
    {
        showLogAfter(uR"(seq -f 'line %.0f' 5; seq -f 'progress %.0f' 90000 | tr '\n' '\r')"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"output"_s),
                             u"line 1\nline 2\nline 3\nline 4\nline 5\nprogress 90000");
    }

    void linesBeforeManyNulsShow()
    {
        showLogAfter(u"echo the last words; head -c 3000000 /dev/zero"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"output"_s), u"the last words");
    }

    void aFileServersSlowClockHidesNoLog()
    {
        showLogAfter(u"echo early; touch -d '-30 seconds' /dev/stdout"_s);
        EXPECT_SOON(m_app->text(u"output"_s) == u"early\n");
    }
};

static const bool lossesTest = test::registerSuite<LossesTest>();
#include "LossesTest.moc"
