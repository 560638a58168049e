#pragma once

#include "core/Background.h"
#include "gui/theme/Theme.h"

#include <QAbstractTableModel>

#include <optional>

class QTreeView;

namespace gui {

struct RowCell {
    QString text;
    QString hint; ///< Shown on hover in place of the text. The filter sees both.
    double number = 0; ///< What a column of numbers sorts by.
    std::optional<Tone> pill;
};

/// A row is known by the text of its first cell.
using Row = QList<RowCell>;

/// A table of thousands of rows, which it sorts and filters on another thread. A selection follows its row.
class RowsModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    struct Column {
        QString title;
        int width = 0;
        bool hasNumbers = false;
    };

    RowsModel(QList<Column> columns, QObject *parent);

    /// A view that sorts by a click on a title.
    QTreeView *makeView(const QString &objectName, const QString &title);
    void setRows(const QList<Row> &rows);
    /// Keeps the rows that hold every word of it.
    void setFilter(const QString &filter);
    qsizetype unfilteredCount() const { return m_all.size(); }

    void sort(int column, Qt::SortOrder order) override;
    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void arrange();
    void adopt(QList<Row> rows);

    QList<Column> m_columns;
    QList<Row> m_all;
    QList<Row> m_shown;
    QStringList m_filter;
    int m_sortColumn = 0;
    Qt::SortOrder m_order = Qt::AscendingOrder;
    core::Background m_background;
};

} // namespace gui
