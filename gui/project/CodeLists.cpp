#include "gui/project/CodeLists.h"

#include "gui/widgets/CellModel.h"
#include "gui/widgets/Views.h"
#include "slurm/text/Paths.h"

#include <QMenu>
#include <QTreeView>

namespace gui {

CodeLists::CodeLists()
    : m_sentModel(new CellModel({tr("File"), tr("Size")}, this))
    , m_leftOutModel(new CellModel({tr("File or folder"), tr("Why")}, this))
    , m_sent(table(u"sentFiles"_s, tr("Sent"), m_sentModel))
    , m_leftOut(table(u"leftOutFiles"_s, tr("Left out"), m_leftOutModel))
    , m_sentTitle(label({}, Look::Strong))
    , m_leftOutTitle(label({}, Look::Strong))
    , m_leaveOut(menuButton(tr("Leave out"), u"leaveOut"_s))
    , m_send(button(tr("Send it"), u"sendAgain"_s))
    , m_share(button(tr("Share it"), u"share"_s))
{
    for (QPushButton *tool : {m_leaveOut, m_send, m_share})
        tool->setProperty("small", true);
    setColumnWidths(m_sent, {270});
    setColumnWidths(m_leftOut, {190});
    for (QTreeView *view : {m_sent, m_leftOut}) {
        view->setTextElideMode(Qt::ElideMiddle);
        connect(view->selectionModel(), &QItemSelectionModel::selectionChanged, this,
                &CodeLists::updateButtons);
    }
    setLayout(row(
        {stretched(column({row({m_sentTitle, stretch(), m_leaveOut}), stretched(m_sent)}, 4)),
         stretched(column({row({m_leftOutTitle, stretch(), m_send, m_share}, 6), stretched(m_leftOut)}, 4))},
        16));
    connect(m_leaveOut->menu(), &QMenu::aboutToShow, this, &CodeLists::offerToLeaveOut);
    connect(m_send, &QPushButton::clicked, this, [this] { emit sendRequested(currentLeftOut()); });
    connect(m_share, &QPushButton::clicked, this, [this] { emit shareRequested(currentLeftOut()); });
}

void CodeLists::display(const slurm::Listing &listing, const QSet<QString> &doubtful)
{
    m_listing = listing;
    m_sentPaths = listing.files.keys();
    m_leftOutPaths = listing.leftOut.keys();
    m_sentModel->setRows(m_sentPaths.size(), [this, doubtful](int row, int column) {
        const QString path = m_sentPaths.value(row);
        const slurm::CodeFile file = m_listing.files.value(path);
        if (column == 0)
            return path;
        if (doubtful.contains(path))
            return tr("Only if ticked");
        return file.isLink() ? tr("Link to %1").arg(file.linkTarget) : slurm::describeSize(file.size);
    });
    m_leftOutModel->setRows(m_leftOutPaths.size(), [this](int row, int column) {
        const QString path = m_leftOutPaths.value(row);
        return column == 0 ? path : describe(m_listing.leftOut.value(path));
    });
    qint64 bytes = bytesIn(listing.files);
    for (const QString &path : doubtful)
        bytes -= listing.files.value(path).size;
    const QString sure =
        tr("Sent: %1, %2")
            .arg(slurm::countedFiles(m_sentPaths.size() - doubtful.size()), slurm::describeSize(bytes));
    m_sentTitle->setText(doubtful.isEmpty() ? sure : tr("%1, and what you tick").arg(sure));
    m_leftOutTitle->setText(tr("Left out: %L1").arg(m_leftOutPaths.size()));
    updateButtons();
}

QString CodeLists::currentLeftOut() const
{
    return m_leftOut->selectionModel()->hasSelection() ? m_leftOutPaths.value(m_leftOut->currentIndex().row())
                                                       : QString();
}

void CodeLists::updateButtons()
{
    m_leaveOut->setEnabled(m_sent->selectionModel()->hasSelection());
    using enum slurm::Listing::Reason;
    const slurm::Listing::Reason reason = m_listing.leftOut.value(currentLeftOut(), Environment);
    m_send->setEnabled(reason == Chosen || reason == Ignored);
    m_share->setEnabled(!currentLeftOut().isEmpty());
}

void CodeLists::offerToLeaveOut()
{
    QMenu *menu = m_leaveOut->menu();
    menu->clear();
    const QString file = m_sentPaths.value(m_sent->currentIndex().row());
    for (const QString &path : slurm::pathsDownTo(file)) {
        const QString title = withoutMnemonics(path == file ? path : tr("All in %1").arg(path));
        menu->addAction(title, this, [this, path] { emit leaveOutRequested(path); });
    }
}

} // namespace gui
