#include "gui/jobs/JobsPage.h"

#include "gui/app/Workspace.h"
#include "gui/jobs/JobDelegate.h"
#include "gui/jobs/JobDetails.h"
#include "gui/jobs/JobsModel.h"
#include "gui/widgets/Banner.h"
#include "gui/widgets/Confirm.h"
#include "gui/widgets/Parts.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QSortFilterProxyModel>
#include <QSplitter>
#include <QStackedWidget>
#include <QTreeView>

namespace gui {

JobsPage::JobsPage(Workspace &workspace)
    : m_workspace(workspace)
    , m_model(new JobsModel(this))
    , m_sorted(new QSortFilterProxyModel(this))
    , m_table(new QTreeView)
    , m_views(new QStackedWidget)
    , m_details(new JobDetails(workspace))
    , m_banner(new Banner(u"jobsBanner"_s))
    , m_filter(new QLineEdit)
    , m_copy(button(tr("Edit a copy"), u"editCopy"_s))
    , m_cancel(button(tr("Cancel job"), u"cancelJob"_s))
{
    setUpTable();
    m_filter->setPlaceholderText(tr("Filter"));
    m_filter->setClearButtonEnabled(true);
    m_filter->setFixedWidth(260);
    auto *splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(m_table);
    splitter->addWidget(m_details);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({270, 400});
    m_views->addWidget(makeEmptyView());
    m_views->addWidget(
        panel({},
              column({row({label(tr("My jobs"), Look::Heading), m_filter, stretch(), m_copy, m_cancel}, 12,
                          {12, 10, 16, 8}),
                      stretched(splitter)})));
    setLayout(column({m_banner, stretched(m_views)}));
    setFocusProxy(m_table);

    connect(m_filter, &QLineEdit::textChanged, m_sorted, &QSortFilterProxyModel::setFilterFixedString);
    connect(m_cancel, &QPushButton::clicked, this, &JobsPage::cancelSelected);
    connect(m_copy, &QPushButton::clicked, this, [this] {
        if (const auto submission =
                m_workspace.session()->record().submissionOf(currentJob().value_or(slurm::Job())))
            emit copyWanted(*submission);
    });
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &JobsPage::followSelection);
    connect(&workspace, &Workspace::jobsChanged, this, &JobsPage::refresh);
    connect(&workspace, &Workspace::statusChanged, this, &JobsPage::followSelection);
    connect(&workspace, &Workspace::sessionChanged, this, [this] {
        m_banner->clear();
        m_model->reset(m_workspace.facts());
    });
    auto *clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, [this] {
        // Stale rows stand still: the job may have ended long ago.
        if (isVisible() && m_workspace.session() && m_workspace.session()->isCurrent())
            m_model->tick();
    });
    clock->start(std::chrono::seconds(1));
    m_model->reset(workspace.facts());
    refresh();
}

void JobsPage::setUpTable()
{
    m_sorted->setSourceModel(m_model);
    m_sorted->setSortRole(JobsModel::SortRole);
    m_sorted->setFilterKeyColumn(-1);
    m_sorted->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_table->setObjectName("jobTable"_L1);
    m_table->setAccessibleName(tr("My jobs"));
    m_table->setModel(m_sorted);
    m_table->setItemDelegate(new JobDelegate(this));
    m_table->setRootIsDecorated(false);
    m_table->setUniformRowHeights(true);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setSortingEnabled(true);
    m_table->sortByColumn(JobsModel::Id, Qt::DescendingOrder);
    int section = 0;
    for (const int width : {110, 210, 130, 160, 250})
        m_table->header()->resizeSection(section++, width);
}

QWidget *JobsPage::makeEmptyView()
{
    QPushButton *compose = primaryButton(tr("Compose a job"));
    connect(compose, &QPushButton::clicked, this, &JobsPage::composeWanted);
    const auto centred = [](QWidget *widget) { return row({stretch(), widget, stretch()}); };
    return panel(
        {},
        column({stretch(), centred(label(tr("No jobs yet"), Look::Heading)),
                centred(label(
                    tr("Your jobs on the cluster appear here, also those that you submit from a terminal."),
                    Look::Muted)),
                centred(compose), stretch()},
               12));
}

void JobsPage::refresh()
{
    if (m_workspace.session())
        m_model->update(m_workspace.session()->jobs());
    m_views->setCurrentIndex(m_model->rowCount() > 0 ? 1 : 0);
    if (!m_table->currentIndex().isValid())
        m_table->setCurrentIndex(m_sorted->index(0, 0));
    followSelection();
}

void JobsPage::showSubmitted(const slurm::SubmitOutcome &outcome)
{
    m_filter->clear();
    m_details->showOutput();
    m_table->selectionModel()->setCurrentIndex(m_sorted->mapFromSource(m_model->indexOf(outcome.number)),
                                               QItemSelectionModel::ClearAndSelect
                                                   | QItemSelectionModel::Rows);
    m_banner->post(Tone::Accent,
                   outcome.slurmSaid.isEmpty() ? QString() : tr("%1 Slurm added:").arg(outcome.message),
                   outcome.slurmSaid);
}

std::optional<slurm::Job> JobsPage::currentJob() const
{
    const QModelIndex index = m_sorted->mapToSource(m_table->currentIndex());
    return index.isValid() ? std::optional(m_model->jobAt(index.row())) : std::nullopt;
}

QList<slurm::Job> JobsPage::cancellableJobs() const
{
    QList<slurm::Job> jobs;
    for (const QModelIndex &index : m_table->selectionModel()->selectedRows()) {
        if (const slurm::Job &job = m_model->jobAt(m_sorted->mapToSource(index).row());
            job.phase() != slurm::Phase::Ended)
            jobs << job;
    }
    return jobs;
}

void JobsPage::followSelection()
{
    const std::optional<slurm::Job> job = currentJob();
    const qsizetype count = cancellableJobs().size();
    m_details->setJob(job);
    m_copy->setEnabled(job && m_workspace.session()->record().submissionOf(*job));
    m_cancel->setEnabled(count > 0 && m_workspace.isReady());
    m_cancel->setText(count > 1 ? tr("Cancel %1 jobs").arg(count) : tr("Cancel job"));
}

void JobsPage::cancelSelected()
{
    const QList<slurm::Job> jobs = cancellableJobs();
    const QString question = jobs.size() == 1
        ? tr("Cancel job %1, “%2”? Work that it has not saved is lost.").arg(jobs[0].id, jobs[0].name)
        : tr("Cancel these %1 jobs? Work that they have not saved is lost.").arg(jobs.size());
    confirm(this, question, m_cancel->text(), tr("Keep"), [this, jobs] {
        m_banner->clear();
        m_workspace.session()->cancel(jobs, this, [this](const slurm::Result<void> &result) {
            if (!result)
                m_banner->post(Tone::Danger, result.error());
        });
    });
}

} // namespace gui
