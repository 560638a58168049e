#include "gui/widgets/ActionRegistry.h"

#include "gui/widgets/Parts.h"

#include <QMenu>
#include <QToolButton>

namespace gui {
namespace {

/// An id can have several actions: the Files page and a job's Files tab both download.
QMultiMap<ActionId, QAction *> &registeredActions()
{
    static QMultiMap<ActionId, QAction *> actions;
    return actions;
}

const QWidget *widgetThatShows(const QAction &action)
{
    const auto *owner = qobject_cast<QWidget *>(action.parent());
    if (qobject_cast<const QMenu *>(owner))
        return owner->parentWidget();
    return owner;
}

} // namespace

QAction *registerAction(ActionId id, QWidget *owner)
{
    const ActionInfo &info = actionInfo(id);
    QAction *action = owner->addAction(info.title);
    action->setShortcuts(info.shortcuts);
    action->setShortcutContext(info.shortcutContext);
    registeredActions().insert(id, action);
    QObject::connect(action, &QObject::destroyed, [id, action] { registeredActions().remove(id, action); });
    return action;
}

QAction *registerButton(ActionId id, QAbstractButton *button)
{
    return registerAction(id, button, button, &QAbstractButton::click);
}

void triggerAction(ActionId id)
{
    if (QAction *action = registeredActions().value(id))
        action->trigger();
}

QToolButton *actionButton(ActionId id, const QString &iconName)
{
    QToolButton *result = iconButton(iconName, actionInfo(id).title);
    const QKeySequence key = registerButton(id, result)->shortcut();
    if (!key.isEmpty())
        result->setToolTip(u"%1 (%2)"_s.arg(result->text(), key.toString(QKeySequence::NativeText)));
    return result;
}

QList<OfferedAction> offeredActions(const QWidget &scope)
{
    QList<OfferedAction> offered;
    for (const ActionInfo &info : actionTable()) {
        for (QAction *action : registeredActions().values(info.id)) {
            const QWidget *widget = widgetThatShows(*action);
            if (widget == &scope || (scope.isAncestorOf(widget) && widget->isVisibleTo(&scope)))
                offered.append({info.id, info.menu, action, action->isEnabled() && widget->isEnabled()});
        }
    }
    return offered;
}

} // namespace gui
