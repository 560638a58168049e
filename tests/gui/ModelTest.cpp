#include "core/SafeFile.h"
#include "gui/compose/ComposePage.h"
#include "gui/editor/EditorTabs.h"
#include "tests/gui/Driver.h"
#include "tests/gui/EditorModel.h"
#include "tests/support/Fixtures.h"
#include "tests/support/SampleProject.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QCryptographicHash>
#include <QRandomGenerator>
#include <QSignalSpy>
#include <QTabBar>
#include <QTemporaryDir>

/// Random everyday use of the real window, compared with EditorModel after each step.
/// JOBSMITH_STEPS and JOBSMITH_SEED make a longer or another run.
class ModelTest : public QObject
{
    Q_OBJECT

    using File = test::EditorModel::File;
    using Tab = test::EditorModel::Tab;

    struct Step {
        const char *name;
        int weight;
        bool needsTab;
        void (ModelTest::*take)();
    };

    static constexpr int mostTabs = 5;
    static constexpr int fileCount = 6;

    test::TestCluster m_cluster;
    QTemporaryDir m_data;
    QTemporaryDir m_files;
    test::SampleProject m_project;
    std::optional<test::Driver> m_app;
    test::EditorModel m_model;
    QRandomGenerator m_random{static_cast<quint32>(qEnvironmentVariableIntValue("JOBSMITH_SEED"))};
    /// Makes every typed word and every outside text unlike the others.
    int m_serial = 0;
    /// The folder, or else the code, and the text of each job.
    QList<std::pair<QString, QString>> m_submitted;
    bool m_hasReviewed = false;
    int m_runs = 0;
    QStringList m_taken;

    bool byChance(int oneIn = 2) { return m_random.bounded(oneIn) == 0; }
    /// Half of them lie in the project.
    QString anyPath()
    {
        const int number = m_random.bounded(fileCount);
        return u"%1/file%2.sh"_s.arg(number % 2 == 0 ? m_files.path() : m_project.root()).arg(number);
    }
    gui::EditorTabs &tabs() { return *m_app->window().findChild<gui::EditorTabs *>(); }

    /// Answers a question by chance, and returns whether it agreed.
    bool answer(QStringView about)
    {
        EXPECT_SOON_CONTAINS(m_app->question(), about);
        const bool agrees = !byChance(3);
        m_app->answer(agrees);
        return agrees;
    }

    void start()
    {
        m_app.emplace(m_data.path(), gui::Launch{slurm::ClusterProfile{m_cluster.destination()}});
        EXPECT_SOON(m_app->workspace().session()->isCurrent() && m_app->find(u"composePage"_s));
    }

    void addEmpty()
    {
        if (m_model.tabs.size() >= mostTabs)
            return close();
        if (!m_model.tabs.isEmpty())
            m_app->click(u"plus"_s);
        m_app->click(u"emptyScript"_s);
        m_model.addEmpty();
    }

    void open()
    {
        if (m_model.tabs.size() >= mostTabs)
            return close();
        const QString path = anyPath();
        if (!m_model.disk.contains(path))
            writeOutside(path);
        m_app->window().start({.scripts = {path}});
        m_model.open(path);
    }

    void type()
    {
        const QString word = u" w%1"_s.arg(++m_serial);
        m_app->editor().SendScintilla(QsciScintilla::SCI_DOCUMENTEND);
        QTest::keyClicks(&m_app->editor(), word);
        m_model.tab().history << m_model.tab().text() + word;
    }

    void undo()
    {
        QTest::keySequence(&m_app->editor(), QKeySequence::Undo);
        // Words that were typed in a row go together.
        QStringList &history = m_model.tab().history;
        if (history.size() > 1)
            history.removeLast();
        while (history.size() > 1 && history.last() != m_app->editor().text())
            history.removeLast();
    }

    void save()
    {
        if (m_model.tab().path.isEmpty())
            return saveAs();
        m_app->click(u"save"_s);
        if (m_model.tab().file != File::Changed || answer(u"Replace the file"))
            m_model.saveAs(QString(m_model.tab().path));
    }

    void saveAs()
    {
        const QString path = anyPath();
        if (m_model.disk.contains(path)) {
            deleteOutside(path);
            compare();
        }
        m_app->press(Qt::CTRL | Qt::SHIFT | Qt::Key_S);
        m_app->chooseFile(path);
        m_model.saveAs(path);
    }

    void writeOutside(const QString &path)
    {
        QByteArray bytes = "#!/bin/bash\n#SBATCH --hold\necho " + QByteArray::number(++m_serial) + '\n';
        if (byChance(4))
            bytes.replace("\n", "\r\n");
        if (byChance())
            test::writeFile(path, bytes);
        else if (!core::saveFile(path, bytes))
            test::fail(u"Cannot write "_s + path);
        m_model.disk[path] = bytes;
        m_model.notice();
    }

    void deleteOutside(const QString &path)
    {
        QFile::remove(path);
        m_model.disk.remove(path);
        m_model.notice();
    }

    void changeOutside()
    {
        const bool hitsCurrent = !m_model.tabs.isEmpty() && !m_model.tab().path.isEmpty() && byChance();
        const QString path = hitsCurrent ? m_model.tab().path : anyPath();
        if (byChance(4))
            deleteOutside(path);
        else
            writeOutside(path);
        // Sometimes the user is quicker than the news of the change.
        if (!hitsCurrent || byChance())
            return;
        const std::array hasty{&ModelTest::save, &ModelTest::close, &ModelTest::submit};
        std::invoke(hasty.at(m_random.bounded(static_cast<int>(hasty.size()))), this);
    }

    void loadFile()
    {
        if (m_model.tab().file != File::Changed)
            return type();
        QTest::mouseClick(m_app->widget(u"fileBanner"_s).findChild<QWidget *>(u"bannerAction"_s),
                          Qt::LeftButton);
        m_model.loadFile(m_model.tab());
    }

    void switchTab()
    {
        const int index = m_random.bounded(static_cast<int>(m_model.tabs.size()));
        auto &bar = static_cast<QTabBar &>(m_app->widget(u"scriptTabs"_s));
        QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.tabRect(index).center() - QPoint(10, 0));
        m_model.current = index;
    }

    void close()
    {
        m_app->press(Qt::CTRL | Qt::Key_W);
        if (!m_model.tab().holdsOnlyCopy() || answer(u"Close it and lose"))
            m_model.close();
    }

    void submit()
    {
        const Tab tab = m_model.tab();
        const QSignalSpy accepted(m_app->window().findChild<gui::ComposePage *>(),
                                  &gui::ComposePage::submitted);
        const QString folder = m_app->editor().draft().folder;
        m_app->click(u"submit"_s);
        if (const slurm::Script script(tab.text()); script.firstCommandLine() == script.lines().count()) {
            EXPECT_SOON_CONTAINS(m_app->text(u"composeBanner"_s), u"has no commands");
            return;
        }
        if (tab.file != File::Same && !answer(u"Submit the text in the tab?"))
            return;
        const bool isRun = m_model.isInProject(tab);
        if (isRun && m_model.hasOtherConflictInProject() && !answer(u"Submit the text in the tab?"))
            return;
        if (isRun && !m_hasReviewed)
            m_app->click(u"accept"_s);
        m_hasReviewed = m_hasReviewed || isRun;
        const std::pair job(isRun ? describeCode() : folder, tab.text());
        if (!test::eventually([&] { return !accepted.isEmpty() || !m_app->question().isEmpty(); }))
            test::fail(u"Not submitted. %1\n%2"_s.arg(m_app->text(u"composeBanner"_s), tab.text()));
        // A job that is not held may have stopped waiting.
        const bool isRepeat = m_submitted.contains(job);
        const bool mustAsk = isRepeat && tab.text().contains(u"--hold");
        if (accepted.isEmpty() ? !isRepeat : mustAsk)
            test::fail(u"Wrongly asked, or not asked, about a duplicate: "_s + m_app->question());
        if (accepted.isEmpty() && !answer(u"already waiting"))
            return;
        EXPECT_SOON(accepted.size() == 1);

        // Numbers are given in turn, so this also shows that there was no other job.
        m_submitted << job;
        EXPECT_SOON(accepted[0][0].value<slurm::SubmitOutcome>().number == m_submitted.size());
        if (tab.text().contains(u"--hold"))
            EXPECT_SOON(m_cluster.shell(u"scontrol write batch_script %1 -"_s.arg(m_submitted.size()))
                        == tab.text().trimmed());
        if (isRun) {
            const QString list =
                u"cd jobsmith/vit/runs/%1-* && for f in file*; do echo \"$f:\"; cat \"$f\"; echo '|'; done"_s;
            EXPECT_SOON(m_cluster.shell(list.arg(++m_runs, 4, 10, QChar(u'0'))) == describeCode());
        } else {
            EXPECT_SOON(m_cluster.shell(u"cat %1/%2"_s.arg(folder, tab.name)) == tab.text().trimmed());
        }
        m_app->click(u"compose"_s);
    }

    QString describeCode() const
    {
        QByteArray text;
        const QMap<QString, QByteArray> code = m_model.code();
        for (const auto &[name, bytes] : code.asKeyValueRange())
            text += name.toUtf8() + ":\n" + bytes + "|\n";
        return QString::fromUtf8(text).trimmed();
    }

    void commit() { m_project.commit(); }

    void restart()
    {
        if (!m_app->window().close())
            test::fail(u"Quitting asked: "_s + m_app->question());
        m_app.reset();
        m_model.restart();
        if (byChance())
            writeOutside(anyPath());
        start();
    }

    QString describeModel()
    {
        QStringList lines = m_model.titles();
        for (const Tab &tab : std::as_const(m_model.tabs)) {
            const QByteArray sum = QCryptographicHash::hash(tab.known, QCryptographicHash::Sha256).toHex();
            lines << (m_model.isInProject(tab) ? m_model.project : QString());
            lines << tab.path << tab.text() << (tab.path.isEmpty() ? QString() : QString::fromLatin1(sum));
            lines << (tab.file == File::Changed ? u"in conflict"_s : QString());
        }
        if (!m_model.tabs.isEmpty())
            lines << QString::number(m_model.current)
                  << (m_model.tab().file == File::Same ? u"quiet"_s : u"warns"_s);
        for (const auto &[path, bytes] : m_model.disk.asKeyValueRange())
            lines << path << QString::fromUtf8(bytes);
        return lines.join(u'|');
    }

    QString describeWindow()
    {
        QStringList lines = m_app->scriptTabs();
        QHash<QString, QString> scriptsByFolder;
        for (const gui::Document *document : tabs().documents()) {
            const gui::Draft &draft = document->draft();
            if (draft.project.isEmpty()
                && scriptsByFolder.value(draft.folder, draft.fileName) != draft.fileName)
                lines << u"shares "_s + draft.folder;
            scriptsByFolder.insert(draft.folder, draft.fileName);
            lines << draft.project;
            lines << document->draft().localPath << document->text() << document->draft().localSum;
            lines << (document->fileState() == gui::Document::FileState::Changed ? u"in conflict"_s
                                                                                 : QString());
        }
        if (tabs().current())
            lines << QString::number(tabs().documents().indexOf(tabs().current()))
                  << (m_app->text(u"fileBanner"_s).isEmpty() ? u"quiet"_s : u"warns"_s);
        QMap<QString, QByteArray> disk;
        for (const QString &folder : {m_files.path(), m_project.root()}) {
            for (const QFileInfo &file : QDir(folder).entryInfoList(QDir::Files | QDir::Hidden))
                disk.insert(file.filePath(), test::readFile(file.filePath()));
        }
        for (const auto &[path, bytes] : disk.asKeyValueRange())
            lines << path << QString::fromUtf8(bytes);
        return lines.join(u'|') + m_app->question();
    }

    void compare()
    {
        m_model.notice();
        const QString expected = describeModel();
        if (!test::eventually([&] { return describeWindow() == expected; }))
            test::fail(u"\n  Actual: %1\nExpected: %2"_s.arg(describeWindow(), expected));
    }

    Step anyStep()
    {
        static constexpr Step steps[] = {
            {"new", 5, false, &ModelTest::addEmpty},
            {"open", 9, false, &ModelTest::open},
            {"type", 20, true, &ModelTest::type},
            {"undo", 9, true, &ModelTest::undo},
            {"save", 11, true, &ModelTest::save},
            {"save as", 4, true, &ModelTest::saveAs},
            {"change outside", 14, false, &ModelTest::changeOutside},
            {"load the file", 4, true, &ModelTest::loadFile},
            {"switch", 10, true, &ModelTest::switchTab},
            {"close", 7, true, &ModelTest::close},
            {"submit", 7, true, &ModelTest::submit},
            {"commit", 2, false, &ModelTest::commit},
            {"restart", 2, false, &ModelTest::restart},
        };
        QList<Step> lots;
        for (const Step &step : steps) {
            if (!step.needsTab || !m_model.tabs.isEmpty())
                lots << QList<Step>(step.weight, step);
        }
        return lots[m_random.bounded(lots.size())];
    }

private slots:
    void cleanup()
    {
        if (QTest::currentTestFailed())
            qInfo() << "At step" << m_taken.size() << "after" << m_taken.mid(m_taken.size() - 20);
    }

    void everydayUseLosesAndMistakesNothing()
    {
        m_model.project = m_project.root();
        start();
        const int steps = std::max(qEnvironmentVariableIntValue("JOBSMITH_STEPS"), 300);
        while (m_taken.size() < steps) {
            const Step step = anyStep();
            m_taken << QString::fromLatin1(step.name);
            std::invoke(step.take, this);
            compare();
        }
        QCOMPARE(m_cluster.shell(u"sbatch --parsable --hold --wrap true"_s).toLongLong(),
                 m_submitted.size() + 1);
        QVERIFY(m_runs > 0);
        qInfo() << steps << "steps," << m_submitted.size() << "jobs," << m_runs << "of them runs,"
                << m_taken.count(u"restart"_s) << "restarts";
    }
};

static const bool modelTest = test::registerSuite<ModelTest>();
#include "ModelTest.moc"
