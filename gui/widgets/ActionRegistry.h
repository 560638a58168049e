#pragma once

#include "gui/widgets/ActionTable.h"

#include <QAction>

class QAbstractButton;
class QToolButton;

// Behind the menus, the shortcuts and the command list. The table gives each action its title and its
// keys, and a page says what it does. An action is on offer while its widget is shown, so Ctrl+S saves
// the script on one page and the log on another.
namespace gui {

/// `owner` may be a button's menu, which counts as shown when the button is.
QAction *registerAction(ActionId id, QWidget *owner);

/// Connects `triggered` as QObject::connect() would.
template <typename Receiver, typename Slot>
QAction *registerAction(ActionId id, QWidget *owner, Receiver *receiver, Slot slot)
{
    QAction *action = registerAction(id, owner);
    QObject::connect(action, &QAction::triggered, receiver, std::move(slot));
    return action;
}

/// The action clicks the button, and is enabled when the button is. The button keeps its own text.
QAction *registerButton(ActionId id, QAbstractButton *button);
/// For an id that the window has once.
void triggerAction(ActionId id);

/// An iconButton() for the action, with its key in the tool tip.
QToolButton *actionButton(ActionId id, const QString &iconName);

struct OfferedAction {
    ActionId id;
    Menu menu;
    QAction *action;
    bool isEnabled;
};

/// The actions of the widgets in `scope` that are shown, or would be if it were. They are in the table's
/// order.
QList<OfferedAction> offeredActions(const QWidget &scope);

} // namespace gui
