#include "gui/widgets/Commands.h"

#include <QAbstractButton>
#include <QMenu>
#include <QPointer>

namespace gui {
namespace {

constexpr const char *menuProperty = "listedInMenu";
constexpr const char *rankProperty = "listedAt";

template <typename Control>
Command commandFor(Control *control, void (Control::*activate)())
{
    const auto run = [guard = QPointer(control), activate] {
        if (guard && guard->isEnabled())
            (guard->*activate)();
    };
    const QString title = control->property("commandTitle").toString();
    return {static_cast<Menu>(control->property(menuProperty).toInt()),
            title.isEmpty() ? control->text() : title, control->shortcut(), control->isEnabled(), run};
}

} // namespace

void listIn(Menu menu, const QList<QObject *> &controls)
{
    static int rank = 0;
    for (QObject *control : controls) {
        control->setProperty(menuProperty, static_cast<int>(menu));
        control->setProperty(rankProperty, ++rank);
    }
}

void listMenuIn(Menu menu, const QMenu &entries)
{
    for (QAction *entry : entries.actions())
        listIn(menu, {entry});
}

QList<Command> commandsOf(const QWidget &window)
{
    QMap<int, Command> ranked;
    for (QWidget *widget : window.findChildren<QWidget *>() + QList{window.window()}) {
        // A button's menu is on show when the button is.
        const QWidget *holder = qobject_cast<QMenu *>(widget) ? widget->parentWidget() : widget;
        if (!holder->isVisible())
            continue;
        if (auto *button = qobject_cast<QAbstractButton *>(widget))
            ranked.insert(button->property(rankProperty).toInt(),
                          commandFor(button, &QAbstractButton::click));
        for (QAction *action : widget->actions()) {
            Command &command =
                *ranked.insert(action->property(rankProperty).toInt(), commandFor(action, &QAction::trigger));
            command.isEnabled = command.isEnabled && holder->isEnabled();
        }
    }
    ranked.remove(0);
    return ranked.values();
}

} // namespace gui
