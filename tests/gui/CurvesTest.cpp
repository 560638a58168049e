#include "gui/log/Chart.h"
#include "gui/log/CurvesPanel.h"
#include "gui/log/Plot.h"
#include "slurm/client/session/ClusterSession.h"
#include "tests/gui/Driver.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QListWidget>
#include <QTemporaryDir>

/// The curves of several real jobs, in a panel of the test's own inside the real window.
class CurvesTest : public QObject
{
    Q_OBJECT

    test::TestCluster m_cluster;
    QTemporaryDir m_data;
    test::Driver m_app{m_data.path(),
                       {slurm::ClusterProfile{m_cluster.destination(), std::chrono::seconds(1)}}};
    gui::CurvesPanel *m_panel = new gui::CurvesPanel;

    void compareAll()
    {
        QList<gui::ComparedJob> jobs;
        for (const slurm::Job &job : m_app.workspace().session()->jobs())
            jobs.prepend({job, job.name});
        m_panel->setJobs(m_app.workspace().session(), jobs);
    }

    gui::Plot &plot() { return static_cast<gui::Plot &>(m_app.widget(u"curvePlot"_s)); }

    /// The label and the last point of each curve.
    QString ends()
    {
        QStringList found;
        for (const gui::Curve &curve : plot().shown().curves)
            found << u"%1 %2 %3"_s.arg(curve.label).arg(curve.points.last().x()).arg(curve.points.last().y());
        return found.join(u", ");
    }

    QPoint pixelOf(double x, double y)
    {
        gui::Chart &chart = plot().chart();
        chart.grab();
        return QPointF(chart.axes().x.pixelOf(x), chart.axes().y.pixelOf(y)).toPoint();
    }

private slots:
    void initTestCase()
    {
        m_cluster.shell(uR"(
            run() { sbatch -J "$1" -o "$1.log" -p gpu-debug --gres=gpu:1 --mem=100 -t 5 --wrap "$2"; }
            run =first 'for i in $(seq 100); do echo "step $i loss=$i"; done; echo step 101 loss=nan'
            run second 'seq -f "step %g loss=20" 50; sleep 300'
            run silent 'echo hello')"_s);
        EXPECT_SOON(m_app.workspace().session()->jobs().size() == 3);
        m_panel->setParent(&m_app.window());
        m_panel->setGeometry(m_app.window().rect());
        m_panel->show();
        connect(&m_app.workspace(), &gui::Workspace::jobsChanged, this, &CurvesTest::compareAll);
        compareAll();
    }

    void curvesAreOverlaidAndLive()
    {
        EXPECT_SOON(ends() == u"=first 100 100, second 50 20");
        m_cluster.shell(u"echo step 51 loss=7 >>second.log"_s);
        EXPECT_SOON(ends() == u"=first 100 100, second 51 7");
        EXPECT_SOON_CONTAINS(m_app.text(u"curvesRemarks"_s), u"silent: No number recurs");
        EXPECT_CONTAINS(m_app.text(u"curvesRemarks"_s), u"=first: The last value of loss is NaN");
        QCOMPARE(m_app.rows(u"legend"_s), (QStringList{u"=first"_s, u"second"_s, u"silent"_s}));

        const QPoint onSecond = pixelOf(40, 20);
        const QColor drawn = plot().chart().grab().toImage().pixelColor(onSecond);
        QVERIFY2(std::abs(drawn.hue() - gui::curveColour(1).hue()) < 10, qPrintable(drawn.name()));
    }

    void valuesShowUnderThePointer()
    {
        QTest::mouseClick(&plot().chart(), Qt::LeftButton, {}, pixelOf(40, 20));
        QCOMPARE(plot().chart().readout(), u"step 40\n40 · =first\n20 · second"_s);
        // The second job has not come so far.
        QTest::mouseClick(&plot().chart(), Qt::LeftButton, {}, pixelOf(80, 20));
        QCOMPARE(plot().chart().readout(), u"step 80\n80 · =first"_s);
        m_app.click(u"smooth"_s);
        // A straight line stays where it is, and a sudden drop is softened.
        QCOMPARE(plot().chart().readout(), u"step 80\n80 · =first"_s);
        QTest::mouseClick(&plot().chart(), Qt::LeftButton, {}, pixelOf(51, 20));
        QCOMPARE(plot().chart().readout(), u"step 51\n51 · =first\n11.7824 · second"_s);
        m_app.click(u"smooth"_s);
    }

    void aZoomStaysThroughARefreshUntilItIsReset()
    {
        gui::Chart &chart = plot().chart();
        QTest::mousePress(&chart, Qt::LeftButton, {}, pixelOf(60, 50));
        QTest::mouseRelease(&chart, Qt::LeftButton, {}, pixelOf(80, 50));
        m_cluster.shell(u"echo step 52 loss=6 >>second.log"_s);
        EXPECT_SOON(ends().endsWith(u"52 6"));
        m_panel->setJobs(nullptr, {});
        compareAll();
        EXPECT_SOON(ends() == u"=first 100 100, second 52 6");
        chart.grab();
        QCOMPARE(qRound(chart.axes().x.low), 60);
        QVERIFY(chart.axes().y.low >= 60 && chart.axes().y.high <= 80);
        m_app.click(u"resetZoom"_s);
        chart.grab();
        QCOMPARE(chart.axes().x.low, 1);
        QTest::keyClick(&chart, Qt::Key_Plus);
        QVERIFY(chart.axes().x.low > 1);
        QTest::keyClick(&chart, Qt::Key_0);
        QVERIFY(!m_app.find(u"resetZoom"_s));
    }

    void theCurvesAreExported()
    {
        const QString csv = m_data.filePath(u"all.csv"_s);
        m_app.click(u"exportCurves"_s);
        m_app.chooseFile(csv);
        EXPECT_SOON(QFile::exists(csv));
        QVERIFY(test::readFile(csv).startsWith("job,metric,x_name,x,y\n'=first,loss,step,1,1\n"));
        QVERIFY(test::readFile(csv).endsWith("\nsecond,loss,step,52,6\n"));

        const QString png = m_data.filePath(u"loss.png"_s);
        m_app.choose(u"savePlot"_s, u"Save as an image"_s);
        m_app.chooseFile(png);
        EXPECT_SOON(QImage(png).width() == 1600);
    }

    void offlineItSaysWhatMayBeOld()
    {
        m_app.workspace().session()->close();
        EXPECT_SOON_CONTAINS(m_app.text(u"curvesRemarks"_s), u"as they were last read");
        QCOMPARE(ends(), u"=first 100 100, second 52 6"_s);
    }
};

static const bool curvesTest = test::registerSuite<CurvesTest>();
#include "CurvesTest.moc"
