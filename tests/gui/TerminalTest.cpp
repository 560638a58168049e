#include "gui/terminal/TerminalView.h"
#include "tests/gui/Driver.h"
#include "tests/ssh/Sshd.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QTcpSocket>

/// Interactive work on the practice cluster.
class TerminalTest : public QObject
{
    Q_OBJECT

    test::TestCluster m_cluster;
    QTemporaryDir m_data;
    test::Driver m_app{m_data.path(), {slurm::ClusterProfile{m_cluster.destination()}}};
    QUrl m_opened;

    QString shown() const { return m_app.text(u"terminalView"_s); }
    gui::TerminalView &view() const
    {
        return *static_cast<gui::TerminalView *>(m_app.find(u"terminalView"_s));
    }

public slots:
    void browse(const QUrl &address) { m_opened = address; }

private slots:
    void initTestCase() { EXPECT_SOON(m_app.workspace().facts().modules); }

    void aLoginShellHasColoursScrollbackAndAClipboard()
    {
        m_app.click(u"terminal"_s);
        m_app.click(u"loginShell"_s);
        m_app.run(uR"(seq 200; printf '\e[32m%s\e[0m\n' green)"_s);
        EXPECT_SOON(shown().contains(u"\n1\n2\n") && shown().contains(u"200\ngreen\n"));
        const gui::TerminalScreen &screen = view().terminal();
        QCOMPARE(screen.line(screen.cursor()->y() - 1).at(0).fg.indexed.idx, 2);

        QTest::mouseDClick(view().viewport(), Qt::LeftButton, {}, {14, 14});
        QTest::keyClick(&view(), Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        const QString word = QApplication::clipboard()->text();
        QVERIFY(word.toInt() > 100);
        QTest::keyClicks(&view(), u"echo pasted-"_s);
        QTest::keyClick(&view(), Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier);
        m_app.run({});
        EXPECT_SOON_CONTAINS(shown(), u"\npasted-"_s + word);

        const QSize before = screen.size();
        m_app.window().resize(1100, 700);
        EXPECT_SOON(screen.size() != before);
        m_app.run(u"stty size"_s);
        EXPECT_SOON_CONTAINS(shown(), u"\n%1 %2\n"_s.arg(screen.size().height()).arg(screen.size().width()));
        m_app.window().resize(1366, 768);
    }

    void controlAndMinusRunsNothing()
    {
        m_app.run(u"echo \"waits $((1 + 1))\"; read -rsn 1 key; printf 'got %d\\n' \"'$key\""_s);
        EXPECT_SOON_CONTAINS(shown(), u"waits 2");
        QTest::keyClick(&view(), Qt::Key_Minus, Qt::ControlModifier);
        EXPECT_SOON_CONTAINS(shown(), u"got 31");
    }

    void viAndTopWork()
    {
        m_app.run(u"vi note"_s);
        EXPECT_SOON(view().terminal().isAlternate());
        QTest::keyClicks(&view(), u"ihello"_s);
        QTest::keyClick(&view(), Qt::Key_Escape);
        EXPECT_SOON(view().terminal().cursor().value_or(QPoint()).x() == 4);
        m_app.run(u":wq"_s);
        EXPECT_SOON(m_cluster.shell(u"cat note"_s) == u"hello" && !view().terminal().isAlternate()
                    && shown().endsWith(u'$'));
        m_app.run(u"top"_s);
        EXPECT_SOON_CONTAINS(shown(), u"load average");
        QTest::keyClick(&view(), Qt::Key_C, Qt::ControlModifier);
        EXPECT_SOON(shown().endsWith(u'$'));
        m_app.run(u"exit 3"_s);
        EXPECT_SOON_CONTAINS(m_app.text(u"terminalBanner"_s), u"exit code 3");
        m_app.click(u"closeTab"_s);
    }

    void codeIsCompiledInAnInteractiveJobThatEndsWithItsTab()
    {
        m_app.click(u"compose"_s);
        m_app.openTemplate(u"Expanse"_s);
        m_app.pick(u"partition"_s, u"gpu-debug"_s);
        m_app.click(u"interactive"_s);
        EXPECT_SOON(shown().endsWith(u'$'));
        m_app.run(
            u"gcc laplace.c -lm && ./a.out 64 | head -2; echo $SLURM_JOB_PARTITION $SLURM_CPUS_PER_TASK $LOADEDMODULES; nvidia-smi -L"_s);
        EXPECT_SOON_CONTAINS(shown(), u"0, 0.250000\ngpu-debug 10 slurm:gpu:pgi/20.4\nGPU 0: Tesla V100");
        m_app.click(u"closeTab"_s);
        QCOMPARE(m_cluster.shell(u"squeue -ho %T"_s), u"RUNNING"_s);
        m_app.click(u"confirm"_s);
        EXPECT_SOON(m_cluster.shell(u"squeue -ho %T -t all"_s) == u"CANCELLED");
    }

    void aRunningJobOpensInAShellAndInTheBrowser()
    {
        const quint16 port = test::freePort();
        const QString id = m_cluster.shell(
            u"sbatch --parsable -J server -p gpu --gres=gpu:1"_s,
            test::scriptWith(
                u"-t 10"_s,
                u"echo http://elsewhere.invalid:%1/note?token=abc\nexec python3 -m http.server -b 127.0.0.1 %1"_s
                    .arg(port))
                .toUtf8());
        m_app.click(u"jobs"_s);
        m_app.click(u"refresh"_s);
        m_app.selectJob(u"server"_s);
        EXPECT_SOON_CONTAINS(m_app.text(u"output"_s), u"token");
        EXPECT_SOON_CONTAINS(m_cluster.shell(u"ss -Hltn sport = %1"_s.arg(port)), u"LISTEN");

        QDesktopServices::setUrlHandler(u"http"_s, this, "browse");
        m_app.click(u"openInBrowser"_s);
        EXPECT_SOON(m_app.text(u"port"_s).toInt() == port);
        m_app.click(u"accept"_s);
        EXPECT_SOON(!m_opened.isEmpty());
        QDesktopServices::unsetUrlHandler(u"http"_s);
        QCOMPARE(m_opened.toString(QUrl::RemovePort), u"http://127.0.0.1/note?token=abc"_s);
        QTcpSocket browser;
        browser.connectToHost(m_opened.host(), m_opened.port());
        browser.write("GET /note HTTP/1.0\r\n\r\n");
        EXPECT_SOON(browser.peek(1000).endsWith("hello\n"));

        m_app.choose(u"moreActions"_s, u"Open a shell"_s);
        m_app.run(u"echo job $SLURM_JOB_ID has $(nvidia-smi -L | wc -l)"_s);
        EXPECT_SOON_CONTAINS(shown(), u"job %1 has 1"_s.arg(id));
        m_app.click(u"closeTab"_s);
        EXPECT_SOON(m_cluster.shell(u"squeue -hs -o %j"_s) == u"batch");
    }

    void aServerWithOneChannelOffersASecondLogin()
    {
        const ssh::Destination usual = m_cluster.destination();
        const QString config = QFileInfo(usual.configFile).dir().filePath(u"sshd_config"_s);
        m_cluster.shell(
            uR"(echo 'MaxSessions 1' >>%1; pkill -HUP -f "sshd.*$PRACTICE_CLUSTER.*listener")"_s.arg(config));
        EXPECT_SOON(test::Attempt(usual).isOpen());
        m_app.workspace().session()->close();
        m_app.click(u"refresh"_s);
        m_app.click(u"loginShell"_s);
        EXPECT_SOON_CONTAINS(m_app.text(u"terminalBanner"_s), u"another login");
        m_app.click(u"bannerAction"_s);
        EXPECT_SOON_CONTAINS(shown(), u"Welcome");
    }
};

static const bool terminalTest = test::registerSuite<TerminalTest>();
#include "TerminalTest.moc"
