#pragma once

#include "gui/widgets/Parts.h"

#include <functional>

class QAbstractItemModel;
class QMenu;
class QMimeData;
class QPlainTextEdit;
class QTabBar;
class QTreeView;

// Makers of the larger widgets that several pages share.
namespace gui {

/// Rows of one height, without a tree's decoration.
QTreeView *table(const QString &objectName, const QString &title, QAbstractItemModel *model);
/// The last column takes the rest.
void setColumnWidths(QTreeView *view, const QList<int> &widths);
QTabBar *tabBar(const QString &objectName);
/// Returns its index. `close` is called when its button is clicked, and removes it or not.
int addClosableTab(QTabBar &tabs, const QString &title, const std::function<void()> &close);
/// An entry with a tick, for a menu that is filled anew whenever it opens.
void addChoice(QMenu &menu, const QString &title, bool isChosen, QObject *context,
               const std::function<void()> &choose);
/// Read-only text in the code font.
QPlainTextEdit *codeView(const QString &objectName, const QString &title);
QWidget *splitter(Qt::Orientation orientation, const QList<QWidget *> &widgets, const QList<int> &sizes);

/// The files and folders of this computer that are being dragged.
QStringList localPathsIn(const QMimeData *dragged);

// These return at once. `chosen` is not called if the user cancels.
void askForFiles(QWidget *parent, const QString &title, const QString &folder,
                 const std::function<void(const QStringList &paths)> &chosen);
void askForFolder(QWidget *parent, const QString &title,
                  const std::function<void(const QString &path)> &chosen);
void askWhereToSave(QWidget *parent, const QString &title, const QString &suggestion,
                    const std::function<void(const QString &path)> &chosen);

} // namespace gui
