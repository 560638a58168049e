#include "gui/cluster/RowsModel.h"

#include "gui/widgets/Pill.h"
#include "gui/widgets/Views.h"
#include "slurm/output/Csv.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QRegularExpression>
#include <QStyledItemDelegate>
#include <QTreeView>

namespace gui {
namespace {

constexpr int pillRole = Qt::UserRole;

class PillDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        if (const QVariant tone = index.data(pillRole); tone.isValid()) {
            Pill::paint(*painter, option.rect.adjusted(10, 0, 0, 0), index.data().toString(),
                        static_cast<Tone>(tone.toInt()));
        }
    }

protected:
    void initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        if (index.data(pillRole).isValid())
            option->text.clear();
    }
};

/// Puts gpu9 before gpu10.
QString naturalKey(const QString &text)
{
    static const QRegularExpression piece(uR"((\d+)|\D+)"_s);
    QString key;
    for (const QRegularExpressionMatch &match : piece.globalMatch(text))
        key += match.hasCaptured(1) ? match.captured().rightJustified(12, u'0')
                                    : match.captured().toCaseFolded();
    return key;
}

bool holdsEveryWord(const Row &cells, const QStringList &words)
{
    return std::ranges::all_of(words, [&](const QString &word) {
        return std::ranges::any_of(cells, [&](const RowCell &cell) {
            return cell.text.contains(word, Qt::CaseInsensitive)
                || cell.hint.contains(word, Qt::CaseInsensitive);
        });
    });
}

QString asText(const QAbstractTableModel &model)
{
    QStringList titles;
    for (int section = 0; section < model.columnCount(); ++section)
        titles << model.headerData(section, Qt::Horizontal).toString();
    QString text = slurm::clipboardRow(titles);
    for (int line = 0; line < model.rowCount(); ++line) {
        QStringList cells;
        for (int section = 0; section < model.columnCount(); ++section)
            cells << model.index(line, section).data().toString();
        text += slurm::clipboardRow(cells);
    }
    return text;
}

struct KeyedRow {
    std::pair<double, QString> key;
    QString name; ///< Orders rows of one key.
    Row cells;
};

} // namespace

RowsModel::RowsModel(QList<Column> columns, QObject *parent)
    : QAbstractTableModel(parent)
    , m_columns(std::move(columns))
{
}

QTreeView *RowsModel::makeView(const QString &objectName, const QString &title)
{
    QTreeView *view = table(objectName, title, this);
    view->setItemDelegate(new PillDelegate(view));
    for (int section = 0; section < m_columns.size(); ++section)
        view->header()->resizeSection(section, m_columns[section].width);
    // Otherwise the arrow covers the end of a title that is aligned to the right.
    view->header()->setStyleSheet(uR"(QHeaderView::section { padding-right: 2px; }
        QHeaderView::up-arrow, QHeaderView::down-arrow {
            subcontrol-origin: padding; subcontrol-position: center right; width: 10px; height: 10px; })"_s);
    view->header()->setSortIndicator(m_sortColumn, m_order);
    view->setSortingEnabled(true);
    view->setContextMenuPolicy(Qt::ActionsContextMenu);
    view->addAction(tr("Copy the name"), view, [view] {
        QGuiApplication::clipboard()->setText(view->currentIndex().siblingAtColumn(0).data().toString());
    });
    view->addAction(tr("Copy the table"), this,
                    [this] { QGuiApplication::clipboard()->setText(asText(*this)); });
    return view;
}

void RowsModel::setRows(const QList<Row> &rows)
{
    core::Background::discard(std::exchange(m_all, rows));
    if (!rows.isEmpty())
        return arrange();
    m_background.cancel();
    adopt({});
}

void RowsModel::setFilter(const QString &filter)
{
    m_filter = filter.split(u' ', Qt::SkipEmptyParts);
    arrange();
}

void RowsModel::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = std::max(column, 0);
    m_order = order;
    arrange();
}

void RowsModel::arrange()
{
    m_background.run([this, all = m_all, filter = m_filter, column = m_sortColumn, order = m_order,
                      byNumber = m_columns[m_sortColumn].hasNumbers] {
        QList<KeyedRow> keyed;
        for (const Row &cells : all) {
            if (holdsEveryWord(cells, filter)) {
                keyed << KeyedRow{
                    {cells[column].number, byNumber ? QString() : naturalKey(cells[column].text)},
                    naturalKey(cells.first().text),
                    cells};
            }
        }
        std::ranges::sort(keyed, [order](const KeyedRow &a, const KeyedRow &b) {
            if (a.key == b.key)
                return a.name < b.name;
            return order == Qt::AscendingOrder ? a.key < b.key : b.key < a.key;
        });
        QList<Row> rows;
        for (const KeyedRow &one : std::as_const(keyed))
            rows << one.cells;
        return [this, rows] { adopt(rows); };
    });
}

void RowsModel::adopt(QList<Row> rows)
{
    emit layoutAboutToBeChanged();
    std::swap(m_shown, rows);
    const QModelIndexList before = persistentIndexList();
    QModelIndexList after;
    for (const QModelIndex &old : before) {
        const auto same = std::ranges::find(std::as_const(m_shown), rows.at(old.row()).first().text,
                                            [](const Row &cells) { return cells.first().text; });
        // Past the end, the index is invalid.
        after << index(static_cast<int>(same - m_shown.cbegin()), old.column());
    }
    changePersistentIndexList(before, after);
    emit layoutChanged();
    core::Background::discard(std::move(rows));
}

int RowsModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_shown.size());
}

int RowsModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant RowsModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const RowCell &cell = m_shown[index.row()][index.column()];
    if (role == Qt::DisplayRole)
        return cell.text;
    if (role == Qt::ToolTipRole)
        return asToolTip(cell.hint.isEmpty() ? cell.text : cell.hint);
    if (role == Qt::TextAlignmentRole)
        return headerData(index.column(), Qt::Horizontal, role);
    if (role == pillRole && cell.pill)
        return static_cast<int>(*cell.pill);
    return {};
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal)
        return {};
    const Column described = m_columns.value(section);
    if (role == Qt::DisplayRole)
        return described.title;
    if (role == Qt::TextAlignmentRole)
        return (Qt::AlignVCenter | (described.hasNumbers ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    return {};
}

} // namespace gui
