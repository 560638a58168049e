#include "gui/widgets/Views.h"

#include "gui/theme/Theme.h"
#include "gui/widgets/Parts.h"

#include <QFileDialog>
#include <QHeaderView>
#include <QMenu>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSplitter>
#include <QTabBar>
#include <QTreeView>

namespace gui {
namespace {

QFileDialog *fileDialog(QWidget *parent, const QString &title, QFileDialog::FileMode mode)
{
    auto *dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    return dialog;
}

} // namespace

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

QTabBar *tabBar(const QString &objectName)
{
    auto *tabs = new QTabBar;
    tabs->setObjectName(objectName);
    tabs->setAccessibleName(Tr::tr("Tabs"));
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    return tabs;
}

int addClosableTab(QTabBar &tabs, const QString &title, const std::function<void()> &close)
{
    const int index = tabs.addTab(withoutMnemonics(title));
    QToolButton *cross = iconButton(u"close"_s, Tr::tr("Close the tab"));
    cross->setObjectName("closeTab"_L1);
    cross->setFocusPolicy(Qt::NoFocus);
    cross->setIconSize({14, 14});
    tabs.setTabButton(index, QTabBar::RightSide, cross);
    // A hidden tab bar does not tell its layout that it has grown.
    tabs.updateGeometry();
    QObject::connect(cross, &QToolButton::clicked, &tabs, close);
    return index;
}

void addChoice(QMenu &menu, const QString &title, bool isChosen, QObject *context,
               const std::function<void()> &choose)
{
    QAction *action = menu.addAction(withoutMnemonics(title), context, choose);
    action->setCheckable(true);
    action->setChecked(isChosen);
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

QStringList localPathsIn(const QMimeData *dragged)
{
    QStringList paths;
    for (const QUrl &url : dragged->urls()) {
        if (url.isLocalFile())
            paths << QDir::cleanPath(url.toLocalFile());
    }
    return paths;
}

void askForFiles(QWidget *parent, const QString &title, const QString &folder,
                 const std::function<void(const QStringList &)> &chosen)
{
    QFileDialog *dialog = fileDialog(parent, title, QFileDialog::ExistingFiles);
    if (!folder.isEmpty())
        dialog->setDirectory(folder);
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, chosen);
    dialog->open();
}

void askForFolder(QWidget *parent, const QString &title, const std::function<void(const QString &)> &chosen)
{
    QFileDialog *dialog = fileDialog(parent, title, QFileDialog::Directory);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    dialog->open();
}

void askWhereToSave(QWidget *parent, const QString &title, const QString &suggestion,
                    const std::function<void(const QString &)> &chosen)
{
    QFileDialog *dialog = fileDialog(parent, title, QFileDialog::AnyFile);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(suggestion);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    dialog->open();
}

} // namespace gui
