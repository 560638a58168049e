#include "gui/files/FolderView.h"

#include "gui/files/FolderModel.h"
#include "gui/widgets/ActionRegistry.h"
#include "gui/widgets/FoldingRow.h"
#include "gui/widgets/Parts.h"
#include "gui/widgets/Views.h"
#include "gui/workspace/PlainCommands.h"
#include "slurm/client/remote/Remote.h"
#include "slurm/client/session/ClusterSession.h"

#include <QFileInfo>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeView>

namespace gui {

FolderView::FolderView()
    : m_model(new FolderModel(this))
    , m_table(table(u"fileTable"_s, tr("Files"), m_model))
    , m_path(lineEdit(u"remotePath"_s, {}, tr("Path on the cluster")))
    , m_remark(paragraph({}, Look::Muted))
{
    m_path->setAccessibleName(m_path->placeholderText());
    m_remark->setObjectName("folderRemark"_L1);
    m_remark->setMargin(12);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setSortingEnabled(true);
    m_table->sortByColumn(0, Qt::AscendingOrder);
    setColumnWidths(m_table, {380, 110, 170});
    QToolButton *up = actionButton(ActionId::ParentFolder, u"up"_s);
    m_tools = row({}, 8);
    setLayout(column({new FoldingRow(row({up, stretched(m_path)}, 8), m_tools, {12, 8, 12, 6}), m_remark,
                      stretched(m_table)}));
    setFocusProxy(m_table);

    connect(up, &QToolButton::clicked, this, [this] { enter(QFileInfo(m_folder).path()); });
    m_table->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_table, &QWidget::customContextMenuRequested, this,
            [this](const QPoint &place) { emit menuRequested(m_table->viewport()->mapToGlobal(place)); });
    connect(m_path, &QLineEdit::textEdited, m_table, &QTreeView::clearSelection);
    connect(m_path, &QLineEdit::returnPressed, this, [this] { enter(chosenPath()); });
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &FolderView::changed);
    // Sorting resets the model, which clears the selection without a signal.
    connect(m_table->header(), &QHeaderView::sortIndicatorChanged, this, &FolderView::changed);
    connect(m_table, &QTreeView::activated, this, [this](const QModelIndex &index) {
        const QString path = slurm::absoluteFolder(u"./"_s + m_model->entryAt(index).path, m_folder);
        if (m_model->entryAt(index).isFolder)
            enter(path);
        else
            emit fileActivated(path);
    });
}

FolderView::~FolderView() = default;

slurm::ClusterSession *FolderView::session() const
{
    return m_session;
}

void FolderView::keyPressEvent(QKeyEvent *event)
{
    // The path or the list has acted on Enter, so a dialog must not.
    event->setAccepted(event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter);
}

void FolderView::addTool(QWidget *tool)
{
    m_tools->addWidget(tool);
}

void FolderView::browse(slurm::ClusterSession *session, const QString &folder)
{
    m_session = session;
    m_folder.clear();
    m_path->setText({});
    m_model->setEntries({});
    emit changed();
    enter(session ? slurm::absoluteFolder(folder, session->home()) : QString(), true);
}

void FolderView::addBanner(QWidget *banner)
{
    static_cast<QBoxLayout *>(layout())->insertWidget(1, banner);
}

void FolderView::reload(const QStringList &selected)
{
    if (!m_folder.isEmpty())
        enter(m_folder, false, selected.isEmpty() ? selectedNames() : selected);
}

void FolderView::setShowsHidden(bool showsHidden)
{
    m_showsHidden = showsHidden;
    reload();
}

void FolderView::setResults(const QSet<QString> &paths)
{
    m_results = paths;
    const QStringList selected = selectedNames();
    markResults();
    select(selected);
}

void FolderView::markResults()
{
    m_model->setResults([results = m_results, folder = m_folder](const QString &name) {
        return !results.isEmpty() && results.contains(folder + u'/' + name);
    });
}

void FolderView::select(const QStringList &names)
{
    const QSet<QString> wanted(names.begin(), names.end());
    QItemSelection selection;
    for (int row = 0; row < m_model->rowCount(); ++row) {
        const QModelIndex index = m_model->index(row, 0);
        if (!wanted.contains(m_model->entryAt(index).path))
            continue;
        // Qt's selectedRows() takes a time that is quadratic in the number of ranges.
        if (!selection.isEmpty() && selection.last().bottom() == row - 1)
            selection.last() = QItemSelectionRange(selection.last().topLeft(), index);
        else
            selection.select(index, index);
    }
    if (selection.isEmpty())
        return;
    m_table->setCurrentIndex(selection.first().topLeft());
    m_table->selectionModel()->select(selection,
                                      QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void FolderView::enter(const QString &path, bool orAbove, const QStringList &selected)
{
    const auto say = [this](const QString &text, bool isTrouble = false) {
        setStyleProperty(m_remark, "look", isTrouble ? u"danger"_s : u"muted"_s);
        m_remark->setText(text);
        m_remark->setVisible(!text.isEmpty());
    };
    m_reading.reset();
    if (!m_session || m_session->state() != slurm::ClusterSession::State::Ready)
        return say(tr("Connect to the cluster to see its files."));
    say(m_folder.isEmpty() ? tr("Reading…") : QString());
    if (path != m_folder)
        PlainCommands::of(*m_session).onCluster({u"ls"_s, u"-l"_s, path});
    m_reading = std::make_unique<QObject>();
    ssh::listFolder(
        m_session->connection(), path, m_reading.get(),
        [=, this](const core::Result<ssh::FolderListing> &listing) {
            if (!listing && orAbove && listing.error().kind == core::Error::Kind::Command && path.size() > 1)
                return enter(QFileInfo(path).path(), true);
            if (!listing)
                return say(listing.error().message, true);
            QList<ssh::FileEntry> entries = listing->entries;
            if (!m_showsHidden)
                entries.removeIf([](const ssh::FileEntry &entry) { return entry.path.startsWith(u'.'); });
            if (listing->entries.isEmpty())
                say(tr("This folder is empty."));
            else
                say(entries.isEmpty() ? tr("This folder has only hidden files.") : QString());
            m_folder = listing->path;
            m_model->setEntries({});
            markResults();
            m_model->setEntries(entries);
            select(selected);
            if (!m_path->isModified() || !orAbove)
                m_path->setText(slurm::abbreviatedPath(m_folder, m_session->home()));
            if (m_path->hasFocus() && !m_path->isModified() && orAbove)
                m_path->selectAll();
            emit changed();
        });
}

QString FolderView::chosenPath() const
{
    const QStringList names = selectedNames();
    if (!names.isEmpty())
        return slurm::absoluteFolder(u"./"_s + names.first(), m_folder);
    return slurm::absoluteFolder(m_path->text().trimmed(), m_session ? m_session->home() : QString());
}

bool FolderView::selectsAFile() const
{
    const QModelIndexList rows = m_table->selectionModel()->selectedRows();
    return rows.size() == 1 && !m_model->entryAt(rows.first()).isFolder;
}

bool FolderView::selectsALink() const
{
    const QModelIndexList rows = m_table->selectionModel()->selectedRows();
    return rows.size() == 1 && m_model->entryAt(rows.first()).isLink;
}

QStringList FolderView::selectedNames() const
{
    QStringList names;
    for (const QModelIndex &index : m_table->selectionModel()->selectedRows())
        names << m_model->entryAt(index).path;
    return names;
}

void FolderView::focusPath()
{
    m_path->setFocus();
}

} // namespace gui
