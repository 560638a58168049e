#include "core/Json.h"
#include "gui/editor/Document.h"
#include "gui/editor/EditorTheme.h"
#include "tests/gui/Driver.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QLineEdit>
#include <QMenu>
#include <QTemporaryDir>
#include <Qsci/qscilexer.h>

/// The Compose page, offline with a stored snapshot.
class ComposeTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_data;

    QString path() const { return m_data->filePath(u"job.sh"_s); }
    gui::Launch opening(const QString &text) const
    {
        return {.scripts = {test::writeFile(path(), text.toUtf8())}};
    }

    static void replaceLine(gui::Document &editor, int line, const QString &typed)
    {
        editor.setSelection(line, 0, line, static_cast<int>(editor.text(line).size()) - 1);
        QTest::keyClicks(&editor, typed);
    }

private slots:
    void init()
    {
        m_data.emplace();
        QVERIFY(core::json::save(m_data->filePath(u"snapshots/practice.json"_s),
                                 toJson(test::practiceFacts()), slurm::snapshotFormat));
        QVERIFY(core::json::save(m_data->filePath(u"settings.json"_s),
                                 core::json::write(gui::Settings{.clusters = {{}}}).toObject(),
                                 gui::Settings::format));
    }

    void aFieldChangesOnlyItsValueAndOneUndoRevertsIt()
    {
        const QString before = test::scriptWith(u"-J 'é 😀' -p gpu   # note; --gpus 2; -C gpu_v100"_s);
        test::Driver app(m_data->path(), opening(before));
        app.pick(u"flavour"_s, u"A100 · 80"_s);
        QCOMPARE(app.editor().text(),
                 test::scriptWith(u"-J 'é 😀' -p gpu   # note; --gpus a100:2; -C gpu_a100"_s));
        app.widget(u"time"_s).setFocus();
        QTest::keySequence(app.find(u"time"_s), QKeySequence::Undo);
        QCOMPARE(app.editor().text(), before);
        EXPECT_SOON(app.text(u"flavour"_s) == u"V100");
        app.type(u"time"_s, u"90 min"_s);
        app.type(u"memory"_s, u"1.5 GB"_s);
        app.pick(u"memory"_s, u"per GPU"_s);
        EXPECT_CONTAINS(app.editor().text(), u"#SBATCH --time=01:30:00\n#SBATCH --mem-per-gpu=1536M\n");
        QCOMPARE(app.text(u"summary"_s), u"2 × V100 on gpu · 1 CPU · 3 GB · up to 1 h 30 min"_s);
    }

    void typingShowsAFaultEverywhere()
    {
        test::Driver app(m_data->path(), opening(test::scriptWith(u"-J é😀; -p workshops"_s)));
        gui::Document &editor = app.editor();
        replaceLine(editor, 2, u"#SBATCH -p workshopz"_s);
        EXPECT_SOON(app.text(u"partition"_s) == u"workshopz" && app.fix(u"Use workshops"_s));
        const auto squiggled = [&](qsizetype byte) {
            return editor.SendScintilla(QsciScintilla::SCI_INDICATORVALUEAT,
                                        gui::indicatorFor(slurm::Severity::Error), static_cast<long>(byte))
                != 0;
        };
        const qsizetype at = editor.text().toUtf8().indexOf("workshopz");
        QVERIFY(!squiggled(at - 1) && squiggled(at) && squiggled(at + 8) && !squiggled(at + 9));
        QVERIFY(editor.markersAtLine(2) != 0);
        QCOMPARE(app.widget(u"partition"_s).property("severity"), u"error"_s);
        EXPECT_CONTAINS(editor.explanationAt(editor.text().indexOf(u"workshopz")),
                        u"no partition “workshopz”");
        app.clickFix(u"Use workshops"_s);
        QVERIFY(!squiggled(at) && editor.markersAtLine(2) == 0);
    }

    void optionsAndValuesAreCompleted()
    {
        test::Driver app(m_data->path(), opening(test::scriptWith(u"-J x"_s)));
        gui::Document &editor = app.editor();
        replaceLine(editor, 1, u"#SBATCH --parti"_s);
        EXPECT_SOON(editor.isListActive());
        QTest::keyClick(&editor, Qt::Key_Tab);
        EXPECT_SOON(editor.text(1) == u"#SBATCH --partition=\n");
        QTest::keyClicks(&editor, u"dee"_s);
        QCoreApplication::processEvents();
        QTest::keyClick(&editor, Qt::Key_Tab);
        EXPECT_SOON(app.text(u"partition"_s) == u"deeplearning");
    }

    void featuresAreAddedWithAndOr()
    {
        test::Driver app(m_data->path(), opening(test::scriptWith(u"-p gpu --gres=gpu -C gpu_t4"_s)));
        const auto add = [&](int join, const QString &feature) {
            QTest::keyClick(app.find(u"constraint"_s), Qt::Key_Down);
            auto *menu = qobject_cast<QMenu *>(QApplication::activePopupWidget());
            const QList<QAction *> actions = menu->actions()[join]->menu()->actions();
            (*std::ranges::find_if(actions, [&](const QAction *action) {
                return action->text().startsWith(feature);
            }))->trigger();
            menu->close();
        };
        add(1, u"gpu_p100"_s);
        add(0, u"gpu_16gb"_s);
        QCOMPARE(app.text(u"constraint"_s), u"(gpu_t4|gpu_p100)&gpu_16gb"_s);
        QVERIFY(app.widget(u"flavour"_s).property("locked").toBool());
        QCOMPARE(app.text(u"gpuMemory"_s), u"16 GB"_s);
    }

    void fixAllIsOneStepAndShellCheckJoinsIn()
    {
        const QString before = test::scriptWith(u"–mem=4GiB; -t 1h"_s, u"cd /data\nls"_s);
        test::Driver app(m_data->path(), opening(before));
        app.click(u"fixAll"_s);
        QCOMPARE(app.editor().text(), test::scriptWith(u"--mem=4G; -t 01:00:00"_s, u"cd /data\nls"_s));
        EXPECT_SOON(app.find(u"styleNotes"_s));
        QVERIFY(!app.fix(u"Apply ShellCheck"_s));
        app.click(u"styleNotes"_s);
        app.clickFix(u"Apply ShellCheck"_s);
        EXPECT_CONTAINS(app.editor().text(), u"cd /data || exit\n");
        app.editor().undo();
        app.editor().undo();
        QCOMPARE(app.editor().text(), before);
    }

    void windowsFilesAreMendedAndBadOnesNamed()
    {
        const QString bad = test::writeFile(m_data->filePath(u"bad.sh"_s), "\xff\xfe#\0!\0"_ba);
        test::Driver app(m_data->path(), opening(u"\uFEFF#!/bin/bash\r\nls\r\n"_s));
        EXPECT_CONTAINS(app.text(u"composeBanner"_s), u"byte-order mark and Windows line ends");
        app.click(u"save"_s);
        QCOMPARE(test::readFile(path()), "#!/bin/bash\nls\n"_ba);
        app.window().start({.scripts = {bad}});
        EXPECT_CONTAINS(app.text(u"composeBanner"_s), u"binary or UTF-16");
    }

    void aPickedModuleReplacesItsOtherVersion()
    {
        test::Driver app(m_data->path(), opening(test::scriptWith({}, u"module load cuda/12.4 slurm"_s)));
        app.pick(u"modules"_s, u"cuda/11.0"_s);
        QCOMPARE(app.text(u"modules"_s), u"gpu cuda/11.0 slurm"_s);
    }

    void enterEndsTheLineDespiteAnOpenList()
    {
        test::Driver app(m_data->path(), opening(test::scriptWith({})));
        replaceLine(app.editor(), 1, u"module load cuda"_s);
        EXPECT_SOON(app.editor().isListActive());
        QTest::keyClick(&app.editor(), Qt::Key_Return);
        QCOMPARE(app.editor().text(1), u"module load cuda\n"_s);
    }

    void findSelectsAndWraps()
    {
        test::Driver app(m_data->path(), opening(u"#!/bin/bash\necho é needle\necho NEEDLE\n"_s));
        app.click(u"find"_s);
        app.type(u"findText"_s, u"needle"_s);
        QCOMPARE(app.editor().selectedText(), u"NEEDLE"_s);
        QTest::keyClick(app.find(u"findText"_s), Qt::Key_Return);
        QCOMPARE(app.editor().selectedText(), u"needle"_s);
    }

    void anUnsavedScriptSurvivesWithoutAnOrderlyExit()
    {
        {
            QFile::rename(m_data->filePath(u"settings.json"_s), m_data->filePath(u"aside"_s));
            test::Driver app(m_data->path());
            app.click(u"offline"_s);
            app.openTemplate(u"Single GPU"_s);
            app.type(u"name"_s, u"precious"_s);
            EXPECT_SOON(std::ranges::any_of(QDir(m_data->filePath(u"drafts"_s)).entryInfoList({u"*.json"_s}),
                                            [](const QFileInfo &draft) {
                                                return test::readFile(draft.filePath()).contains("precious");
                                            }));
        }
        // With a known cluster, the welcome page is skipped.
        QFile::rename(m_data->filePath(u"aside"_s), m_data->filePath(u"settings.json"_s));
        test::Driver app(m_data->path());
        QCOMPARE(app.text(u"name"_s), u"precious"_s);
        QTest::keySequence(&app.editor(), Qt::CTRL | Qt::Key_W);
        app.click(u"confirm"_s);
        EXPECT_SOON(app.find(u"templateList"_s));
        QVERIFY(QDir(m_data->filePath(u"drafts"_s)).isEmpty());
    }

    void settingsReachTheEditorAndTheForm()
    {
        test::Driver app(m_data->path(), opening(test::scriptWith(u"-p brighton --gres=gpu:RTX:1"_s)));
        QCOMPARE(qobject_cast<QLineEdit *>(app.find(u"gpuMemory"_s))->placeholderText(), u"Unknown"_s);
        app.workspace().changeSettings([](gui::Settings &settings) {
            settings.appearance = gui::Appearance::Dark;
            settings.cards = {{u"RTX"_s, {48}}};
        });
        QCOMPARE(app.text(u"gpuMemory"_s), u"48 GB"_s);
        EXPECT_SOON(app.editor().lexer()->paper(0).lightness() < 80);
    }
};

static const bool composeTest = test::registerSuite<ComposeTest>();
#include "ComposeTest.moc"
