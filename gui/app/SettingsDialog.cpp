#include "gui/app/SettingsDialog.h"

#include "gui/widgets/Parts.h"
#include "gui/workspace/Workspace.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QRadioButton>
#include <QScreen>
#include <QSpinBox>
#include <QTableWidget>

#include <algorithm>

namespace gui {
namespace {

/// On less, the pages are of no use.
constexpr QSize leastScreen(683, 500);

} // namespace

SettingsDialog::SettingsDialog(Workspace &workspace, QWidget *parent)
    : QDialog(parent)
    , m_workspace(workspace)
    , m_appearance(new QButtonGroup(this))
    , m_scale(new QComboBox)
    , m_notifies(new QCheckBox(tr("Tell me when a job starts, ends or nears its limit")))
    , m_idleMinutes(new QSpinBox)
    , m_cards(new QTableWidget(0, 2))
    , m_complaint(paragraph({}, Look::Danger))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Settings"));
    QBoxLayout *themes = row({}, 16);
    for (const auto &[appearance, title] : {std::pair(Appearance::System, tr("System")),
                                            {Appearance::Light, tr("Light")},
                                            {Appearance::Dark, tr("Dark")}}) {
        auto *choice = new QRadioButton(title);
        choice->setChecked(workspace.settings().appearance == appearance);
        m_appearance->addButton(choice, static_cast<int>(appearance));
        themes->addWidget(choice);
    }
    themes->addStretch();
    m_scale->setObjectName("scale"_L1);
    m_scale->setAccessibleName(tr("Size of text and buttons"));
    const int present = workspace.settings().scalePercent;
    for (const int percent : {100, 125, 150, 175, 200}) {
        const QSize room = screen()->size() * present / percent;
        if (percent <= present || room.expandedTo(leastScreen) == room)
            m_scale->addItem(tr("%1%").arg(percent), percent);
    }
    m_scale->setCurrentIndex(std::max(m_scale->findData(workspace.settings().scalePercent), 0));
    m_notifies->setChecked(workspace.settings().notifies);
    m_idleMinutes->setObjectName("idleMinutes"_L1);
    m_idleMinutes->setAccessibleName(tr("Minutes until an interactive job with nobody attached ends"));
    // A job that starts after a wait must last until the next poll finds it.
    m_idleMinutes->setRange(5, 24 * 60);
    m_idleMinutes->setSuffix(tr(" min"));
    m_idleMinutes->setValue(
        static_cast<int>(workspace.settings().interactiveIdleLimit / std::chrono::minutes(1)));

    fillCards();
    QPushButton *add = button(tr("Add a card"), u"addCard"_s);
    connect(add, &QPushButton::clicked, this, [this] {
        addCardRow({}, {});
        m_cards->setCurrentCell(m_cards->rowCount() - 1, 0);
        m_cards->editItem(m_cards->currentItem());
    });
    setLayout(column(
        {
            label(tr("Appearance"), Look::Section),
            themes,
            row({label(m_scale->accessibleName()), m_scale, label(tr("from the next start"), Look::Muted),
                 stretch()},
                8),
            label(tr("Notifications"), Look::Section),
            m_notifies,
            label(tr("Interactive jobs"), Look::Section),
            row({label(tr("End one when no terminal has shown it for")), m_idleMinutes, stretch()}, 8),
            label(tr("GPU memory"), Look::Section),
            paragraph(tr("Slurm does not report it. For a card that Jobsmith does not know, give its name on "
                         "the cluster, and its size."),
                      Look::Muted),
            stretched(m_cards),
            row({add, stretch()}),
            m_complaint,
            dialogButtons(this, tr("Save")),
        },
        10, {20, 16, 20, 16}));
    resize(480, std::min(580, screen()->availableSize().height() - 40));
}

void SettingsDialog::fillCards()
{
    m_cards->setHorizontalHeaderLabels({tr("Card"), tr("Memory in GB")});
    m_cards->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_cards->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    m_cards->verticalHeader()->hide();
    m_cards->setAccessibleName(tr("GPU memory"));
    m_cards->setEditTriggers(QAbstractItemView::AllEditTriggers ^ QAbstractItemView::CurrentChanged);
    m_cards->setTabKeyNavigation(false);
    QMap<QString, QString> rows;
    for (const slurm::NodeGroup &group :
         m_workspace.facts().snapshot.value_or(slurm::Snapshot()).nodeGroups) {
        for (const slurm::GpuKind &kind : group.gpus) {
            if (!kind.memoryGb && !kind.flavour().isEmpty())
                rows.insert(kind.flavour(), {});
        }
    }
    for (const slurm::Card &card : m_workspace.settings().cards)
        rows.insert(card.name, QString::number(card.memoryGb.value(0)));
    for (const auto &[name, size] : rows.asKeyValueRange())
        addCardRow(name, size);
}

void SettingsDialog::addCardRow(const QString &name, const QString &gigabytes)
{
    const int last = m_cards->rowCount();
    m_cards->insertRow(last);
    m_cards->setItem(last, 0, new QTableWidgetItem(name));
    m_cards->setItem(last, 1, new QTableWidgetItem(gigabytes));
}

void SettingsDialog::accept()
{
    m_cards->setCurrentItem(nullptr);
    QList<slurm::Card> cards;
    for (int i = 0; i < m_cards->rowCount(); ++i) {
        const QString name = m_cards->item(i, 0)->text().trimmed();
        const QString size = m_cards->item(i, 1)->text().remove(u"GB"_s, Qt::CaseInsensitive).trimmed();
        const auto gigabytes = slurm::parseCount(size);
        if (!size.isEmpty() && (!gigabytes || name.isEmpty()))
            return m_complaint->setText(
                tr("Row %1 needs a name and a whole number of gigabytes.").arg(i + 1));
        if (gigabytes)
            cards << slurm::Card{name, {*gigabytes}};
    }
    m_workspace.changeSettings([&](Settings &settings) {
        settings.appearance = static_cast<Appearance>(m_appearance->checkedId());
        settings.scalePercent = m_scale->currentData().toInt();
        settings.notifies = m_notifies->isChecked();
        settings.interactiveIdleLimit = std::chrono::minutes(m_idleMinutes->value());
        settings.cards = cards;
    });
    QDialog::accept();
}

} // namespace gui
