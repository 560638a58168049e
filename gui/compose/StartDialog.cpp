#include "gui/compose/StartDialog.h"

#include "gui/widgets/Parts.h"
#include "gui/workspace/PlainCommands.h"
#include "slurm/client/session/ClusterSession.h"

#include <QDateTime>
#include <QHeaderView>
#include <QTreeWidget>

namespace gui {
namespace {

QString describeStart(const slurm::StartOption &option, qint64 now)
{
    if (!option.start && option.objection.isEmpty())
        return Tr::tr("no estimate yet");
    if (!option.start)
        return option.objection.section(u'\n', 0, 0).section(u": "_s, -1);
    const std::chrono::seconds wait(*option.start - now);
    if (wait < std::chrono::minutes(1))
        return Tr::tr("now");
    return Tr::tr("in about %1").arg(slurm::describeDuration(std::chrono::ceil<slurm::Minutes>(wait)));
}

} // namespace

StartDialog::StartDialog(slurm::ClusterSession &session, const slurm::Script &script, const QString &folder,
                         QWidget *parent)
    : QDialog(parent)
    , m_table(new QTreeWidget)
    , m_remark(paragraph({}, Look::Muted))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Where would it start soonest?"));
    m_table->setHeaderLabels(
        {tr("Partition"), tr("Flavour"), tr("Cards"), tr("Waiting for these"), tr("Slurm's estimate")});
    m_table->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->setRootIsDecorated(false);
    m_table->setCursor(Qt::PointingHandCursor);
    m_table->setStyleSheet(
        u"QTreeView::item { padding: 7px 9px; } QTreeView::item:hover, QTreeView::item:selected { background: palette(highlight); }"_s);
    QPushButton *closeButton = button(tr("Close"));
    setLayout(
        column({stretched(m_table), row({stretched(m_remark), closeButton}, 12)}, 12, {16, 12, 16, 16}));
    resize(780, 440);

    const auto adopt = [this](const QTreeWidgetItem *item) {
        emit adopted(item->data(0, Qt::UserRole).toString());
        accept();
    };
    connect(m_table, &QTreeWidget::itemClicked, this, adopt);
    connect(m_table, &QTreeWidget::itemActivated, this, adopt);
    connect(closeButton, &QPushButton::clicked, this, &QDialog::reject);

    const QList<slurm::StartOption> options = startOptions(script, session.facts());
    display(options, false, session.now());
    PlainCommands::of(session).onCluster(
        {u"sbatch"_s, u"--test-only"_s, u"--partition=PARTITION"_s, u"SCRIPT"_s});
    if (!options.isEmpty())
        estimateStarts(session.connection(), *session.snapshot(), options, folder, this,
                       [this, &session](const QList<slurm::StartOption> &results) {
                           display(results, true, session.now());
                       });
}

void StartDialog::display(const QList<slurm::StartOption> &options, bool estimated, qint64 now)
{
    const QString unknown = estimated ? u"–"_s : u"…"_s;
    m_table->clear();
    for (const slurm::StartOption &option : options) {
        const QString cards = option.cards.total ? option.cards.describe() : u"–"_s;
        const QString waiting = option.waitingJobs ? QString::number(*option.waitingJobs) : unknown;
        const QString start = estimated ? describeStart(option, now) : unknown;
        auto *item = new QTreeWidgetItem(m_table, {option.partition, option.flavour, cards, waiting, start});
        item->setData(0, Qt::UserRole, option.script);
        item->setToolTip(4, asToolTip(option.objection));
    }
    if (options.isEmpty())
        m_remark->setText(tr("This job fits no partition as it is. See the Problems list."));
    else if (!estimated)
        m_remark->setText(tr("Asking Slurm…"));
    else
        m_remark->setText(tr("Click a row to use it. Slurm is asked about the %1 with the most free cards; "
                             "its estimates change as jobs come and go.")
                              .arg(slurm::mostEstimates));
}

} // namespace gui
