#include "slurm/cluster/LogPaths.h"
#include "slurm/output/LogDecoder.h"
#include "tests/support/Suite.h"

class OutputTest : public QObject
{
    Q_OBJECT

private slots:
    void aLogReadsAsInATerminal()
    {
        slurm::LogDecoder decoder;
        QCOMPARE(
            decoder.feed("a\r\n 10%\r100%\n\x1b[32mok\x1b[0m\x1b]0;title\a\nlong\rab\x1b[K\nr\xe9s\nopen"),
            u"a\n100%\nok\nab\nr\uFFFDs\n"_s);
        QCOMPARE(decoder.openLine(), u"open"_s);
    }

    void patternsResolve_data()
    {
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<QString>("path");
        QTest::newRow("default") << QString() << u"/data/slurm-8801_6.out"_s;
        QTest::newRow("own number") << u"%j.txt"_s << u"/data/8809.txt"_s;
        QTest::newRow("padded") << u"%A-%3a.txt"_s << u"/data/8801-006.txt"_s;
        QTest::newRow("absolute") << u"/out/%x.%N.%%.%q"_s << u"/out/fit.n07.%.%q"_s;
        QTest::newRow("backslash") << uR"(\%j)"_s << u"/data/%j"_s;
    }

    void patternsResolve()
    {
        QFETCH(const QString, pattern);
        const slurm::Job job{.number = 8809,
                             .parent = 8801,
                             .arrayTasks = u"6"_s,
                             .name = u"fit"_s,
                             .nodeList = u"n[07-08]"_s,
                             .workDir = u"/data"_s,
                             .outputPattern = pattern};
        QTEST(logPath(job, slurm::Stream::Error, nullptr).value(), "path");
    }
};

static const bool outputTest = test::registerSuite<OutputTest>();
#include "OutputTest.moc"
