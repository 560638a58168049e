#include "core/Json.h"
#include "core/SafeFile.h"
#include "gui/editor/Document.h"
#include "tests/gui/Driver.h"
#include "tests/ssh/SmallDisk.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

/// Scripts, drafts and settings beside other programs and a full disk. Offline.
class DocumentsTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

    QString data() const { return m_folder->filePath(u"data"_s); }
    QString path() const { return m_folder->filePath(u"code/job.sh"_s); }
    gui::Launch opening(const QByteArray &bytes) const
    {
        return {.scripts = {test::writeFile(path(), bytes)}};
    }

    static void type(test::Driver &app, const QString &text)
    {
        app.editor().SendScintilla(QsciScintilla::SCI_DOCUMENTEND);
        QTest::keyClicks(&app.editor(), text);
    }

private slots:
    void init() { m_folder.emplace(); }

    void aSavedTabStaysItsFile()
    {
        test::Driver app(data(), opening("#"));
        for (const QString &word : {u"one"_s, u"two"_s}) {
            type(app, word);
            QCOMPARE(app.scriptTabs(), {u"job.sh •"_s});
            app.click(u"save"_s);
            QCOMPARE(app.scriptTabs(), {u"job.sh"_s});
        }
        QCOMPARE(test::readFile(path()), "#onetwo"_ba);
    }

    void anUneditedTabFollowsItsFileHoweverThatIsWritten()
    {
        test::Driver app(data(), opening("first\r\n"));
        test::writeFile(path(), "in place");
        EXPECT_SOON(app.editor().text() == u"in place");
        QVERIFY(core::saveFile(path(), "renamed over"));
        EXPECT_SOON(app.editor().text() == u"renamed over");
        QVERIFY(QFileInfo(path()).dir().removeRecursively());
        EXPECT_SOON_CONTAINS(app.text(u"fileBanner"_s), u"deleted");
        test::writeFile(path(), "checked out");
        EXPECT_SOON(app.editor().text() == u"checked out");
        QCOMPARE(app.scriptTabs(), {u"job.sh"_s});
        QCOMPARE(app.text(u"fileBanner"_s), QString());
    }

    void anEditedTabAsksAndLosesNeitherText()
    {
        test::Driver app(data(), opening("#"));
        type(app, u"mine"_s);
        test::writeFile(path(), "theirs");
        app.click(u"save"_s);
        app.answer(false);
        QCOMPARE(test::readFile(path()), "theirs"_ba);
        EXPECT_CONTAINS(app.text(u"fileBanner"_s), u"changed outside");
        app.click(u"bannerAction"_s);
        QCOMPARE(app.editor().text(), u"theirs"_s);
        app.editor().undo();
        QCOMPARE(app.editor().text(), u"#mine"_s);
        test::writeFile(path(), "theirs again");
        app.click(u"save"_s);
        app.answer(true);
        QCOMPARE(test::readFile(path()), "#mine"_ba);
    }

    void closingTheOnlyCopyAsks()
    {
        test::Driver app(data(), opening("#precious"));
        QVERIFY(QFile::remove(path()));
        app.press(Qt::CTRL | Qt::Key_W);
        EXPECT_CONTAINS(app.question(), u"only copy");
        app.answer(false);
        app.click(u"save"_s);
        QCOMPARE(test::readFile(path()), "#precious"_ba);
    }

    void latin1IsOpenedOnRequestAndSavedAsUtf8()
    {
        test::Driver app(data(), opening("# Jos\xe9\n"));
        EXPECT_CONTAINS(app.text(u"composeBanner"_s), u"Line 1 is not UTF-8");
        app.click(u"bannerAction"_s);
        QCOMPARE(app.editor().text(), u"# José\n"_s);
        test::writeFile(path(), "# Ren\xe9\n");
        EXPECT_SOON(app.editor().text() == u"# René\n");
        app.click(u"save"_s);
        QCOMPARE(test::readFile(path()), u"# René\n"_s.toUtf8());
        QCOMPARE(app.editor().checkFile(), gui::Document::FileState::Same);
        QCOMPARE(app.editor().text(), u"# René\n"_s);
    }

    void aFullDiskEmptiesNothingAndIsSaid()
    {
        const test::SmallDisk disk;
        const QString script = test::writeFile(disk.path(u"job.sh"_s), "#");
        test::Driver app(disk.path(u"data"_s), {.scripts = {script}});
        type(app, u"kept"_s);
        QVERIFY(app.editor().keepDraft() && app.workspace().tryChangeSettings([](gui::Settings &) {}));
        const QString draft = QDir(disk.path(u"data/drafts"_s)).entryInfoList({u"*.json"_s}).at(0).filePath();
        const QByteArray settings = test::readFile(disk.path(u"data/settings.json"_s));
        const QString filler = disk.fill();

        type(app, u"later"_s);
        EXPECT_SOON_CONTAINS(app.text(u"composeBanner"_s), u"No space left");
        app.click(u"save"_s);
        EXPECT_CONTAINS(app.text(u"composeBanner"_s), u"job.sh");
        QCOMPARE(app.scriptTabs(), {u"job.sh •"_s});
        QVERIFY(!app.workspace().tryChangeSettings([](gui::Settings &changed) { changed.notifies = false; }));
        // Staying once must not count as having been warned.
        for (int round = 0; round < 2; ++round) {
            QVERIFY(!app.window().close());
            EXPECT_CONTAINS(app.question(), u"The changes to job.sh will be lost");
            EXPECT_CONTAINS(app.question(), u"settings will be lost");
            app.answer(false);
        }
        QCOMPARE(test::readFile(script), "#"_ba);
        QVERIFY(test::readFile(draft).contains("\"#kept\""));
        QCOMPARE(test::readFile(disk.path(u"data/settings.json"_s)), settings);

        QVERIFY(QFile::remove(filler));
        EXPECT_SOON_CONTAINS(test::readFile(draft), "\"#keptlater\"");
        EXPECT_SOON_CONTAINS(app.text(u"composeBanner"_s), u"kept again");
        QVERIFY(app.window().close());
        QVERIFY(test::readFile(draft).contains("#keptlater"));
        QVERIFY(!core::json::loadWhole<gui::Settings>(disk.path(u"data/settings.json"_s))->notifies);
    }

    void aNewerReleasesFilesAreLeftAlone()
    {
        const QByteArray newer = R"({"format": 99})";
        const QStringList paths{test::writeFile(data() + u"/settings.json"_s, newer),
                                test::writeFile(data() + u"/drafts/1.json"_s, newer)};
        test::Driver app(data());
        EXPECT_CONTAINS(app.text(u"notice"_s), u"a newer Jobsmith");
        QVERIFY(app.window().close());
        for (const QString &stored : paths)
            QCOMPARE(test::readFile(stored), newer);
    }

    void settingsThatCannotBeOpenedJustNowAreNotReplaced()
    {
        const QString stored = data() + u"/settings.json"_s;
        const slurm::ClusterProfile old{{u"old.invalid"_s}};
        const slurm::ClusterProfile added{{u"added.invalid"_s}};
        // No user can read a folder as a file.
        QVERIFY(QDir().mkpath(stored));
        gui::SettingsFile file(stored);
        QCOMPARE(file.read().error().kind, core::Error::Kind::File);
        QVERIFY(!file.change([&](gui::Settings &settings) { settings.clusters << added; }));

        QVERIFY(QDir().rmdir(stored));
        QVERIFY(core::json::save(
            stored, core::json::write(gui::Settings{.clusters = {old}, .notifies = false}).toObject(), 1));
        QVERIFY(file.change([](gui::Settings &) {}));
        const gui::Settings both{.clusters = {added, old}, .notifies = false};
        QVERIFY(core::json::loadWhole<gui::Settings>(stored) == both);
    }

    void theDataFolderIsPrivate()
    {
        const gui::Workspace workspace(data());
        QCOMPARE(QFile::permissions(data()) & (QFile::ExeGroup | QFile::ExeOther | QFile::ExeOwner),
                 QFile::ExeOwner);
    }

    void aLongScriptIsCheckedAsideAndOnlyItsLatestTextCounts()
    {
        test::Driver app(
            data(), opening(test::scriptWith(u"--mem=4GiB"_s, u"echo step\n"_s.repeated(5000)).toUtf8()));
        app.editor().changeTo(app.editor().text().replace(u"--mem=4GiB"_s, u"–mem=8G"_s));
        EXPECT_SOON(app.fix(u""_s));
        app.click(u"fixAll"_s);
        EXPECT_SOON(app.editor().text(1) == u"#SBATCH --mem=8G\n");
        EXPECT_SOON(app.text(u"memory"_s).startsWith(u'8'));
    }

    void aValueTooLongForTheFormIsLeftToTheScript()
    {
        const QString script = test::scriptWith(u"-C f"_s + u"&feature"_s.repeated(5000));
        test::Driver app(data(), opening(script.toUtf8()));
        EXPECT_SOON(app.text(u"constraint"_s).endsWith(u'…'));
        QVERIFY(app.widget(u"constraint"_s).property("readOnly").toBool());
        QCOMPARE(app.editor().text(), script);
    }
};

static const bool documentsTest = test::registerSuite<DocumentsTest>();
#include "DocumentsTest.moc"
