#include "gui/jobs/FilterButton.h"

#include "gui/widgets/Views.h"
#include "gui/workspace/Workspace.h"
#include "slurm/text/Paths.h"

#include <QDateEdit>
#include <QDialog>
#include <QDir>
#include <QMenu>

namespace gui {
namespace {

QDateEdit *dayField(const QString &objectName, QDate day)
{
    auto *field = new QDateEdit(day);
    field->setObjectName(objectName);
    field->setDisplayFormat(u"yyyy-MM-dd"_s);
    field->setCalendarPopup(true);
    field->setMaximumDate(QDate::currentDate());
    return field;
}

} // namespace

FilterButton::FilterButton(Workspace &workspace)
    : m_workspace(workspace)
{
    setObjectName("jobScope"_L1);
    setToolTip(tr("Show only the jobs of one project, or of some days"));
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, &FilterButton::fillMenu);
    reset();
}

slurm::JobFilter FilterButton::filter() const
{
    slurm::JobFilter filter{.project = m_project};
    if (m_lastDays > 0)
        filter.period.from = QDate::currentDate().addDays(1 - m_lastDays).startOfDay().toSecsSinceEpoch();
    else if (m_first.isValid())
        filter.period = {m_first.startOfDay().toSecsSinceEpoch(), m_last.endOfDay().toSecsSinceEpoch()};
    return filter;
}

void FilterButton::reset()
{
    m_project.clear();
    choosePeriod({}, 0);
}

void FilterButton::fillMenu()
{
    menu()->clear();
    addProjects();
    menu()->addSeparator();
    addPeriods();
}

void FilterButton::addProjects()
{
    QSet<QString> found{QString(), m_project};
    if (const slurm::ClusterSession *session = m_workspace.session()) {
        for (const slurm::Job &job : session->listedJobs()) {
            if (job.memo)
                found << job.memo->project;
        }
    }
    QStringList roots = found.values();
    roots.sort();
    for (const QString &root : std::as_const(roots)) {
        const QString name = slurm::lastPartOf(root);
        const bool isAmbiguous = std::ranges::count(roots, name, slurm::lastPartOf) > 1;
        const QString title = root.isEmpty()
            ? tr("Any project, or none")
            : tr("Project %1").arg(isAmbiguous ? QDir::toNativeSeparators(root) : name);
        addChoice(*menu(), title, root == m_project, this, [this, root] {
            m_project = root;
            announce();
        });
    }
}

void FilterButton::addPeriods()
{
    addChoice(*menu(), tr("All that this computer knows"), m_periodTitle.isEmpty(), this,
              [this] { choosePeriod({}, 0); });
    for (const int days : {1, 7, 30, 90}) {
        const QString title = days == 1 ? tr("Today") : tr("Last %1 days").arg(days);
        addChoice(*menu(), title, days == m_lastDays, this, [=, this] { choosePeriod(title, days); });
    }
    addChoice(*menu(), tr("Between two days…"), m_first.isValid(), this, [this] { askForDays(); });
}

void FilterButton::askForDays()
{
    auto *dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Jobs between two days"));
    const QDate today = QDate::currentDate();
    QDateEdit *first = dayField(u"firstDay"_s, m_first.isValid() ? m_first : today.addMonths(-1));
    QDateEdit *last = dayField(u"lastDay"_s, m_last.isValid() ? m_last : today);
    dialog->setLayout(column({row({captioned(tr("From"), first), captioned(tr("To"), last)}, 10),
                              dialogButtons(dialog, tr("Show"))},
                             10, {20, 16, 20, 16}));
    connect(dialog, &QDialog::accepted, this, [=, this] {
        const auto [from, until] = std::minmax({first->date(), last->date()});
        const auto written = [](QDate day) { return QLocale().toString(day, u"d MMM"_s); };
        choosePeriod(tr("%1 to %2").arg(written(from), written(until)), 0, from, until);
    });
    dialog->open();
}

void FilterButton::choosePeriod(const QString &title, int lastDays, QDate first, QDate last)
{
    m_periodTitle = title;
    m_lastDays = lastDays;
    m_first = first;
    m_last = last;
    if (slurm::ClusterSession *session = m_workspace.session(); session && !title.isEmpty())
        session->recallJobs(filter().period.from, std::min(filter().period.until, session->now()));
    announce();
}

void FilterButton::announce()
{
    constexpr int widestText = 150;
    QStringList parts{slurm::lastPartOf(m_project), m_periodTitle};
    parts.removeAll(QString());
    const QString title = parts.isEmpty() ? tr("All jobs") : parts.join(u" · ");
    setText(withoutMnemonics(fontMetrics().elidedText(title, Qt::ElideMiddle, widestText)));
    emit changed();
}

} // namespace gui
