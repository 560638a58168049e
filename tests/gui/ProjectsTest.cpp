#include "gui/compose/ComposePage.h"
#include "gui/editor/Document.h"
#include "tests/gui/Driver.h"
#include "tests/support/Fixtures.h"
#include "tests/support/SampleProject.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QComboBox>
#include <QSignalSpy>

/// A researcher's week with a repository, in the real window.
class ProjectsTest : public QObject
{
    Q_OBJECT

    test::TestCluster m_cluster;
    std::optional<QTemporaryDir> m_data;
    std::optional<test::SampleProject> m_project;
    std::optional<test::Driver> m_app;
    std::optional<QSignalSpy> m_submitted;
    QString m_name;

    void start(const QStringList &paths)
    {
        m_submitted.reset();
        m_app.emplace(m_data->path(), gui::Launch{slurm::ClusterProfile{m_cluster.destination()}, paths});
        EXPECT_SOON(m_app->workspace().session()->isCurrent() && m_app->find(u"composePage"_s));
        m_submitted.emplace(m_app->window().findChild<gui::ComposePage *>(), &gui::ComposePage::submitted);
    }
    QString setJob(const QString &body, const QString &directives = {})
    {
        return m_project->write(
            u"job.sh"_s,
            test::scriptWith(u"-t 1; -J %1; -o logs/out; %2"_s.arg(m_name, directives), body).toUtf8());
    }
    QString inFolder(const QString &code)
    {
        return m_cluster.shell(u"cd jobsmith/%1 && %2"_s.arg(m_name, code));
    }
    void awaitJobs(int count)
    {
        EXPECT_SOON(m_submitted->size() == count);
        m_app->activate();
    }
    void awaitEnds()
    {
        EXPECT_SOON(m_cluster.shell(u"squeue -h -n "_s + m_name).isEmpty());
        m_app->workspace().refresh();
        EXPECT_SOON(std::ranges::all_of(m_app->workspace().session()->jobs(), [this](const slurm::Job &job) {
            return job.name != m_name || job.phase() == slurm::Phase::Ended;
        }));
    }
    void submitFirst()
    {
        m_app->click(u"submit"_s);
        m_app->click(u"accept"_s);
        awaitJobs(1);
    }
    void submitAgain()
    {
        const int before = static_cast<int>(m_submitted->size());
        m_app->click(u"compose"_s);
        m_app->click(u"submit"_s);
        awaitJobs(before + 1);
    }
    void setWay(const QString &path, const QString &way) const
    {
        static_cast<QComboBox &>(m_app->widget(u"way "_s + path)).setCurrentText(way);
    }

private slots:
    void init()
    {
        m_app.reset();
        m_data.emplace();
        m_name = QString::fromLatin1(QTest::currentTestFunction()).left(12);
        m_project.emplace(m_name);
        m_project->write(u"version"_s, "one\n");
        m_project->write(u".gitignore"_s, ".env\n.venv\ndata\nlogs\noutputs\n");
        setJob(u"cat version"_s);
        m_project->commit();
    }

    void theFirstSubmissionShowsAllAndAsksForInputs()
    {
        for (const char *name : {".env", ".venv/pyvenv.cfg", "data/set", "data/.env", "outputs/old"})
            m_project->write(QString::fromUtf8(name),
                             QByteArray(name).endsWith(".env") ? "hunter2" : "laptop\n");
        m_cluster.shell(u"mkdir -p envs/ml/bin; echo 'echo cluster' >envs/ml/bin/activate"_s);
        setJob(u"source .venv/bin/activate\ncat data/set\nmkdir -p outputs; ls outputs"_s);
        start({m_project->root()});
        EXPECT_SOON(m_app->text(u"projectMenu"_s) == u"Project: "_s + m_name);
        EXPECT_SOON_CONTAINS(m_app->text(u"summary"_s), u"today's code of");
        m_app->click(u"submit"_s);
        QCOMPARE(m_app->rows(u"sentFiles"_s).join(u' '), u".gitignore job.sh version"_s);
        QCOMPARE(m_app->rows(u"leftOutFiles"_s).join(u' '), u".env .venv data outputs"_s);
        QVERIFY(!m_app->find(u"way outputs"_s));
        m_app->click(u"accept"_s);
        EXPECT_CONTAINS(m_app->text(u"reviewBanner"_s), u"Say where .venv is");
        setWay(u"data"_s, u"is uploaded once"_s);
        m_app->type(u"target .venv"_s, u"~/envs/nonesuch"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"reviewBanner"_s), u"There is no");
        m_app->type(u"target .venv"_s, u"~/envs/ml"_s);
        awaitJobs(1);
        EXPECT_SOON(inFolder(u"cat runs/0001*/logs/out"_s) == u"cluster\nlaptop"_s);
        QCOMPARE(m_cluster.shell(u"grep -r hunter2 ."_s), QString());
        QCOMPARE(m_project->shell(u"git status --short"_s), u"M job.sh"_s);

        // Neither a restart nor an ordinary edit asks again.
        m_app->window().close();
        start({});
        m_project->write(u"new.py"_s, {});
        submitAgain();
        m_app->click(u"compose"_s);
        m_app->showTab(u"formTabs"_s, u"Run"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"codeDetails"_s), u"Shared by all runs: .venv and data");
        EXPECT_SOON_CONTAINS(m_app->text(u"codeHeadline"_s), u"+ 2 changed files");
    }

    void ignoredInputsNeverGoStaleUnnoticed()
    {
        m_project->write(u".gitignore"_s, "data\nlogs\n*.yaml\n");
        m_project->write(u"data/set"_s, "1\n");
        m_project->write(u"my.yaml"_s, "a\n");
        setJob(u"cat data/set my.yaml"_s);
        start({m_project->path(u"job.sh"_s)});
        m_app->click(u"submit"_s);
        setWay(u"data"_s, u"is uploaded once"_s);
        setWay(u"my.yaml"_s, u"is sent with each run"_s);
        m_app->click(u"accept"_s);
        awaitJobs(1);
        awaitEnds();
        m_project->write(u"my.yaml"_s, "b\n");
        submitAgain();
        awaitEnds();

        m_project->write(u"data/set"_s, "22\n");
        m_app->click(u"compose"_s);
        m_app->click(u"submit"_s);
        EXPECT_CONTAINS(m_app->rows(u"surprises"_s).join(u' '), u"data has changed here");
        EXPECT_SOON(static_cast<QComboBox &>(m_app->widget(u"way data"_s)).currentText()
                    == u"is in the folder shared");
        m_app->click(u"accept"_s);
        awaitJobs(3);
        awaitEnds();
        submitAgain();
        awaitEnds();
        QCOMPARE(inFolder(u"cat runs/000[123]*/logs/out replaced-*/data/set | xargs"_s), u"1 a 1 b 22 b 1"_s);
    }

    void codeThatASharedFolderHidesIsAskedAbout()
    {
        start({m_project->path(u"job.sh"_s)});
        submitFirst();
        inFolder(u"mkdir shared/sets"_s);
        m_project->write(u"version"_s, "two\n");
        submitAgain();
        m_project->write(u"sets/loader.py"_s, "import os\n");
        m_app->click(u"compose"_s);
        m_app->click(u"submit"_s);
        EXPECT_CONTAINS(m_app->rows(u"surprises"_s).join(u' '),
                        u"sets/loader.py is new, but no job will find it");
        m_app->click(u"accept"_s);
        awaitJobs(3);
        m_app->showTab(u"jobTabs"_s, u"Code"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"runFacts"_s), u"took the place: sets/loader.py");
    }

    void aRunsCopyOfAFileSaysSo()
    {
        start({m_project->path(u"job.sh"_s)});
        submitFirst();
        m_app->click(u"compose"_s);
        m_app->window().findChild<gui::ComposePage *>()->openRemoteFile(
            inFolder(u"echo \"$PWD\"/runs/*/job.sh"_s));
        EXPECT_SOON_CONTAINS(m_app->text(u"composeBanner"_s),
                             u"reaches neither your project nor its next job");
        EXPECT_CONTAINS(m_app->scriptTabs().last(), u"job.sh (0001-");
        QTest::mouseClick(m_app->widget(u"composeBanner"_s).findChild<QWidget *>(u"bannerAction"_s),
                          Qt::LeftButton);
        EXPECT_SOON(m_app->editor().draft().localPath == m_project->path(u"job.sh"_s));
    }

    void aScriptWithoutDirectivesIsSavedOnClosingAndComesBackAsOne()
    {
        start({m_project->path(u"job.sh"_s)});
        m_app->editor().changeTo(u"#!/bin/bash\ncat version\n"_s);
        m_app->press(Qt::CTRL | Qt::Key_W);
        m_app->click(u"alternative"_s);
        EXPECT_SOON(m_app->scriptTabs().isEmpty());
        QCOMPARE(test::readFile(m_project->path(u"job.sh"_s)), "#!/bin/bash\ncat version\n");
        m_app->window().start({.scripts = {m_project->path(u"job.sh"_s)}});
        QVERIFY(!m_app->editor().draft().isPlain);
    }

    void aMendedScriptIsRerunAndAnOvertakenJobIsNotRequeued()
    {
        const QString array = u"-a 1-2; --open-mode=append"_s;
        setJob(u"((SLURM_ARRAY_TASK_ID != 2))"_s, array);
        start({m_project->path(u"job.sh"_s)});
        submitFirst();
        awaitEnds();
        setJob(u"touch mended-$SLURM_ARRAY_TASK_ID"_s, array);
        m_app->choose(u"moreActions"_s, u"Rerun the failed"_s);
        static_cast<QAbstractButton &>(m_app->widget(u"code2"_s)).click();
        m_app->click(u"accept"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"composeBanner"_s), u"It has your changes to job.sh");
        submitAgain();
        awaitEnds();
        QCOMPARE(inFolder(u"cd runs/0001* && ls mended*"_s), u"mended-2"_s);

        m_app->selectRow(u"jobTable"_s,
                         QString::number(m_submitted->first()[0].value<slurm::SubmitOutcome>().number));
        m_app->choose(u"moreActions"_s, u"Requeue"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"jobsBanner"_s), u"its folder has been given other code since");
    }

    void surprisesAreAskedAboutOnce()
    {
        start({m_project->path(u"job.sh"_s)});
        submitFirst();
        m_project->write(u"secrets.yaml"_s, "hunter3");
        m_project->write(u"kaggle.json"_s, "mine");
        m_app->click(u"compose"_s);
        m_app->click(u"submit"_s);
        QCOMPARE(m_app->rows(u"surprises"_s).size(), 2);
        QAbstractItemModel *surprises =
            static_cast<QAbstractItemView &>(m_app->widget(u"surprises"_s)).model();
        surprises->setData(surprises->index(0, 0), Qt::Checked, Qt::CheckStateRole);
        m_app->click(u"accept"_s);
        awaitJobs(2);
        m_project->write(u"version"_s, "two\n");
        submitAgain();
        QCOMPARE(inFolder(u"grep -r hunter3 .; cat runs/0003*/kaggle.json"_s), u"mine"_s);
    }

    void unsavedTabsRunAsShownAndTheJobTellsAll()
    {
        start({m_project->path(u"job.sh"_s)});
        submitFirst();
        m_app->click(u"compose"_s);
        m_app->window().findChild<gui::ComposePage *>()->openFile(m_project->path(u"version"_s),
                                                                  {gui::OpenMode::Kind::Text});
        m_app->editor().changeTo(u"tab\n"_s);
        m_app->window().start({.scripts = {m_project->path(u"job.sh"_s)}});
        m_app->showTab(u"formTabs"_s, u"Run"_s);
        m_app->type(u"note"_s, u"<b>faster</b>"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"codeDetails"_s), u"1 unsaved tab");
        submitAgain();
        EXPECT_SOON(m_app->text(u"output"_s).trimmed() == u"tab"_s);
        QCOMPARE(test::readFile(m_project->path(u"version"_s)), "one\n");
        QCOMPARE(m_app->editor().draft().note, QString());

        m_app->showTab(u"jobTabs"_s, u"Code"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"runFacts"_s), m_project->shell(u"git rev-parse --short=7 HEAD"_s));
        EXPECT_CONTAINS(m_app->text(u"runFacts"_s), u"Note: <b>faster</b>");
        EXPECT_SOON_CONTAINS(m_app->text(u"runText"_s), u"-one\n+tab");
        m_app->selectRow(u"runFiles"_s, u"version"_s);
        EXPECT_SOON(m_app->text(u"runText"_s) == u"tab\n"_s);

        m_app->type(u"jobFilter"_s, m_name);
        EXPECT_SOON(m_app->rows(u"jobTable"_s).size() == 2);
        static_cast<QAbstractItemView &>(m_app->widget(u"jobTable"_s)).selectAll();
        m_app->click(u"compareRuns"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"comparison"_s), u"-one\n+tab");
    }

    void eachWayToRunAgainUsesItsCode()
    {
        setJob(u"cat version >>ckpt; echo \"$@\" >>ckpt"_s);
        start({m_project->path(u"job.sh"_s)});
        m_app->click(u"more"_s);
        m_app->type(u"arguments"_s, u"'a b'"_s);
        submitFirst();
        m_project->write(u"version"_s, "two\n");
        int jobs = 1;
        for (const QString &way : {u"Run exactly"_s, u"Run again with today"_s, u"Carry on"_s}) {
            awaitEnds();
            EXPECT_SOON(m_app->cell(m_name, slurm::JobColumn::Id)
                        == QString::number(m_submitted->last()[0].value<slurm::SubmitOutcome>().number));
            m_app->choose(u"runAgain"_s, way);
            m_app->click(u"accept"_s);
            awaitJobs(++jobs);
        }
        awaitEnds();
        QCOMPARE(inFolder(u"for run in runs/*; do xargs <$run/ckpt; done"_s),
                 u"one a b\none a b\ntwo a b two a b"_s);
    }

    void failedTasksAreRerunWithTheCodeThatIsChosen()
    {
        setJob(u"cat version >task-$SLURM_ARRAY_TASK_ID; ((SLURM_ARRAY_TASK_ID != 2))"_s,
               u"-a 1-2; --open-mode=append"_s);
        start({m_project->path(u"job.sh"_s)});
        submitFirst();
        awaitEnds();
        m_project->write(u"version"_s, "two\n");
        m_app->choose(u"moreActions"_s, u"Rerun the failed"_s);
        m_app->click(u"accept"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"composeBanner"_s), u"will run with the code of run 0001");
        submitAgain();
        awaitEnds();
        m_app->click(u"compose"_s);
        m_app->showTab(u"formTabs"_s, u"Run"_s);
        m_app->pick(u"codeChoice"_s, u"today's code"_s);
        submitAgain();
        awaitEnds();
        QCOMPARE(inFolder(u"cat runs/000[23]*/task-*"_s), u"one\ntwo"_s);
    }

    void resultsComeFirstDownloadByPatternAndOutliveTheCode()
    {
        setJob(u"mkdir -p z/deep; echo 1 >z/deep/a.csv; echo 2 >z/big.pt; echo 3 >zz.csv"_s);
        m_project->write(u"a/table.csv"_s, "code");
        start({m_project->path(u"job.sh"_s)});
        submitFirst();
        awaitEnds();
        m_app->showTab(u"jobTabs"_s, u"Files"_s);
        EXPECT_SOON(m_app->rows(u"fileTable"_s).join(u' ') == u"logs z zz.csv a job.sh version"_s);
        m_app->click(u"downloadResults"_s);
        m_app->widget(u"resultPattern"_s).setProperty("text", u"*.csv"_s);
        m_app->type(u"resultDestination"_s, m_data->filePath(u"got/here"_s));
        EXPECT_SOON_CONTAINS(m_app->text(u"transferText"_s), u"Copied 2 files");
        QCOMPARE(test::readFile(m_data->filePath(u"got/here/z/deep/a.csv"_s)), "1\n");
        QVERIFY(!QFile::exists(m_data->filePath(u"got/here/z/big.pt"_s)));

        m_app->choose(u"projectMenu"_s, u"Clean up"_s);
        for (const QString &removal : {u"removeCode"_s, u"removeRuns"_s}) {
            EXPECT_SOON_CONTAINS(m_app->text(u"runsTotal"_s),
                                 removal == u"removeCode" ? u"1 run with 8 files" : u"1 run with 4 files");
            m_app->selectRow(u"runs"_s, u"0001"_s);
            m_app->click(removal);
            m_app->answer(true);
        }
        EXPECT_SOON(inFolder(u"ls runs"_s) == QString());
    }

    void aScriptMayStartInItsOwnFolderOrRunInPlace()
    {
        const QString script = m_project->write(
            u"exp/here.sh"_s, test::scriptWith(u"-t 1; -o logs/out"_s, u"cat ../version"_s).toUtf8());
        start({script});
        m_app->showTab(u"formTabs"_s, u"Run"_s);
        m_app->pick(u"startsIn"_s, u"the script's folder"_s);
        submitFirst();
        EXPECT_SOON(inFolder(u"cat runs/0001-here/exp/logs/out"_s) == u"one"_s);

        m_cluster.shell(u"mkdir -p checkout/exp/logs; echo there >checkout/version"_s);
        m_app->click(u"compose"_s);
        m_app->pick(u"eachRun"_s, u"runs in place"_s);
        m_app->type(u"checkout"_s, u"~/checkout"_s);
        submitAgain();
        EXPECT_SOON(m_cluster.shell(u"cat checkout/exp/logs/out"_s) == u"there"_s);
    }

    void anInteractiveJobGetsTheCodeToo()
    {
        start({m_project->path(u"job.sh"_s)});
        m_app->click(u"interactive"_s);
        m_app->click(u"accept"_s);
        m_app->run(u"echo \"<$(cat version)>\"; exit"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"terminalView"_s), u"<one>");
    }

    void loneScriptsKeepTheirAttachmentsAndTheirOwnFolder()
    {
        const test::SampleProject first(u"a"_s, test::SampleProject::Kind::PlainFolder);
        const test::SampleProject second(u"b"_s, test::SampleProject::Kind::PlainFolder);
        const QByteArray text = test::scriptWith(u"-t 1; -J lone"_s, u"cat input"_s).toUtf8();
        start({first.write(u"job.sh"_s, text)});
        m_app->drop(u"form"_s, {first.write(u"input"_s, "1"), m_project->root()});
        EXPECT_CONTAINS(m_app->text(u"composeBanner"_s), u"is a repository, and was not attached");
        submitAgain();
        m_app->click(u"editCopy"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"composeBanner"_s), u"with input as this computer has");
        QCOMPARE(m_app->editor().draft().attachments, {first.path(u"input"_s)});
        m_app->press(Qt::CTRL | Qt::Key_W);
        m_app->press(Qt::CTRL | Qt::Key_W);
        EXPECT_SOON(m_app->scriptTabs().isEmpty());

        m_app->window().close();
        start({second.write(u"job.sh"_s, text)});
        QCOMPARE(m_app->editor().draft().folder, u"~/jobsmith/job-2"_s);
        m_app->window().start({.scripts = {first.path(u"job.sh"_s)}});
        QCOMPARE(m_app->editor().draft().folder, u"~/jobsmith/job"_s);
        QCOMPARE(m_app->editor().draft().attachments, {first.path(u"input"_s)});
    }
};

static const bool projectsTest = test::registerSuite<ProjectsTest>();
#include "ProjectsTest.moc"
