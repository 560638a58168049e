#pragma once

#include <QKeySequence>
#include <QList>

#include <functional>

class QMenu;
class QObject;
class QWidget;

// What the menus and the command list offer. Each page marks its own buttons and actions, which keep
// their shortcuts; so Save or Find means what it means on the page that is shown.
namespace gui {

enum class Menu { File, Edit, Job, View, Help };

/// Each is a QAbstractButton, or a QAction of a widget or of a button's menu. Its property
/// "commandTitle" stands in for a text that needs its surroundings.
void listIn(Menu menu, const QList<QObject *> &controls);

/// All its entries.
void listMenuIn(Menu menu, const QMenu &entries);

struct Command {
    Menu menu = Menu::File;
    QString title; ///< With any & doubled.
    QKeySequence shortcut;
    bool isEnabled = true;
    /// Does nothing if the control has gone.
    std::function<void()> run;
};

/// Those that are marked among the widgets on show, in the order in which they were marked.
QList<Command> commandsOf(const QWidget &window);

} // namespace gui
