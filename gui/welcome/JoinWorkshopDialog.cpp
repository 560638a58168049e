#include "gui/welcome/JoinWorkshopDialog.h"

#include "gui/widgets/Views.h"
#include "gui/workspace/Workspace.h"
#include "ssh/transport/LoginLine.h"

#include <QListWidget>
#include <QPlainTextEdit>

namespace gui {

JoinWorkshopDialog::JoinWorkshopDialog(Workspace &workspace, templates::Workshop workshop, QWidget *parent)
    : QDialog(parent)
    , m_workspace(workspace)
    , m_workshop(std::move(workshop))
    , m_complaint(paragraph({}, Look::Danger))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Add a workshop"));
    m_complaint->setObjectName("complaint"_L1);
    QLabel *contents = paragraph(describeCluster());
    contents->setObjectName("workshopContents"_L1);
    QString assurance = tr("Adding it runs nothing, and does not connect.");
    if (!m_workshop.host.isEmpty())
        assurance += tr(
            " You will type your password at that address, so add only a file that your teacher gave you.");
    setLayout(column({paragraph(m_workshop.title, Look::Heading), contents,
                      m_workshop.templates.isEmpty() ? stretch() : stretched(makeFileList()),
                      paragraph(assurance, Look::Muted), m_complaint, dialogButtons(this, tr("Add it"))},
                     10, {20, 16, 20, 16}));
    resize(660, m_workshop.templates.isEmpty() ? 260 : 500);
}

QString JoinWorkshopDialog::describeCluster() const
{
    QStringList lines{tr("Cluster: %1").arg(m_workshop.host.isEmpty() ? cluster().title() : m_workshop.host)};
    for (const auto &[line, value] : {std::pair(tr("Partition: %1"), m_workshop.choices.partition),
                                      {tr("Account: %1"), m_workshop.choices.account},
                                      {tr("Reservation: %1"), m_workshop.choices.reservation}}) {
        if (!value.isEmpty())
            lines << line.arg(value);
    }
    return lines.join(u'\n');
}

QWidget *JoinWorkshopDialog::makeFileList()
{
    constexpr qsizetype longestPreview = 50'000;
    auto *list = new QListWidget;
    list->setObjectName("workshopFiles"_L1);
    list->setAccessibleName(tr("The templates' files"));
    QPlainTextEdit *preview = codeView(u"workshopPreview"_s, tr("Preview"));
    preview->setLineWrapMode(QPlainTextEdit::NoWrap);
    preview->setPlaceholderText(tr("Choose a file to read it."));
    for (const templates::PackedTemplate &packed : std::as_const(m_workshop.templates)) {
        (new QListWidgetItem(tr("Template: %1").arg(packed.name.simplified()), list))
            ->setFlags(Qt::NoItemFlags);
        for (const templates::PackedFile &file : packed.files)
            (new QListWidgetItem(file.path, list))
                ->setData(Qt::UserRole, file.content().left(longestPreview));
    }
    connect(list, &QListWidget::currentItemChanged, preview, [preview](const QListWidgetItem *item) {
        const QByteArray bytes = item ? item->data(Qt::UserRole).toByteArray() : QByteArray();
        preview->setPlainText(bytes.contains('\0') ? tr("This file is not text.") : QString::fromUtf8(bytes));
    });
    return splitter(Qt::Horizontal, {list, preview}, {220, 400});
}

slurm::ClusterProfile JoinWorkshopDialog::cluster() const
{
    for (const slurm::ClusterProfile &known : m_workspace.settings().clusters) {
        ssh::LoginLine login = ssh::parseLoginLine(known.destination.host).value_or(ssh::LoginLine());
        login.user.clear();
        if (login.address() == m_workshop.host && known.isPractice() == m_workshop.host.isEmpty())
            return known;
    }
    slurm::ClusterProfile profile = m_workspace.profileFor({m_workshop.host});
    profile.name = m_workshop.title.simplified();
    // The welcome page finds a cluster by its title.
    if (std::ranges::count(m_workspace.settings().clusters, profile.name, &slurm::ClusterProfile::title) > 0)
        profile.name = u"%1 (%2)"_s.arg(profile.name, m_workshop.host);
    return profile;
}

void JoinWorkshopDialog::accept()
{
    for (const templates::PackedTemplate &packed : std::as_const(m_workshop.templates)) {
        if (const core::Result<void> unpacked = unpack(packed, m_workspace.templateFolder()); !unpacked)
            return m_complaint->setText(tr("%1: %2").arg(packed.name, unpacked.error().message));
    }
    slurm::ClusterProfile profile = cluster();
    profile.classChoices = m_workshop.choices;
    m_workspace.saveCluster(profile);
    QDialog::accept();
    emit added(profile);
}

} // namespace gui
