#include "gui/cluster/GpusTab.h"

#include "gui/cluster/FlavourCard.h"
#include "gui/cluster/TimelineView.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/Parts.h"
#include "gui/workspace/PlainCommands.h"
#include "gui/workspace/Workspace.h"
#include "slurm/cluster/ClusterTime.h"

#include <QComboBox>
#include <QGridLayout>
#include <QPainter>
#include <QScrollArea>

namespace gui {
namespace {

constexpr int narrowestCard = 290;
/// A flavour with more cards than this takes a whole row.
constexpr int cardsOfOneColumn = 400;

/// The one that has most of my jobs' cards, or else the busiest.
QString mostTelling(const QList<slurm::FlavourMap> &flavours)
{
    const auto found = std::ranges::max_element(flavours, {}, [](const slurm::FlavourMap &flavour) {
        int mine = 0;
        for (const slurm::NodeCards &node : flavour.nodes)
            mine += node.mine;
        return std::tuple(mine, flavour.waitingJobs, flavour.tally.total - flavour.tally.free.value_or(0));
    });
    return found == flavours.end() ? QString() : found->kind.label();
}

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

GpusTab::GpusTab(Workspace &workspace)
    : m_workspace(workspace)
    , m_grid(new QGridLayout)
    , m_remark(paragraph({}, Look::Muted))
    , m_flavour(new QComboBox)
    , m_timeline(new TimelineView)
    , m_timelineSection(makeTimelineSection())
{
    m_remark->setObjectName("clusterRemark"_L1);
    m_grid->setSpacing(12);
    QList<Cell> heading{label(tr("GPUs now"), Look::Section), stretch()};
    for (const auto &[use, word] : {std::pair(CardUse::Free, tr("free")),
                                    {CardUse::Mine, tr("mine")},
                                    {CardUse::Others, tr("others")},
                                    {CardUse::OutOfService, tr("out of service")}})
        heading << new LegendCell(use) << label(word, Look::Muted);
    setLayout(column(
        {scrolling(panel({},
                         column({row(heading, 6), m_grid, m_remark, stretched(m_timelineSection), Cell()}, 10,
                                {16, 14, 16, 16})))}));
    for (const auto signal :
         {&Workspace::factsChanged, &Workspace::loadChanged, &Workspace::othersJobsChanged})
        connect(&workspace, signal, this, &GpusTab::refresh);
    connect(&workspace, &Workspace::sessionChanged, this, [this] {
        m_background.cancel();
        showFlavours({}, {});
    });
    showFlavours({}, {});
}

QWidget *GpusTab::makeTimelineSection()
{
    m_flavour->setObjectName("timelineFlavour"_L1);
    m_flavour->setAccessibleName(tr("Flavour of the timeline"));
    m_flavour->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    QToolButton *less = actionButton(ActionId::ZoomOut, u"minus"_s);
    QToolButton *more = actionButton(ActionId::ZoomIn, u"plus"_s);
    connect(m_flavour, &QComboBox::activated, this, &GpusTab::refresh);
    connect(less, &QToolButton::clicked, this, [this] { m_timeline->zoom(0.5); });
    connect(more, &QToolButton::clicked, this, [this] { m_timeline->zoom(2); });

    QFrame *card = panel({}, column({m_timeline}, 0, {1, 1, 1, 1}));
    card->setProperty("card", true);
    return panel(
        {},
        column({row({label(tr("Timeline"), Look::Section), m_flavour, stretch(), less, more}, 10),
                stretched(card),
                paragraph(
                    tr("Solid: running, drawn to its time limit. Dashed: the scheduler's present estimate. "
                       "Hatched: reserved. A taller job has more GPUs. Drag to move in time."),
                    Look::Muted)},
               8));
}

void GpusTab::showEvent(QShowEvent *)
{
    if (m_workspace.isReady())
        PlainCommands::of(*m_workspace.session())
            .onCluster({u"sinfo"_s, u"--Format=NodeList,Gres:40,GresUsed:40"_s});
    refresh();
}

void GpusTab::resizeEvent(QResizeEvent *)
{
    arrange();
}

QString GpusTab::remark() const
{
    const slurm::ClusterFacts &facts = m_workspace.facts();
    if (!facts.snapshot)
        return tr("Connect to a cluster to see its GPUs.");
    if (m_cards.isEmpty())
        return tr("This cluster shows no GPUs to you.");
    if (facts.load.isEmpty())
        return tr("Connect to see which of these cards are free.");
    const QString hidden = facts.snapshot->hidesJobs()
        ? tr("This site hides other users' jobs, so only yours are counted as waiting and drawn in the "
             "timeline.")
        : QString();
    return tr("Click a flavour to compose a job for it. Each square is one GPU, and each box one node: point "
              "at it for its name. %1")
        .arg(hidden);
}

void GpusTab::refresh()
{
    const slurm::ClusterSession *session = m_workspace.session();
    if (!isVisible() || !session || !session->snapshot())
        return m_remark->setText(remark());
    const QList<slurm::Job> jobs =
        session->others().awaitsJobs() ? session->jobs() : session->others().everyonesJobs();
    m_background.run([this, jobs, snapshot = *session->snapshot(), load = session->facts().load,
                      chosen = m_flavour->currentText()] {
        const QList<slurm::FlavourMap> flavours = mapGpus(snapshot, load, jobs);
        const QString flavour = chosen.isEmpty() ? mostTelling(flavours) : chosen;
        const slurm::Timeline timeline = planTimeline(snapshot, flavour, jobs, clusterTime(&snapshot));
        return [=, this] {
            showFlavours(flavours, m_flavour->currentText().isEmpty() ? flavour : m_flavour->currentText());
            m_timeline->display(timeline, jobs, snapshot.clockOffset);
        };
    });
}

void GpusTab::showFlavours(const QList<slurm::FlavourMap> &flavours, const QString &ofTimeline)
{
    while (m_cards.size() > flavours.size())
        delete m_cards.takeLast();
    QStringList labels;
    bool areSame = m_flavour->count() == flavours.size();
    for (int i = 0; i < flavours.size(); ++i) {
        if (i == m_cards.size()) {
            FlavourCard *card = m_cards.emplace_back(new FlavourCard);
            connect(card, &FlavourCard::clicked, this,
                    [this, card] { emit flavourChosen(card->flavour().kind.label()); });
        }
        m_cards[i]->setFlavour(flavours[i]);
        labels << flavours[i].kind.label();
        areSame = areSame && m_flavour->itemText(i) == labels.last();
    }
    if (!areSame) {
        m_flavour->clear();
        m_flavour->addItems(labels);
        m_flavour->setCurrentText(ofTimeline);
        arrange();
    }
    m_timelineSection->setVisible(!flavours.isEmpty() && !m_workspace.facts().load.isEmpty());
    m_remark->setText(remark());
}

void GpusTab::arrange()
{
    const int columns = std::max(std::min(width() / narrowestCard, static_cast<int>(m_cards.size())), 1);
    for (int i = 0; i < std::max(columns, m_grid->columnCount()); ++i)
        m_grid->setColumnStretch(i, i < columns ? 1 : 0);
    // The largest flavours come first, so a whole row never follows a part of one.
    int cell = 0;
    for (FlavourCard *card : std::as_const(m_cards)) {
        const int span = card->flavour().tally.total > cardsOfOneColumn ? columns : 1;
        m_grid->removeWidget(card);
        m_grid->addWidget(card, cell / columns, cell % columns, 1, span);
        cell += span;
    }
}

} // namespace gui
