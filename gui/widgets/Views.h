#pragma once

#include "gui/widgets/Parts.h"

#include <functional>

class QAbstractItemModel;
class QPlainTextEdit;
class QTreeView;

// Makers of the larger widgets that several pages share.
namespace gui {

/// Rows of one height, without a tree's decoration.
QTreeView *table(const QString &objectName, const QString &title, QAbstractItemModel *model);
/// The last column takes the rest.
void setColumnWidths(QTreeView *view, const QList<int> &widths);
/// Read-only text in the code font.
QPlainTextEdit *codeView(const QString &objectName, const QString &title);
QWidget *splitter(Qt::Orientation orientation, const QList<QWidget *> &widgets, const QList<int> &sizes);

/// Returns at once. `chosen` is not called if the user cancels.
void askWhereToSave(QWidget *parent, const QString &title, const QString &suggestion,
                    const std::function<void(const QString &path)> &chosen);

} // namespace gui
