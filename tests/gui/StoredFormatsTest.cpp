#include "gui/editor/EditorTabs.h"
#include "gui/jobs/JobsModel.h"
#include "gui/jobs/JobsView.h"
#include "gui/workspace/Workspace.h"
#include "slurm/jobs/LogPaths.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Suite.h"

#include <QHeaderView>
#include <QSqlQuery>
#include <QStandardItemModel>
#include <QTemporaryDir>

/// What a release has stored must open in every later one. Never change the files in data/format-1.
class StoredFormatsTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_data;

    static QByteArray stored(const QString &name)
    {
        return test::readFile(test::sourcePath(u"tests/data/"_s + name));
    }

    void writeRecord(const QByteArray &statements)
    {
        {
            QSqlDatabase database = QSqlDatabase::addDatabase(u"QSQLITE"_s, u"fixture"_s);
            database.setDatabaseName(m_data->filePath(u"jobs.sqlite"_s));
            QVERIFY(database.open());
            for (const QByteArray &statement : statements.trimmed().split('\n'))
                QVERIFY(QSqlQuery(database).exec(QString::fromUtf8(statement)));
        }
        QSqlDatabase::removeDatabase(u"fixture"_s);
    }

private slots:
    void init() { m_data.emplace(); }

    void formatOneOpensWhole()
    {
        test::writeFile(m_data->filePath(u"settings.json"_s), stored(u"format-1/settings.json"_s));
        test::writeFile(m_data->filePath(u"snapshots/me@login.invalid-e3b0c442.json"_s),
                        stored(u"format-1/snapshot.json"_s));
        test::writeFile(m_data->filePath(u"drafts/1.json"_s), stored(u"format-1/draft.json"_s));
        writeRecord(stored(u"format-1/jobs.sql"_s));

        const gui::Workspace workspace(m_data->path());
        QCOMPARE(workspace.settings().appearance, gui::Appearance::Dark);
        QVERIFY(workspace.settings().clusters[1].isPractice());
        const slurm::ClusterSession &session = *workspace.session();
        QCOMPARE(session.pollInterval(), std::chrono::seconds(120));
        QCOMPARE(session.snapshot()->groupOf(u"rtx01"_s)->gpus[0].memoryGb, 48);
        const slurm::Job job = session.jobs().value(0);
        QCOMPARE(job.elapsed.count() + job.exitCode, 78);
        QCOMPARE(logPath(job, slurm::Stream::Output, nullptr), u"/w/fit-41.out"_s);
        QCOMPARE(session.record().submissionOf(job)->script, u"the first"_s);

        const gui::EditorTabs tabs(m_data->filePath(u"drafts"_s), test::practiceFacts);
        QCOMPARE(tabs.current()->text(), u"#!/bin/bash\nsrun hostname\n"_s);
        QCOMPARE(tabs.current()->draft().folder, u"~/runs"_s);
    }

    void theTenColumnsOfFormatOneKeepTheirLook()
    {
        QStandardItemModel ten(1, 10);
        QTreeView earlier;
        earlier.setModel(&ten);
        earlier.setColumnWidth(1, 333);
        earlier.hideColumn(2);

        gui::JobsModel jobs;
        gui::JobsView view(jobs);
        view.restoreColumns(earlier.header()->saveState());
        QCOMPARE(view.columnWidth(1), 333);
        QCOMPARE(jobs.columnCount() - view.header()->hiddenSectionCount(), 9);
        view.showComparison(2, true);
        QCOMPARE(view.header()->visualIndex(static_cast<int>(slurm::JobColumn::Value)), 4);

        gui::JobsView reopened(jobs);
        reopened.restoreColumns(view.saveColumns());
        QCOMPARE(reopened.columnWidth(1), 333);
        QCOMPARE(jobs.columnCount() - reopened.header()->hiddenSectionCount(), 9);
    }

    void whatCannotBeReadIsReportedAndKept()
    {
        test::writeFile(m_data->filePath(u"settings.json"_s), "{\"format\": 1, \"clus");
        EXPECT_CONTAINS(gui::Workspace(m_data->path()).startupProblem(), u"It was kept as");
        QCOMPARE(QDir(m_data->path()).entryList({u"settings.json.unread-*"_s}).size(), 1);

        test::writeFile(m_data->filePath(u"settings.json"_s), R"({"format": 1, "clusters": [{"host": 7}]})");
        EXPECT_CONTAINS(gui::Workspace(m_data->path()).startupProblem(), u"“host” holds the wrong kind");

        writeRecord("PRAGMA user_version = 99");
        slurm::JobStore newer(m_data->filePath(u"jobs.sqlite"_s), u"x"_s);
        EXPECT_CONTAINS(newer.problem(), u"A newer Jobsmith");
        QVERIFY(!newer.save({u"token"_s}));
    }

    void aDamagedRecordIsSetAsideAndANewOneBegun()
    {
        const QString path = m_data->filePath(u"jobs.sqlite"_s);
        writeRecord(stored(u"format-1/jobs.sql"_s));
        const QByteArray whole = test::readFile(path);
        for (const QByteArray &damaged : {QByteArray(4096, 'x'), whole.left(whole.size() / 2),
                                          whole.left(4096) + QByteArray(whole.size() - 4096, 'x')}) {
            slurm::JobStore store(test::writeFile(path, damaged), u"x"_s);
            QCOMPARE(test::readFile(store.notice().section(u"kept as "_s, 1).chopped(1)), damaged);
            QVERIFY(store.save({u"token"_s}));
        }
    }
};

static const bool storedFormatsTest = test::registerSuite<StoredFormatsTest>();
#include "StoredFormatsTest.moc"
