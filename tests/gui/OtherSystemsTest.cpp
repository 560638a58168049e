#include "gui/editor/Document.h"
#include "gui/platform/MenuEntry.h"
#include "tests/gui/Driver.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

/// What the window offers on a computer that is not Debian.
class OtherSystemsTest : public QObject
{
    Q_OBJECT

private slots:
    void theSampleClusterChecksButRunsNothing()
    {
        const QTemporaryDir data;
        test::Driver app(data.path());
        app.workspace().connectTo(slurm::ClusterProfile::sample());
        EXPECT_SOON_CONTAINS(app.text(u"status"_s), u"runs no jobs");
        const QString typo = test::scriptWith(u"-p gpuu"_s, u"true"_s);
        app.window().start({.scripts = {test::writeFile(data.filePath(u"job.sh"_s), typo.toUtf8())}});
        app.clickFix(u"Use gpu"_s);
        EXPECT_SOON_CONTAINS(app.editor().text(), u"-p gpu\n");

        app.press(Qt::CTRL | Qt::Key_Return);
        EXPECT_SOON(app.find(u"host"_s) != nullptr);
        QVERIFY(app.workspace().settings().clusters.isEmpty());
    }

    void aPathStaysOneWordInTheMenusEntry()
    {
        QCOMPARE(gui::quotedForExec(u"/a b/100%/$x\"\\/jobsmith"_s),
                 u"\"/a b/100%%/\\\\$x\\\\\"\\\\\\\\/jobsmith\""_s);
    }
};

static const bool otherSystemsTest = test::registerSuite<OtherSystemsTest>();

#include "OtherSystemsTest.moc"
