#include "gui/jobs/JobsPage.h"

#include "gui/jobs/ComparedJobs.h"
#include "gui/jobs/FilterButton.h"
#include "gui/jobs/GroupBar.h"
#include "gui/jobs/JobActions.h"
#include "gui/jobs/JobDetails.h"
#include "gui/jobs/JobsModel.h"
#include "gui/jobs/JobsView.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Banner.h"
#include "gui/widgets/FoldingRow.h"
#include "gui/widgets/Views.h"
#include "gui/workspace/PlainCommands.h"
#include "gui/workspace/Workspace.h"

#include <QLineEdit>
#include <QSplitter>
#include <QStackedWidget>
#include <QTimer>

namespace gui {

JobsPage::JobsPage(Workspace &workspace, TransferBar &transfers)
    : m_workspace(workspace)
    , m_model(new JobsModel(this))
    , m_table(new JobsView(*m_model))
    , m_details(new JobDetails(workspace, transfers))
    , m_views(new QStackedWidget)
    , m_banner(new Banner(u"jobsBanner"_s))
    , m_mine(button(tr("Mine"), u"mine"_s))
    , m_everyone(button(tr("Everyone"), u"everyone"_s))
    , m_filter(filterField(u"jobFilter"_s, tr("Filter")))
    , m_scope(new FilterButton(workspace))
    , m_remark(label({}, Look::Muted))
    , m_emptyTitle(label({}, Look::Heading))
    , m_emptyAdvice(label({}, Look::Muted))
    , m_compose(primaryButton(tr("Compose a job")))
{
    m_table->restoreColumns(QByteArray::fromBase64(workspace.settings().jobColumns.toLatin1()));
    auto *groupBar = new GroupBar(workspace, *m_table);
    m_views->addWidget(makeEmptyView());
    m_views->addWidget(splitter(Qt::Vertical, {panel({}, column({stretched(m_table), groupBar})), m_details},
                                workspace.settings().jobsSplit.size() == 2 ? workspace.settings().jobsSplit
                                                                           : QList{280, 390}));
    setLayout(column({makeToolBar(), stretched(m_views), m_banner}));
    setFocusProxy(m_table);

    connect(m_filter, &QLineEdit::textChanged, this, &JobsPage::applyFilter);
    connect(m_model, &JobsModel::layoutChanged, this, [this] {
        // The filter may have matched a task, which a closed row would hide.
        if (!m_filter->text().isEmpty() && m_filter->hasFocus() && m_model->rowCount() == 1)
            m_table->expand(m_model->index(0, 0));
    });
    connect(m_scope, &FilterButton::changed, this, &JobsPage::applyFilter);
    connect(groupBar, &GroupBar::resumeRequested, this, &JobsPage::resumeRequested);
    connect(m_details, &JobDetails::tabChanged, this, &JobsPage::showCurves);
    connect(m_table, &JobsView::jobsChosen, this, &JobsPage::followSelection);
    connect(m_details, &JobDetails::copyRequested, this, &JobsPage::copyRequested);
    connect(m_details, &JobDetails::remoteFileRequested, this, &JobsPage::remoteFileRequested);
    connect(m_details, &JobDetails::sourceRequested, this, &JobsPage::sourceRequested);
    connect(m_everyone, &QPushButton::toggled, this, [this](bool everyone) {
        m_table->setColumnHidden(static_cast<int>(slurm::JobColumn::User), !everyone);
        m_scope->setVisible(!everyone);
        emit scopeChanged();
        tellPlainCommand();
        startOver();
    });
    connect(&workspace, &Workspace::sessionChanged, m_scope, &FilterButton::reset);
    connect(&workspace, &Workspace::sessionChanged, this, &JobsPage::startOver);
    connect(&workspace, &Workspace::statusChanged, this, &JobsPage::explainEmptiness);
    for (const auto signal : {&Workspace::jobsChanged, &Workspace::othersJobsChanged}) {
        connect(&workspace, signal, this, [this, isOthers = signal == &Workspace::othersJobsChanged] {
            if (isVisible() && isOthers == showsEveryone())
                refresh();
        });
    }

    auto *clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, [this] {
        // Stale rows stand still: the job may have ended long ago.
        if (isVisible() && m_workspace.session() && m_workspace.session()->isCurrent()) {
            m_model->tick();
            m_table->updateClocks();
        }
    });
    clock->start(std::chrono::seconds(1));
}

QLayout *JobsPage::makeToolBar()
{
    for (QPushButton *scope : {m_mine, m_everyone}) {
        scope->setCheckable(true);
        scope->setAutoExclusive(true);
    }
    m_mine->setChecked(true);
    m_filter->setMinimumWidth(90);
    m_remark->setObjectName("jobsRemark"_L1);
    m_remark->setMinimumWidth(1);
    QToolButton *columns = iconButton(u"columns"_s, tr("Choose the columns"));
    columns->setMenu(m_table->columnMenu());
    columns->setPopupMode(QToolButton::InstantPopup);

    registerButton(ActionId::MyJobs, m_mine);
    registerButton(ActionId::EveryonesJobs, m_everyone);
    registerAction(ActionId::FilterJobs, this, m_filter, qOverload<>(&QWidget::setFocus));
    auto *actions = new JobActions(m_workspace, *m_table);
    connect(actions, &JobActions::copyRequested, this, &JobsPage::copyRequested);
    connect(actions, &JobActions::runAgainRequested, this, &JobsPage::runAgainRequested);
    connect(actions, &JobActions::resumeRequested, this, &JobsPage::resumeRequested);
    connect(actions, &JobActions::terminalRequested, this, &JobsPage::terminalRequested);
    connect(actions, &JobActions::messagePosted, this, [this](Tone tone, const QString &message) {
        m_banner->clear();
        m_banner->post(tone, message);
    });
    connect(actions, &JobActions::errorOccurred, this,
            [this](const QString &message) { m_banner->post(Tone::Danger, message); });
    return column(
        {new FoldingRow(row({m_mine, m_everyone, m_filter, m_scope, columns, stretched(m_remark)}, 10),
                        row({actions}), {16, 10, 16, 8})});
}

QWidget *JobsPage::makeEmptyView()
{
    connect(m_compose, &QPushButton::clicked, this, &JobsPage::composeRequested);
    return panel({}, centred({m_emptyTitle, m_emptyAdvice, m_compose}));
}

bool JobsPage::showsEveryone() const
{
    return m_everyone->isChecked();
}

void JobsPage::tellPlainCommand() const
{
    if (m_workspace.isReady() && isVisible())
        PlainCommands::of(*m_workspace.session())
            .onCluster(showsEveryone() ? QStringList{u"squeue"_s} : QStringList{u"squeue"_s, u"--me"_s});
}

void JobsPage::showEvent(QShowEvent *)
{
    tellPlainCommand();
    refresh();
}

void JobsPage::hideEvent(QHideEvent *)
{
    const QString columns = QString::fromLatin1(m_table->saveColumns().toBase64());
    const QList<int> split = m_views->currentIndex() == 0
        ? m_workspace.settings().jobsSplit
        : static_cast<QSplitter *>(m_details->parentWidget())->sizes();
    const auto remember = [&](Settings &settings) {
        settings.jobColumns = showsEveryone() ? settings.jobColumns : columns;
        settings.jobsSplit = split;
        settings.jobTab = m_details->currentTab();
    };
    Settings changed = m_workspace.settings();
    remember(changed);
    if (changed != m_workspace.settings())
        m_workspace.changeSettings(remember);
}

void JobsPage::startOver()
{
    m_banner->clear();
    m_model->clear();
    followSelection();
    refresh();
}

void JobsPage::applyFilter()
{
    slurm::JobFilter filter = showsEveryone() ? slurm::JobFilter() : m_scope->filter();
    filter.words = m_filter->text().simplified().split(u' ', Qt::SkipEmptyParts);
    m_model->setFilter(filter);
}

void JobsPage::refresh()
{
    applyFilter();
    if (const slurm::ClusterSession *session = m_workspace.session())
        m_model->setJobs(showsEveryone() ? session->others().everyonesJobs() : session->listedJobs(),
                         session->facts().snapshot);
    explainEmptiness();
}

void JobsPage::followSelection()
{
    m_details->setJob(m_table->currentJob());
    m_details->setSeveralChosen(!showsEveryone() && m_table->chosenRows().size() > 1);
    showCurves();
    explainEmptiness();
}

void JobsPage::showCurves()
{
    const ComparedJobs compared =
        m_details->showsCurves() ? comparedJobsIn(*m_table, m_workspace.session()) : ComparedJobs();
    QHash<QString, QColor> colours;
    for (const ComparedJob &one : compared.jobs)
        colours.insert(one.job.id, curveColour(static_cast<int>(colours.size())));
    m_model->setCurveColours(colours);
    m_table->viewport()->update();
    m_details->setCompared(compared);
}

void JobsPage::explainEmptiness()
{
    const slurm::ClusterSession *session = m_workspace.session();
    const bool hidesJobs = session && session->snapshot() && session->snapshot()->hidesJobs();
    m_remark->setText(showsEveryone() && hidesJobs ? tr("This site hides other users' jobs.") : QString());
    m_views->setCurrentIndex(m_model->rowCount() > 0 ? 1 : 0);

    const bool hasJobs =
        session && !(showsEveryone() ? session->others().everyonesJobs() : session->jobs()).isEmpty();
    const auto say = [this](const QString &title, const QString &advice = {}, bool offersCompose = false) {
        m_emptyTitle->setText(title);
        m_emptyAdvice->setText(advice);
        m_compose->setVisible(offersCompose);
    };
    if (hasJobs && !m_filter->text().isEmpty())
        say(tr("No job matches"),
            tr("The filter looks at the columns, and at nodes, folders, arguments, swept values and notes."));
    else if (hasJobs && !showsEveryone() && m_scope->filter() != slurm::JobFilter())
        say(tr("No job matches"), tr("Choose other days, or another project."));
    else if (hasJobs || (showsEveryone() && m_workspace.isReady() && session->others().awaitsJobs()))
        say(tr("Reading the queue…"));
    else if (showsEveryone())
        say(m_workspace.isReady() ? tr("The queue is empty") : tr("Connect to see everyone's jobs"));
    else
        say(tr("No jobs yet"),
            tr("Your jobs on the cluster appear here, also those that you submit from a terminal."), true);
}

void JobsPage::showSubmitted(const slurm::SubmitOutcome &outcome)
{
    m_mine->setChecked(true);
    m_filter->clear();
    m_scope->reset();
    m_details->showOutput();
    m_table->selectSubmitted(outcome.family);
    const QString message = (outcome.message + u' ' + outcome.remark).trimmed();
    if (!outcome.slurmSaid.isEmpty())
        m_banner->post(Tone::Accent, tr("%1 Slurm added:").arg(message), outcome.slurmSaid);
    else if (outcome.wasEarlier || !outcome.remark.isEmpty())
        m_banner->post(Tone::Accent, message);
    else
        m_banner->clear();
}

void JobsPage::showFailure(const QString &message, const QString &slurmSaid)
{
    m_banner->clear();
    m_banner->post(Tone::Danger, message, slurmSaid);
}

} // namespace gui
