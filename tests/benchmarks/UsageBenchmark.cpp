#include "tests/benchmarks/Timing.h"
#include "tests/gui/Driver.h"
#include "tests/support/Suite.h"
#include "tests/support/TestCluster.h"

#include <QTemporaryDir>
#include <QTreeView>

/// The Nodes and My usage tabs of a large centre. Stand-ins repeat the practice cluster's real rows.
class UsageBenchmark : public QObject
{
    Q_OBJECT

    test::TestCluster m_cluster;
    QTemporaryDir m_data;
    std::optional<test::Driver> m_app;

    int rowsOf(const QString &name) const
    {
        const auto *view = static_cast<const QTreeView *>(m_app->find(name));
        return view ? view->model()->rowCount() : 0;
    }

    static void report(const char *what, const std::function<void()> &work)
    {
        const test::StallMeter stalls;
        const double time = test::milliseconds(work);
        qInfo("%s: %.0f ms; longest stall %lld ms", what, time, stalls.longestMilliseconds());
    }

private slots:
    void initTestCase()
    {
        m_cluster.shell(uR"(sbatch -W -J kind -p gpu --gres=gpu:1 -t 60 --wrap 'sleep 1'
            until sacct -nX | grep -q COMPLETED; do sleep 0.2; done
            mkdir bin; echo 'PATH=~/bin:$PATH' >>.bash_profile
            cat >bin/sinfo; cat >bin/sacct <<'END'
#!/bin/bash
[[ $* == *--duplicates* ]] || exec /usr/bin/sacct "$@"
/usr/bin/sacct "$@" | awk '{ rows[NR] = substr($0, 2) } END { for (i = 1; i <= 50000; i++) {
    at = index(rows[1], "kind") + 3; print i substr(rows[1], 1, at) i % 2000 substr(rows[1], at + 1); print i rows[2] } }'
END
            chmod +x bin/*)"_s,
                        R"(#!/bin/bash
/usr/bin/sinfo "$@" | awk '{ for (i = 1; i <= 500; i++) print "r" i $0 }')");
        m_app.emplace(m_data.path(), gui::Launch{slurm::ClusterProfile{m_cluster.destination()}});
        m_app->click(u"cluster"_s);
        EXPECT_SOON(m_app->workspace().isReady() && !m_app->workspace().session()->awaitsModules());
    }

    void fiveThousandNodes()
    {
        report("5,000 nodes shown", [&] {
            m_app->showTab(u"clusterTabs"_s, u"Nodes"_s);
            EXPECT_SOON(rowsOf(u"nodes"_s) == 5000);
        });
        auto &table = static_cast<QTreeView &>(m_app->widget(u"nodes"_s));
        report("Sorted", [&] {
            table.sortByColumn(3, Qt::DescendingOrder);
            EXPECT_SOON(table.model()->index(0, 0).data().toString() == u"r1mix01");
        });
        report("Filtered", [&] {
            m_app->type(u"nodeFilter"_s, u"v100"_s);
            EXPECT_SOON(rowsOf(u"nodes"_s) == 1500);
        });
    }

    void fiftyThousandJobs()
    {
        report("50,000 jobs of 2,000 names read and shown", [&] {
            m_app->showTab(u"clusterTabs"_s, u"My usage"_s);
            EXPECT_SOON(rowsOf(u"jobKinds"_s) == 2000);
        });
    }
};

static const bool usageBenchmark = test::registerSuite<UsageBenchmark>();
#include "UsageBenchmark.moc"
