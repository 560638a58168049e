#include "gui/project/SharingList.h"

#include "gui/files/RemoteDialogs.h"
#include "gui/widgets/Parts.h"
#include "gui/workspace/Workspace.h"
#include "slurm/client/remote/Remote.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>

namespace gui {

SharingList::SharingList(Workspace &workspace)
    : m_workspace(workspace)
    , m_grid(new QGridLayout)
{
    m_grid->setSpacing(6);
    m_grid->setColumnStretch(2, 1);
    setLayout(column({m_grid, stretch()}));
}

void SharingList::add(const slurm::MissingInput &input, bool isUnshared)
{
    if (m_rows.contains(input.path))
        return;
    const QString hint =
        input.isEnvironment ? tr("An environment made on the cluster") : tr("Its path on the cluster");
    const Row added{input, new QComboBox, lineEdit(u"target "_s + input.path, {}, hint)};
    added.way->setObjectName(u"way "_s + input.path);
    added.way->setAccessibleName(input.path);
    added.way->setMinimumWidth(210);
    added.target->setAccessibleName(tr("Where %1 is").arg(input.path));
    QPushButton *browse = button(tr("Browse…"));
    const int at = static_cast<int>(m_rows.size());
    m_grid->addWidget(label(input.path, Look::Strong), at, 0);
    m_grid->addWidget(added.way, at, 1);
    m_grid->addWidget(added.target, at, 2);
    m_grid->addWidget(browse, at, 3);
    m_rows.insert(input.path, added);

    connect(added.way, &QComboBox::currentIndexChanged, this, [added, browse] {
        added.target->setEnabled(added.way->currentData() == Link);
        browse->setEnabled(added.target->isEnabled());
    });
    connect(browse, &QPushButton::clicked, this, [this, added] {
        if (!m_workspace.isReady())
            return;
        askForRemoteFolder(this, *m_workspace.session(), added.target->accessibleName(), added.target->text(),
                           [added, home = m_workspace.session()->home()](const QString &path) {
                               added.target->setText(slurm::abbreviatedPath(path, home));
                           });
    });
    offerWays(added, isUnshared ? Unshared : Link);
}

void SharingList::offerWays(const Row &row, Way way, bool wasUploaded) const
{
    row.way->clear();
    if (way == Present)
        row.way->addItem(tr("is in the folder shared"), Present);
    else
        row.way->addItem(tr("is on the cluster, at"), Link);
    if (way == Present && !wasUploaded)
        return;
    if (row.input.mayBeUploaded) {
        row.way->addItem(wasUploaded ? tr("is uploaded again") : tr("is uploaded once"), Upload);
        row.way->addItem(tr("is sent with each run"), Send);
    }
    row.way->addItem(tr("is not shared"), Unshared);
    row.way->setCurrentIndex(row.way->findData(way));
}

void SharingList::setShared(const slurm::SharedEntries &shared, const QList<slurm::MissingInput> &uploaded)
{
    const QString home = m_workspace.session() ? m_workspace.session()->home() : QString();
    for (const Row &row : std::as_const(m_rows)) {
        if (row.way->findData(Present) >= 0)
            offerWays(row, Link);
    }
    m_shared = shared;
    for (const auto &[path, target] : shared.asKeyValueRange()) {
        const auto upload = std::ranges::find(uploaded, path, &slurm::MissingInput::path);
        const bool wasUploaded = upload != uploaded.end() && target.isEmpty();
        add(wasUploaded ? *upload : slurm::MissingInput{path}, false);
        offerWays(m_rows[path], target.isEmpty() ? Present : Link, wasUploaded);
        m_rows[path].target->setText(slurm::abbreviatedPath(target, home));
    }
}

void SharingList::markSent(const QString &path)
{
    if (QComboBox *way = m_rows.value(path).way; way && way->findData(Send) >= 0)
        way->setCurrentIndex(way->findData(Send));
}

core::Result<SharingList::Answers> SharingList::answers() const
{
    const QString home = m_workspace.session() ? m_workspace.session()->home() : QString();
    Answers result;
    for (const auto &[path, row] : m_rows.asKeyValueRange()) {
        const auto way = static_cast<Way>(row.way->currentData().toInt());
        const QString typed = row.target->text().trimmed();
        if (way == Link && typed.isEmpty()) {
            row.target->setFocus();
            return core::failure(
                core::Error::Kind::Input,
                tr("Say where %1 is on the cluster, or choose that it is not shared.").arg(path));
        }
        if (way == Link && typed != slurm::abbreviatedPath(m_shared.value(path), home))
            result.links.insert(path, slurm::absoluteFolder(typed, home));
        if (way == Upload)
            result.uploads << path;
        if (way == Send)
            result.added << path;
        if ((way == Unshared || way == Send) && m_shared.contains(path))
            result.links.insert(path, {});
        // No run makes its own environment unless the script says so, and the checker should go on warning.
        if (way == Unshared && !row.input.isEnvironment)
            result.unshared << path;
        if (way != Unshared && way != Send)
            result.shared << path;
    }
    return result;
}

} // namespace gui
