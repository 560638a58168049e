#include "gui/log/LogView.h"
#include "gui/log/Plot.h"
#include "gui/theme/Theme.h"
#include "slurm/client/logs/LogWindow.h"
#include "tests/gui/Driver.h"
#include "tests/ssh/SmallDisk.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QScrollBar>
#include <QTemporaryDir>
#include <QTextBlock>

/// One running job, whose log each test writes itself.
class LogsTest : public QObject
{
    Q_OBJECT

    test::TestCluster m_cluster;
    QTemporaryDir m_data;
    test::Driver m_app{m_data.path(), {slurm::ClusterProfile{m_cluster.destination()}}};

    gui::LogView &view() { return *m_app.window().findChild<gui::LogView *>(); }
    QString topLine()
    {
        return view().document()->findBlockByNumber(view().verticalScrollBar()->value()).text();
    }

    /// Whether the view holds consecutive numbers, one on each line.
    bool isUnbroken()
    {
        const QStringList lines = view().toPlainText().split(u'\n', Qt::SkipEmptyParts);
        return std::ranges::adjacent_find(
                   lines, [](const QString &a, const QString &b) { return a.toInt() + 1 != b.toInt(); })
            == lines.end();
    }

private slots:
    void initTestCase()
    {
        m_cluster.shell(u"sbatch -J logs -p gpu-debug -N 2 --gres=gpu:2 -o log --wrap 'sleep 600'"_s);
        m_app.click(u"jobs"_s);
        EXPECT_SOON(m_app.text(u"outcome"_s) == u"Running");
    }

    void aProgressBarStaysOneLineAndColoursShow()
    {
        m_cluster.shell(uR"(printf '\e[32msaved\e[0m\n 10%%|\xe2\x96' >log)"_s);
        EXPECT_SOON(m_app.text(u"output"_s) == u"saved\n 10%|");
        m_cluster.shell(uR"(printf '\x88\r 20%%' >>log)"_s);
        EXPECT_SOON(m_app.text(u"output"_s) == u"saved\n 20%|█");
        QCOMPARE(view().document()->firstBlock().textFormats().at(0).format.foreground().color(),
                 gui::Theme::current().success);
    }

    void numbersArePlottedFromTheWholeFile()
    {
        // Rewritten in place, and longer than before.
        m_cluster.shell(
            uR"(awk 'BEGIN { for (i = 1; i <= 90000; i++) print "step " i " loss=" 1 / i }' >new; cat new >log)"_s);
        const auto plot = [this] { return qobject_cast<gui::Plot *>(m_app.find(u"plot"_s)); };
        EXPECT_SOON(plot() && plot()->shown().curves.first().points.last().x() == 90000);
        QCOMPARE(plot()->shown().curves.first().points.first(), QPointF(1, 1));
        QVERIFY(!m_app.text(u"output"_s).contains(u"saved"));
        m_cluster.shell(u"echo step 90001 loss=0.41 >>log"_s);
        EXPECT_SOON(plot()->shown().reading == u"0.41 at step 90001");
        const QImage linear = plot()->grab().toImage();
        m_app.click(u"logScale"_s);
        QVERIFY(plot()->grab().toImage().copy(70, 45, 200, 80) != linear.copy(70, 45, 200, 80));
    }

    void scrollingPausesAndMovesThroughALongLog()
    {
        m_cluster.shell(u"seq 300000 >new; mv new log"_s);
        EXPECT_SOON(m_app.text(u"output"_s).endsWith(u"\n300000\n"));
        QScrollBar &bar = *view().verticalScrollBar();
        for (int round = 0; round < 6; ++round) {
            bar.setValue(0);
            const QString top = topLine();
            EXPECT_SOON(bar.value() > 0);
            QCOMPARE(topLine(), top);
        }
        QVERIFY(isUnbroken() && view().blockCount() == slurm::LogWindow::mostLines + 1);
        QCOMPARE(m_app.text(u"follow"_s), u"Follow again"_s);

        m_cluster.shell(u"echo 300001 >>log"_s);
        EXPECT_SOON((bar.setValue(bar.maximum()), m_app.text(u"follow"_s) == u"Following"));
        QVERIFY(isUnbroken() && m_app.text(u"output"_s).endsWith(u"\n300001\n"));
    }

    void searchCoversTheWholeFile()
    {
        m_cluster.shell(
            uR"({ echo 'A $(needle)'; seq 200000; echo 'b $(NEEDLE)'; seq 200000; echo end; } >new; mv new log)"_s);
        EXPECT_SOON(m_app.text(u"output"_s).endsWith(u"end\n"));
        m_app.click(u"find"_s);
        m_app.type(u"logSearch"_s, u"$(needle)"_s);
        EXPECT_SOON(view().textCursor().selectedText() == u"$(NEEDLE)");
        QCOMPARE(m_app.text(u"matchCount"_s), u"2 of 2"_s);
        m_app.click(u"up"_s);
        EXPECT_SOON(view().textCursor().block().text() == u"A $(needle)");
        m_app.click(u"follow"_s);
        EXPECT_SOON(m_app.text(u"output"_s).endsWith(u"end\n"));
    }

    void theFileIsSavedWhole()
    {
        const QString sum = m_cluster.shell(u"head -c 5000000 /dev/urandom >>log; md5sum <log"_s);
        m_app.click(u"download"_s);
        m_app.chooseFile(m_data.filePath(u"saved.log"_s));
        EXPECT_SOON(m_app.text(u"logBanner"_s).startsWith(u"Saved"));
        QCOMPARE(
            QCryptographicHash::hash(test::readFile(m_data.filePath(u"saved.log"_s)), QCryptographicHash::Md5)
                .toHex(),
            sum.first(32).toLatin1());
    }

    void savingOnAFullDiskKeepsTheOldFile()
    {
        const test::SmallDisk disk;
        const QString path = disk.path(u"saved.log"_s);
        m_cluster.shell(u"seq 200000 >>log"_s);
        m_app.click(u"download"_s);
        m_app.chooseFile(path);
        // Only now, so that the dialog does not ask about it.
        test::writeFile(path, "old");
        EXPECT_SOON_CONTAINS(m_app.text(u"logBanner"_s), u"No space left");
        QCOMPARE(test::readFile(path), "old"_ba);
    }
};

static const bool logsTest = test::registerSuite<LogsTest>();
#include "LogsTest.moc"
