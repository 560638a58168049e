#include "gui/compose/ComposePage.h"
#include "gui/editor/Document.h"
#include "gui/jobs/JobsModel.h"
#include "gui/jobs/JobsView.h"
#include "gui/log/Plot.h"
#include "tests/gui/Driver.h"
#include "tests/support/Fixtures.h"
#include "tests/support/SampleProject.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QDateEdit>
#include <QDirIterator>
#include <QSignalSpy>

using enum slurm::JobColumn;

/// Sweeps, turns and stages, from the form to the list.
class ExperimentsTest : public QObject
{
    Q_OBJECT

    test::TestCluster m_cluster;
    std::optional<QTemporaryDir> m_data;
    std::optional<test::SampleProject> m_files;
    std::optional<test::Driver> m_app;
    QString m_name;

    void start(const QStringList &paths)
    {
        m_app.emplace(m_data->path(), gui::Launch{slurm::ClusterProfile{m_cluster.destination()}, paths});
        EXPECT_SOON(m_app->workspace().session()->isCurrent() && m_app->find(u"composePage"_s));
    }
    QString write(const QString &file, const QString &name, const QString &body,
                  const QString &directives = {})
    {
        return m_files->write(
            file, test::scriptWith(u"-t 30; --mem=100M; -J %1; %2"_s.arg(name, directives), body).toUtf8());
    }
    /// Clicks one button after the other, and waits for the job.
    void submitWith(const QStringList &buttons)
    {
        QSignalSpy submitted(m_app->window().findChild<gui::ComposePage *>(), &gui::ComposePage::submitted);
        for (const QString &name : buttons) {
            EXPECT_SOON(m_app->widget(name).isEnabled());
            static_cast<QAbstractButton &>(m_app->widget(name)).click();
        }
        EXPECT_SOON(submitted.size() == 1);
        m_app->activate();
    }
    void awaitTally(const QString &tally)
    {
        m_cluster.awaitEmptyQueue();
        m_app->workspace().refresh();
        EXPECT_SOON(cell(group(), Time) == tally);
    }
    gui::JobsView &table() const { return static_cast<gui::JobsView &>(m_app->widget(u"jobTable"_s)); }
    QModelIndex group() const { return table().model()->index(0, 0); }
    QModelIndex part(int row) const { return table().model()->index(row, 0, group()); }
    static QString cell(const QModelIndex &row, slurm::JobColumn column, int further = 0)
    {
        return row.siblingAtColumn(static_cast<int>(column) + further).data().toString();
    }
    QString valuesOf(int row) const
    {
        return cell(part(row), Value) + u' ' + cell(part(row), Value, 1) + u' ' + cell(part(row), Value, 2);
    }
    void clickRow(const QModelIndex &row, Qt::KeyboardModifiers modifiers = {})
    {
        table().scrollTo(row);
        QTest::mouseClick(table().viewport(), Qt::LeftButton, modifiers,
                          table().visualRect(row.siblingAtColumn(1)).center());
    }
    qsizetype plotsShown() const
    {
        return std::ranges::count_if(m_app->widget(u"curves"_s).findChildren<gui::Plot *>(),
                                     &QWidget::isVisible);
    }

private slots:
    void init()
    {
        m_app.reset();
        m_data.emplace();
        m_name = QString::fromLatin1(QTest::currentTestFunction()).left(12)
            + QString::fromLatin1(QTest::currentDataTag());
        m_files.emplace(m_name, test::SampleProject::Kind::PlainFolder);
        m_cluster.shell(u"scancel -u $USER; rm -rf jobsmith"_s);
    }

    void theBestRunIsFoundAndTheFailedOneRerun()
    {
        const QString train =
            u"LR=1\nBATCH=32\nSEED=1\n%1\n"
            "for step in 1 2 3 4; do\n"
            "echo \"step $step val_loss=$(((LR - 2) ** 2 + 64 / BATCH + SEED + 8 - step)).5\"\ndone"_s;
        const QString path =
            write(u"sweep.sh"_s, m_name, train.arg(u"[ $LR$BATCH$SEED != 2641 ] || exit 1"_s));
        start({path});
        m_app->showTab(u"formTabs"_s, u"Run"_s);
        int index = 0;
        for (const auto &[name, values] :
             {std::pair(u"LR"_s, u"1, 2, 3"_s), {u"BATCH"_s, u"32, 64"_s}, {u"SEED"_s, u"1..2"_s}}) {
            m_app->pick(u"vary"_s, name);
            m_app->type(u"sweptValues%1"_s.arg(index++), values);
        }
        m_app->type(u"atOnce"_s, u"6"_s);
        m_app->type(u"note"_s, u"=1+1"_s);
        EXPECT_SOON(m_app->text(u"cost"_s) == u"12 runs, 6 at a time");
        submitWith({u"submit"_s});
        awaitTally(u"11 done · 1 failed"_s);
        QCOMPARE(table().model()->rowCount(group()), 12);

        EXPECT_SOON(cell(group(), Score) == u"7.5");
        table().sortByColumn(static_cast<int>(Score), Qt::AscendingOrder);
        EXPECT_SOON(valuesOf(11) == u"2 64 1" && cell(part(10), Score) == u"9.5");

        m_app->click(u"compose"_s);
        m_app->editor().changeTo(m_app->editor().text().replace(u"exit 1"_s, u"true"_s));
        m_app->click(u"jobs"_s);
        submitWith({u"resume"_s, u"accept"_s});
        awaitTally(u"12 done"_s);
        EXPECT_SOON(valuesOf(0) == u"2 64 1" && cell(part(0), Score) == u"6.5");
        QVERIFY(part(0).data(gui::JobsModel::IsBestRole).toBool());
        QVERIFY(!m_app->find(u"resume"_s));

        clickRow(part(0));
        clickRow(part(1), Qt::ControlModifier);
        EXPECT_SOON(plotsShown() == 1);
        m_app->choose(u"moreActions"_s, u"Copy the rows"_s);
        const QStringList lines = QGuiApplication::clipboard()->text().split(u'\n');
        EXPECT_CONTAINS(lines.at(0), u"State\tLR\tBATCH\tSEED\t");
        EXPECT_CONTAINS(lines.at(1), u"Completed\t2\t64\t1\t6.5\t");
        EXPECT_CONTAINS(lines.at(2), u"'=1+1");
        clickRow(part(0));
        m_app->widget(u"output"_s);

        // The numbers outlast the logs.
        const QStringList keptName{cell(part(0), Id) + u"-*"_s};
        EXPECT_SOON(
            QDirIterator(m_data->path(), keptName, QDir::Files, QDirIterator::Subdirectories).hasNext());
        m_app->window().close();
        m_app.reset();
        m_cluster.shell(u"find . -name 'slurm-*.out' -delete"_s);
        m_app.emplace(m_data->path());
        m_app->click(u"jobs"_s);
        m_app->type(u"jobFilter"_s, u"lr=2 seed=1 batch=64"_s);
        EXPECT_SOON(table().model()->rowCount(group()) == 1);
        table().expand(group());
        EXPECT_SOON(cell(part(0), Score) == u"6.5");
    }

    void aRerunJoinsRunsThatAreStillGoing()
    {
        m_files.emplace(m_name);
        start({write(u"job.sh"_s, m_name,
                     u"# jobsmith: sweep N=1,2\n[ $N = 2 ] && until [ -e again ]; do sleep 0.2; done\n"
                     "[ -e tried ] && touch again && exit\ntouch tried; exit 1"_s)});
        submitWith({u"submit"_s, u"accept"_s});
        EXPECT_SOON(m_cluster.shell(u"squeue -hro %T"_s) == u"RUNNING");
        m_app->workspace().refresh();
        m_app->click(u"resume"_s);
        QVERIFY(!m_app->widget(u"code2"_s).isEnabled());
        submitWith({u"accept"_s});
        awaitTally(u"2 done"_s);
    }

    void aJobContinuesWhileTheAppIsClosed_data()
    {
        QTest::addColumn<QString>("directives");
        QTest::newRow("requeued") << QString();
        QTest::newRow("chained") << u"--no-requeue"_s;
    }
    void aJobContinuesWhileTheAppIsClosed()
    {
        const QFETCH(QString, directives);
        write(u"evaluate.sh"_s, u"evaluate"_s, u"echo good"_s);
        start({write(
            u"train.sh"_s, u"train"_s,
            u"until [ -e ~/closed-%1 ]; do sleep 0.2; done\necho >>turns-%1; turn=$(wc -l <turns-%1)\n"
            "for i in 1 2 3; do echo \"step $((turn * 3 + i)) loss=0.$((90 - turn * 3 - i))\"; done\n"
            "[ $turn = 3 ] || { (sleep 1; scancel -b -s USR1 $SLURM_JOB_ID) & sleep 600; }"_s.arg(m_name),
            directives)});
        m_app->showTab(u"formTabs"_s, u"Run"_s);
        m_app->pick(u"continuations"_s, u"Continue, up to 3"_s);
        EXPECT_SOON_CONTAINS(m_app->text(u"limitWarning"_s), u"USR1 about 3 min before");
        m_app->pick(u"stage0"_s, u"evaluate.sh"_s);
        submitWith({u"submit"_s});
        EXPECT_SOON(cell(group(), Name) == u"train → evaluate");
        m_app.reset();
        m_cluster.shell(u"touch closed-"_s + m_name);
        m_cluster.awaitEmptyQueue();

        start({});
        m_app->click(u"jobs"_s);
        awaitTally(u"2 done"_s);
        table().expand(group());
        QCOMPARE(cell(part(0), Id), cell(group(), Id));
        clickRow(part(0));
        EXPECT_SOON_CONTAINS(m_app->text(u"output"_s), u"step 12 ");
        EXPECT_CONTAINS(m_app->text(u"output"_s), u"step 4 ");
        m_app->showTab(u"jobTabs"_s, u"Curves"_s);
        EXPECT_SOON(plotsShown() == 1);
    }

    void aFailedStageIsMendedAndResumed_data()
    {
        QTest::addColumn<bool>("isProject");
        QTest::newRow("lone") << false;
        QTest::newRow("project") << true;
    }
    void aFailedStageIsMendedAndResumed()
    {
        const QFETCH(bool, isProject);
        if (isProject)
            m_files.emplace(m_name);
        const QString done = u"~/done-"_s + m_name;
        write(u"more/b.sh"_s, u"b"_s, u"# jobsmith: then c.sh\necho b >>%1; exit 1"_s.arg(done));
        write(u"more/c.sh"_s, u"c"_s, u"cat from-a-%1 >>%2"_s.arg(m_name, done));
        start({write(u"a.sh"_s, u"a"_s,
                     u"# jobsmith: then more/b.sh\necho a >>%2; echo c >from-a-%1"_s.arg(m_name, done))});
        submitWith(isProject ? QStringList{u"submit"_s, u"accept"_s} : QStringList(u"submit"_s));
        awaitTally(u"1 done · 1 failed · 1 stopped"_s);
        QCOMPARE(m_app->text(u"resumeRemark"_s), u"b did not succeed."_s);

        write(u"more/b.sh"_s, u"b"_s, u"# jobsmith: then c.sh\necho mended >>"_s + done);
        submitWith({u"resume"_s, u"code1"_s, u"accept"_s});
        awaitTally(u"1 done · 1 failed · 1 stopped"_s);
        submitWith({u"resume"_s, u"accept"_s});
        awaitTally(u"3 done"_s);
        QCOMPARE(cell(group(), Name), u"a → b → c"_s);
        QCOMPARE(m_cluster.shell(u"cat "_s + done), u"a\nb\nb\nmended\nc"_s);
    }

    void theListIsNarrowedAndAnnotated()
    {
        m_files.emplace(m_name);
        const QString other = m_cluster.shell(u"sbatch --parsable -H -J other --wrap true"_s);
        start({write(u"job.sh"_s, m_name, u"true"_s)});
        submitWith({u"submit"_s, u"accept"_s});
        m_app->selectJob(u"other"_s);
        m_app->choose(u"moreActions"_s, u"Edit the note"_s);
        m_app->type(u"answer"_s, u"baseline"_s);
        m_app->type(u"jobFilter"_s, u"baseline"_s);
        EXPECT_SOON(m_app->rows(u"jobTable"_s) == QStringList(other));
        m_app->choose(u"moreActions"_s, u"Copy the ids"_s);
        QCOMPARE(QGuiApplication::clipboard()->text(), other);

        m_app->type(u"jobFilter"_s, {});
        m_app->choose(u"jobScope"_s, u"Project "_s);
        EXPECT_SOON(table().model()->rowCount() == 1 && cell(group(), Name) == m_name);
        m_app->choose(u"jobScope"_s, u"Between"_s);
        static_cast<QDateEdit &>(m_app->widget(u"lastDay"_s)).setDate(QDate::currentDate().addDays(-2));
        m_app->click(u"accept"_s);
        EXPECT_SOON(!m_app->find(u"jobTable"_s));
        m_app->choose(u"jobScope"_s, u"Last 30"_s);
        EXPECT_SOON(m_app->jobRow(m_name).isValid());
    }
};

static const bool experimentsTest = test::registerSuite<ExperimentsTest>();
#include "ExperimentsTest.moc"
