#include "gui/widgets/Views.h"

#include "gui/theme/Theme.h"

#include <QFileDialog>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QSplitter>
#include <QTreeView>

namespace gui {

QTreeView *table(const QString &objectName, const QString &title, QAbstractItemModel *model)
{
    auto *view = new QTreeView;
    view->setObjectName(objectName);
    view->setAccessibleName(title);
    view->setProperty("table", true);
    view->setModel(model);
    view->setRootIsDecorated(false);
    view->setUniformRowHeights(true);
    return view;
}

void setColumnWidths(QTreeView *view, const QList<int> &widths)
{
    for (int section = 0; section < widths.size(); ++section)
        view->header()->resizeSection(section, widths[section]);
}

QPlainTextEdit *codeView(const QString &objectName, const QString &title)
{
    auto *view = new QPlainTextEdit;
    view->setObjectName(objectName);
    view->setAccessibleName(title);
    view->setReadOnly(true);
    view->setFont(Theme::codeFont());
    view->setTabStopDistance(40);
    view->document()->setDocumentMargin(14);
    return view;
}

QWidget *splitter(Qt::Orientation orientation, const QList<QWidget *> &widgets, const QList<int> &sizes)
{
    auto *result = new QSplitter(orientation);
    for (QWidget *widget : widgets)
        result->addWidget(widget);
    result->setHandleWidth(1);
    result->setChildrenCollapsible(false);
    result->setSizes(sizes);
    return result;
}

void askWhereToSave(QWidget *parent, const QString &title, const QString &suggestion,
                    const std::function<void(const QString &)> &chosen)
{
    auto *dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(suggestion);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    dialog->open();
}

} // namespace gui
