#include "gui/cluster/ClusterPage.h"

#include "gui/app/Workspace.h"
#include "gui/cluster/FlavourCard.h"
#include "gui/widgets/Parts.h"

#include <QGridLayout>
#include <QPainter>
#include <QScrollArea>

namespace gui {
namespace {

constexpr int narrowestCard = 290;

class LegendCell : public QWidget
{
public:
    explicit LegendCell(CardUse use)
        : m_use(use)
    {
        setFixedSize(22, 12);
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        paintGpuCell(painter, QRect(10, 0, 12, 12), m_use);
    }

private:
    CardUse m_use;
};

} // namespace

ClusterPage::ClusterPage(Workspace &workspace)
    : m_workspace(workspace)
    , m_grid(new QGridLayout)
    , m_remark(paragraph({}, Look::Muted))
{
    m_grid->setSpacing(12);
    QList<Cell> heading{label(tr("GPUs now"), Look::Section), stretch()};
    for (const auto &[use, word] : {std::pair(CardUse::Free, tr("free")),
                                    {CardUse::Mine, tr("mine")},
                                    {CardUse::Others, tr("others")},
                                    {CardUse::OutOfService, tr("out of service")}})
        heading << new LegendCell(use) << label(word, Look::Muted);
    setLayout(column({scrolling(
        panel({}, column({row(heading, 6), m_grid, m_remark, stretch()}, 10, {16, 14, 16, 16})))}));
    for (const auto signal : {&Workspace::factsChanged, &Workspace::loadChanged, &Workspace::jobsChanged})
        connect(&workspace, signal, this, &ClusterPage::refresh);
}

void ClusterPage::showEvent(QShowEvent *)
{
    refresh();
}

void ClusterPage::resizeEvent(QResizeEvent *)
{
    arrange();
}

QString ClusterPage::remark() const
{
    const slurm::ClusterFacts &facts = m_workspace.facts();
    if (!facts.snapshot)
        return tr("Connect to a cluster to see its GPUs.");
    if (m_cards.isEmpty())
        return tr("This cluster shows no GPUs to you.");
    if (facts.load.isEmpty())
        return tr("Connect to see which of these cards are free.");
    const QString hidden = facts.snapshot->settingHas("PrivateData"_L1, "jobs"_L1)
        ? tr("This site hides other users' jobs, so only yours are counted as waiting.")
        : QString();
    return tr("Each box is a node; hover for its name. The squares count cards, and are not device numbers. "
              "%1")
        .arg(hidden);
}

void ClusterPage::refresh()
{
    if (!isVisible())
        return;
    const slurm::ClusterSession *session = m_workspace.session();
    QList<slurm::FlavourMap> flavours;
    if (session && session->snapshot()) {
        QList<slurm::Job> jobs = session->everyonesJobs();
        jobs.removeIf([&](const slurm::Job &job) { return job.user == session->snapshot()->user; });
        flavours = mapGpus(*session->snapshot(), session->facts().load, jobs + session->jobs());
    }
    const bool sameCount = flavours.size() == m_cards.size();
    while (m_cards.size() > flavours.size())
        delete m_cards.takeLast();
    for (qsizetype i = 0; i < flavours.size(); ++i)
        (i < m_cards.size() ? m_cards[i] : m_cards.emplace_back(new FlavourCard))->setFlavour(flavours[i]);
    if (!sameCount)
        arrange();
    m_remark->setText(remark());
}

void ClusterPage::arrange()
{
    const int columns = std::max(width() / narrowestCard, 1);
    for (int i = 0; i < std::max(columns, m_grid->columnCount()); ++i)
        m_grid->setColumnStretch(i, i < columns ? 1 : 0);
    for (int i = 0; i < m_cards.size(); ++i) {
        m_grid->removeWidget(m_cards[i]);
        m_grid->addWidget(m_cards[i], i / columns, i % columns);
    }
}

} // namespace gui
